"""JSON as reactq stores and prints it: UTF-8 that keeps NUL, lone surrogates and NaN."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from typing import Any


def _plain(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, Decimal):
        return float(value)
    raise TypeError(f"{type(value).__name__} is not JSON")


_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False, default=_plain).encode


def encode(value: Any) -> bytes:
    # UTF-8 has no lone surrogates. Python's escape for one is JSON's too.
    return _to_json(value).encode("utf-8", "backslashreplace")


def encode_text(value: Any) -> str:
    text = _to_json(value)
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()


def encode_strictly(value: Any) -> bytes:
    """JSON for an outside service, which would refuse even an escaped lone surrogate."""
    return _to_json(value).encode("utf-8", "replace")


def json_lines(values: Iterable[bytes], array: bool) -> Iterator[bytes]:
    """Encoded values as JSON Lines, or as one array."""
    if not array:
        yield from (value + b"\n" for value in values)
        return
    yield b"["
    for index, value in enumerate(values):
        yield (b",\n" if index else b"\n") + value
    yield b"\n]\n"
