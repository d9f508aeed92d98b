"""Standard streams that outlast their readers, so that `| head` neither stops nor falsifies work."""

import io
import os
import sys
from typing import Any


class _Forgiving(io.FileIO):
    """Drops what it cannot write because of one of the `forgiven` errors."""

    def __init__(self, descriptor: int, forgiven: type[OSError]) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._forgiven = forgiven

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except self._forgiven:
            return len(data)


def _reopened(stream: Any, descriptor: int, forgiven: type[OSError]) -> io.TextIOWrapper:
    """`stream` is None if the program was started with it closed."""
    if stream is None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        os.set_inheritable(descriptor, True)
    buffer = io.BufferedWriter(_Forgiving(descriptor, forgiven))
    return io.TextIOWrapper(buffer, stream and stream.encoding, "backslashreplace", line_buffering=True)


def forgive_stderr() -> None:
    """No error in showing a message is worth the work that the message is about."""
    if sys.stderr is sys.__stderr__:  # one that a host program has put in its place is left alone
        sys.stderr = _reopened(sys.stderr, 2, OSError)


def forgive_stdout() -> None:
    """Only a reader that has left is forgiven. A full disk loses data that was wanted, and stays an error."""
    if sys.stdout is sys.__stdout__:
        sys.stdout = _reopened(sys.stdout, 1, BrokenPipeError)
