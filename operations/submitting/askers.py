"""Who is waiting for a single question's answer.

The same `ask` again carries on one that was cut short. While its asker is still there, it is someone else's question.
"""

import contextlib
import os
import socket
import uuid
from collections.abc import Iterator
from typing import TypedDict

import psutil

_waiting: set[str] = set()  # the calls in this process that have yet to return


class Asker(TypedDict):
    host: str
    pid: int
    started: float  # tells the process from a later one with its pid
    call: str


@contextlib.contextmanager
def present() -> Iterator[Asker]:
    started = psutil.Process().create_time()
    asker = Asker(host=socket.gethostname(), pid=os.getpid(), started=started, call=uuid.uuid4().hex)
    _waiting.add(asker["call"])
    try:
        yield asker
    finally:
        _waiting.discard(asker["call"])


def has_given_up(asker: Asker | None, status: str) -> bool:
    """`status` is that of the question's batch. Format 1 recorded no asker."""
    if asker is None:
        return True
    if asker["host"] != socket.gethostname():
        return False
    if not _is_alive(asker):
        return True
    # A program that was handed a waiting job still has it, and one that is running has workers to finish it.
    is_here = asker["pid"] == os.getpid()
    return is_here and asker["call"] not in _waiting and status in ("queued", "paused")


def _is_alive(asker: Asker) -> bool:
    try:
        process = psutil.Process(asker["pid"])
        # The start time is worked out from the clock, which may have been set since.
        return abs(process.create_time() - asker["started"]) < 2 and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
    except psutil.AccessDenied:
        return True
