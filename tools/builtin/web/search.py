"""The `search` tool, over one of five web search services.

"No results" is said only when the service says so. Any other empty reply is a fault.
"""

import json
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qsl

from selectolax.lexbor import LexborHTMLParser

from ....agent.json_values import objects
from ....config.settings import Settings
from ....upstream.faults import Fault, classify
from ....upstream.providers.service_presets import SERVICE_PRESETS
from ....upstream.reply import Reply
from ...context import ToolContext
from ...outcomes import ToolError, weakened
from ..kinds import service_tool
from ..service import Service

LONGEST_QUERY = 400
DEFAULT_RESULTS = 5
MOST_BRAVE_WORDS = 50
PROBE_QUERY = "wikipedia"
KEYED_PROVIDERS = ("tavily", "brave", "bocha")
_ENGINES_DOWN = "Some search engines did not answer, so there may be more to find."
_BOT_ADVICE = (
    "Set TAVILY_API_KEY, BRAVE_API_KEY or BOCHA_API_KEY, or name another provider under [tools.search], and run again."
)


@dataclass
class Hit:
    title: str
    url: str
    snippet: str
    is_of_some_engines: bool = False  # the others did not answer


@service_tool(provider="duckduckgo", aliases=["搜索", "网络搜索"])
async def search(query: str, context: ToolContext) -> str:
    """Search the web. Returns the title, address and an excerpt of the best pages."""
    service = Service(context)
    query = clean_query(query, LONGEST_QUERY)
    count = service.options.get("max_results", DEFAULT_RESULTS)
    back_end = BACK_ENDS[service.provider.family]
    service.probe_with(lambda probing: back_end(probing, PROBE_QUERY, 1))
    hits = await back_end(service, query, count)
    if not hits:
        return weakened(f"No results for {query!r}.", "nothing_found")
    text = "\n\n".join(f"{n}. {hit.title}\n{hit.url}\n{hit.snippet}".strip() for n, hit in enumerate(hits[:count], 1))
    return weakened(f"{text}\n\n{_ENGINES_DOWN}", "sources_down") if hits[0].is_of_some_engines else text


def default_provider(settings: Settings) -> str:
    """The first service whose key is set, or a SearXNG with an address. DuckDuckGo turns most programs away."""
    for name in KEYED_PROVIDERS:
        given = settings.providers.get(name)
        variable = (given and given.api_key_env) or SERVICE_PRESETS[name].api_key_env
        if settings.environment.get(variable or "", "").strip():
            return name
    searxng = settings.providers.get("searxng")
    return "searxng" if searxng and searxng.base_url else "duckduckgo"


def clean_query(query: str, longest: int) -> str:
    query = " ".join(query.encode(errors="replace").decode().split())
    if not 0 < len(query) <= longest:
        raise ToolError(f"A query needs between 1 and {longest} characters.")
    return query


def without_markup(html: str) -> str:
    return " ".join(LexborHTMLParser(html).text().split())


def inconclusive(why: str) -> Fault:
    return Fault("transient", f"the search was inconclusive: {why}", most_tries=3)


def _hits(results: Any, snippet_key: str, title_key: str = "title") -> list[Hit]:
    if not isinstance(results, list) or not all(isinstance(result, dict) for result in results):
        raise inconclusive("the reply has no list of results")
    fields = ([str(result.get(key) or "") for key in (title_key, "url", snippet_key)] for result in results)
    return [Hit(title, url, snippet) for title, url, snippet in fields]


def _taken_for_a_bot(service: Service) -> Fault:
    """Where searches have been served, a challenge passes after a while. Elsewhere it is the answer to every one."""
    message = "DuckDuckGo takes this program for a bot"
    if service.gate.has_answered:
        return Fault("transient", f"{message}; try another search provider", advice=_BOT_ADVICE)
    return Fault("account", f"{message}, and has served no search", maybe_this_request=True, advice=_BOT_ADVICE)


async def _duckduckgo(service: Service, query: str, count: int) -> list[Hit]:
    def read(reply: Reply) -> list[Hit]:
        page = LexborHTMLParser(reply.body)
        if reply.status == 202 or page.css_first("#challenge-form, .anomaly-modal__modal"):
            raise _taken_for_a_bot(service)
        hits: list[Hit] = []
        for result in page.css(".result:not(.result--ad)"):
            if link := result.css_first("a.result__a"):
                href = link.attributes.get("href") or ""
                target = dict(parse_qsl(href.partition("?")[2])).get("uddg", href)  # links may go via a redirect
                snippet = result.css_first(".result__snippet")
                hits.append(Hit(link.text().strip(), target, snippet.text().strip() if snippet else ""))
        if not hits and not page.css_first(".no-results, .result--no-result"):
            raise inconclusive("the page holds neither results nor word that there are none")
        return hits

    return await service.fetch("POST", service.provider.url("/html/"), read, data={"q": query})


