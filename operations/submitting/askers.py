"""Records which process waits for the answer to an `ask`.

The same `ask` again carries on one that was cut short, but never one that its asker is still waiting for.
"""

import contextlib
import os
import socket
import uuid
from collections.abc import Iterator
from typing import TypedDict

import psutil

# A process's start time is worked out from the clock, which may have been adjusted since.
START_TIME_TOLERANCE_SECONDS = 2

_calls_waiting: set[str] = set()  # These `ask` calls of this process have yet to return.


class Asker(TypedDict):
    host: str
    pid: int
    started: float  # This tells the process from a later one that has its pid.
    call: str


@contextlib.contextmanager
def present() -> Iterator[Asker]:
    """Yields an asker for this call, which counts as waiting until the block ends."""
    started = psutil.Process().create_time()
    asker = Asker(host=socket.gethostname(), pid=os.getpid(), started=started, call=uuid.uuid4().hex)
    _calls_waiting.add(asker["call"])
    try:
        yield asker
    finally:
        _calls_waiting.discard(asker["call"])


def has_given_up(asker: Asker | None, status: str) -> bool:
    """`status` is that of the question's batch."""
    if asker is None:  # Format 1 recorded no asker.
        return True
    if asker["host"] != socket.gethostname():  # Nothing can be known of another machine's processes.
        return False
    if not _is_alive(asker):
        return True
    if asker["pid"] != os.getpid() or asker["call"] in _calls_waiting:
        return False
    # The call has returned. If its job waits for a person, the program still has it; if it runs, workers will end it.
    return status in ("queued", "paused")


def _is_alive(asker: Asker) -> bool:
    try:
        process = psutil.Process(asker["pid"])
        is_same_process = abs(process.create_time() - asker["started"]) < START_TIME_TOLERANCE_SECONDS
        return is_same_process and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
    except psutil.AccessDenied:
        return True
