"""Finds the tools that the settings name: a built-in, `file.py:function`, `package.module:function` or `mcp:NAME`."""

import hashlib
import inspect
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from types import MethodType
from typing import Any

from ..agent.snapshot import ToolSpec
from ..config.settings import AGENT_PREFIX, Settings, ToolSettings
from ..config.suggestions import suggest
from ..errors import InputError
from ..trail.encoding import encode
from ..trail.redaction import Redactor
from ..upstream.providers.provider import family_of, known_secrets
from . import callables
from .builtin.calculator.tool import calculator
from .builtin.files.folder import Folder, files_root
from .builtin.files.tool import FILE_TOOLS
from .builtin.memory import recall, remember
from .builtin.plan import plan
from .builtin.sandbox import python
from .builtin.weather.tool import BACK_ENDS as WEATHER_BACK_ENDS
from .builtin.weather.tool import weather
from .builtin.web.arxiv import arxiv
from .builtin.web.fetch import fetch
from .builtin.web.search import BACK_ENDS as SEARCH_BACK_ENDS
from .builtin.web.search import default_provider as default_search_provider
from .builtin.web.search import search
from .builtin.web.wikipedia import wikipedia
from .definition import Tool
from .importing import Imported, import_place
from .mcp.listing import PREFIX, McpTool, check_server, list_mcp_tools, name_at_server, with_distinct_names
from .own_modules import OwnModules, Source
from .standalone import Standalone, require

_TOOLS = calculator, wikipedia, search, arxiv, weather, fetch, python, *FILE_TOOLS, plan, remember, recall
BUILT_IN = {tool.name: tool for tool in _TOOLS}
_BACK_ENDS = {search: list(SEARCH_BACK_ENDS), weather: list(WEATHER_BACK_ENDS)}


@dataclass(frozen=True)
class LoadedTool:
    tool: Tool
    reference: str
    source_digest: str | None  # None for a built-in
    imports_digest: str | None = None  # of the user's own modules that its file imports
    own_modules: OwnModules = field(default_factory=OwnModules, compare=False, repr=False)


def load_tool(reference: str, folder: Path, redactor: Redactor | None = None) -> LoadedTool:
    if reference in BUILT_IN:
        return LoadedTool(BUILT_IN[reference], reference, None)
    place, _, name = reference.rpartition(":")
    if not place:
        raise InputError(f"Unknown tool {reference!r}. {suggest(reference, BUILT_IN)} Your own is FILE.py:FUNCTION.")
    try:
        imported = import_place(place, folder, redactor)
        found = _attribute(imported.module, name)
        if isinstance(found, Tool):
            _ = found.schema  # so that a parameter that has no schema is reported here
            return LoadedTool(found, reference, *_digests(found, imported), imported.own)
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(place)]
        where = f" (line {lines[-1]})" if lines else ""
        raise InputError(f"Cannot load the tool {reference}{where}: {type(error).__name__}: {error}") from None
    if found is not None:
        raise InputError(not_a_tool(reference, found))
    tools = [key for key, value in vars(imported.module).items() if isinstance(value, Tool)]
    raise InputError(f"{place} has no {name!r}. {suggest(name, tools)}")


def not_a_tool(name: str, given: Any) -> str:
    """What to do about it."""
    problem = None if isinstance(given, str) else callables.why_not_a_tool(given)
    return f"{name} is not a tool yet. {problem or 'Put @tool above it (from reactq.tools import tool).'}"


def _attribute(module: Any, name: str) -> Any:
    """The name may have dots, as a method's has."""
    found = reduce(lambda holder, part: getattr(holder, part, None), name.split("."), module)
    if inspect.ismethod(found) and isinstance(found.__func__, Tool):  # @classmethod above @tool
        return found.__func__.bound(MethodType(found.__func__.function, found.__self__))
    return found


def _digests(tool: Tool, imported: Imported) -> tuple[str, str]:
    """Of the whole file that holds the tool's function, and of all the user's other modules that go with it."""
    try:
        file = inspect.getsourcefile(callables.underlying(tool.function))
    except TypeError:  # it is not written in Python
        file = None
    path = Path(file if file and Path(file).is_file() else imported.module.__file__ or "").resolve()
    others = {name: source.digest for name, source in imported.own.sources.items() if source.path.resolve() != path}
    return Source(path, path.read_bytes()).digest, hashlib.sha256(encode(sorted(others.items()))).hexdigest()


def load_object(reference: str, folder: Path) -> Any:
    """What FILE.py:NAME or package.module:NAME names."""
    place, _, name = reference.rpartition(":")
    try:
        return getattr(import_place(place, folder).module, name)
    except (Exception, SystemExit) as error:
        raise InputError(f"Cannot load {reference}: {type(error).__name__}: {error}") from None


