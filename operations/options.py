"""The options of `submit`, `run`, `ask` and `chat`. Each means what the command line's flag of that name does."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from decimal import Decimal
from typing import Any, TypedDict, TypeVar

from ..agent.snapshot import Protocol
from ..tools.definition import Tool
from .estimates import Estimate

T = TypeVar("T")


class AgentOptions(TypedDict, total=False):
    agent: str
    model: str | None
    protocol: Protocol | None
    tools: Sequence[Tool | str] | None
    instructions: str | None
    answer_type: Any  # also a type, such as int, list[str] or a pydantic model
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
    confirm: Callable[[Estimate], object] | None  # is shown the size of the work first; raise or return False to stop


def pick(kind: type[T], options: Any) -> T:
    """A dataclass made of the options that it has fields for."""
    return kind(**{each.name: options[each.name] for each in fields(kind) if each.name in options})  # pyright: ignore
