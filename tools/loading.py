"""Finds the tools that the settings name: a built-in, `file.py:function`, `package.module:function` or `mcp:NAME`."""

import hashlib
import importlib
import importlib.util
import inspect
import os
import sys
import traceback
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from ..agent.snapshot import ToolSpec
from ..config import AGENT_PREFIX, Settings, ToolSettings, suggest
from ..errors import InputError
from ..upstream.providers import family_of
from .arxiv import arxiv
from .calculator import calculator
from .definition import Tool
from .fetch import fetch
from .files import FILE_TOOLS
from .folder import Folder, files_root
from .mcp_tools import PREFIX, McpTool, check_server, list_mcp_tools
from .memory import recall, remember
from .plan import plan
from .sandbox import python
from .search import BACK_ENDS as SEARCH_BACK_ENDS
from .search import search
from .standalone import Standalone, require
from .weather import BACK_ENDS as WEATHER_BACK_ENDS
from .weather import weather
from .wikipedia import wikipedia

_TOOLS = calculator, wikipedia, search, arxiv, weather, fetch, python, *FILE_TOOLS, plan, remember, recall
BUILT_IN = {tool.name: tool for tool in _TOOLS}
_BACK_ENDS = {search: list(SEARCH_BACK_ENDS), weather: list(WEATHER_BACK_ENDS)}


@dataclass(frozen=True)
class LoadedTool:
    tool: Tool
    reference: str
    source_digest: str | None  # None for a built-in
    imports_digest: str | None = None  # of the user's own modules that its file imports


def load_tool(reference: str, folder: Path) -> LoadedTool:
    if reference in BUILT_IN:
        return LoadedTool(BUILT_IN[reference], reference, None)
    place, _, name = reference.rpartition(":")
    if not place:
        raise InputError(f"Unknown tool {reference!r}. {suggest(reference, BUILT_IN)} Your own is FILE.py:FUNCTION.")
    try:
        module = _import(place, folder)
        found = getattr(module, name, None)
        if isinstance(found, Tool):
            _ = found.schema  # so that a parameter that has no schema is reported here
            return LoadedTool(found, reference, _digest(inspect.getsourcefile(inspect.unwrap(found.function))))
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(place)]
        where = f" (line {lines[-1]})" if lines else ""
        raise InputError(f"Cannot load the tool {reference}{where}: {type(error).__name__}: {error}") from None
    if found is not None:
        raise InputError(f"{reference} is not a tool yet. Put @tool above it (from reactq.tools import tool).")
    tools = [key for key, value in vars(module).items() if isinstance(value, Tool)]
    raise InputError(f"{place} has no {name!r}. {suggest(name, tools)}")


def load_object(reference: str, folder: Path) -> Any:
    """What FILE.py:NAME or package.module:NAME names."""
    place, _, name = reference.rpartition(":")
    try:
        return getattr(_import(place, folder), name)
    except (Exception, SystemExit) as error:
        raise InputError(f"Cannot load {reference}: {type(error).__name__}: {error}") from None


def _import(place: str, folder: Path) -> ModuleType:
    path = (folder / os.path.expanduser(place)).resolve()
    # Last on the path, so that a tool finds its neighbours and they shadow no library.
    if (home := str(path.parent if place.endswith(".py") else folder)) not in sys.path:
        sys.path.append(home)
    if not place.endswith(".py"):
        return importlib.import_module(place)
    source = path.read_bytes()
    # Named by its content too, so that a notebook sees an edited file as its workers will.
    name = f"{path.stem}_{hashlib.sha256(bytes(path) + source).hexdigest()[:8]}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, path)
        assert spec
        # Compiled from the source, as cached bytecode can be stale and would then belie the digest.
        code = compile(source, path, "exec")
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            exec(code, vars(sys.modules[name]))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _digest(file: str | None) -> str:
    """Of the whole file, since a tool's helpers shape its results too. Line ends do not count."""
    return hashlib.sha256(Path(file or "").read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def tool_spec(loaded: LoadedTool, settings: Settings) -> ToolSpec:
    tool = loaded.tool
    given = settings.tools.get(tool.name, ToolSettings())
    if given.provider and isinstance(tool, Standalone):
        raise InputError(f"[tools.{tool.name}] takes no provider.")
    if isinstance(tool, McpTool):
        return tool.spec
    provider = given.provider or tool.provider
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
    """Asks the MCP servers among the references what they offer."""
    references = [each for each in dict.fromkeys(references) if not each.startswith(AGENT_PREFIX)]
    offered = list_mcp_tools([each for each in references if each.startswith(PREFIX)], settings)
    loaded: list[LoadedTool] = []
    for reference in references:
        if reference in offered:
            loaded += [LoadedTool(tool, reference, tool.spec.source_digest) for tool in offered[reference]]
        else:
            with settings.environment_applied():
                loaded.append(load_tool(reference, settings.folder))
    return loaded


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
    return load_tools((each for each in references if with_mcp or not each.startswith(PREFIX)), settings)


def check_tool_settings(settings: Settings) -> None:
    unknown, names = settings.tools.keys() - {*BUILT_IN, "files"}, list[str]()
    for with_mcp in (False, True):  # servers are asked only about names that are still unknown
        if unknown:
            names = [loaded.tool.name for loaded in configured_tools(settings, with_mcp=with_mcp)]
            unknown -= set(names)
    if unknown:
        raise InputError(f"[tools.{min(unknown)}] is for a tool that no agent has. {suggest(min(unknown), names)}")
