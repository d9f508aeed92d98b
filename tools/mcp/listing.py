"""An MCP server's tools, as an agent lists them: "mcp:NAME" for all, or "mcp:NAME:TOOL" for one.

They are listed once, at submit. A worker takes them from the snapshot, so it starts whether or not the server is up,
and compares their digests with the server's when it connects.
"""

from collections import Counter
from dataclasses import replace

from ...agent.snapshot import ToolSpec
from ...config.settings import Settings
from ...config.suggestions import suggest
from ...errors import InputError
from ..libraries import require

PREFIX = "mcp:"


def name_at_server(spec: ToolSpec) -> str:
    return spec.options.get("name", spec.name) if "mcp" in spec.options else spec.name


def is_named(spec: ToolSpec, entry: str) -> bool:
    """Whether an entry of `approval`, such as "refund", "shop.py:refund" or "mcp:shop:refund", means this tool."""
    server = spec.options.get("mcp")
    if server and entry.startswith(PREFIX):
        return entry == f"{PREFIX}{server}:{name_at_server(spec)}" or entry == PREFIX + server
    return entry.rpartition(":")[2] in (spec.name, name_at_server(spec))


def with_distinct_names(offered: dict[str, list[ToolSpec]], taken: list[str]) -> dict[str, list[ToolSpec]]:
    """A tool whose name another has too becomes SERVER_TOOL. One that two references list is kept under the first."""
    unique: dict[str | None, tuple[str, ToolSpec]] = {}
    for reference, specs in offered.items():
        for spec in specs:
            unique.setdefault(spec.source_digest, (reference, spec))
    uses = Counter(name.casefold() for name in [*taken, *(spec.name for _, spec in unique.values())])
    named: dict[str, list[ToolSpec]] = {}
    for reference, spec in unique.values():
        if uses[spec.name.casefold()] > 1:
            name = f"{spec.options['mcp']}_{spec.name}"
            while uses[name.casefold()]:
                name += "_"
            uses[name.casefold()] += 1
            spec = replace(spec, name=name, options=spec.options | {"name": spec.name})
        named.setdefault(reference, []).append(spec)
    return named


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
    offers: dict[str, dict[str, ToolSpec]] = {}
    found: dict[str, list[ToolSpec]] = {}
    for reference in references:
        server, _, wanted = reference.removeprefix(PREFIX).partition(":")
        check_server(settings, server)
        from .server import list_once

        offered = offers[server] = offers.get(server) or list_once(settings, server)
        read_only = settings.mcp[server].read_only
        for name in filter(None, [wanted, *read_only]):
            if name not in offered:
                raise InputError(f"The MCP server {server} has no tool {name!r}. {suggest(name, offered)}")
        if not offered:
            raise InputError(f"The MCP server {server} offers no tools.")
        # A server's own claim that a tool is read-only is only a hint, and is not trusted.
        names = [wanted] if wanted else sorted(offered)
        found[reference] = [replace(offered[name], read_only=name in read_only) for name in names]
    return found
