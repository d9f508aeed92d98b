"""Starts and stops a Celery node on this machine."""

import contextlib
import os
import subprocess
import sys
import time
import uuid
from collections.abc import Callable
from typing import Self

import psutil

from ..config import Settings
from ..errors import ReactqError
from ..models.records import Worker
from ..trail.encoding import encode

DEFAULT_CONCURRENCY = 256
SHORTEST_LIFE = 5  # a node that dies sooner would only die again


def default_processes() -> int:
    return min(os.cpu_count() or 1, 4)


class Workers:
    """Worker processes that last as long as the `with` block. Leaving it lets calls in flight finish."""

    def __init__(
        self, settings: Settings, processes: int, concurrency: int, only_batch: int | None, say: Callable[[str], None]
    ) -> None:
        self._say = say
        self._queue = f"node-{uuid.uuid4().hex[:12]}"
        node = {"queue": self._queue, "processes": processes, "concurrency": concurrency, "only_batch": only_batch}
        self._orders = encode(node | {"settings": settings.model_dump(mode="json"), "quiet": only_batch is not None})
        self._stopping = False
        self._start()

    def _start(self) -> None:
        self._started_at = time.monotonic()
        # -P, so that a user's celery.py or queue.py is not imported in a library's place. What tools print must not
        # mix with data on standard output. The settings go through the pipe, as they hold passwords.
        command = [sys.executable, "-P", "-m", "reactq.tasks.node"]
        self._node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=2)
        assert self._node.stdin
        with contextlib.suppress(BrokenPipeError):
            self._node.stdin.write(self._orders + b"\n")
            self._node.stdin.flush()

    def keep_alive(self) -> bool:
        """Restart the node if it has crashed. Returns False once it has stopped in good order."""
        code = self._node.poll()
        if code is None:
            return True
        if code == 0 or self._stopping:
            return False
        if code > 0 and time.monotonic() - self._started_at < SHORTEST_LIFE:
            raise ReactqError("The workers could not start. Their error is above.")
        self._close_pipe()
        self._start()
        return True

    def has(self, worker: Worker) -> bool:
        return worker.queue == self._queue

    def stop(self) -> None:
        """Ask the workers to finish their calls in flight and hand the rest back. Returns at once."""
        self._stopping = True
        self._close_pipe()

    def kill(self) -> None:
        """Stop at once. The calls in flight will be made again."""
        self._stopping = True
        if self._node.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = psutil.Process(self._node.pid).children(recursive=True)
                self._node.kill()
                for process in family:
                    with contextlib.suppress(psutil.Error):
                        process.kill()
        self._node.wait()

    def _close_pipe(self) -> None:
        assert self._node.stdin
        with contextlib.suppress(BrokenPipeError):
            self._node.stdin.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        try:
            self.stop()
            if error is KeyboardInterrupt:
                self._say("Stopping once the calls in flight have finished. Press Ctrl-C again to stop at once.")
            self._node.wait()
        except KeyboardInterrupt:
            self.kill()
            raise
