"""Arguments that differ only in how they are written, such as 25, 25.0 and "25", have the same effect."""

import re
from collections.abc import Hashable
from decimal import Decimal
from typing import Any

from pydantic_core import to_jsonable_python

_NUMBER = re.compile(r"[-+]?\d{1,40}(\.\d{1,40})?", re.ASCII)


def essence(value: Any) -> Hashable:
    """A normal form of a value. If two calls' arguments have the same one, a person is asked before both are run."""
    return _essence(to_jsonable_python(value, fallback=repr, bytes_mode="hex"))


def _essence(value: Any) -> Hashable:
    if isinstance(value, dict):
        return frozenset((name, _essence(item)) for name, item in value.items() if item is not None)
    if isinstance(value, list):
        return tuple(map(_essence, value))
    text = " ".join(str(value).casefold().split())
    return Decimal(text) if _NUMBER.fullmatch(text) else text
