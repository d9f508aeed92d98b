"""What a reply's headers say about waiting and about limits."""

import math
import re
import time
from collections.abc import Mapping
from datetime import datetime
from email.utils import parsedate_to_datetime

_DURATION = re.compile(r"(\d+(?:\.\d+)?)(ms|h|m|s)")
_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
_MINUTE = 60
_DAY = 86_400
_LONGEST_DURATION = 40  # in characters; the pattern is slow on a long run of digits
_DAY_TOLERANCE = 0.05  # The headers round their figures, so a period that is derived from them is inexact.


def _number(text: str | None) -> float | None:
    if not text:
        return None
    try:
        value = float(text)
    except ValueError:
        return None
    return value if math.isfinite(value) and value >= 0 else None


def seconds(text: str | None) -> float | None:
    """Seconds from now, given as a number, a duration such as 6m0s, or a date."""
    if not text:
        return None
    if (number := _number(text)) is not None:
        return number
    if parts := _DURATION.findall(text[:_LONGEST_DURATION]):
        return sum(float(amount) * _UNITS[unit] for amount, unit in parts)
    for parse in (parsedate_to_datetime, datetime.fromisoformat):
        try:
            return max(parse(text).timestamp() - time.time(), 0)
        except (ValueError, OverflowError):
            continue
    return None


def retry_after(headers: Mapping[str, str]) -> float | None:
    milliseconds = _number(headers.get("retry-after-ms"))  # Azure may send 0 here, beside a real Retry-After.
    return milliseconds / 1000 if milliseconds else seconds(headers.get("retry-after"))


def _period(headers: dict[str, str], unit: str, limit: float) -> float:
    """The seconds that a limit is for. Azure states them. Elsewhere they show in how fast used quota comes back."""
    if stated := _number(headers.get(f"x-ratelimit-renewalperiod-{unit}")):
        return stated
    remaining = _number(headers.get(f"x-ratelimit-remaining-{unit}"))
    reset = seconds(headers.get(f"x-ratelimit-reset-{unit}"))
    if remaining is None or remaining >= limit or not reset:
        return _MINUTE
    period = reset * limit / (limit - remaining)
    if math.isclose(period, _DAY, rel_tol=_DAY_TOLERANCE):  # Groq limits requests by the day.
        return _DAY
    if period < _MINUTE / 2:
        return max(period, 1)
    return _MINUTE


def stated_rates(headers: dict[str, str]) -> dict[str, float]:
    """The requests and tokens a second that the headers allow, where they say."""
    rates: dict[str, float] = {}
    for unit in ("requests", "tokens"):
        if limit := _number(headers.get(f"x-ratelimit-limit-{unit}")):
            # A day's allowance is no rate: it may all be used in a minute.
            if (period := _period(headers, unit, limit)) < _DAY / 2:
                rates[unit] = limit / period
        elif limit := _number(headers.get(f"anthropic-ratelimit-{unit}-limit")):
            rates[unit] = limit / _MINUTE
    # Brave gives its limit for a second, and then its limit for a month.
    per_second, comma, _ = headers.get("x-ratelimit-limit", "").partition(",")
    if comma and (limit := _number(per_second)):
        rates["requests"] = limit
    return rates
