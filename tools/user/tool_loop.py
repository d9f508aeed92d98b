"""The event loop for users' async tools. It has a thread of its own, so that a tool that blocks holds up no lease.

All calls share the one loop, since a tool's module may keep connections that belong to it. So a call that blocks does
hold up the others. That time is not counted against them, and no new call starts until the loop is free.
"""

import asyncio
import concurrent.futures
import contextlib
import threading
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

import anyio

MOST_STARTING = 64  # calls between their turn and their first await; as many as one commit usually holds
PROMPT_SECONDS = 0.05  # a call that takes longer to reach its first await is taken to block
LOOK_SECONDS = 0.25
GRACE_SECONDS = 1  # for a call that is out of time to let go of the loop


class LoopStuck(Exception):
    """A call has blocked the loop for longer than its time cap."""

    def __init__(self, had_begun: bool) -> None:
        super().__init__("A call blocked the event loop that async tools share.")
        self.had_begun = had_begun


@dataclass(eq=False)
class _Run:
    seconds_left: float
    result: concurrent.futures.Future[str] = field(default_factory=concurrent.futures.Future)
    task: asyncio.Task[None] | None = None
    is_over: bool = False


class ToolLoop:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._loop.set_task_factory(self._make_task)
        self._runs: WeakKeyDictionary[asyncio.Task[Any], _Run] = WeakKeyDictionary()  # whose work each task is
        self._starting = anyio.CapacityLimiter(1)  # grows for as long as calls do not block
        self._stuck_in: asyncio.Task[Any] | None = None
        threading.Thread(target=self._keep_running, name="tools", daemon=True).start()

    async def run(
        self, work: Callable[[], Awaitable[str]], seconds: float, before_start: Callable[[], Awaitable[None]]
    ) -> str:
        """Raises what the work does, TimeoutError or LoopStuck. `before_start` is awaited when its turn has come."""
        run = _Run(seconds)
        try:
            async with self._starting:
                await self._wait(run, self._round_trip())
                await before_start()
                began = time.monotonic()
                self._loop.call_soon_threadsafe(self._begin, run, work)
                await self._wait(run, self._round_trip())
                is_prompt = time.monotonic() - began < PROMPT_SECONDS
                self._starting.total_tokens = min(self._starting.total_tokens + 1, MOST_STARTING) if is_prompt else 1
            await self._wait(run, run.result)
        except (TimeoutError, LoopStuck) as trouble:
            if run.result.cancel():  # which succeeds only if it has not begun, and then it never will
                raise LoopStuck(had_begun=False) from None
            if not run.result.done():
                self._loop.call_soon_threadsafe(lambda: run.task and run.task.cancel())
                raise trouble from None
        finally:
            run.is_over = True
        return run.result.result()

    async def _wait(self, run: _Run, awaited: concurrent.futures.Future[Any]) -> None:
        main, done = asyncio.get_running_loop(), asyncio.Event()
        awaited.add_done_callback(lambda _: main.call_soon_threadsafe(done.set))
        while not awaited.done():
            if self._is_stuck():
                raise LoopStuck(had_begun=True)
            if run.seconds_left <= 0:
                await self._see_if_stuck()
                raise LoopStuck(had_begun=True) if self._is_stuck() else TimeoutError
            pause = min(run.seconds_left, LOOK_SECONDS)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await done.wait()
            if not done.is_set() and not self._is_held_by_other(run):
                run.seconds_left -= pause

    def _holder(self) -> asyncio.Task[Any] | None:
        return asyncio.current_task(self._loop)

    def _is_stuck(self) -> bool:
        return self._stuck_in is not None and self._stuck_in is self._holder()

    def _is_held_by_other(self, run: _Run) -> bool:
        holder = self._holder()
        other = self._runs.get(holder) if holder else None
        return other is not None and other is not run and not other.is_over

    async def _see_if_stuck(self) -> None:
        if holder := self._holder():
            trip = self._round_trip()
            await asyncio.sleep(GRACE_SECONDS)
            if not trip.done() and holder is self._holder():
                self._stuck_in = holder

    def _round_trip(self) -> concurrent.futures.Future[None]:
        """Is done once the loop has run all that was due, and the first step of each task that this began."""
        trip: concurrent.futures.Future[None] = concurrent.futures.Future()
        self._loop.call_soon_threadsafe(self._loop.call_soon, trip.set_result, None)
        return trip

    # The rest runs on the loop's own thread.

    def _keep_running(self) -> None:
        while True:
            # asyncio lets these two end the loop, from any task that a tool has made.
            with contextlib.suppress(KeyboardInterrupt, SystemExit):
                self._loop.run_forever()

    def _begin(self, run: _Run, work: Callable[[], Awaitable[str]]) -> None:
        async def settle() -> None:
            if run.result.set_running_or_notify_cancel():
                try:
                    run.result.set_result(await work())
                except asyncio.CancelledError:
                    run.result.set_exception(TimeoutError())
                except Exception as error:
                    run.result.set_exception(error)

        run.task = self._loop.create_task(settle())
        run.task.add_done_callback(lambda _: setattr(run, "task", None))  # or each would keep the other alive
        self._runs[run.task] = run

    def _make_task(self, loop: Any, coroutine: Any, /, **options: Any) -> asyncio.Task[Any]:
        task = asyncio.Task(coroutine, loop=loop, **options)
        if (parent := self._holder()) and parent in self._runs:
            self._runs[task] = self._runs[parent]
        return task


@cache
def tool_loop() -> ToolLoop:
    """Made on first use, as most workers have no async tool."""
    return ToolLoop()
