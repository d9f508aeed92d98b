"""Wording that several messages share."""

from collections.abc import Sequence

MOST_NAMED = 10  # A longer list would bury the advice that follows it.


def first_few(items: Sequence[object], most: int = MOST_NAMED) -> str:
    """Names the first items and counts the rest, as in "1, 2, 3 and 40 more"."""
    named = ", ".join(map(str, items[:most]))
    if len(items) <= most:
        return named
    return f"{named} and {len(items) - most:,} more"


def flag_of(option: str) -> str:
    """Returns the option's name as the command line spells it."""
    return "--" + option.replace("_", "-")
