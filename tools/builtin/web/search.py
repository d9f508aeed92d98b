"""The `search` tool, over one of five web search services."""

from ....config.settings import Settings
from ....upstream.providers.service_presets import SERVICE_PRESETS
from ...context import ToolContext
from ...outcomes import weakened
from ..kinds import service_tool
from ..queries import DEFAULT_RESULTS, clean_query
from ..service import Service
from .search_services import BACK_ENDS

PROBE_QUERY = "wikipedia"  # Every service has results for this.
KEYED_PROVIDERS = ("tavily", "brave", "bocha")  # in order of preference
_ENGINES_DOWN = "Some search engines did not answer, so there may be more to find."


@service_tool(provider="duckduckgo", aliases=["搜索", "网络搜索"])
async def search(query: str, context: ToolContext) -> str:
    """Search the web. Returns the title, address and an excerpt of the best pages."""
    service = Service(context)
    query = clean_query(query)
    count = service.options.get("max_results", DEFAULT_RESULTS)
    back_end = BACK_ENDS[service.provider.family]
    service.probe_with(lambda probing: back_end(probing, PROBE_QUERY, 1))
    results = await back_end(service, query, count)
    if not results.hits:
        return weakened(f"No results for {query!r}.", "nothing_found")
    entries = [f"{number}. {hit.title}\n{hit.url}\n{hit.snippet}" for number, hit in enumerate(results.hits[:count], 1)]
    text = "\n\n".join(entry.strip() for entry in entries)
    if results.some_engines_are_down:
        return weakened(f"{text}\n\n{_ENGINES_DOWN}", "sources_down")
    return text


def default_provider(settings: Settings) -> str:
    """Choose the first service whose key is set, or a SearXNG with an address. DuckDuckGo turns most programs away."""
    for name in KEYED_PROVIDERS:
        if _has_key(name, settings):
            return name
    searxng = settings.providers.get("searxng")
    return "searxng" if searxng and searxng.base_url else "duckduckgo"


def _has_key(provider: str, settings: Settings) -> bool:
    variable = SERVICE_PRESETS[provider].api_key_env
    configured = settings.providers.get(provider)
    if configured and configured.api_key_env:
        variable = configured.api_key_env
    return bool(settings.environment.get(variable or "", "").strip())
