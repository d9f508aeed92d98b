"""The names of MCP tools: in an agent's settings, in its snapshot, and at their server."""

from collections import Counter
from dataclasses import replace

from ...agent.snapshot import ToolSpec

PREFIX = "mcp:"


def name_at_server(spec: ToolSpec) -> str:
    """It differs from the name that a model sees only for an MCP tool that had to be renamed."""
    if "mcp" in spec.options:
        return spec.options.get("name", spec.name)
    return spec.name


def is_named(spec: ToolSpec, entry: str) -> bool:
    """Whether an entry of `approval`, such as "refund", "shop.py:refund" or "mcp:shop:refund", means this tool."""
    server = spec.options.get("mcp")
    if server and entry.startswith(PREFIX):
        return entry in (f"{PREFIX}{server}", f"{PREFIX}{server}:{name_at_server(spec)}")
    return entry.rpartition(":")[2] in (spec.name, name_at_server(spec))


def with_distinct_names(offered: dict[str, list[ToolSpec]], taken: list[str]) -> dict[str, list[ToolSpec]]:
    """A tool whose name another has too becomes SERVER_TOOL. `offered` and the result are by reference."""
    tools = _each_once(offered)
    uses = Counter(name.casefold() for name in taken)
    uses.update(spec.name.casefold() for _, spec in tools)
    named: dict[str, list[ToolSpec]] = {}
    for reference, spec in tools:
        if uses[spec.name.casefold()] > 1:
            name = f"{spec.options['mcp']}_{spec.name}"
            while uses[name.casefold()]:
                name += "_"
            uses[name.casefold()] += 1
            spec = replace(spec, name=name, options=spec.options | {"name": spec.name})
        named.setdefault(reference, []).append(spec)
    return named


def _each_once(offered: dict[str, list[ToolSpec]]) -> list[tuple[str, ToolSpec]]:
    """A tool that two references list is kept under the first."""
    by_digest: dict[str | None, tuple[str, ToolSpec]] = {}
    for reference, specs in offered.items():
        for spec in specs:
            by_digest.setdefault(spec.source_digest, (reference, spec))
    return list(by_digest.values())
