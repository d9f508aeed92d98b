"""Results as Parquet. Columns that came from Parquet keep their types; the others get one that loses no value."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from ..arrow import to_arrow
from ..values import as_text, fits_a_float
from .table import Chunk, ResultTable, spooled

TYPES = {"boolean": pa.bool_(), "integer": pa.int64(), "number": pa.float64(), "text": pa.string()}
ROW_GROUP_BYTES = 32_000_000  # A row group is held in memory, and many small ones are slow to read.
INT64_LIMIT = 2**63


def write_parquet(out: BinaryIO, table: ResultTable) -> None:
    # The leading columns keep their types if the input was Parquet. The kinds of the others are found from the values.
    kept_types = _input_types(table)
    kept_count = len(kept_types)
    # Each column's possible kinds are listed narrowest first. Text holds anything.
    possible_kinds = [list(TYPES) for _ in table.inputs[kept_count:]]
    possible_kinds += [[kind, "text"] for kind in table.added.values()]

    def narrowing_kinds() -> Iterator[Chunk]:
        for chunk in table.chunks():
            for index, values in enumerate(chunk[kept_count:]):
                possible_kinds[index] = [kind for kind in possible_kinds[index] if _holds(kind, values)]
            yield chunk

    with spooled(narrowing_kinds()) as chunks:
        # A column that could still be anything had no values.
        kinds = ["text" if len(possible) == len(TYPES) else possible[0] for possible in possible_kinds]
        names = [table.utf8(name) for name in table.names]
        schema = pa.schema(zip(names, kept_types + [TYPES[kind] for kind in kinds], strict=True))

        def as_arrow_table(chunk: Chunk) -> Any:
            kept = [to_arrow(values, kept_type) for values, kept_type in zip(chunk, kept_types, strict=False)]
            others = [_array(values, kind, table) for values, kind in zip(chunk[kept_count:], kinds, strict=True)]
            return pa.Table.from_arrays(kept + others, schema=schema)

        with pq.ParquetWriter(out, schema) as writer:
            for row_group in _row_groups(map(as_arrow_table, chunks)):
                writer.write_table(row_group)


def _row_groups(tables: Iterator[Any]) -> Iterator[Any]:
    """Join small Arrow tables into tables of about ROW_GROUP_BYTES."""
    group = []
    size = 0
    for table in tables:
        group.append(table)
        size += table.nbytes
        if size > ROW_GROUP_BYTES:
            yield pa.concat_tables(group)
            group = []
            size = 0
    if group:
        yield pa.concat_tables(group)


def _input_types(table: ResultTable) -> list[Any]:
    stored = table.layout.get("arrow_schema")
    return pa.ipc.read_schema(pa.py_buffer(bytes.fromhex(stored))).types if stored else []


def _holds(kind: str, values: list[Any]) -> bool:
    """Whether a column of this kind would lose nothing of the values."""
    present = (value for value in values if value is not None)
    match kind:
        case "boolean":
            return all(type(value) is bool for value in present)
        case "integer":
            return all(map(_is_int64, present))
        case "number":
            return all(map(_is_float64, present))
    return True


def _is_int64(value: Any) -> bool:
    return type(value) in (int, Decimal) and abs(value) < INT64_LIMIT and value == int(value)


def _is_float64(value: Any) -> bool:
    return type(value) is float or (type(value) in (int, Decimal) and fits_a_float(value))


def _array(values: list[Any], kind: str, table: ResultTable) -> Any:
    converters = {"boolean": bool, "integer": int, "number": float, "text": lambda value: table.utf8(as_text(value))}
    convert = converters[kind]
    return pa.array([None if value is None else convert(value) for value in values], TYPES[kind])