async def _searxng(service: Service, query: str, count: int) -> list[Hit]:
    def read(reply: Reply) -> list[Hit]:
        body = reply.json_object()
        direct, down = _searxngs_own_answers(body), body.get("unresponsive_engines")
        pages = _hits(body.get("results", [] if direct else None), "content")
        hits = direct[: max(count - len(pages), count // 2)] + pages
        if not hits and down:
            raise inconclusive(f"engines did not answer: {down}")
        return [replace(hit, is_of_some_engines=bool(down)) for hit in hits]

    # To a word that starts with !!, SearXNG answers with a redirect, which would read as a wrong base_url.
    url = service.provider.url("/search", {"q": re.sub(r"(?<!\S)!!+", "", query), "format": "json"})
    return await service.fetch("GET", url, read, amend=_spot_searxng_limiter)


def _searxngs_own_answers(body: dict[str, Any]) -> list[Hit]:
    given = body.get("answers")
    answers = [{"answer": each} if isinstance(each, str) else each for each in given] if isinstance(given, list) else []
    hits = [Hit("Answer", str(each.get("url") or ""), str(each.get("answer") or each)) for each in objects(answers)]
    for box in objects(body.get("infoboxes")):
        facts = [f"{each.get('label')}: {each.get('value')}" for each in objects(box.get("attributes"))]
        text = "\n".join([str(box.get("content") or ""), *facts])
        hits.append(Hit(str(box.get("infobox") or ""), str(box.get("id") or ""), text.strip()))
    return hits


def _spot_searxng_limiter(fault: Fault) -> Fault:
    """It turns away all but browsers, so waiting is no use. A proxy's own 429 has other words, or a Retry-After."""
    if fault.retry_after is None and re.fullmatch("HTTP 429: (Too Many Requests|IP is on BLOCKLIST.*)", fault.message):
        advice = "SearXNG's limiter refuses programs: turn off server.limiter, or add this machine to its pass_ip list"
        return Fault("account", f"{fault.message}. {advice}")
    return fault


async def _tavily(service: Service, query: str, count: int) -> list[Hit]:
    provider = service.provider
    return await service.fetch(
        "POST",
        provider.url("/search"),
        lambda reply: _hits(reply.json_object().get("results"), "content"),
        provider.authorization,
        json={"query": query, "max_results": count},
    )


async def _brave(service: Service, query: str, count: int) -> list[Hit]:
    def read(reply: Reply) -> list[Hit]:
        body = reply.json_object()
        if "web" not in body and (body.get("type") == "search" or "query" in body):
            return []  # Brave leaves the section out when it is empty
        web = body.get("web")
        hits = _hits(web.get("results") if isinstance(web, dict) else None, "description")
        return [Hit(without_markup(hit.title), hit.url, without_markup(hit.snippet)) for hit in hits]

    if len(query.split()) > MOST_BRAVE_WORDS:
        raise ToolError(f"A query can have up to {MOST_BRAVE_WORDS} words.")
    provider = service.provider
    url = provider.url("/res/v1/web/search", {"q": query, "count": count})
    headers = {"x-subscription-token": provider.api_key, "accept": "application/json"}
    return await service.fetch("GET", url, read, headers)


async def _bocha(service: Service, query: str, count: int) -> list[Hit]:
    def read(reply: Reply) -> list[Hit]:
        body = reply.json_object()
        if (code := str(body.get("code"))).isdecimal() and int(code) >= 400:  # an error may come as HTTP 200
            error = json.dumps({"message": body.get("msg") or body.get("message")})
            raise classify(int(code), {}, error, "bocha", query)
        match body:
            case {"data": {"webPages": {"value": results}}}:
                return _hits(results, "snippet", "name")
        raise inconclusive("the reply has no list of results")

    provider = service.provider
    wanted = {"query": query, "count": count}
    return await service.fetch("POST", provider.url("/v1/web-search"), read, provider.authorization, json=wanted)


BACK_ENDS: dict[str, Callable[[Service, str, int], Awaitable[list[Hit]]]] = {
    "duckduckgo": _duckduckgo,
    "searxng": _searxng,
    "tavily": _tavily,
    "brave": _brave,
    "bocha": _bocha,
}
