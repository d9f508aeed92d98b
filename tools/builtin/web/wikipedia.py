"""The `wikipedia` tool: read a page, look up a keyword in it, or search for pages."""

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
from ..service import Service
from .search import DEFAULT_RESULTS, clean_query, without_markup

LONGEST_QUERY = 300
PART_LENGTH = 4000
MOST_SENTENCES = 12
_LANGUAGE = re.compile(r"[a-z]{2,12}(-[a-z]{1,12}){0,2}")  # it becomes part of a host name
_CHINESE_VARIANT = re.compile(r"zh-(cn|tw|hk|sg|mo|my|hans|hant)")
_PROBE = {"list": "search", "srsearch": "Wikipedia", "srlimit": 1}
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
    language = (language or service.options.get("language", "en")).strip().lower()
    if not _LANGUAGE.fullmatch(language):
        raise ToolError("language must be a Wikipedia's code, such as en or zh.")
    if _CHINESE_VARIANT.fullmatch(language):
        language = "zh"
    service.probe_with(lambda probing: _ask(probing, language, _PROBE))
    if "|" not in query:  # which separates titles
        wanted = {"prop": "extracts|pageprops", "explaintext": 1, "redirects": 1, "converttitles": 1, "titles": query}
        page = next(iter((await _ask(service, language, wanted)).get("pages", [])), {})
        if page.get("extract") and "disambiguation" not in page.get("pageprops", {}):
            title, text = page["title"], page["extract"]
            return _look_up(title, text, keyword.strip()) if keyword.strip() else _read(title, text, part)
    return await _search(service, language, query)


def _read(title: str, text: str, part: int) -> str:
    parts = -(-len(text) // PART_LENGTH)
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
    hits = (await _ask(service, language, {"list": "search", "srsearch": query, "srlimit": count})).get("search")
    if hits is None:
        raise ToolError("The search was inconclusive: Wikipedia's reply has no list of results.")
    if not hits:
        return weakened(f"No Wikipedia page matches {query!r}.", "nothing_found")
    lines = "\n".join(f"- {hit['title']}: {without_markup(hit.get('snippet', ''))}" for hit in hits)
    return weakened(
        f"No single page is titled {query!r}. Give one of these titles to read it:\n{lines}", "no_exact_match"
    )


async def _ask(service: Service, language: str, parameters: dict[str, Any]) -> dict[str, Any]:
    def read(reply: Reply) -> dict[str, Any]:
        body = reply.json_object()
        if error := body.get("error"):  # errors come as HTTP 200
            message = f"{error.get('code')}: {error.get('info')}"
            if error.get("code") in ("maxlag", "ratelimited"):
                raise Fault("throttled", message, seconds(reply.headers.get("retry-after")))
            passing = re.search("busy|backend|internal|readonly", str(error.get("code")))
            raise Fault("transient" if passing else "rejected", message)
        if not isinstance(body.get("query"), dict):
            raise Fault("transient", "the reply holds no result", most_tries=3)
        return body["query"]

    common = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5}
    url = service.provider.url("/w/api.php", common | parameters, language)
    is_guessed = language != service.options.get("language", "en")
    return await service.fetch("GET", url, read, amend=_blame_the_language if is_guessed else None)


def _blame_the_language(fault: Fault) -> Fault:
    """A language that the model made up has no Wikipedia. That is this call's fault, and must not pause the batch."""
    if fault.kind == "account":
        return replace(fault, kind="rejected")
    return replace(fault, most_tries=3) if fault.maybe_wrong_address else fault
