"""Results as Parquet. Columns that came from Parquet keep their types; the others get one that loses no value."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from ..arrow import restored
from ..values import as_text, fits_a_float
from .table import Chunk, Table, spooled

TYPES = {"boolean": pa.bool_(), "integer": pa.int64(), "number": pa.float64(), "text": pa.string()}
ROW_GROUP_BYTES = 32_000_000


def write_parquet(out: BinaryIO, table: Table) -> None:
    kept = _input_types(table)
    # The kinds that each remaining column could still have, narrowest first. Text holds anything.
    kinds = [list(TYPES) for _ in table.inputs[len(kept) :]] + [[kind, "text"] for kind in table.added.values()]

    def narrowed() -> Iterator[Chunk]:
        for chunk in table.chunks():
            for possible, values in zip(kinds, chunk[len(kept) :], strict=True):
                possible[:] = [kind for kind in possible if _holds(kind, values)]
            yield chunk

    with spooled(narrowed()) as chunks:
        # A column that could still be anything had no values.
        chosen = ["text" if len(possible) == len(TYPES) else possible[0] for possible in kinds]
        names = [table.utf8(name) for name in table.names]
        schema = pa.schema(zip(names, kept + [TYPES[kind] for kind in chosen], strict=True))
        with pq.ParquetWriter(out, schema) as writer:
            group, size = [], 0
            for chunk in chunks:
                arrays = [restored(values, kind) for values, kind in zip(chunk, kept, strict=False)]
                arrays += [_array(values, kind, table) for values, kind in zip(chunk[len(kept) :], chosen, strict=True)]
                group.append(pa.Table.from_arrays(arrays, schema=schema))
                size += group[-1].nbytes
                if size > ROW_GROUP_BYTES:
                    writer.write_table(pa.concat_tables(group))
                    group, size = [], 0
            if group:
                writer.write_table(pa.concat_tables(group))


def _input_types(table: Table) -> list[Any]:
    stored = table.layout.get("arrow_schema")
    return pa.ipc.read_schema(pa.py_buffer(bytes.fromhex(stored))).types if stored else []


def _holds(kind: str, values: list[Any]) -> bool:
    present = (value for value in values if value is not None)
    match kind:
        case "boolean":
            return all(type(value) is bool for value in present)
        case "integer":
            return all(
                type(value) in (int, Decimal) and abs(value) < 2**63 and value == int(value) for value in present
            )
        case "number":
            return all(
                type(value) is float or (type(value) in (int, Decimal) and fits_a_float(value)) for value in present
            )
    return True


def _array(values: list[Any], kind: str, table: Table) -> Any:
    convert = {"boolean": bool, "integer": int, "number": float, "text": lambda value: table.utf8(as_text(value))}[kind]
    return pa.array([None if value is None else convert(value) for value in values], TYPES[kind])
