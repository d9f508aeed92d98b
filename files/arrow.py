"""Arrow's values as JSON values, and back. Arrow does the casts: Python's own types would lose nanoseconds."""

import base64
from collections.abc import Callable, Iterator
from typing import Any

import pyarrow as pa
from pyarrow import types

LISTS = (pa.ListType, pa.LargeListType, pa.FixedSizeListType)


def plain_rows(batch: Any) -> Iterator[tuple[Any, ...]]:
    columns = (
        column.cast(_mapped(column.type, _in_utc)).cast(_mapped(column.type, _read_as)) for column in batch.columns
    )
    return zip(*(column.to_pylist() for column in columns), strict=True)


def restored(values: list[Any], kind: Any) -> Any:
    """The array of this type that the values were read from."""
    simple = _mapped(kind, _restored_from)
    return pa.array([_for_arrow(value, simple) for value in values], simple).cast(kind)


def _mapped(kind: Any, change: Callable[[Any], Any]) -> Any:
    """The type, with `change` applied to each simple type within it."""
    if isinstance(kind, pa.BaseExtensionType):
        return _mapped(kind.storage_type, change)
    if types.is_dictionary(kind):
        return _mapped(kind.value_type, change)
    if types.is_struct(kind):
        return pa.struct([field.with_type(_mapped(field.type, change)) for field in kind])
    if types.is_map(kind):
        return pa.map_(_mapped(kind.key_type, change), _mapped(kind.item_type, change))
    if isinstance(kind, LISTS):
        return pa.large_list(_mapped(kind.value_type, change))
    return change(kind)


def _in_utc(kind: Any) -> Any:
    """As text, a local time loses the seconds that some old offsets have."""
    return pa.timestamp(kind.unit, "UTC") if types.is_timestamp(kind) and kind.tz else kind


def _read_as(kind: Any) -> Any:
    if types.is_duration(kind):
        return pa.int64()
    return pa.string() if types.is_temporal(kind) else kind


def _restored_from(kind: Any) -> Any:
    if types.is_time(kind):  # Arrow has no cast from text to a time of day
        return kind
    return pa.string() if types.is_decimal(kind) else _read_as(kind)


def _for_arrow(value: Any, kind: Any) -> Any:
    """Undo what JSON did: bytes became base64, and a map's pairs became lists."""
    if value is None:
        return None
    if types.is_struct(kind):
        return {field.name: _for_arrow(value.get(field.name), field.type) for field in kind}
    if types.is_map(kind):
        return [(_for_arrow(key, kind.key_type), _for_arrow(item, kind.item_type)) for key, item in value]
    if isinstance(kind, LISTS):
        return [_for_arrow(item, kind.value_type) for item in value]
    if types.is_time(kind):
        return pa.scalar(f"1970-01-01 {value}").cast(pa.timestamp(kind.unit)).value
    return base64.b64decode(value) if "binary" in str(kind) else value
