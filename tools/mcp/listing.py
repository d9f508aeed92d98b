"""An MCP server's tools, as an agent lists them: "mcp:NAME" for all, or "mcp:NAME:TOOL" for one.

They are listed once, at submit. A worker takes them from the snapshot, so it starts whether or not the server is up,
and compares their digests with the server's when it connects.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...agent.snapshot import ToolSpec
from ...config.settings import Settings
from ...config.suggestions import suggest
from ...errors import InputError
from ..libraries import require
from .names import PREFIX


def check_server(settings: Settings, name: str) -> None:
    """Raise unless this machine has all that it takes to reach the server."""
    if name not in settings.mcp:
        raise InputError(f"There is no [mcp.{name}] in the settings. {suggest(name, settings.mcp)}")
    server = settings.mcp[name]
    if bool(server.command) == bool(server.url):
        raise InputError(f"[mcp.{name}] needs either command or url.")
    if server.url and not server.url.startswith(("http://", "https://")):
        raise InputError(f"url under [mcp.{name}] must start with http:// or https://.")
    for variable in filter(None, [server.api_key_env, *server.env]):
        if not variable.isidentifier():
            raise InputError(f"env and api_key_env under [mcp.{name}] take the names of variables, not their values.")
        if not settings.environment.get(variable):
            raise InputError(f"[mcp.{name}] needs {variable}: set it in the environment or in .env.")
    require(["mcp"], f"[mcp.{name}]")


def list_mcp_tools(references: list[str], settings: Settings) -> dict[str, list[ToolSpec]]:
    """The tools behind each reference. Each server is asked once."""
    offers: dict[str, dict[str, ToolSpec]] = {}  # by server
    found: dict[str, list[ToolSpec]] = {}
    for reference in references:
        server, _, wanted = reference.removeprefix(PREFIX).partition(":")
        if server not in offers:
            offers[server] = _ask_server(settings, server)
        found[reference] = _select(offers[server], wanted, server, settings.mcp[server].read_only)
    return found


def _ask_server(settings: Settings, server: str) -> dict[str, ToolSpec]:
    check_server(settings, server)
    from .server import list_once  # The SDK is an optional extra, which that check has just found.

    return list_once(settings, server)


def _select(offered: dict[str, ToolSpec], wanted: str, server: str, read_only: Sequence[str]) -> list[ToolSpec]:
    """The wanted tool, or all of them if `wanted` is empty."""
    for name in [wanted, *read_only]:
        if name and name not in offered:
            raise InputError(f"The MCP server {server} has no tool {name!r}. {suggest(name, offered)}")
    if not offered:
        raise InputError(f"The MCP server {server} offers no tools.")
    names = [wanted] if wanted else sorted(offered)
    # A server's own claim that a tool is read-only is only a hint, and is not trusted.
    return [replace(offered[name], read_only=name in read_only) for name in names]
