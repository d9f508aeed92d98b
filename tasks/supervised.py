"""The entry point of a worker process that `reactq worker` or `reactq run` starts and supervises.

It is the worker that `celery -A reactq.tasks worker` starts, with its orders on standard input in place of flags. It
shuts down warmly when that input closes, so it outlives no parent.
"""

import contextlib
import json
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from typing import Any, BinaryIO

from celery.app.trace import setup_worker_optimizations
from celery.worker import state

from ..worker import streams
from ..worker.assignment import Assignment
from . import app, logs


def main() -> None:
    # The parent reads both streams, and what a tool prints must not fail if the parent is killed.
    streams.forgive_stdout()
    streams.forgive_stderr()
    parent = _take_over_stdin()
    line = parent.readline()
    if not line:
        return
    orders = json.loads(line)
    os.environ.clear()  # what it inherited may have been lent to another project's tool at that moment
    os.environ.update(orders["environment"])
    assignment = Assignment.model_validate(orders["assignment"])
    app.settings = assignment.settings
    if assignment.is_in_fleet:
        logs.set_up(logging.WARNING, logging.INFO)
    else:  # the command that started it tells the user what holds the batch up
        logs.set_up(logging.CRITICAL, logging.ERROR)

    controller: Any = app.WorkController
    worker = controller(
        hostname=f"reactq-{os.getpid()}@{socket.gethostname()}",
        task_events=assignment.is_in_fleet,  # They cost a `run` some speed, and Flower turns them on if it is there.
        assignment=assignment,
        pulse=_pulse_through(int(sys.argv[1])),
    )
    setup_worker_optimizations(app, worker.hostname)  # without it, the pool's threads look for tasks in another app
    _shut_down_when_told(worker, parent)
    worker.start()
    if worker.exitcode == 1:  # Celery gave up, and has logged why
        worker.node.exit_code = os.EX_SOFTWARE
    worker.node.exit()


def _take_over_stdin() -> BinaryIO:
    """A tool that reads standard input finds it empty."""
    parent = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return parent


def _pulse_through(pipe: int) -> Callable[[str], None]:
    os.set_blocking(pipe, False)
    os.set_inheritable(pipe, False)

    def pulse(trouble: str) -> None:
        with contextlib.suppress(OSError):
            os.write(pipe, f"{trouble}\n".encode(errors="replace"))

    return pulse


def _shut_down_when_told(worker: Any, parent: BinaryIO) -> None:
    def shut_down(*_: object) -> None:
        # Only `celery control shutdown` exits with 0, which tells the supervisor to start no replacement.
        worker.node.exit_code = os.EX_TEMPFAIL
        worker.node.runtime.stop()
        state.should_stop = os.EX_TEMPFAIL

    def follow_parent() -> None:
        parent.read()
        shut_down()
        worker.hub.call_soon(lambda: None)  # Celery's loop sees `should_stop` once it is woken

    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:  # nohup is respected
            signal.signal(number, shut_down)
    threading.Thread(target=follow_parent, daemon=True).start()
