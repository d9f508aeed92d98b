"""Finds the tools that the settings name: a built-in, `file.py:function`, `package.module:function` or `mcp:NAME`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..agent.snapshot import ToolSpec
from ..config.settings import AGENT_PREFIX, Settings, ToolSettings
from ..config.suggestions import suggest
from ..errors import InputError
from ..trail.redaction import Redactor
from ..upstream.providers.provider import known_secrets
from .builtin import catalog
from .builtin.catalog import BUILT_IN
from .definition import LoadedTool
from .mcp.listing import check_server, list_mcp_tools
from .mcp.names import PREFIX, name_at_server, with_distinct_names
from .mcp.tool import McpTool
from .user.importing import import_place
from .user.loading import LoadedUserTool, check_namesakes, load_user_tool


def load_tool(reference: str, folder: Path, redactor: Redactor | None = None) -> LoadedTool:
    """A built-in tool, or one of the user's."""
    if reference in BUILT_IN:
        return LoadedTool(BUILT_IN[reference], reference, source_digest=None)
    place, _, _ = reference.rpartition(":")
    if not place:
        raise InputError(f"Unknown tool {reference!r}. {suggest(reference, BUILT_IN)} Your own is FILE.py:FUNCTION.")
    return load_user_tool(reference, folder, redactor)


def load_object(reference: str, folder: Path) -> Any:
    """What FILE.py:NAME or package.module:NAME names."""
    place, _, name = reference.rpartition(":")
    try:
        return getattr(import_place(place, folder).module, name)
    except (Exception, SystemExit) as error:
        raise InputError(f"Cannot load {reference}: {type(error).__name__}: {error}") from None


def load_tools(references: Iterable[str], settings: Settings) -> list[LoadedTool]:
    """One agent's tools. The MCP servers among the references are asked what they offer."""
    references = list(dict.fromkeys(references))
    offered = list_mcp_tools([each for each in references if each.startswith(PREFIX)], settings)
    redactor = known_secrets(settings)
    with settings.environment_applied():
        in_python = {each: load_tool(each, settings.folder, redactor) for each in references if _is_python(each)}
    check_namesakes([loaded for loaded in in_python.values() if isinstance(loaded, LoadedUserTool)])
    taken_names = [loaded.tool.name for loaded in in_python.values()]
    taken_names += [each.removeprefix(AGENT_PREFIX) for each in references if each.startswith(AGENT_PREFIX)]
    offered = with_distinct_names(offered, taken_names)

    tools: list[LoadedTool] = []
    for reference in references:
        if reference in in_python:
            tools.append(in_python[reference])
        for spec in offered.get(reference, []):
            tools.append(LoadedTool(McpTool(spec), reference, spec.source_digest))
    return tools


def _is_python(reference: str) -> bool:
    return not reference.startswith((PREFIX, AGENT_PREFIX))


def tool_spec(loaded: LoadedTool, settings: Settings) -> ToolSpec:
    """What a snapshot keeps of a tool."""
    tool = loaded.tool
    table = settings.tools.get(tool.name, ToolSettings())
    if table.provider and not tool.takes_provider:
        raise InputError(f"[tools.{tool.name}] takes no provider.")
    if isinstance(tool, McpTool):
        return tool.spec
    provider = catalog.choose_provider(tool, table.provider, settings)
    options = table.model_dump(include={"language", "max_results"}, exclude_none=True)
    return ToolSpec(
        name=tool.name,
        description=tool.description,
        parameters=tool.schema,
        read_only=tool.read_only,
        aliases=list(tool.aliases),
        provider=provider,
        options=options | catalog.more_options(tool, settings),
        source_digest=loaded.source_digest,
        idempotent=tool.idempotent,
        needs_approval=tool.approval,
        from_row=list(tool.from_row),
        imports_digest=loaded.imports_digest,
    )


def agent_tools(references: list[str], settings: Settings) -> list[ToolSpec]:
    """The tools for an agent's snapshot. Raises unless this machine could run them."""
    specs = [tool_spec(loaded, settings) for loaded in load_tools(references, settings)]
    prepare_tools(specs, settings)
    return specs


def prepare_tools(specs: list[ToolSpec], settings: Settings) -> list[LoadedTool]:
    """Raise if a snapshot's tools lack a library, their folder or their server here. Returns its MCP tools."""
    mcp_tools: list[LoadedTool] = []
    for spec in specs:
        if not spec.source_digest:
            catalog.check_requirements(spec, settings)
        if server := spec.options.get("mcp"):
            check_server(settings, server)
            mcp_tools.append(LoadedTool(McpTool(spec), PREFIX + server, spec.source_digest))
    return mcp_tools


def configured_tools(settings: Settings, *, with_mcp: bool = False) -> list[LoadedTool]:
    """The built-in tools, and those of every agent."""
    references = list(BUILT_IN)
    for agent in settings.agents.values():
        references += filter(_is_python, agent.tools)
    tools = load_tools(references, settings)
    if with_mcp:
        tools += _configured_mcp_tools(settings)
    return tools


def _configured_mcp_tools(settings: Settings) -> list[LoadedTool]:
    """They are loaded agent by agent, since an MCP tool's name depends on the agent's other tools."""
    found: dict[tuple[str, str], LoadedTool] = {}
    distinct_lists = dict.fromkeys(tuple(agent.tools) for agent in settings.agents.values())
    for references in distinct_lists:
        for loaded in load_tools(references, settings):
            if isinstance(loaded.tool, McpTool):
                found[loaded.reference, loaded.tool.name] = loaded
    return list(found.values())


def check_tool_settings(settings: Settings) -> None:
    """Raise if a [tools.NAME] table is for no tool. Tools are loaded, and servers asked, only while one is unknown."""
    unknown = settings.tools.keys() - {*BUILT_IN, "files"}
    if unknown:
        unknown -= set(_table_names(configured_tools(settings)))
    if not unknown:
        return
    names = _table_names(configured_tools(settings, with_mcp=True))
    unknown -= set(names)
    if unknown:
        first = min(unknown)
        raise InputError(f"[tools.{first}] is for a tool that no agent has. {suggest(first, names)}")


def _table_names(tools: list[LoadedTool]) -> list[str]:
    """The names under which these tools may have a [tools.NAME] table."""
    names = [loaded.tool.name for loaded in tools]
    return names + [name_at_server(loaded.tool.spec) for loaded in tools if isinstance(loaded.tool, McpTool)]
