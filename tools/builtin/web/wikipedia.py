"""The `wikipedia` tool: read a page, look up a keyword in it, or search for pages."""

import math
import re
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from ....upstream.faults import Fault
from ....upstream.rate_headers import seconds
from ....upstream.reply import Reply
from ...context import ToolContext
from ...outcomes import ToolError, weakened
from ..kinds import service_tool
from ..queries import DEFAULT_RESULTS, MOST_DOUBTFUL_TRIES, clean_query, without_markup
from ..service import Service

LONGEST_QUERY = 300  # Wikipedia's search accepts no more.
# These keep a result within one observation.
PART_LENGTH = 4000
MOST_SENTENCES = 12
MOST_LAG_SECONDS = 5  # Wikipedia asks programs to send this, so that it can turn them away while it is overloaded.
DEFAULT_LANGUAGE = "en"
_LANGUAGE = re.compile(r"[a-z]{2,12}(-[a-z]{1,12}){0,2}")  # It becomes part of a host name.
_CHINESE_VARIANT = re.compile(r"zh-(cn|tw|hk|sg|mo|my|hans|hant)")
_PROBE = {"list": "search", "srsearch": "Wikipedia", "srlimit": 1}
_PASSING_ERROR_CODE = re.compile("busy|backend|internal|readonly")
# A full stop after a capital is that of an initial, and ends no sentence.
_SENTENCE_END = re.compile(r"(?<=[^A-Z][.!?])\s+|(?<=[。！？])|\n+")


@service_tool(provider="wikipedia", aliases=["维基百科"])
async def wikipedia(
    query: str, context: ToolContext, keyword: str = "", part: Annotated[int, Field(ge=1)] = 1, language: str = ""
) -> str:
    """Read the Wikipedia page with this title. If there is none, search, and list the pages that match.

    Args:
        query: A page's title, or words to search for.
        keyword: Return only the page's sentences that hold this.
        part: Which part of a long page to read, from 1.
        language: A Wikipedia's code, such as en or zh.
    """
    service = Service(context)
    query = clean_query(query, LONGEST_QUERY)
    language = _wikipedia_code(language or service.options.get("language", DEFAULT_LANGUAGE))
    service.probe_with(lambda probing: _query_api(probing, language, _PROBE))
    page = await _page_titled(service, language, query)
    if page is None:
        return await _search(service, language, query)
    if keyword.strip():
        return _look_up(page["title"], page["extract"], keyword.strip())
    return _read_part(page["title"], page["extract"], part)


def _wikipedia_code(language: str) -> str:
    code = language.strip().lower()
    if not _LANGUAGE.fullmatch(code):
        raise ToolError("language must be a Wikipedia's code, such as en or zh.")
    return "zh" if _CHINESE_VARIANT.fullmatch(code) else code


async def _page_titled(service: Service, language: str, title: str) -> dict[str, Any] | None:
    """Returns None if there is no such page, or if it only lists the pages that the title may mean."""
    if "|" in title:  # The API would take it for several titles.
        return None
    parameters = {"prop": "extracts|pageprops", "explaintext": 1, "redirects": 1, "converttitles": 1, "titles": title}
    result = await _query_api(service, language, parameters)
    page = next(iter(result.get("pages", [])), {})
    if not page.get("extract") or "disambiguation" in page.get("pageprops", {}):
        return None
    return page


def _read_part(title: str, text: str, part: int) -> str:
    parts = math.ceil(len(text) / PART_LENGTH)
    if part > parts:
        raise ToolError(f"{title} has {parts} part(s).")
    heading = f"{title} (part {part} of {parts})" if parts > 1 else title
    return f"{heading}\n\n{text[(part - 1) * PART_LENGTH : part * PART_LENGTH]}"


def _look_up(title: str, text: str, keyword: str) -> str:
    found = [sentence for sentence in _SENTENCE_END.split(text) if keyword.casefold() in sentence.casefold()]
    if not found:
        return weakened(f"The page {title} does not hold {keyword!r}.", "nothing_found")
    shown = f", the first {MOST_SENTENCES} shown" if len(found) > MOST_SENTENCES else ""
    lines = "\n".join(f"- {sentence}" for sentence in found[:MOST_SENTENCES])
    return f"{title}: {len(found)} sentence(s) with {keyword!r}{shown}\n{lines}"


async def _search(service: Service, language: str, query: str) -> str:
    count = service.options.get("max_results", DEFAULT_RESULTS)
    result = await _query_api(service, language, {"list": "search", "srsearch": query, "srlimit": count})
    hits = result.get("search")
    if hits is None:
        raise ToolError("The search was inconclusive: Wikipedia's reply has no list of results.")
    if not hits:
        return weakened(f"No Wikipedia page matches {query!r}.", "nothing_found")
    lines = "\n".join(f"- {hit['title']}: {without_markup(hit.get('snippet', ''))}" for hit in hits)
    return weakened(
        f"No single page is titled {query!r}. Give one of these titles to read it:\n{lines}", "no_exact_match"
    )


async def _query_api(service: Service, language: str, parameters: dict[str, Any]) -> dict[str, Any]:
    common = {"action": "query", "format": "json", "formatversion": 2, "maxlag": MOST_LAG_SECONDS}
    url = service.provider.url("/w/api.php", common | parameters, language)
    model_chose_language = language != service.options.get("language", DEFAULT_LANGUAGE)
    return await service.fetch("GET", url, _read_result, amend=_blame_the_language if model_chose_language else None)


def _read_result(reply: Reply) -> dict[str, Any]:
    body = reply.json_object()
    if error := body.get("error"):  # Errors come as HTTP 200.
        code = str(error.get("code"))
        message = f"{code}: {error.get('info')}"
        if code in ("maxlag", "ratelimited"):
            raise Fault("throttled", message, seconds(reply.headers.get("retry-after")))
        raise Fault("transient" if _PASSING_ERROR_CODE.search(code) else "rejected", message)
    if not isinstance(body.get("query"), dict):
        raise Fault("transient", "the reply holds no result", most_tries=MOST_DOUBTFUL_TRIES)
    return body["query"]


def _blame_the_language(fault: Fault) -> Fault:
    """A language that the model made up has no Wikipedia. That fails this call, and must not pause the batch."""
    if fault.kind == "account":
        return replace(fault, kind="rejected")
    return replace(fault, most_tries=MOST_DOUBTFUL_TRIES) if fault.maybe_wrong_address else fault
