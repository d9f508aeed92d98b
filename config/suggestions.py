"""Did-you-mean advice for a name that is not known."""

import difflib
from collections.abc import Collection, Iterable

from ..errors import UnknownOption

# This is below difflib's default of 0.6, since a wrong guess costs the reader little.
MIN_SIMILARITY = 0.5


def nearest_name(name: str, known: Iterable[str]) -> str | None:
    """Return None if no known name is near."""
    matches = difflib.get_close_matches(name, list(known), n=1, cutoff=MIN_SIMILARITY)
    return matches[0] if matches else None


def suggest(name: str, known: Iterable[str]) -> str:
    """Return a sentence that names the nearest known name, or all of them if none is near."""
    known = list(known)
    if nearest := nearest_name(name, known):
        return f"Did you mean {nearest!r}?"
    return f"Known: {', '.join(known) or 'none'}."


def check_keywords(given: Iterable[str], known: Collection[str]) -> None:
    """Refuse unknown `**keywords`, which Python does not check. A filter that was ignored would select everything."""
    for name in given:
        if name not in known:
            raise UnknownOption(f"Unknown option {name!r}. {suggest(name, known)}")
