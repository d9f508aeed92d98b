"""JSON as reactq stores and prints it: UTF-8 that keeps NUL, lone surrogates and NaN."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from json.encoder import c_make_encoder, encode_basestring  # pyright: ignore[reportAttributeAccessIssue]
from typing import Any

from pydantic_core import to_json


def _plain(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, Decimal):
        return float(value)
    raise TypeError(f"{type(value).__name__} is not JSON")


# json.dumps builds this anew for each value, which doubles the cost of a small one. A test holds the two equal.
_encoder = c_make_encoder(
    markers=None,
    default=_plain,
    encoder=encode_basestring,
    indent=None,
    key_separator=":",
    item_separator=",",
    sort_keys=False,
    skipkeys=False,
    allow_nan=True,
)


def _to_json(value: Any) -> str:
    return "".join(_encoder(value, 0))


def encode(value: Any) -> bytes:
    # UTF-8 has no lone surrogates. Python's escape for one is JSON's too.
    return _to_json(value).encode("utf-8", "backslashreplace")


def encode_text(value: Any) -> str:
    """The same as `encode`, as text that Postgres can store."""
    text = _to_json(value)
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()


def encode_plain(value: Any) -> bytes:
    """The same bytes as `encode`, several times faster, for a value of only None, integers and well-formed text."""
    return to_json(value)


def encode_strictly(value: Any) -> bytes:
    """JSON for an outside service, which would refuse even an escaped lone surrogate."""
    return _to_json(value).encode("utf-8", "replace")


def json_lines(values: Iterable[bytes], array: bool) -> Iterator[bytes]:
    """Encoded values as JSON Lines, or as one array."""
    if not array:
        yield from (value + b"\n" for value in values)
        return
    yield b"["
    separator = b"\n"
    for value in values:
        yield separator + value
        separator = b",\n"
    yield b"\n]\n"
