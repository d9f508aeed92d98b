"""The tools that a worker has loaded, looked up by what a snapshot says of them."""

from collections.abc import Iterable

from ..agent.snapshot import ToolSpec
from .definition import LoadedTool


class Toolbox:
    """Two agents may have different tools of one name, so the digest of a tool's source is part of its key."""

    def __init__(self, tools: Iterable[LoadedTool]) -> None:
        self._tools = {(loaded.tool.name, loaded.source_digest): loaded for loaded in tools}

    def __contains__(self, spec: ToolSpec) -> bool:
        return (spec.name, spec.source_digest) in self._tools

    def __getitem__(self, spec: ToolSpec) -> LoadedTool:
        return self._tools[spec.name, spec.source_digest]

    def has_name(self, name: str) -> bool:
        """Whether it holds any version of a tool."""
        return any(known == name for known, _ in self._tools)

    def with_more(self, tools: Iterable[LoadedTool]) -> "Toolbox":
        return Toolbox([*self._tools.values(), *tools])
