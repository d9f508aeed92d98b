"""A tool of an MCP server, as a snapshot describes it."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from ...agent.snapshot import ToolSpec
from ...config.settings import ProviderSettings
from ..arguments.repair import repaired
from ..context import ToolContext
from ..definition import Tool

if TYPE_CHECKING:  # These import aiohttp and redis, which are slow to load and which only workers need.
    from ...upstream.connections import Upstream
    from ...upstream.limiter.gate import Gate


class McpTool(Tool):
    takes_provider = False
    refusal_proves_no_effect = False  # MCP has one flag for a refusal and for a crash.

    def __init__(self, spec: ToolSpec) -> None:
        self.spec = spec
        self.name = spec.name
        self.description = spec.description
        self.read_only = spec.read_only

    @property
    def schema(self) -> dict[str, Any]:
        return self.spec.parameters

    def check(self, args: dict[str, Any], row: Mapping[str, Any] = {}) -> dict[str, Any]:
        return repaired(args, self.schema)  # The server is the judge of the rest.

    def comparable(self, args: dict[str, Any], row: Mapping[str, Any] = {}) -> dict[str, Any]:
        # Defaults are filled in only here, as a server may tell a value that is left out from one that is given.
        return repaired(args, self.schema, with_defaults=True)

    async def run(self, arguments: dict[str, Any], context: ToolContext) -> str:
        from .calls import call_tool  # The SDK is an optional extra.

        return await context.tries.once(partial(call_tool, self.spec, arguments, context))

    def gates(self, spec: ToolSpec, upstream: "Upstream") -> list["Gate"]:
        server = spec.options["mcp"]
        gate = upstream.gate(server, needs_url=False)
        settings = upstream.settings
        has_own_limit = settings.providers.get(server, ProviderSettings()).concurrency is not None
        if spec.read_only or has_own_limit or settings.mcp[server].url:
            return [gate]
        # A stdio server is written for one user, and often reads a file, changes it and writes it back. Each worker
        # process starts its own copy, so the fleet's limiter lets such calls through one at a time.
        return [upstream.serial_gate(server, "writes"), gate]
