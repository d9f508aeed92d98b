"""Asks each web search service in its own way.

The results are empty only when the service says that there are none. Any other empty reply is a fault.
"""

import json
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ....agent.json_values import objects
from ....upstream.faults import Fault, classify
from ....upstream.reply import Reply
from ...outcomes import ToolError
from ..queries import inconclusive, without_markup
from ..service import Service

MOST_BRAVE_WORDS = 50  # Brave refuses a longer query.
_BOT_ADVICE = (
    "Set TAVILY_API_KEY, BRAVE_API_KEY or BOCHA_API_KEY, or name another provider under [tools.search], and run again."
)
_SEARXNG_LIMITER = re.compile("Too Many Requests|IP is on BLOCKLIST.*")
_SEARXNG_REDIRECT_MARK = re.compile(r"(?<!\S)!!+")


@dataclass
class Hit:
    title: str
    url: str
    snippet: str


@dataclass
class SearchResults:
    hits: list[Hit]
    some_engines_are_down: bool = False  # SearXNG asks several engines, and says which did not answer.


def _hits(results: Any, snippet_key: str, title_key: str = "title") -> list[Hit]:
    """Read a JSON list of results."""
    if not isinstance(results, list) or not all(isinstance(result, dict) for result in results):
        raise inconclusive("the reply has no list of results")
    return [Hit(_text(result, title_key), _text(result, "url"), _text(result, snippet_key)) for result in results]


def _text(fields: dict[str, Any], key: str) -> str:
    return str(fields.get(key) or "")


async def _duckduckgo(service: Service, query: str, count: int) -> SearchResults:
    def read(reply: Reply) -> SearchResults:
        page = LexborHTMLParser(reply.body)
        if reply.status == HTTPStatus.ACCEPTED or page.css_first("#challenge-form, .anomaly-modal__modal"):
            raise _duckduckgo_challenge(service)
        hits: list[Hit] = []
        for result in page.css(".result:not(.result--ad)"):
            if link := result.css_first("a.result__a"):
                hits.append(_duckduckgo_hit(link, result.css_first(".result__snippet")))
        if not hits and not page.css_first(".no-results, .result--no-result"):
            raise inconclusive("the page holds neither results nor word that there are none")
        return SearchResults(hits)

    return await service.fetch("POST", service.provider.url("/html/"), read, data={"q": query})


def _duckduckgo_hit(link: LexborNode, snippet: LexborNode | None) -> Hit:
    href = link.attributes.get("href") or ""
    _, _, parameters = href.partition("?")
    url = dict(parse_qsl(parameters)).get("uddg", href)  # A link may go by way of DuckDuckGo's redirect.
    return Hit(link.text().strip(), url, snippet.text().strip() if snippet else "")


def _duckduckgo_challenge(service: Service) -> Fault:
    """Where searches have been served, a challenge passes after a while. Elsewhere it is the answer to every one."""
    message = "DuckDuckGo takes this program for a bot"
    if service.gate.has_answered:
        return Fault("transient", f"{message}; try another search provider", advice=_BOT_ADVICE)
    return Fault("account", f"{message}, and has served no search", maybe_this_request=True, advice=_BOT_ADVICE)


