"""The list of built-in tools, and what some of them take from the settings. A new built-in tool is added here."""

from typing import Any

from ...agent.snapshot import ToolSpec
from ...config.settings import Settings
from ...errors import InputError
from ...upstream.providers.provider import family_of
from ..definition import Tool
from ..libraries import require
from .calculator.tool import calculator
from .files.folder import Folder, files_root
from .files.tool import FILE_TOOLS
from .memory import recall, remember
from .plan import plan
from .sandbox import python
from .weather.tool import BACK_ENDS as WEATHER_BACK_ENDS
from .weather.tool import weather
from .web.arxiv import arxiv
from .web.fetch import fetch
from .web.search import default_provider as default_search_provider
from .web.search import search
from .web.search_services import BACK_ENDS as SEARCH_BACK_ENDS
from .web.wikipedia import wikipedia

_TOOLS = (calculator, wikipedia, search, arxiv, weather, fetch, python, *FILE_TOOLS, plan, remember, recall)
BUILT_IN: dict[str, Tool] = {tool.name: tool for tool in _TOOLS}
# These tools work only with providers of these families.
_BACK_ENDS: dict[Tool, list[str]] = {search: list(SEARCH_BACK_ENDS), weather: list(WEATHER_BACK_ENDS)}


def choose_provider(tool: Tool, configured: str | None, settings: Settings) -> str | None:
    """The provider under [tools.NAME], or else the tool's default. Raises if the tool cannot work with it."""
    provider = configured
    if not provider:
        provider = default_search_provider(settings) if tool is search else tool.provider
    family = family_of(settings, provider) if provider else None
    if tool in _BACK_ENDS and family not in _BACK_ENDS[tool]:
        choices = ", ".join(_BACK_ENDS[tool])
        raise InputError(f"[tools.{tool.name}] needs one of {choices} as its provider, or one `like` them.")
    return provider


def more_options(tool: Tool, settings: Settings) -> dict[str, Any]:
    """The file tools' folder is kept in the snapshot, since another folder makes another agent."""
    if tool in FILE_TOOLS and (root := files_root(settings)):
        return {"folder": str(root)}
    return {}


def check_requirements(spec: ToolSpec, settings: Settings) -> None:
    """Raise if this machine lacks a built-in tool's libraries or its folder."""
    tool = BUILT_IN.get(spec.name)
    if tool:
        require(tool.needs, f"The tool {spec.name}")
    if tool in FILE_TOOLS and str(Folder.of(settings).root) != spec.options["folder"]:
        raise InputError(f"The folder under [tools.files] is not {spec.options['folder']}.")
