"""The options of `submit`, `run`, `ask` and `chat`. Each means what the command line's flag of that name does."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, TypedDict

from ..agent.snapshot import Protocol
from ..tools.definition import Tool
from .estimates import Estimate


class AgentOptions(TypedDict, total=False):
    agent: str
    model: str | None
    protocol: Protocol | None
    tools: Sequence[Tool | str] | None
    instructions: str | None
    answer_type: Any  # This may also be a type, such as int, list[str] or a pydantic model.
    max_steps: int | None
    priority: int | None
    queue: str | None
    max_cost: Decimal | float | str | None
    token_budget: int | None


class Options(AgentOptions, total=False):
    name: str | None
    fresh: bool
    reuse: bool
    allow_duplicates: bool
    column: str | None
    template: str | None
    sheet: str | None
    encoding: str | None
    format: str | None
    limit: int | None
    sample: int | None
    seed: int
    # This is shown the size of the work first, and stops it by raising or by returning False.
    confirm: Callable[[Estimate], object] | None
