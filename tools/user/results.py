"""Turns what a tool returns into text, whole. `str()` would leave out the middle of tables and arrays."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from pydantic_core import to_jsonable_python

from ...trail.steps import Caveat
from ..http_statuses import REDIRECTS
from ..outcomes import Weakened, weakened
from . import streams, tables

LARGEST_RESULT = 32 * 2**20  # in characters
CHARACTERS_PER_VALUE = 4  # Each value is charged this for its punctuation, so that even an endless iterator fills up.
_SCALARS = (str, int, float, bool, type(None))


def as_text(result: Any) -> str:
    """The tool has done its work by now, so nothing here may look like a failure."""
    writer = ResultWriter()
    text = result if isinstance(result, str) else writer.write(result, is_whole=True)
    return writer.finish(text)


class ResultWriter:
    """Writes one result as JSON, and notes what it had to leave out."""

    def __init__(self) -> None:
        self._caveats: set[Caveat] = set()
        self._room = LARGEST_RESULT
        self._enclosing: set[int] = set()  # the ids of the containers being written, since one may hold itself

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
        """The value in types that JSON has."""
        self._room -= CHARACTERS_PER_VALUE
        if isinstance(value, str):
            self._room -= len(value)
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
        if hasattr(type(value), "_asdict"):
            return self._members(_named_fields(value))
        if streams.is_stream(value):
            return self._stream(value)
        if isinstance(value, list | tuple | set | frozenset | Iterator):
            return self._items(value)
        if isinstance(value, bytes | bytearray | memoryview):
            return self._decoded(bytes(value))
        unpacked = tables.unpacked(value)
        if unpacked is not value:
            return self._plain(unpacked)
        try:
            return to_jsonable_python(value, fallback=partial(self._unknown_to_pydantic, value))
        except (TypeError, ValueError):
            return self._unknown(value)

    def _unknown_to_pydantic(self, whole: Any, value: Any) -> Any:
        """A part of the whole may be one that this class knows. The whole itself has been tried already."""
        return self._unknown(value) if value is whole else self._plain(value)

    def _unknown(self, value: Any) -> Any:
        kind = type(value)
        if hasattr(kind, "keys") and hasattr(kind, "__getitem__"):
            return self._members(_columns(value))
        if isinstance(value, Iterable):
            return self._items(value)
        describes_itself = kind.__str__ is not object.__str__ or kind.__repr__ is not object.__repr__
        if describes_itself:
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
        if status and status >= REDIRECTS.start:
            return self._plain({"status": status, "text": text})
        return self._plain(text)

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


def _named_fields(record: Any) -> Iterable[tuple[str, Any]]:
    """A named tuple or SQLAlchemy's row is read by position, since `_asdict` would lose a name that comes twice."""
    if hasattr(type(record), "_fields"):
        return zip(record._fields, record, strict=True)
    return record._asdict().items()


def _columns(database_row: Any) -> Iterable[tuple[str, Any]]:
    """Where two columns have one name, they can be told apart only by position."""
    names = list(database_row.keys())
    if len(set(names)) == len(names):
        return [(name, database_row[name]) for name in names]
    return [(name, database_row[position]) for position, name in enumerate(names)]
