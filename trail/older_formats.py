"""Converts, as it is read, what formats 1 and 2 recorded only as a sentence.

This is the part of the migration to format 3 that cannot be done in advance, since a bundle is never migrated. The
sentences are those that were written then, and do not change when the tools' own do.
"""

import re

from .steps import Caveat

_SEARCH_RESULTS: dict[Caveat, re.Pattern[str]] = {
    "nothing_found": re.compile(r"No \w+ (page|paper) matches\b.*$|The page .* does not hold .*$", re.IGNORECASE),
    "no_exact_match": re.compile("No single page is titled "),
}


def search_caveats(observation: str) -> list[Caveat]:
    """The caveats that the `wikipedia` and `arxiv` tools would now give with this text."""
    return [caveat for caveat, sentence in _SEARCH_RESULTS.items() if sentence.match(observation)]