async def _searxng(service: Service, query: str, count: int) -> SearchResults:
    def read(reply: Reply) -> SearchResults:
        body = reply.json_object()
        answers = _searxng_answers(body) + _searxng_infoboxes(body)
        has_only_answers = answers and "results" not in body
        pages = [] if has_only_answers else _hits(body.get("results"), "content")
        # Direct answers come first. They take at most half of the places, unless pages are too few to fill the rest.
        places_for_answers = max(count // 2, count - len(pages))
        hits = answers[:places_for_answers] + pages
        engines_down = body.get("unresponsive_engines")
        if engines_down and not hits:
            raise inconclusive(f"engines did not answer: {engines_down}")
        return SearchResults(hits, some_engines_are_down=bool(engines_down))

    # To a word that starts with !!, SearXNG answers with a redirect, which would read as a wrong base_url.
    url = service.provider.url("/search", {"q": _SEARXNG_REDIRECT_MARK.sub("", query), "format": "json"})
    return await service.fetch("GET", url, read, amend=_recognise_searxng_limiter)


def _searxng_answers(body: dict[str, Any]) -> list[Hit]:
    """Older versions give each answer as a text, and newer ones as an object."""
    answers = body.get("answers")
    if not isinstance(answers, list):
        return []
    as_objects = [{"answer": answer} if isinstance(answer, str) else answer for answer in answers]
    return [Hit("Answer", _text(answer, "url"), str(answer.get("answer") or answer)) for answer in objects(as_objects)]


def _searxng_infoboxes(body: dict[str, Any]) -> list[Hit]:
    hits: list[Hit] = []
    for box in objects(body.get("infoboxes")):
        facts = [f"{fact.get('label')}: {fact.get('value')}" for fact in objects(box.get("attributes"))]
        snippet = "\n".join([_text(box, "content"), *facts]).strip()
        hits.append(Hit(_text(box, "infobox"), _text(box, "id"), snippet))
    return hits


def _recognise_searxng_limiter(fault: Fault) -> Fault:
    """It turns away all but browsers, so waiting is no use. A proxy's own 429 has other words, or a Retry-After."""
    is_bare_429 = fault.status == HTTPStatus.TOO_MANY_REQUESTS and fault.retry_after is None
    if is_bare_429 and _SEARXNG_LIMITER.fullmatch(fault.explanation):
        advice = "SearXNG's limiter refuses programs: turn off server.limiter, or add this machine to its pass_ip list"
        return Fault("account", f"{fault.message}. {advice}")
    return fault


async def _tavily(service: Service, query: str, count: int) -> SearchResults:
    def read(reply: Reply) -> SearchResults:
        return SearchResults(_hits(reply.json_object().get("results"), "content"))

    provider = service.provider
    request = {"query": query, "max_results": count}
    return await service.fetch("POST", provider.url("/search"), read, provider.authorization, json=request)


async def _brave(service: Service, query: str, count: int) -> SearchResults:
    def read(reply: Reply) -> SearchResults:
        body = reply.json_object()
        is_search_reply = body.get("type") == "search" or "query" in body
        if is_search_reply and "web" not in body:  # Brave leaves the section out when it is empty.
            return SearchResults([])
        web = body.get("web")
        hits = _hits(web.get("results") if isinstance(web, dict) else None, "description")
        return SearchResults([Hit(without_markup(hit.title), hit.url, without_markup(hit.snippet)) for hit in hits])

    if len(query.split()) > MOST_BRAVE_WORDS:
        raise ToolError(f"A query can have up to {MOST_BRAVE_WORDS} words.")
    provider = service.provider
    url = provider.url("/res/v1/web/search", {"q": query, "count": count})
    headers = {"x-subscription-token": provider.api_key, "accept": "application/json"}
    return await service.fetch("GET", url, read, headers)


async def _bocha(service: Service, query: str, count: int) -> SearchResults:
    def read(reply: Reply) -> SearchResults:
        body = reply.json_object()
        status = str(body.get("code"))  # An error may come as HTTP 200, with its true status here.
        if status.isdecimal() and int(status) >= HTTPStatus.BAD_REQUEST:
            error = json.dumps({"message": body.get("msg") or body.get("message")})
            raise classify(int(status), {}, error, "bocha", query)
        match body:
            case {"data": {"webPages": {"value": results}}}:
                return SearchResults(_hits(results, "snippet", title_key="name"))
        raise inconclusive("the reply has no list of results")

    provider = service.provider
    request = {"query": query, "count": count}
    return await service.fetch("POST", provider.url("/v1/web-search"), read, provider.authorization, json=request)


# Each is given the service, the query and the number of results that are wanted.
BACK_ENDS: dict[str, Callable[[Service, str, int], Awaitable[SearchResults]]] = {
    "duckduckgo": _duckduckgo,
    "searxng": _searxng,
    "tavily": _tavily,
    "brave": _brave,
    "bocha": _bocha,
}
