"""The gates that a call to an MCP server passes."""

from dataclasses import replace

from ...agent.snapshot import ToolSpec
from ...config.settings import ProviderSettings
from ...upstream.limiter.gate import Gate
from ...upstream.outside import Outside


def mcp_gates(outside: Outside, tool: ToolSpec) -> list[Gate]:
    """Outermost first. None unless it is an MCP tool."""
    if not (server := tool.options.get("mcp")):
        return []
    gate = outside.gate(server, needs_url=False)
    settings = outside.settings
    has_own_limit = settings.providers.get(server, ProviderSettings()).concurrency is not None
    if tool.read_only or has_own_limit or settings.mcp[server].url:
        return [gate]
    # A stdio server is written for one user, and often reads a file, changes it and writes it back. Each worker
    # process starts its own copy, so the calls take turns through the fleet's limiter.
    writes = outside.gate(server, "writes", needs_url=False)
    writes.provider = replace(gate.provider, concurrency=1, rpm=None)
    return [writes, gate]
