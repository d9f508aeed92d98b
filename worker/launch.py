"""Starts a worker process. It imports nothing heavy, so that a command can start one before its own slow imports."""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Self

# Ctrl-C is the parent's to interpret, even during the imports. Ignoring it also shields what tools start.
PROGRAM = (
    "import gc, signal; gc.disable(); signal.signal(2, signal.SIG_IGN); "
    "import reactq.tasks.node as worker; worker.main()"
)
_spares: list["WorkerProcess"] = []


class WorkerProcess(subprocess.Popen[bytes]):
    """It imports its libraries, and then waits for orders."""

    def __init__(self) -> None:
        self._pulse, pulse = os.pipe()
        os.set_blocking(self._pulse, False)
        # -P, so that a user's celery.py or queue.py is not imported in a library's place. All that it and its tools
        # print comes through one pipe, to be redacted and kept apart from data on standard output.
        self.printed, printed = os.pipe()
        command = [sys.executable, "-P", "-c", PROGRAM, str(pulse)]
        super().__init__(command, stdin=subprocess.PIPE, stdout=printed, stderr=printed, pass_fds=[pulse])
        os.close(pulse)
        os.close(printed)
        self.started_at = time.monotonic()
        self.silent_ticks: int | None = None  # None until its event loop is running
        self.trouble = ""  # what Postgres keeps saying to it

    def give(self, orders: bytes) -> Self:
        """Through the pipe and not the command line, as they hold passwords."""
        assert self.stdin
        with contextlib.suppress(BrokenPipeError):
            self.stdin.write(orders + b"\n")
            self.stdin.flush()
        return self

    def feel_pulse(self) -> None:
        try:
            beats = os.read(self._pulse, 65536)
        except BlockingIOError:
            beats = b""
        if beats:
            self.trouble = beats.splitlines()[-1].decode(errors="replace")
        if beats or self.silent_ticks is not None:
            self.silent_ticks = 0 if beats else (self.silent_ticks or 0) + 1

    def drain(self) -> None:
        assert self.stdin
        with contextlib.suppress(BrokenPipeError):
            self.stdin.close()

    def release(self) -> None:
        self.drain()
        os.close(self._pulse)


def next_process() -> WorkerProcess:
    return _spares.pop() if _spares else WorkerProcess()


@contextlib.contextmanager
def started_ahead() -> Iterator[None]:
    """Have a process ready for `next_process`. If it is not needed after all, it ends with the block."""
    _spares.append(spare := WorkerProcess())
    try:
        yield
    finally:
        if spare in _spares:
            _spares.remove(spare)
            spare.kill()
            spare.wait()
            spare.release()
            os.close(spare.printed)
