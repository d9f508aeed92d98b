"""Keeps worker processes running on this machine: replaces those that die or hang, and stops them."""

import contextlib
import os
import threading
import time
from collections.abc import Callable
from typing import Self

import psutil

from ..errors import ReactqError
from ..local.servers import PrivateServers
from ..models.processes import pid_space
from ..models.records import Worker
from ..tools.printing import Relay
from ..trail.encoding import encode
from ..upstream.providers.provider import known_secrets
from .assignment import Assignment
from .launch import WorkerProcess, next_process

MOST_PROCESSES_BY_DEFAULT = 4  # each holds connections to Postgres, and four outrun most providers' quotas
TICK_SECONDS = 0.1
EXIT_POLL_SECONDS = 0.005  # a person is waiting for the command to end
SECONDS_BETWEEN_REVIVALS = 1
STARTUP_SECONDS = 30  # if Celery gives up this soon, it would do so again


class Abandoned(KeyboardInterrupt):
    """A second Ctrl-C has ended the workers before they had stored their calls."""


def default_processes() -> int:
    return min(os.cpu_count() or 1, MOST_PROCESSES_BY_DEFAULT)


class Supervisor:
    """Worker processes that last as long as the `with` block. Leaving it lets calls in flight finish."""

    def __init__(self, assignment: Assignment, processes: int, say: Callable[[str], None]) -> None:
        settings = assignment.settings
        self._orders = encode({"assignment": assignment.model_dump(mode="json"), "environment": settings.environment})
        self._say = say
        self._settings = settings
        self._is_in_fleet = assignment.is_in_fleet
        self._redactor = known_secrets(settings)
        self._relays: dict[WorkerProcess, Relay] = {}
        self._trouble = ""
        # A hang is counted in ticks and not by the clock, so that a laptop's sleep is not taken for one.
        self._most_missed_pulses = settings.lease_seconds / TICK_SECONDS
        self._stop = threading.Event()
        self._kill = threading.Event()
        self._done = threading.Event()
        self._failed_to_start = False
        self._processes = [next_process() for _ in range(processes)]
        threading.Thread(target=self._supervise, daemon=True).start()

    @property
    def have_ended(self) -> bool:
        """Whether none is left, as after `celery control shutdown`."""
        return self._done.is_set()

    def check(self) -> None:
        if self._failed_to_start:
            raise ReactqError("A worker process could not start. Its error is above.")

    def has(self, worker: Worker) -> bool:
        return worker.pid_space == pid_space() and worker.pid in [process.pid for process in self._processes]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        try:
            self._stop.set()
            if error is KeyboardInterrupt:
                self._say("Stopping once the calls in flight are recorded in Postgres. Ctrl-C again abandons them.")
            if self._trouble:
                self._say(f"Replies that were paid for are not stored yet, as Postgres says: {self._trouble}")
            while not self._done.wait(SECONDS_BETWEEN_REVIVALS):
                self._revive_postgres()
        except KeyboardInterrupt:
            self._kill.set()
            self._done.wait()
            self._say("Abandoned. Calls that were in flight or not yet stored will be made, and paid for, again.")
            raise Abandoned from None

    def _supervise(self) -> None:
        try:
            for process in self._processes:
                self._put_to_work(process)
            while self._processes:
                if self._stop.wait(TICK_SECONDS):
                    self._stop_processes()
                tended = [self._tend(process) for process in self._processes]
                self._processes = [process for process in tended if process]
                self._tell_trouble()
        finally:
            self._done.set()

    def _put_to_work(self, process: WorkerProcess) -> None:
        self._relays[process] = Relay(process.printed, self._redactor)
        process.send_orders(self._orders)

    def _stop_processes(self) -> None:
        """Waits for one tick at most, since they must still be tended while they finish their calls."""
        deadline = time.monotonic() + TICK_SECONDS
        for process in self._processes:
            if self._kill.is_set():
                _kill_with_children(process)
            else:
                process.ask_to_stop()
        while time.monotonic() < deadline and any(process.poll() is None for process in self._processes):
            time.sleep(EXIT_POLL_SECONDS)

    def _tend(self, process: WorkerProcess) -> WorkerProcess | None:
        """Returns the process, its replacement, or None once there is to be none."""
        process.read_pulse()
        if process.poll() is None:
            self._kill_if_hung(process)
            return process
        process.close_pipes()
        self._relays.pop(process).finish()
        if _another_would_fail_too(process):
            self._failed_to_start = True
            self._stop.set()
        # The workers of a `run` are replaced even then, because their command is waiting for the batch.
        was_shut_down = process.returncode == os.EX_OK and self._is_in_fleet
        if was_shut_down or self._stop.is_set():
            return None
        if self._is_in_fleet:  # A `run` shows its progress instead, and its jobs' trails show any crash.
            self._say(f"Replacing worker process {process.pid}, which ended with status {process.returncode}.")
        replacement = WorkerProcess()
        self._put_to_work(replacement)
        return replacement

    def _kill_if_hung(self, process: WorkerProcess) -> None:
        if process.missed_pulses > self._most_missed_pulses:
            self._say(f"Replacing worker process {process.pid}: something, probably a tool, has blocked it.")
            _kill_with_children(process)
            process.missed_pulses = 0

    def _tell_trouble(self) -> None:
        """Only the workers can know that Postgres reads but does not write, as when its disk is full."""
        trouble = max((process.trouble for process in self._processes), default="")
        if trouble and not self._trouble and not self._is_in_fleet:  # the fleet's workers log it themselves
            self._say(f"Waiting: Postgres takes no writes ({trouble}). Replies are held in memory until it does.")
        self._trouble = trouble

    def _revive_postgres(self) -> None:
        """Workers wait for it before they end, and no one else is left to restart a private one."""
        with contextlib.suppress(ReactqError, OSError):
            private = PrivateServers(self._settings.home)
            if private.database_url == self._settings.database_url:
                private.revive("postgres")


def _another_would_fail_too(process: WorkerProcess) -> bool:
    code = process.returncode
    if code == os.EX_CONFIG:
        return True
    if code == os.EX_SOFTWARE:
        return time.monotonic() - process.started_at < STARTUP_SECONDS
    # EX_TEMPFAIL says that it was told to stop, and a negative code that it was killed.
    return code > 0 and code != os.EX_TEMPFAIL and not process.has_pulsed


def _kill_with_children(process: WorkerProcess) -> None:
    children: list[psutil.Process] = []
    if process.poll() is None:
        with contextlib.suppress(psutil.Error):
            children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    for child in children:
        with contextlib.suppress(psutil.Error):  # It may have ended meanwhile.
            child.kill()
