"""Results as JSON and JSONL."""

import re
from collections.abc import Container, Iterator
from decimal import Decimal
from typing import Any, BinaryIO

from ...trail.encoding import encode
from ..values import LongNumber, fits_a_float
from .table import Table

FRACTION = re.compile(r"-?(0|[1-9][0-9]*)(?=[.eE])(\.[0-9]+)?([eE][+-]?[0-9]+)?")


def write_jsonl(out: BinaryIO, table: Table) -> None:
    out.writelines(row + b"\n" for row in _objects(table))


def write_json(out: BinaryIO, table: Table) -> None:
    out.write(b"[")
    out.writelines((b",\n" if index else b"\n") + row for index, row in enumerate(_objects(table)))
    out.write(b"\n]\n")


def _objects(table: Table) -> Iterator[bytes]:
    keys = table.layout.get("long_number_keys")
    for fields, values in table.rows:
        fields = _with_long_numbers(fields, keys) if keys else fields
        row = {table.renamed.get(name, name): value for name, value in fields.items()}
        row.update(zip(table.added, values, strict=True))
        is_long = keys or any(type(value) is Decimal and not fits_a_float(value) for value in values)
        yield _exactly(row) if is_long else encode(row)


def _with_long_numbers(value: Any, keys: Container[str | None], key: str | None = None) -> Any:
    """Pick out the numbers that the JSON reader kept as text."""
    if isinstance(value, dict):
        return {name: _with_long_numbers(item, keys, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_with_long_numbers(item, keys, key) for item in value]
    is_long = key in keys and isinstance(value, str) and FRACTION.fullmatch(value) and not fits_a_float(value)
    return LongNumber(value) if is_long else value


def _exactly(value: Any) -> bytes:
    """The json module cannot write a number from its digits."""
    if isinstance(value, dict):
        return b"{%b}" % b",".join(encode(key) + b":" + _exactly(item) for key, item in value.items())
    if isinstance(value, list):
        return b"[%b]" % b",".join(map(_exactly, value))
    return str(value).encode() if isinstance(value, LongNumber | Decimal) else encode(value)
