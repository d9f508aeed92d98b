"""Starts a worker process. It imports nothing heavy, so that a command can start one before its own slow imports."""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator

# Ctrl-C is the parent's to interpret, even during the imports. Ignoring it also shields what tools start.
# Imports make no garbage, so the collector stays off until the worker starts.
PROGRAM = """
import gc, signal
signal.signal(signal.SIGINT, signal.SIG_IGN)
gc.disable()
from reactq.tasks.supervised import main
main()
"""
PIPE_BYTES = 65536
_spares: list["WorkerProcess"] = []


class WorkerProcess(subprocess.Popen[bytes]):
    """It imports its libraries, and then waits for orders."""

    def __init__(self) -> None:
        self._pulse, pulse_sink = os.pipe()
        os.set_blocking(self._pulse, False)
        # All that it and its tools print comes through one pipe, to be redacted and kept off standard output.
        self.printed, printed_sink = os.pipe()
        # With -P, a user's celery.py or queue.py is not imported in a library's place.
        command = [sys.executable, "-P", "-c", PROGRAM, str(pulse_sink)]
        super().__init__(
            command, stdin=subprocess.PIPE, stdout=printed_sink, stderr=printed_sink, pass_fds=[pulse_sink]
        )
        os.close(pulse_sink)
        os.close(printed_sink)
        self.started_at = time.monotonic()
        self.has_pulsed = False  # its event loop has started
        self.missed_pulses = 0  # in a row
        self.trouble = ""  # what Postgres keeps saying to it

    def send_orders(self, orders: bytes) -> None:
        """They go through the pipe and not the command line, as they hold passwords."""
        assert self.stdin
        with contextlib.suppress(BrokenPipeError):
            self.stdin.write(orders + b"\n")
            self.stdin.flush()

    def read_pulse(self) -> None:
        """Its event loop writes a line several times a second, for as long as nothing blocks it."""
        try:
            lines = os.read(self._pulse, PIPE_BYTES).splitlines()
        except BlockingIOError:
            lines = []
        if lines:
            self.has_pulsed = True
            self.missed_pulses = 0
            self.trouble = lines[-1].decode(errors="replace")
        elif self.has_pulsed:
            self.missed_pulses += 1

    def ask_to_stop(self) -> None:
        """It shuts down warmly once its standard input closes."""
        assert self.stdin
        with contextlib.suppress(BrokenPipeError):
            self.stdin.close()

    def close_pipes(self) -> None:
        self.ask_to_stop()
        os.close(self._pulse)


def next_process() -> WorkerProcess:
    return _spares.pop() if _spares else WorkerProcess()


@contextlib.contextmanager
def started_ahead() -> Iterator[None]:
    """Have a process ready for `next_process`. If it is not needed after all, it ends with the block.

    Its imports then overlap the command's own, without which a single `ask` would take over a second.
    """
    spare = WorkerProcess()
    _spares.append(spare)
    try:
        yield
    finally:
        if spare in _spares:
            _spares.remove(spare)
            spare.kill()
            spare.wait()
            spare.close_pipes()
            os.close(spare.printed)
