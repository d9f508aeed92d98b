"""The event loop of one worker process, on a thread beside Celery's."""

import asyncio
import contextlib
import gc
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import uvloop

from ..config.settings import Settings
from ..models.queue import workers
from .dispatcher import Dispatcher
from .heartbeat import Heartbeat
from .process import Process
from .store import DATABASE_ERRORS

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Assignment:
    """What a worker process is to do."""

    settings: Settings
    queue: str
    concurrency: int
    only_batch: int | None


class Runtime:
    def __init__(self, assignment: Assignment, send_turn: Callable[[int], None], pulse: Callable[[str], None]) -> None:
        """`send_turn` may block. `pulse` is called while the loop is responsive, with any trouble with Postgres."""
        self._assignment = assignment
        self._send_turn = send_turn
        self._pulse = pulse
        self._loop = uvloop.new_event_loop()
        self._sender = ThreadPoolExecutor(max_workers=1)
        self._unsent = threading.Semaphore(256)
        self._dispatcher: Dispatcher | None = None
        self._stop = asyncio.Event()

    def take_turn(self, batch: int) -> None:
        """From any thread."""
        self._loop.call_soon_threadsafe(lambda: self._dispatcher and self._dispatcher.take_turn(batch))

    def stop(self) -> None:
        """From any thread: let calls in flight finish, and hand the rest back."""
        self._loop.call_soon_threadsafe(self._stop.set)

    def run(self) -> None:
        """Returns once it has stopped."""
        self._loop.run_until_complete(self._serve())

    async def _serve(self) -> None:
        assignment = self._assignment
        process = Process(assignment.settings)
        self._pulse("")
        dispatcher = self._dispatcher = Dispatcher(process, assignment.concurrency, self._send_in_background)
        heartbeat = Heartbeat(process, dispatcher, assignment.queue, assignment.only_batch)
        # The collector was off for the imports, and need never walk them.
        gc.freeze()
        gc.set_threshold(100_000, 20, 20)
        gc.enable()
        async with asyncio.TaskGroup() as group:  # if one of these fails the process ends, and is replaced
            background = [group.create_task(self._keep_pulse(process)), group.create_task(heartbeat.run())]
            dispatching = group.create_task(dispatcher.run())
            await self._stop.wait()
            dispatcher.stop()
            await dispatching
            await asyncio.gather(*dispatcher.running.values())
            for task in background:
                task.cancel()
        with contextlib.suppress(*DATABASE_ERRORS):
            await process.store.transaction(workers.retire, [process.worker_id])
        log.info("worker stopped", extra={"worker": process.worker_id})

    async def _keep_pulse(self, process: Process) -> None:
        while True:
            self._pulse(process.store.trouble or "")
            await asyncio.sleep(0.25)

    def _send_in_background(self, batch: int) -> None:
        if self._unsent.acquire(blocking=False):  # while Redis is away, turns must not pile up
            self._sender.submit(self._send_turn, batch).add_done_callback(lambda _: self._unsent.release())
