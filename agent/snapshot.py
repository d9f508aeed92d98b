"""Everything about an agent that shapes its requests, frozen when a batch is submitted.

A snapshot only names providers and tools. Addresses, keys and code come from each worker's own settings.
"""

import hashlib
import re
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, Literal, Self

from ..trail.encoding import encode
from ..trail.steps import Observation
from .wording import WORDING

Protocol = Literal["native", "text"]
_ACCEPTED_TOOL_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")


@dataclass(frozen=True)
class ToolSpec:
    """What a snapshot records of a tool. The code that runs it is a `tools.Tool`."""

    name: str
    description: str
    parameters: dict[str, Any]  # JSON Schema
    read_only: bool = False
    aliases: list[str] = field(default_factory=list)  # other names by which a model may call it
    provider: str | None = None  # the service that it calls
    options: dict[str, Any] = field(default_factory=dict)
    source_digest: str | None = None  # of its source; None for a built-in tool
    idempotent: bool = False
    needs_approval: bool = False
    from_row: list[str] = field(default_factory=list)  # the columns that it reads
    is_agent: bool = False  # Calling it delegates to the agent of that name.
    imports_digest: str | None = None  # of the user's own modules that its file imports; None in format 1
    has_default_provider: bool = False  # Its provider was chosen by which keys are set, and not in the settings.

    @property
    def acts_outside(self) -> bool:
        """Whether it has side effects besides keeping a note, which is kept once however often it is given."""
        is_builtin_remember = self.name == "remember" and not self.source_digest
        return not self.read_only and not is_builtin_remember

    @cached_property
    def wire_name(self) -> str:
        """The name in native tool calls, where providers accept ASCII only."""
        if _ACCEPTED_TOOL_NAME.fullmatch(self.name):
            return self.name
        return "tool_" + hashlib.sha256(self.name.encode()).hexdigest()[:8]


# The loop carries this one out itself. A model is shown it only once a result has been cut.
READ_MORE = ToolSpec(
    "read_more",
    "Read on in a tool's result that was cut.",
    {
        "type": "object",
        "properties": {"result": {"type": "string"}, "start": {"type": "integer"}},
        "required": ["result", "start"],
    },
    read_only=True,
)


@dataclass(frozen=True)
class ModelSpec:
    """A model, and the parameters of every request to it."""

    provider: str
    name: str
    parameters: dict[str, Any] = field(default_factory=dict)  # as its dialect spells them
    output_cap_field: str = "max_tokens"  # the parameter that limits the length of a reply
    echoed_fields: list[str] = field(default_factory=list)  # of an assistant message, sent back in later requests
    dialect: str = "chat"  # a key of `DIALECTS`
    default_output_cap: int | None = None  # for a dialect that needs one; the parameters or a budget replace it

    def __str__(self) -> str:
        return f"{self.provider}:{self.name}"

    @property
    def own_output_cap(self) -> int | None:
        """The cap on a reply that the agent's settings give, if any. A budget then adds no cap of its own."""
        return self.parameters.get(self.output_cap_field)


@dataclass(frozen=True)
class Snapshot:
    """An agent. Most fields are the settings of the same names, which docs/agents.md describes."""

    models: list[ModelSpec]  # the agent's model, then its fallbacks
    protocol: Protocol
    prompt: str  # the system prompt, with the places that are filled for each job left open
    examples: list[dict[str, Any]]  # the worked examples, as messages
    wording: dict[str, str]
    tools: list[ToolSpec]
    max_steps: int
    max_corrections: int
    max_observation_chars: int
    cache_seconds: float = 0
    name: str = "default"
    answer_schema: dict[str, Any] | None = None
    max_tools: int | None = None
    max_history_tokens: int = 16_000
    learn: int = 0  # how many rated cases it is shown
    max_depth: int = 3
    fallback_agent: str | None = None
    # A batch's agent holds every agent that it can come to delegate to, however indirectly.
    team: dict[str, "Snapshot"] = field(default_factory=dict)
    format: int = 1  # the stored format, which decides what its requests hold

    @classmethod
    def from_json(cls, body: dict[str, Any]) -> Self:
        models = [ModelSpec(**model) for model in body["models"]]
        tools = [ToolSpec(**tool) for tool in body["tools"]]
        team = {name: cls.from_json(member) for name, member in body["team"].items()}
        wording = WORDING[body["protocol"]] | body["wording"]  # A later version may have added keys.
        return cls(**body | {"models": models, "tools": tools, "team": team, "wording": wording})

    def member(self, name: str | None) -> "Snapshot":
        """The agent of a job: the batch's own, unless the job was delegated to another."""
        return self.team[name] if name else self

    @cached_property
    def all_models(self) -> list[ModelSpec]:
        """The models of this agent and of its team."""
        return [model for agent in (self, *self.team.values()) for model in agent.models]

    @cached_property
    def all_tools(self) -> list[ToolSpec]:
        """The tools of this agent and of its team, apart from those that stand for agents."""
        return [tool for agent in (self, *self.team.values()) for tool in agent.tools if not tool.is_agent]

    @property
    def has_side_effects(self) -> bool:
        return any(not tool.read_only for tool in self.all_tools)

    @cached_property
    def row_columns(self) -> list[str]:
        return sorted({column for tool in self.all_tools for column in tool.from_row})

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(encode(asdict(self))).hexdigest()

    @cached_property
    def tools_by_name(self) -> dict[str, ToolSpec]:
        """Every tool that a reply may call, including `read_more`."""
        own = {tool.name: tool for tool in self.tools}
        return own | {READ_MORE.name: READ_MORE} if self.can_read_on else own

    @cached_property
    def can_read_on(self) -> bool:
        """Whether the loop offers `read_more`. Format 1 lacked it, and a user's own tool keeps that name."""
        return self.format > 1 and all(tool.name != READ_MORE.name for tool in self.tools)

    def is_cut(self, result: Observation) -> bool:
        """Whether a result is longer than the model is shown at once."""
        is_a_later_part = self.can_read_on and result.tool == READ_MORE.name
        return len(result.text) > self.max_observation_chars and not is_a_later_part
