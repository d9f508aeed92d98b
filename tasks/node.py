"""What runs in a worker process beside Celery: the jobs' event loop and, in the fleet, the sealer and the outbox."""

import contextlib
import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import NoReturn

from ..models.database import WrongSchema
from ..operations.context import Context
from ..worker.assignment import Assignment
from ..worker.runtime import Runtime
from .outbox import Outbox
from .sealer import Sealer
from .work_queues import WorkQueues

log = logging.getLogger(__name__)
# Once the jobs are safe, Celery has this long to finish. A hung tool's thread would keep the process for ever.
EXIT_GRACE_SECONDS = 3

_current: "Node | None" = None


def current_node() -> "Node":
    """Celery's tasks and commands are plain functions, and this is how they reach their worker."""
    assert _current, "This runs only in a worker."
    return _current


class Node:
    def __init__(
        self, assignment: Assignment, context: Context, hostname: str, pulse: Callable[[str], None] | None
    ) -> None:
        self.context = context
        self.exit_code = os.EX_OK
        self.work_queues = WorkQueues(self._give_up_as_deaf)
        self.runtime = Runtime(assignment, self.work_queues, pulse)
        self.outbox = Outbox(context, hostname)
        self._sealer = Sealer(context)
        # The command that starts a batch's own workers waits for the batch, and seals it.
        self._is_in_fleet = assignment.is_in_fleet
        self._has_failed = False
        self._ended = threading.Event()
        self.before_exit = contextlib.ExitStack()

    def start(self) -> None:
        global _current
        _current = self
        threading.Thread(target=self._run_then_exit, daemon=True).start()

    def work(self, batch: int) -> int:
        self.work_queues.note_delivery()
        self._sealer.watch(batch)
        return self.runtime.work(batch)

    def join(self) -> None:
        self._ended.wait()

    def exit(self) -> NoReturn:
        """End the process without waiting for its other threads."""
        with contextlib.suppress(OSError, ValueError):
            sys.stdout.flush()
            sys.stderr.flush()
        self.before_exit.close()
        os._exit(self.exit_code)

    def _give_up_as_deaf(self) -> None:
        if not self._has_failed:
            log.critical("stopping, as Redis takes this worker's tasks and Celery delivers none")
            self._fail(os.EX_UNAVAILABLE)
            self.runtime.stop()

    def _fail(self, exit_code: int) -> None:
        self._has_failed = True
        self.exit_code = exit_code

    def _run_then_exit(self) -> None:
        try:
            with contextlib.ExitStack() as helpers:
                if self._is_in_fleet:
                    helpers.enter_context(self._sealer.running())
                    helpers.enter_context(self.outbox.running())
                self.runtime.run()
        except* WrongSchema as errors:
            log.error("cannot serve this database", extra={"reason": errors.exceptions[0]})
            self._fail(os.EX_CONFIG)
        except* BaseException:
            log.exception("a worker process failed")
            self._fail(1)
        # Celery has nothing to save for a batch's own worker, and a person is waiting for the command to end.
        if self._is_in_fleet and not self._has_failed:
            self._ended.set()
            time.sleep(EXIT_GRACE_SECONDS)
        self.exit()
