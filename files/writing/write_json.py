"""Results as JSON and JSONL."""

import re
from collections.abc import Container, Iterator
from decimal import Decimal
from typing import Any, BinaryIO

from ...trail.encoding import encode
from ..values import LongNumber, fits_a_float
from .table import ResultTable

# This matches a JSON number that has a fraction or an exponent.
FRACTION = re.compile(r"-?(0|[1-9][0-9]*)(?=[.eE])(\.[0-9]+)?([eE][+-]?[0-9]+)?")


def write_jsonl(out: BinaryIO, table: ResultTable) -> None:
    out.writelines(row + b"\n" for row in _objects(table))


def write_json(out: BinaryIO, table: ResultTable) -> None:
    out.write(b"[")
    separator = b"\n"
    for row in _objects(table):
        out.write(separator + row)
        separator = b",\n"
    out.write(b"\n]\n")


def _objects(table: ResultTable) -> Iterator[bytes]:
    long_number_keys = table.layout.get("long_number_keys")
    for fields, values in table.rows:
        if long_number_keys:
            fields = _with_long_numbers(fields, long_number_keys)
        row = {table.renamed.get(name, name): value for name, value in fields.items()}
        row.update(zip(table.added, values, strict=True))
        is_long = long_number_keys or any(type(value) is Decimal and not fits_a_float(value) for value in values)
        yield _encode_exactly(row) if is_long else encode(row)


def _with_long_numbers(value: Any, long_number_keys: Container[str | None], key: str | None = None) -> Any:
    """Pick out the numbers that the JSON reader kept as text."""
    if isinstance(value, dict):
        return {name: _with_long_numbers(item, long_number_keys, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_with_long_numbers(item, long_number_keys, key) for item in value]
    if key not in long_number_keys or not isinstance(value, str):
        return value
    if FRACTION.fullmatch(value) and not fits_a_float(value):
        return LongNumber(value)
    return value


def _encode_exactly(value: Any) -> bytes:
    """Encode a value with all its numbers' digits, which the json module cannot do."""
    if isinstance(value, dict):
        return b"{%b}" % b",".join(encode(key) + b":" + _encode_exactly(item) for key, item in value.items())
    if isinstance(value, list):
        return b"[%b]" % b",".join(map(_encode_exactly, value))
    return str(value).encode() if isinstance(value, LongNumber | Decimal) else encode(value)
