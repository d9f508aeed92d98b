"""Turns what a tool returns into text, whole. `str()` would leave out the middle of tables and arrays."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic_core import to_jsonable_python

from ...trail.steps import Caveat
from ..outcomes import Weakened, weakened
from . import streams

LARGEST_RESULT = 32 * 2**20
_SCALARS = (str, int, float, bool, type(None))


def as_text(result: Any) -> str:
    """The tool has done its work by now, so nothing here may look like a failure."""
    writer = Writer()
    return writer.finish(result if isinstance(result, str) else writer.write(result, is_whole=True))


class Writer:
    """Writes one result as JSON, and notes what it had to leave out."""

    def __init__(self) -> None:
        self._caveats: set[Caveat] = set()
        self._room = LARGEST_RESULT  # roughly, in characters; an iterator may be endless
        self._enclosing: set[int] = set()

    @property
    def is_full(self) -> bool:
        return self._room < 0

    def write(self, value: Any, *, is_whole: bool = False) -> str:
        """A stream that is the whole result is written as its text, with no quotation marks."""
        try:
            plain = self._plain(value)
            if is_whole and isinstance(plain, str) and streams.is_stream(value):
                return plain
            return json.dumps(plain, ensure_ascii=False)
        except Exception as error:
            self._caveats.add("not_text")
            return f"[The tool ran, but its result cannot be shown: {type(error).__name__}.]"

    def finish(self, text: str) -> str:
        if self.is_full or len(text) > LARGEST_RESULT:
            self._caveats.add("cut")
            text = f"{text[:LARGEST_RESULT]}\n[The tool ran, but the rest of its result is too long to keep.]"
        if self._caveats:
            return weakened(text, *sorted(self._caveats))
        # Another subclass of str, such as an enum's member, may print as something else.
        return text if isinstance(text, Weakened) else str.__str__(text)

    def _plain(self, value: Any) -> Any:
        self._room -= len(value) + 4 if isinstance(value, str) else 4
        if isinstance(value, _SCALARS):
            return value
        if id(value) in self._enclosing:
            return f"[the enclosing {type(value).__name__}]"
        self._enclosing.add(id(value))
        try:
            return self._converted(value)
        finally:
            self._enclosing.remove(id(value))

    def _converted(self, value: Any) -> Any:
        if isinstance(value, Mapping):
            return self._members(value.items())
        if hasattr(type(value), "_asdict"):  # a named tuple, or SQLAlchemy's row
            is_row = hasattr(type(value), "_fields")
            return self._members(zip(value._fields, value, strict=True) if is_row else value._asdict().items())
        if streams.is_stream(value):
            return self._stream(value)
        if isinstance(value, list | tuple | set | frozenset | Iterator):
            return self._items(value)
        if isinstance(value, bytes | bytearray | memoryview):
            return self._decoded(bytes(value))
        if (unpacked := _unpacked(value)) is not value:
            return self._plain(unpacked)
        try:
            return to_jsonable_python(value, fallback=self._fallback_within(value))
        except (TypeError, ValueError):
            return self._unknown(value)

    def _fallback_within(self, outer: Any) -> Any:
        return lambda value: self._unknown(value) if value is outer else self._plain(value)

    def _unknown(self, value: Any) -> Any:
        kind = type(value)
        if hasattr(kind, "keys") and hasattr(kind, "__getitem__"):  # a database's row
            names = list(value.keys())
            keys = names if len(set(names)) == len(names) else range(len(names))
            return self._members((name, value[key]) for name, key in zip(names, keys, strict=True))
        if isinstance(value, Iterable):
            return self._items(value)
        if kind.__str__ is not object.__str__ or kind.__repr__ is not object.__repr__:
            return str(value)
        fields = {name: item for name, item in getattr(value, "__dict__", {}).items() if not name.startswith("_")}
        if fields:
            return self._plain(fields)
        self._caveats.add("not_text")
        return f"[a {kind.__name__}, which cannot be shown as text]"

    def _members(self, pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
        """A join may give two columns one name. The later one is numbered."""
        members: dict[Any, Any] = {}
        for position, (key, value) in enumerate(pairs, 1):
            name = self._key(key)
            while name in members:
                name = f"{name}_{position}"
            members[name] = self._plain(value)
        return members

    def _stream(self, stream: Any) -> Any:
        text = streams.content_of(stream, LARGEST_RESULT)
        if not isinstance(text, str):
            text = self._decoded(text, streams.charset_of(stream))
        status = streams.status_of(stream)
        return self._plain({"status": status, "text": text} if status and status >= 300 else text)

    def _items(self, values: Iterable[Any]) -> list[Any]:
        items: list[Any] = []
        for value in values:
            items.append(self._plain(value))
            if self.is_full:
                break
        return items

    def _key(self, key: Any) -> Any:
        plain = self._plain(key)
        return plain if isinstance(plain, _SCALARS) else json.dumps(plain, ensure_ascii=False)

    def _decoded(self, content: bytes, charset: str = "utf-8") -> str:
        try:
            return content.decode(charset)
        except (UnicodeError, LookupError):
            self._caveats.add("not_text")
            return f"[{len(content):,} bytes, which cannot be shown as text]"


def _unpacked(value: Any) -> Any:
    """A table or an array as lists, or else the value itself. By their methods, so that none need be installed."""
    kind = type(value)
    if hasattr(kind, "reset_index") and not hasattr(kind, "itertuples"):  # a series of pandas
        return value.to_frame(name="value" if value.name is None else value.name)
    if hasattr(kind, "itertuples"):  # a frame of pandas
        if value.index.name is not None or type(value.index).__name__ != "RangeIndex":
            value = value.reset_index(allow_duplicates=True)
        cells = value.astype(object).where(value.notna(), None)
        return {"columns": list(value.columns), "rows": cells.itertuples(index=False, name=None)}
    if hasattr(kind, "collect_schema") and hasattr(kind, "collect"):  # a lazy frame of Polars
        return value.collect()
    if hasattr(kind, "iter_rows") and hasattr(kind, "schema"):  # a frame of Polars
        return {"columns": value.columns, "rows": value.iter_rows()}
    for method in ("to_pylist", "as_py", "to_list"):  # Arrow's tables and scalars, and series
        if hasattr(kind, method):
            return getattr(value, method)()
    if hasattr(kind, "tolist"):  # NumPy's arrays and scalars, and tensors
        is_time = getattr(getattr(value, "dtype", None), "kind", "") in ("M", "m")  # which would become bare numbers
        return value.astype(str).tolist() if is_time else value.tolist()
    return value
