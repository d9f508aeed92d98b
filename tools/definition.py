"""What every tool is. The worker checks a call's arguments and awaits `run`, and knows nothing else of its kind.

The kinds are a user's function (`user/tool.py`), an MCP server's tool (`mcp/tool.py`), and three kinds of built-in
tool (`builtin/kinds.py`).
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from ..agent.snapshot import ToolSpec
from .context import ToolContext

if TYPE_CHECKING:  # These import aiohttp and redis, which are slow to load and which only workers need.
    from ..upstream.connections import Upstream
    from ..upstream.limiter.gate import Gate


class Tool(ABC):
    takes_provider: ClassVar[bool] = True  # whether [tools.NAME] may give it one
    refusal_proves_no_effect: ClassVar[bool] = True  # whether a ToolError shows that a started call did nothing

    name: str
    description: str
    read_only: bool
    aliases: Sequence[str] = ()
    provider: str | None = None
    idempotent: bool = False
    approval: bool = False
    from_row: Sequence[str] = ()
    needs: Sequence[str] = ()  # the libraries, beyond reactq's own, that it imports when it runs

    @property
    @abstractmethod
    def schema(self) -> dict[str, Any]:
        """The JSON Schema of the arguments that a model gives."""

    @abstractmethod
    def check(self, args: dict[str, Any], row: Mapping[str, Any] = {}) -> dict[str, Any]:
        """The model's arguments and the row's, as `run` takes them. Raises only ToolError."""

    @abstractmethod
    def comparable(self, args: dict[str, Any], row: Mapping[str, Any] = {}) -> dict[str, Any]:
        """A value that is equal for two calls that ask for the same thing. Raises only ToolError."""

    @abstractmethod
    async def run(self, arguments: dict[str, Any], context: ToolContext) -> str:
        """Make one call, with all its tries. It ends with text, a Fault, or one of the errors in `outcomes.py`."""

    def gates(self, spec: ToolSpec, upstream: "Upstream") -> list["Gate"]:
        """The gates that its calls pass, outermost first."""
        if not spec.provider:
            return []
        is_built_in = spec.source_digest is None  # A user's tool knows its service's address itself.
        return [upstream.gate(spec.provider, needs_url=is_built_in)]


@dataclass(frozen=True)
class LoadedTool:
    tool: Tool
    reference: str  # as an agent's settings list it
    source_digest: str | None  # None for a built-in tool
    imports_digest: str | None = None  # of the user's own modules that its file imports
