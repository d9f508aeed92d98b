"""Costs, shares, times and counts, as people read them."""

import math
from decimal import Decimal

ROUNDING_DIGITS = 9  # A share that differs from 0 or 1 only beyond this digit is a rounding error.


def amount(cost: Decimal | None, currency: str = "") -> str:
    """Write a cost with two decimals, or with three significant digits if it is below 1."""
    if cost is None:
        return "unknown"
    if cost >= 1:
        digits = f"{cost:,.2f}"
    else:
        rounded = Decimal(f"{cost:.3g}").normalize()
        digits = f"{rounded:f}"
    return f"{digits} {currency}".strip()


def percent(share: float) -> str:
    decimals = _decimals_to_show(min(share, 1 - share))
    return f"{share:.{decimals}%}"


def points(change: float) -> str:
    """Write a change in a share as percentage points, with its sign."""
    decimals = _decimals_to_show(abs(change))
    return f"{change * 100:+.{decimals}f}"


def _decimals_to_show(small_share: float) -> int:
    """Return how many decimals a percentage needs to show the share: one miss in 5,000 is not 100.0%."""
    if small_share <= 10**-ROUNDING_DIGITS:
        return 1
    first_digit = -math.floor(math.log10(round(small_share, ROUNDING_DIGITS)))
    return max(1, first_digit - 2)  # A percentage has two of the share's digits before its point.


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{seconds * 1000:.0f} ms"
    if seconds < 10:
        return f"{seconds:.3g} s"
    if seconds < 60:
        return f"{seconds:.0f} s"
    minutes, seconds = divmod(round(seconds), 60)
    if minutes < 60:
        return f"{minutes} min {seconds} s"
    hours, minutes = divmod(minutes, 60)
    return f"{hours} h {minutes} min"


def count(number: int, noun: str) -> str:
    """Write a number of things, as in "1 job" or "2,000 jobs"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def utc_time(iso_time: str) -> str:
    """Write a stored time, which is in UTC, to the second."""
    return iso_time[: len("2027-01-31T18:00:00")] + "Z"
