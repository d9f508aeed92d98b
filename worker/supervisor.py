"""Keeps worker processes running on this machine: replaces those that die or hang, and stops them."""

import contextlib
import os
import threading
import time
from collections.abc import Callable
from typing import Self

import psutil

from ..config.settings import Settings
from ..errors import ReactqError
from ..local.servers import PrivateServers
from ..models.queue.processes import pid_space
from ..models.records import Worker
from ..tools.printing import Relay
from ..trail.encoding import encode
from ..upstream.providers.provider import known_secrets
from .launch import WorkerProcess, next_process

DEFAULT_CONCURRENCY = 512
TICK = 0.1
SECONDS_BETWEEN_REVIVALS = 1


class Abandoned(KeyboardInterrupt):
    """A second Ctrl-C has ended the workers before they had stored their calls."""


def default_processes() -> int:
    return min(os.cpu_count() or 1, 4)


def _kill_with_children(process: WorkerProcess) -> None:
    with contextlib.suppress(psutil.Error):
        children = psutil.Process(process.pid).children(recursive=True) if process.poll() is None else []
        process.kill()
        for child in children:
            child.kill()


class Workers:
    """Worker processes that last as long as the `with` block. Leaving it lets calls in flight finish."""

    def __init__(
        self, settings: Settings, processes: int, concurrency: int, only_batch: int | None, say: Callable[[str], None]
    ) -> None:
        orders = {"concurrency": concurrency, "only_batch": only_batch, "settings": settings.model_dump(mode="json")}
        self._orders = encode(orders | {"environment": settings.environment})
        self._say = say
        self._settings = settings
        self._redactor = known_secrets(settings)
        self._relays: dict[WorkerProcess, Relay] = {}
        self._trouble = ""
        self._logs_are_quiet = only_batch is not None
        # Counted in ticks, not seconds, so that a laptop's sleep is not taken for a hang.
        self._most_silent_ticks = settings.lease_seconds / TICK
        self._stop, self._kill, self._done = threading.Event(), threading.Event(), threading.Event()
        self._failed_to_start = False
        self._processes = [next_process() for _ in range(processes)]
        threading.Thread(target=self._supervise, daemon=True).start()

    def check(self) -> None:
        if self._failed_to_start:
            raise ReactqError("A worker process could not start. Its error is above.")

    def has(self, worker: Worker) -> bool:
        return worker.pid_space == pid_space() and worker.pid in [process.pid for process in self._processes]

    def _supervise(self) -> None:
        try:
            for process in self._processes:
                self._put_to_work(process)
            while self._processes:
                if self._stop.wait(TICK):
                    self._await_draining()
                self._processes = [kept for process in self._processes if (kept := self._tend(process))]
                self._tell_trouble()
        finally:
            self._done.set()

    def _put_to_work(self, process: WorkerProcess) -> WorkerProcess:
        self._relays[process] = Relay(process.printed, self._redactor)
        return process.give(self._orders)

    def _tell_trouble(self) -> None:
        """Only the workers can know that Postgres reads but does not write, as when its disk is full."""
        trouble = max((process.trouble for process in self._processes), default="")
        if trouble and not self._trouble and self._logs_are_quiet:
            self._say(f"Waiting: Postgres takes no writes ({trouble}). Replies are held in memory until it does.")
        self._trouble = trouble

    def _await_draining(self) -> None:
        """For one tick at most."""
        deadline = time.monotonic() + TICK
        for process in self._processes:
            _kill_with_children(process) if self._kill.is_set() else process.drain()
        while time.monotonic() < deadline and any(process.poll() is None for process in self._processes):
            time.sleep(0.005)

    def _tend(self, process: WorkerProcess) -> WorkerProcess | None:
        """Returns the process, its replacement, or None once there is to be none."""
        process.feel_pulse()
        if (code := process.poll()) is None:
            if (process.silent_ticks or 0) > self._most_silent_ticks:
                self._say(f"Replacing worker process {process.pid}: something, probably a tool, has blocked it.")
                _kill_with_children(process)
                process.silent_ticks = 0
            return process
        process.release()
        self._relays.pop(process).finish()
        celery_failed_at_once = code == os.EX_SOFTWARE and time.monotonic() - process.started_at < 30
        never_ran = code > 0 and process.silent_ticks is None
        if celery_failed_at_once or never_ran or code == os.EX_CONFIG:  # another would fail the same way
            self._failed_to_start = True
        return None if self._failed_to_start or self._stop.is_set() else self._put_to_work(WorkerProcess())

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

    def _revive_postgres(self) -> None:
        """Workers wait for it before they end, and no one else is left to restart a private one."""
        with contextlib.suppress(ReactqError, OSError):
            private = PrivateServers(self._settings.home)
            if private.database_url == self._settings.database_url:
                private.revive("postgres")
