"""Cell values. A row's fields are plain JSON whatever they were read from; the layout remembers the rest."""

import base64
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any

from ..trail.encoding import encode_text
from .limits import MAX_CELL_CHARACTERS, MAX_NESTING
from .options import BadRow

TOO_DEEP = f"values are nested over {MAX_NESTING} levels deep."
TOO_LONG = f"a value is over {MAX_CELL_CHARACTERS:,} characters long."


class LongNumber(str):
    """A JSON number with more digits than a float holds. Fields keep it as text, and the layout notes its key."""


def plain(value: Any, depth: int = 0) -> Any:
    """The value as JSON can hold it, within the limits."""
    if isinstance(value, str):
        if len(value) > MAX_CELL_CHARACTERS:
            raise BadRow(TOO_LONG)
        return value if type(value) is str else str.__str__(value)
    if value is None or type(value) in (int, float, bool):
        return value
    if depth > MAX_NESTING:
        raise BadRow(TOO_DEEP)
    if isinstance(value, Mapping):
        return {str(key): plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, depth + 1) for item in value]
    if isinstance(value, bytes):
        return plain(base64.b64encode(value).decode())
    if isinstance(value, date | time):
        return value.isoformat()
    # As Python objects, numpy's finest times and durations would be bare counts of nanoseconds.
    if hasattr(value, "tolist") and getattr(getattr(value, "dtype", None), "kind", None) not in ("M", "m"):
        return plain(value.tolist(), depth + 1)
    return plain(as_text(value) if isinstance(value, Decimal) else str(value))


def as_text(value: Any) -> str:
    """The value as a CSV cell shows it."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, Decimal):  # 0E-8 is a poor way to write a cost, but 1E+999999 must stay short
        return format(value, "f") if abs(value.adjusted()) < 100 else str(value)
    return encode_text(value)


def fits_a_float(number: str | int | Decimal) -> bool:
    """Whether the number reads the same after being a float."""
    try:
        return Decimal(repr(float(number))) == Decimal(number)
    except ArithmeticError:  # an exponent too large even for Decimal
        return False
