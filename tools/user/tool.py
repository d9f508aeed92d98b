"""`@tool`, and how the worker runs a user's function so that it cannot hold up or crash other jobs.

A plain function runs on a thread, and an async one on an event loop that only tools use. A call that may have killed
a worker, or that finds that loop stuck, runs in a process of its own.
"""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypedDict, Unpack, overload

from ...upstream.faults import Fault
from ..context import ToolContext
from ..function_tool import FunctionTool
from ..isolation import MOST_PROCESSES, ProcessCrashed, ProcessHung, run_isolated
from ..outcomes import OutcomeUnknown, ToolCrashed
from .running import load_and_run, run_async, run_sync
from .tool_loop import LoopStuck, tool_loop

IDEMPOTENCY_KEY = "idempotency_key"
MOST_THREADS = 10_000  # Threads are made only as they are needed, and a hung tool keeps its own for good.
_threads = ThreadPoolExecutor(max_workers=MOST_THREADS)


class UserTool(FunctionTool):
    def _offered_parameters(self) -> list[str]:
        return [IDEMPOTENCY_KEY] if self.idempotent else []

    async def run(self, arguments: dict[str, Any], context: ToolContext) -> str:
        send = partial(self._try, arguments | self._supplied_arguments(context), context)
        if context.spec.provider:
            return await context.tries.at_provider(send)
        return await context.tries.without_provider(send, patience=context.timeout)

    def _supplied_arguments(self, context: ToolContext) -> dict[str, Any]:
        return {IDEMPOTENCY_KEY: context.idempotency_key} if IDEMPOTENCY_KEY in self._supplied else {}

    async def _try(self, arguments: dict[str, Any], context: ToolContext) -> str:
        if context.is_suspect:
            return await self._in_own_process(context)
        if self.is_async:
            return await self._on_tool_loop(arguments, context)
        return await self._on_thread(arguments, context)

    async def _on_thread(self, arguments: dict[str, Any], context: ToolContext) -> str:
        await context.record_start()
        try:
            async with asyncio.timeout(context.timeout):
                return await asyncio.get_running_loop().run_in_executor(_threads, run_sync, self, arguments)
        except TimeoutError:
            raise _timed_out(context) from None

    async def _on_tool_loop(self, arguments: dict[str, Any], context: ToolContext) -> str:
        async def before_start() -> None:
            context.caller.check()  # The call may have waited long for the loop.
            await context.record_start()

        try:
            return await tool_loop().run(partial(run_async, self, arguments), context.timeout, before_start)
        except TimeoutError:
            raise _timed_out(context) from None
        except LoopStuck as stuck:
            if stuck.had_begun and not context.spec.read_only:
                raise OutcomeUnknown(str(stuck)) from None
        return await self._in_own_process(context)

    async def _in_own_process(self, context: ToolContext) -> str:
        """There, a crash or a hang is certainly this call's."""
        try:
            return await run_isolated(
                context,
                load_and_run,
                context.reference,
                context.settings.folder,
                (context.spec.source_digest, context.imports_digest),
                context.written_arguments,
                context.row,
                self._supplied_arguments(context),
                processes=MOST_PROCESSES,
            )
        except ProcessHung:
            if context.spec.provider:  # It may be the service that hangs, which is waited out.
                raise _timed_out(context) from None
            raise ToolCrashed(f"hung for {context.timeout:g} s") from None
        except ProcessCrashed:
            raise ToolCrashed("crashed its process") from None


def _timed_out(context: ToolContext) -> Fault:
    return Fault("transient", f"no result in {context.timeout:g} s", maybe_paid=True, timed_out=True)


class ToolOptions(TypedDict, total=False):
    name: str  # The model uses this name, and not the function's.
    aliases: Sequence[str]
    read_only: bool  # It changes nothing, so it may be run again after a crash, and alongside other calls.
    idempotent: bool  # Running it twice with one `idempotency_key` is like running it once.
    approval: bool  # Each call waits for a person, whatever the settings say.
    provider: str  # The limits, retries and cache of this [providers.NAME] table apply to it.
    from_row: Sequence[str] | str  # These parameters come from the job's row, and not from the model.


@overload
def tool(function: Callable[..., Any], /) -> UserTool: ...
@overload
def tool(**options: Unpack[ToolOptions]) -> Callable[[Callable[..., Any]], UserTool]: ...
def tool(
    function: Callable[..., Any] | None = None, /, **options: Unpack[ToolOptions]
) -> UserTool | Callable[[Callable[..., Any]], UserTool]:
    """Make a tool of a typed function, sync or async. The model sees its name, docstring and parameters."""
    if function is None:
        return partial(UserTool, **options)
    return UserTool(function, **options)
