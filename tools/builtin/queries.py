"""What the tools that query a service share."""

from selectolax.lexbor import LexborHTMLParser

from ...upstream.faults import Fault
from ..outcomes import ToolError

LONGEST_QUERY = 400  # Brave and Tavily accept no more.
DEFAULT_RESULTS = 5  # This many results fit one observation.
MOST_DOUBTFUL_TRIES = 3  # A failure that the query itself may cause is not waited out like an outage.


def clean_query(query: str, longest: int = LONGEST_QUERY) -> str:
    """Put a query on one line, without the lone surrogates that no request can carry, and check its length."""
    query = " ".join(query.encode(errors="replace").decode().split())
    if not 0 < len(query) <= longest:
        raise ToolError(f"A query needs between 1 and {longest} characters.")
    return query


def without_markup(html: str) -> str:
    return " ".join(LexborHTMLParser(html).text().split())


def inconclusive(why: str) -> Fault:
    """The fault for a reply that gives no results, and does not say that there are none."""
    return Fault("transient", f"the search was inconclusive: {why}", most_tries=MOST_DOUBTFUL_TRIES)
