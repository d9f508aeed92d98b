"""Cell values. A row's fields are plain JSON whatever they were read from; the layout remembers the rest."""

import base64
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any

from ..trail.encoding import encode_text
from .limits import MAX_CELL_CHARACTERS, MAX_NESTING
from .rows import BadRow

TOO_DEEP = f"values are nested over {MAX_NESTING} levels deep."
TOO_LONG = f"a value is over {MAX_CELL_CHARACTERS:,} characters long."
NUMPY_TIME_KINDS = ("M", "m")  # datetime64 and timedelta64
MAX_PLAIN_EXPONENT = 100  # 0E-8 is a poor way to write a cost, but 1E+999999 must stay short.


class LongNumber(str):
    """A JSON number with more digits than a float holds. Fields keep it as text, and the layout notes its key."""


def to_json_value(value: Any, depth: int = 0) -> Any:
    """Return the value as JSON can hold it, or raise BadRow if it is over a limit."""
    if isinstance(value, str):
        if len(value) > MAX_CELL_CHARACTERS:
            raise BadRow(TOO_LONG)
        # A subclass, such as an enum's member, gives its bare text.
        return value if type(value) is str else str.__str__(value)
    if value is None or type(value) in (int, float, bool):
        return value
    if depth > MAX_NESTING:
        raise BadRow(TOO_DEEP)
    if isinstance(value, Mapping):
        return {str(key): to_json_value(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_json_value(item, depth + 1) for item in value]
    if isinstance(value, bytes):
        return to_json_value(base64.b64encode(value).decode())
    if isinstance(value, date | time):
        return value.isoformat()
    if hasattr(value, "tolist") and not _is_numpy_time(value):
        return to_json_value(value.tolist(), depth + 1)
    return to_json_value(as_text(value) if isinstance(value, Decimal) else str(value))


def _is_numpy_time(value: Any) -> bool:
    """`tolist` would turn numpy's finest times and durations into bare counts of nanoseconds."""
    dtype = getattr(value, "dtype", None)
    return getattr(dtype, "kind", None) in NUMPY_TIME_KINDS


def as_text(value: Any) -> str:
    """Return the value as a CSV cell shows it."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, Decimal):
        return format(value, "f") if abs(value.adjusted()) < MAX_PLAIN_EXPONENT else str(value)
    return encode_text(value)


def fits_a_float(number: str | int | Decimal) -> bool:
    """Whether the number reads the same after being a float."""
    try:
        return Decimal(repr(float(number))) == Decimal(number)
    except ArithmeticError:  # The exponent is too large even for Decimal.
        return False
