"""Start and stop a daemon.

Two locks keep it single. Commands take turns through `daemon.lock`. And the server's own processes hold a lock on its
log, as their standard error, until the last of them is dead. That one also covers a server whose processes we cannot
see, because it runs on another machine or in another container that shares this home.
"""

import fcntl
import signal
import time
from collections.abc import Callable
from typing import BinaryIO

from filelock import FileLock

from ..errors import ReactqError
from . import processes
from .daemon import Daemon, Say

START_SECONDS = 300  # Recovering a large database or loading a large model is slow.
STOP_SECONDS = 60  # Postgres writes a checkpoint before it exits.
EXIT_SECONDS = 3  # A dying process loses its command line a moment before it closes its files.
POLL_SECONDS = 0.03  # A person is waiting for the server, and a check costs little.
LOG_LINES_SHOWN = 4  # A server that gives up says why in its last few lines.


def start(daemon: Daemon, say: Say, wanted: Callable[[], bool] = lambda: True) -> None:
    """Return once the daemon accepts work. `wanted` is asked under the lock, as a stop may have got there first."""
    daemon.folders.create()
    with FileLock(daemon.lock):
        if not wanted() or _wait_for_running_server(daemon):
            return
        _end_processes(daemon)
        with daemon.log.open("ab") as log:
            if not _wait_until(lambda: _try_lock(log), EXIT_SECONDS):
                raise ReactqError(
                    f"{daemon.title} is already running from {daemon.folders.data}, on another machine or in another "
                    "container. Stop it there, or give each its own REACTQ_HOME."
                )
            command = daemon.prepare(say)
            for path in daemon.stale_files():
                path.unlink(missing_ok=True)
            log_start = log.tell()
            pid = processes.detach(command, log, daemon.folders.data)
        _wait_until(lambda: daemon.answers() or not processes.is_alive(pid), START_SECONDS)
        if not daemon.answers():
            raise _failure(daemon, "did not start", log_start)


def stop(daemon: Daemon) -> None:
    with FileLock(daemon.lock):
        _end_processes(daemon)


def _wait_for_running_server(daemon: Daemon) -> bool:
    """Wait for a server that another command has started, or that is recovering. Return whether it answers."""
    pids = processes.find(daemon.is_main)

    def is_lost() -> bool:
        # Without its socket or its folder (someone cleaned up), a live server will never answer again.
        return not (daemon.socket.exists() and daemon.log.exists() and any(map(processes.is_alive, pids)))

    if not _wait_until(lambda: daemon.answers() or is_lost(), START_SECONDS):
        raise _failure(daemon, "is running but does not answer", log_start=0)
    return daemon.answers()


def _end_processes(daemon: Daemon) -> None:
    """Ask the server to stop, then kill what remains, such as the children of a server that was killed."""
    asked = processes.send(daemon.stop_signal, daemon.is_main)
    _wait_until(lambda: not any(map(processes.is_alive, asked)), STOP_SECONDS)
    killed = processes.send(signal.SIGKILL, lambda arguments: daemon.is_main(arguments) or daemon.is_child(arguments))
    _wait_until(lambda: not any(map(processes.is_alive, killed)), STOP_SECONDS)


def _try_lock(file: BinaryIO) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    """Return whether the condition came true in time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(POLL_SECONDS)
    return True


def _failure(daemon: Daemon, what: str, log_start: int) -> ReactqError:
    if daemon.folders.is_disk_full():  # The log could not say so.
        return ReactqError(
            f"{daemon.title} {what}: the disk that holds {daemon.folders.data} is full. Free some space."
        )
    lines = daemon.log.read_bytes()[log_start:].decode(errors="replace").splitlines()
    return ReactqError("\n  ".join([f"{daemon.title} {what}. Its log, {daemon.log}, ends:", *lines[-LOG_LINES_SHOWN:]]))
