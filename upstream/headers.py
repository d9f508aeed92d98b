"""What a reply's headers say about waiting and about limits."""

import math
import re
import time
from collections.abc import Mapping
from datetime import datetime
from email.utils import parsedate_to_datetime

_DURATION = re.compile(r"(\d+(?:\.\d+)?)(ms|h|m|s)")
_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}


def _number(text: str | None) -> float | None:
    try:
        value = float(text or "")
    except ValueError:
        return None
    return value if math.isfinite(value) and value >= 0 else None


def seconds(text: str | None) -> float | None:
    """Seconds from now, given as a number, a duration such as 6m0s, or a date."""
    if not text:
        return None
    if (number := _number(text)) is not None:
        return number
    if parts := _DURATION.findall(text[:40]):
        return sum(float(amount) * _UNITS[unit] for amount, unit in parts)
    for parse in (parsedate_to_datetime, datetime.fromisoformat):
        try:
            return max(parse(text).timestamp() - time.time(), 0)
        except (ValueError, OverflowError):
            continue
    return None


def retry_after(headers: Mapping[str, str]) -> float | None:
    milliseconds = _number(headers.get("retry-after-ms"))
    return seconds(headers.get("retry-after")) if milliseconds is None else milliseconds / 1000


def stated_rates(headers: dict[str, str]) -> dict[str, float]:
    """The requests and tokens a second that the headers allow, where they say."""
    rates: dict[str, float] = {}
    for unit in ("requests", "tokens"):
        if limit := _number(headers.get(f"x-ratelimit-limit-{unit}")):
            remaining = _number(headers.get(f"x-ratelimit-remaining-{unit}"))
            reset = seconds(headers.get(f"x-ratelimit-reset-{unit}"))
            # Limits are by the minute, unless what was used comes back faster than that.
            refill = (limit - remaining) / reset if remaining is not None and reset else 0
            rates[unit] = min(refill, limit) if refill > limit / 30 else limit / 60
        elif limit := _number(headers.get(f"anthropic-ratelimit-{unit}-limit")):
            rates[unit] = limit / 60
    per_second, comma, _ = headers.get("x-ratelimit-limit", "").partition(",")  # Brave: a second's, then a month's
    if comma and (limit := _number(per_second)):
        rates["requests"] = limit
    return rates
