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

MOST_STARTING = 64  # So many calls may be on their way to their first await, as one commit usually holds that many.
PROMPT_SECONDS = 0.05  # A call that takes longer to reach its first await is taken to block.
LOOK_SECONDS = 0.25  # A waiting call looks this often at whether another holds the loop.
GRACE_SECONDS = 1  # A call that is out of time gets this long to let go of the loop.


class LoopStuck(Exception):
    """A call has blocked the loop for longer than its timeout."""

    def __init__(self, had_begun: bool) -> None:
        super().__init__("A call blocked the event loop that async tools share.")
        self.had_begun = had_begun


@dataclass(eq=False)
class _Run:
    """One try of one call."""

    seconds_left: float
    result: concurrent.futures.Future[str] = field(default_factory=concurrent.futures.Future)
    task: asyncio.Task[None] | None = None
    is_over: bool = False

    def cancel_task(self) -> None:
        if self.task:
            self.task.cancel()

    def forget_task(self, _: asyncio.Task[None]) -> None:
        """The run and its asyncio task would otherwise keep each other alive."""
        self.task = None


class ToolLoop:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._loop.set_task_factory(self._make_task)
        self._runs: WeakKeyDictionary[asyncio.Task[Any], _Run] = WeakKeyDictionary()  # by asyncio task
        self._starting = anyio.CapacityLimiter(1)  # It grows for as long as calls do not block.
        self._stuck_in: asyncio.Task[Any] | None = None
        threading.Thread(target=self._keep_running, name="tools", daemon=True).start()

    async def run(
        self, work: Callable[[], Awaitable[str]], seconds: float, before_start: Callable[[], Awaitable[None]]
    ) -> str:
        """Raises what the work does, TimeoutError or LoopStuck. `before_start` is awaited once the loop is free."""
        run = _Run(seconds)
        try:
            async with self._starting:
                await self._wait(run, self._round_trip())
                await before_start()
                began = time.monotonic()
                self._loop.call_soon_threadsafe(self._begin, run, work)
                await self._wait(run, self._round_trip())
                self._adjust_starting(time.monotonic() - began)
            await self._wait(run, run.result)
        except (TimeoutError, LoopStuck) as trouble:
            if run.result.cancel():  # This succeeds only if it has not begun, and then it never will.
                raise LoopStuck(had_begun=False) from None
            if not run.result.done():
                self._loop.call_soon_threadsafe(run.cancel_task)
                raise trouble from None
        finally:
            run.is_over = True
        return run.result.result()

    def _adjust_starting(self, seconds_to_first_await: float) -> None:
        """A start is recorded before its call is queued, so few may queue while calls block."""
        if seconds_to_first_await < PROMPT_SECONDS:
            self._starting.total_tokens = min(self._starting.total_tokens + 1, MOST_STARTING)
        else:
            self._starting.total_tokens = 1

    async def _wait(self, run: _Run, awaited: concurrent.futures.Future[Any]) -> None:
        """Wait on the worker's loop. The run's time passes only while no other call holds the tools' loop."""
        workers_loop = asyncio.get_running_loop()
        done = asyncio.Event()
        awaited.add_done_callback(lambda _: workers_loop.call_soon_threadsafe(done.set))
        while not awaited.done():
            if self._is_stuck():
                raise LoopStuck(had_begun=True)
            if run.seconds_left <= 0:
                await self._see_if_stuck()
                if self._is_stuck():
                    raise LoopStuck(had_begun=True)
                raise TimeoutError
            pause = min(run.seconds_left, LOOK_SECONDS)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await done.wait()
            if not done.is_set() and not self._is_held_by_other(run):
                run.seconds_left -= pause

    def _holder(self) -> asyncio.Task[Any] | None:
        """The asyncio task that the tools' loop is running at this moment."""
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
        """A future that is done once the loop has run all that was due, and the first step of each new asyncio task."""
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
        run.task.add_done_callback(run.forget_task)
        self._runs[run.task] = run

    def _make_task(self, loop: Any, coroutine: Any, /, **options: Any) -> asyncio.Task[Any]:
        """An asyncio task that a tool makes belongs to that tool's run."""
        task = asyncio.Task(coroutine, loop=loop, **options)
        parent = self._holder()
        if parent and parent in self._runs:
            self._runs[task] = self._runs[parent]
        return task


@cache
def tool_loop() -> ToolLoop:
    """It is made on first use, as most workers have no async tool."""
    return ToolLoop()
