"""The `work` tasks that a process has in hand, and its requests for more.

A task carries only a batch's number, so losing or doubling one does no harm.
"""

import time
from collections import deque
from concurrent.futures import Future

MOST_HELD = 2  # of one batch; any more end at once, which bounds how many go round
# A task that has not come by then was lost, or another worker took it. The wait doubles each time.
FIRST_RESEND_SECONDS = 0.1
LONGEST_RESEND_SECONDS = 1


class WorkTask:
    """One task. It lasts until all the jobs of its claim have left the process."""

    def __init__(self, batch: int) -> None:
        self.batch = batch
        self.arrived_at = time.monotonic()
        self.result: Future[int] = Future()  # how many jobs it ran; Celery's thread waits on this
        self._started = 0
        self._ended = 0

    def job_started(self) -> None:
        self._started += 1

    def job_ended(self) -> None:
        self._ended += 1
        self.end_if_idle()

    def end_if_idle(self) -> None:
        if self._ended == self._started and not self.result.done():
            self.result.set_result(self._started)


class Supply:
    """One batch's tasks: those that wait here for room to claim, and whether another is on its way."""

    def __init__(self) -> None:
        self.held: deque[WorkTask] = deque()
        self._is_expected = False
        self._needed_since: float | None = None
        self._patience = FIRST_RESEND_SECONDS

    def receive(self, task: WorkTask) -> None:
        self._is_expected = False
        self._needed_since = None
        self._patience = FIRST_RESEND_SECONDS
        if len(self.held) < MOST_HELD:
            self.held.append(task)
        else:
            task.end_if_idle()

    def expect(self) -> None:
        """Note that a task has been published."""
        self._is_expected = True
        self._needed_since = None

    def is_overdue(self) -> bool:
        """For a batch that could use a task now: whether one must be published."""
        if self.held:
            return False
        if not self._is_expected:
            return True
        now = time.monotonic()
        if self._needed_since is None:
            self._needed_since = now
        if now - self._needed_since < self._patience:
            return False
        self._patience = min(2 * self._patience, LONGEST_RESEND_SECONDS)
        return True

    def end_held(self) -> None:
        while self.held:
            self.held.popleft().end_if_idle()
