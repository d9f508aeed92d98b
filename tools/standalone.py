"""Tools that have no provider: they are given the worker's settings, and bound their own time."""

import importlib.util
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..config.settings import Settings, ToolSettings
from ..errors import InputError
from .definition import Tool

if TYPE_CHECKING:
    from ..upstream.retries.caller import Caller

Attempt = Callable[[], Awaitable[Any]]


class OutcomeUnknown(Exception):
    """A call with side effects was started and gave no result. A person decides whether it runs again."""


class TurnedAway(Exception):
    """A service refused a call before it looked at it, so the call did nothing and may be sent again."""


@dataclass
class Call:
    """What a standalone tool is given, as its parameter `call`, besides the model's arguments."""

    settings: Settings
    timeout: float
    caller: "Caller"
    record_start: Callable[[], Awaitable[None]]  # to be awaited before any side effect
    within_limits: Callable[[Attempt], Awaitable[Any]]  # makes one try under the MCP server's limiter

    def table(self, name: str) -> ToolSettings:
        return self.settings.tools.get(name) or ToolSettings()


class Standalone(Tool):
    def __init__(
        self, function: Callable[..., Any], read_only: bool, aliases: Sequence[str] = (), needs: Sequence[str] = ()
    ) -> None:
        super().__init__(function, None, read_only, None, aliases)
        self.needs = needs

    @cached_property
    def context_parameter(self) -> str | None:
        return "call"

    async def run(self, arguments: dict[str, Any], call: Call) -> str:
        return await self.function(**arguments, call=call)


def standalone(
    *, read_only: bool, aliases: Sequence[str] = (), needs: Sequence[str] = ()
) -> Callable[[Callable[..., Any]], Standalone]:
    """`needs` names the libraries, beyond reactq's own, that the tool imports when it runs."""
    return lambda function: Standalone(function, read_only, aliases, needs)


def require(libraries: Sequence[str], purpose: str) -> None:
    if missing := [name for name in libraries if not importlib.util.find_spec(name.replace("-", "_"))]:
        raise InputError(f"{purpose} needs more libraries. Run: pip install {' '.join(missing)}")
