"""The three kinds of built-in tool. Each is an async function that runs on the worker's own event loop.

A function that has a parameter named `context` is given the call's ToolContext in it.
"""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from ..context import ToolContext
from ..function_tool import FunctionTool
from ..user.running import run_async

AsyncFunction = Callable[..., Awaitable[str]]


class BuiltInTool(FunctionTool):
    def _offered_parameters(self) -> list[str]:
        return ["context"]

    def _with_context(self, arguments: dict[str, Any], context: ToolContext) -> dict[str, Any]:
        return arguments | {"context": context} if self._supplied else arguments


class QuickTool(BuiltInTool):
    """Its work is always short, so it has no timeout. What it returns or raises is read as for a user's tool."""

    async def run(self, arguments: dict[str, Any], context: ToolContext) -> str:
        send = partial(run_async, self, self._with_context(arguments, context))
        if context.spec.provider:
            return await context.tries.at_provider(send)
        return await context.tries.once(send)


class StandaloneTool(BuiltInTool):
    """It has no provider. It keeps to `context.timeout` itself, and records its start before any side effect."""

    takes_provider = False
    refusal_proves_no_effect = False

    def __init__(self, function: AsyncFunction, read_only: bool, aliases: Sequence[str], needs: Sequence[str]) -> None:
        super().__init__(function, read_only=read_only, aliases=aliases)
        self.needs = needs

    async def run(self, arguments: dict[str, Any], context: ToolContext) -> str:
        return await context.tries.once(partial(self.function, **self._with_context(arguments, context)))


class ServiceTool(BuiltInTool):
    """It reads from its provider through a `Service`, which limits, retries and bills each request.

    It has no timeout, since waiting for a provider is not hanging.
    """

    async def run(self, arguments: dict[str, Any], context: ToolContext) -> str:
        return await self.function(**self._with_context(arguments, context))


def quick_tool(
    *, read_only: bool = False, idempotent: bool = False, aliases: Sequence[str] = ()
) -> Callable[[AsyncFunction], QuickTool]:
    return partial(QuickTool, read_only=read_only, idempotent=idempotent, aliases=aliases)


def standalone_tool(
    *, read_only: bool, aliases: Sequence[str] = (), needs: Sequence[str] = ()
) -> Callable[[AsyncFunction], StandaloneTool]:
    return partial(StandaloneTool, read_only=read_only, aliases=aliases, needs=needs)


def service_tool(*, provider: str | None = None, aliases: Sequence[str] = ()) -> Callable[[AsyncFunction], ServiceTool]:
    return partial(ServiceTool, read_only=True, provider=provider, aliases=aliases)
