"""Arrow's values as JSON values, and back. Arrow does the casts: Python's own types would lose nanoseconds."""

import base64
from collections.abc import Callable, Iterator
from typing import Any

import pyarrow as pa
from pyarrow import types

LISTS = (pa.ListType, pa.LargeListType, pa.FixedSizeListType)


def json_rows(batch: Any) -> Iterator[tuple[Any, ...]]:
    """Return the rows of an Arrow record batch, with times as text and durations as integers."""
    columns = []
    for column in batch.columns:
        in_utc = column.cast(_map_types(column.type, _utc_type))
        columns.append(in_utc.cast(_map_types(column.type, _json_type)).to_pylist())
    return zip(*columns, strict=True)


def to_arrow(values: list[Any], arrow_type: Any) -> Any:
    """Rebuild the array that the values were read from."""
    simple = _map_types(arrow_type, _type_to_cast_from)
    return pa.array([_from_json(value, simple) for value in values], simple).cast(arrow_type)


def _map_types(arrow_type: Any, change: Callable[[Any], Any]) -> Any:
    """Return the type, with `change` applied to each simple type within it."""
    if isinstance(arrow_type, pa.BaseExtensionType):
        return _map_types(arrow_type.storage_type, change)
    if types.is_dictionary(arrow_type):
        return _map_types(arrow_type.value_type, change)
    if types.is_struct(arrow_type):
        return pa.struct([field.with_type(_map_types(field.type, change)) for field in arrow_type])
    if types.is_map(arrow_type):
        return pa.map_(_map_types(arrow_type.key_type, change), _map_types(arrow_type.item_type, change))
    if isinstance(arrow_type, LISTS):
        return pa.large_list(_map_types(arrow_type.value_type, change))
    return change(arrow_type)


def _utc_type(arrow_type: Any) -> Any:
    """Move a timestamp to UTC, since as text a local time loses the seconds that some old offsets have."""
    return pa.timestamp(arrow_type.unit, "UTC") if types.is_timestamp(arrow_type) and arrow_type.tz else arrow_type


def _json_type(arrow_type: Any) -> Any:
    if types.is_duration(arrow_type):
        return pa.int64()
    return pa.string() if types.is_temporal(arrow_type) else arrow_type


def _type_to_cast_from(arrow_type: Any) -> Any:
    if types.is_time(arrow_type):  # Arrow has no cast from text to a time of day.
        return arrow_type
    return pa.string() if types.is_decimal(arrow_type) else _json_type(arrow_type)


def _from_json(value: Any, arrow_type: Any) -> Any:
    """Undo what JSON did: bytes became base64, and a map's pairs became lists."""
    if value is None:
        return None
    if types.is_struct(arrow_type):
        return {field.name: _from_json(value.get(field.name), field.type) for field in arrow_type}
    if types.is_map(arrow_type):
        return [(_from_json(key, arrow_type.key_type), _from_json(item, arrow_type.item_type)) for key, item in value]
    if isinstance(arrow_type, LISTS):
        return [_from_json(item, arrow_type.value_type) for item in value]
    if types.is_time(arrow_type):
        # A time of day is the time since midnight, so it is parsed as a timestamp on the epoch's first day.
        return pa.scalar(f"1970-01-01 {value}").cast(pa.timestamp(arrow_type.unit)).value
    return base64.b64decode(value) if "binary" in str(arrow_type) else value
