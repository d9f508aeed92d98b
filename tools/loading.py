"""Finds the tools that the settings name: a built-in, `file.py:function` or `package.module:function`."""

import hashlib
import importlib
import importlib.util
import inspect
import sys
import traceback
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from ..agent.snapshot import ToolSpec
from ..config import AGENT_PREFIX, Settings, ToolSettings, suggest
from ..errors import InputError
from ..upstream.providers import family_of
from .calculator import calculator
from .definition import Tool
from .memory import recall, remember
from .plan import plan
from .search import BACK_ENDS, search
from .wikipedia import wikipedia

BUILT_IN = {tool.name: tool for tool in (calculator, wikipedia, search, plan, remember, recall)}


@dataclass(frozen=True)
class LoadedTool:
    tool: Tool
    reference: str
    source_digest: str | None  # None for a built-in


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


@cache
def _import(place: str, folder: Path) -> ModuleType:
    path = (folder / Path(place).expanduser()).resolve()
    # Last on the path, so that a tool finds its neighbours and they shadow no library.
    sys.path.append(str(path.parent if place.endswith(".py") else folder))
    if not place.endswith(".py"):
        return importlib.import_module(place)
    name = f"{path.stem}_{hashlib.sha256(bytes(path)).hexdigest()[:8]}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, path)
        assert spec
        # Compiled from the source, as cached bytecode can be stale and would then belie the digest.
        code = compile(path.read_bytes(), path, "exec")
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            exec(code, vars(sys.modules[name]))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


@cache
def _digest(file: str | None) -> str:
    """Of the whole file, since a tool's helpers shape its results too. Line ends do not count."""
    return hashlib.sha256(Path(file or "").read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def tool_spec(loaded: LoadedTool, settings: Settings) -> ToolSpec:
    tool = loaded.tool
    given = settings.tools.get(tool.name, ToolSettings())
    provider = given.provider or tool.provider
    family = family_of(settings, provider) if provider else None
    if tool is search and family not in BACK_ENDS:
        raise InputError(f"[tools.search] needs one of {', '.join(BACK_ENDS)} as its provider, or one `like` them.")
    options = given.model_dump(include={"language", "max_results"}, exclude_none=True)
    return ToolSpec(
        tool.name, tool.description, tool.schema, tool.read_only, tool.aliases, provider, options, loaded.source_digest
    )


def configured_tools(settings: Settings) -> list[LoadedTool]:
    """The built-in tools, and those of every agent."""
    references = dict.fromkeys([*BUILT_IN, *(name for agent in settings.agents.values() for name in agent.tools)])
    return [load_tool(reference, settings.folder) for reference in references if not reference.startswith(AGENT_PREFIX)]


def check_tool_settings(settings: Settings) -> None:
    if unknown := settings.tools.keys() - BUILT_IN.keys():
        names = [loaded.tool.name for loaded in configured_tools(settings)]
        for name in unknown - set(names):
            raise InputError(f"[tools.{name}] is for a tool that no agent has. {suggest(name, names)}")
