"""The event loop of one worker process. It runs on a thread of its own, and Celery's threads call into it."""

import asyncio
import contextlib
import logging
import threading
from collections.abc import Callable
from typing import Any

import uvloop

from .assignment import Assignment
from .broker import Broker
from .dispatcher import Dispatcher
from .heartbeat import Heartbeat
from .services import Services
from .store import DATABASE_ERRORS
from .work_tasks import WorkTask

log = logging.getLogger(__name__)
PULSE_SECONDS = 0.25


class Runtime:
    """Any thread may call its methods."""

    def __init__(self, assignment: Assignment, broker: Broker, pulse: Callable[[str], None] | None = None) -> None:
        """`pulse` is called for as long as the loop is responsive, with any trouble that it has with Postgres."""
        self._assignment = assignment
        self._broker = broker
        self._pulse = pulse
        self._loop = uvloop.new_event_loop()
        self._dispatcher: Dispatcher | None = None
        self._heartbeat: Heartbeat | None = None
        self._stop = asyncio.Event()
        self._is_stopping = False
        self._stop_lock = threading.RLock()  # a signal handler may call `stop` from within `stop`

    def run(self) -> None:
        """Returns once it has stopped."""
        try:
            self._loop.run_until_complete(self._serve())
        finally:
            self._is_stopping = True

    def work(self, batch: int) -> int:
        """Claim some of a batch's jobs, and block until they have left the process. Returns how many that was."""
        task = WorkTask(batch)
        with self._stop_lock:  # or the loop could end before it saw the task, which would then wait for ever
            if self._is_stopping or not self._dispatcher:
                return 0
            self._loop.call_soon_threadsafe(self._dispatcher.receive, task)
        return task.result.result()

    def look_for_work(self) -> None:
        if self._dispatcher:
            self._loop.call_soon_threadsafe(self._dispatcher.needs_beat.set)

    def reports(self) -> dict[str, dict[str, Any]]:
        """What it said of each batch at its last heartbeat."""
        return self._heartbeat.reports if self._heartbeat else {}

    def stop(self) -> None:
        """Let calls in flight finish, and hand the rest back."""
        with self._stop_lock:
            self._is_stopping = True
            self._loop.call_soon_threadsafe(self._stop.set)

    async def _serve(self) -> None:
        services = Services(self._assignment)
        dispatcher = self._dispatcher = Dispatcher(services, self._assignment, self._broker)
        heartbeat = self._heartbeat = Heartbeat(services, self._assignment, dispatcher)
        async with asyncio.TaskGroup() as group:  # if one of these fails, the process ends
            background = [group.create_task(self._keep_pulse(services)), group.create_task(heartbeat.run())]
            dispatching = group.create_task(dispatcher.run())
            await self._stop.wait()
            dispatcher.stop()
            await dispatching
            for each in background:
                each.cancel()
        with contextlib.suppress(*DATABASE_ERRORS):
            await services.lease.give_up()
        log.info("worker stopped", extra={"worker": services.lease.worker_id})

    async def _keep_pulse(self, services: Services) -> None:
        while self._pulse:
            self._pulse(services.store.trouble or "")
            await asyncio.sleep(PULSE_SECONDS)