def tool_spec(loaded: LoadedTool, settings: Settings) -> ToolSpec:
    tool = loaded.tool
    given = settings.tools.get(tool.name, ToolSettings())
    if given.provider and isinstance(tool, Standalone):
        raise InputError(f"[tools.{tool.name}] takes no provider.")
    if isinstance(tool, McpTool):
        return tool.spec
    provider = given.provider or (default_search_provider(settings) if tool is search else tool.provider)
    family = family_of(settings, provider) if provider else None
    if tool in _BACK_ENDS and family not in _BACK_ENDS[tool]:
        choices = ", ".join(_BACK_ENDS[tool])
        raise InputError(f"[tools.{tool.name}] needs one of {choices} as its provider, or one `like` them.")
    options = given.model_dump(include={"language", "max_results"}, exclude_none=True)
    if tool in FILE_TOOLS and (root := files_root(settings)):
        options["folder"] = str(root)  # another folder makes another agent
    return ToolSpec(
        name=tool.name,
        description=tool.description,
        parameters=tool.schema,
        read_only=tool.read_only,
        aliases=tool.aliases,
        provider=provider,
        options=options,
        source_digest=loaded.source_digest,
        idempotent=tool.idempotent,
        needs_approval=tool.approval,
        from_row=tool.from_row,
        imports_digest=loaded.imports_digest,
    )


def load_tools(references: Iterable[str], settings: Settings) -> list[LoadedTool]:
    """One agent's tools. Asks the MCP servers among the references what they offer."""
    references = list(dict.fromkeys(references))
    offered = list_mcp_tools([each for each in references if each.startswith(PREFIX)], settings)
    redactor = known_secrets(settings)
    with settings.environment_applied():
        own = {each: load_tool(each, settings.folder, redactor) for each in references if _is_python(each)}
    _check_namesakes(list(own.values()))
    taken = [loaded.tool.name for loaded in own.values()]
    taken += [each.removeprefix(AGENT_PREFIX) for each in references if each.startswith(AGENT_PREFIX)]
    offered = with_distinct_names(offered, taken)

    loaded: list[LoadedTool] = []
    for reference in references:
        if reference in own:
            loaded.append(own[reference])
        for spec in offered.get(reference, []):
            loaded.append(LoadedTool(McpTool(spec), reference, spec.source_digest))
    return loaded


def _is_python(reference: str) -> bool:
    return not reference.startswith((PREFIX, AGENT_PREFIX))


def _check_namesakes(tools: list[LoadedTool]) -> None:
    """Each tool gets its own `helpers` as it is loaded. Later on, a name can stand for only one module."""
    for late in (each for each in tools if each.own_modules.has_late_imports):
        for other in tools:
            for name, theirs in other.own_modules.sources.items():
                mine = late.own_modules.sources.get(name)
                if name and mine and mine.path != theirs.path:
                    raise InputError(
                        f"{late.reference} imports inside a function, where {name!r} could mean {mine.path} or "
                        f"{theirs.path}. Rename one of them, or move its imports to the top of their files."
                    )


def agent_tools(references: list[str], settings: Settings) -> list[ToolSpec]:
    """The tools for an agent's snapshot. Raises unless this machine could run them."""
    specs = [tool_spec(loaded, settings) for loaded in load_tools(references, settings)]
    prepare_tools(specs, settings)
    return specs


def prepare_tools(specs: list[ToolSpec], settings: Settings) -> dict[tuple[str, str | None], LoadedTool]:
    """Raise if a snapshot's tools lack a library, their folder or their server here. Returns its MCP tools."""
    prepared: dict[tuple[str, str | None], LoadedTool] = {}
    for spec in specs:
        built_in = None if spec.source_digest else BUILT_IN.get(spec.name)
        if isinstance(built_in, Standalone):
            require(built_in.needs, f"The tool {spec.name}")
        if built_in in FILE_TOOLS and str(Folder.of(settings).root) != spec.options["folder"]:
            raise InputError(f"The folder under [tools.files] is not {spec.options['folder']}.")
        if server := spec.options.get("mcp"):
            check_server(settings, server)
            prepared[spec.name, spec.source_digest] = LoadedTool(McpTool(spec), PREFIX + server, spec.source_digest)
    return prepared


def configured_tools(settings: Settings, *, with_mcp: bool = False) -> list[LoadedTool]:
    """The built-in tools, and those of every agent."""
    references = [*BUILT_IN, *(name for agent in settings.agents.values() for name in agent.tools)]
    loaded = load_tools(filter(_is_python, references), settings)
    if with_mcp:  # by agent, as an MCP tool's name depends on the agent's other tools
        lists = dict.fromkeys(tuple(agent.tools) for agent in settings.agents.values())
        every = [each for tools in lists for each in load_tools(tools, settings) if isinstance(each.tool, McpTool)]
        loaded += {(each.reference, each.tool.name): each for each in every}.values()
    return loaded


def check_tool_settings(settings: Settings) -> None:
    unknown, names = settings.tools.keys() - {*BUILT_IN, "files"}, list[str]()
    for with_mcp in (False, True):  # servers are asked only about names that are still unknown
        if unknown:
            tools = [loaded.tool for loaded in configured_tools(settings, with_mcp=with_mcp)]
            names = [tool.name for tool in tools]
            names += [name_at_server(tool.spec) for tool in tools if isinstance(tool, McpTool)]
            unknown -= set(names)
    if unknown:
        raise InputError(f"[tools.{min(unknown)}] is for a tool that no agent has. {suggest(min(unknown), names)}")
