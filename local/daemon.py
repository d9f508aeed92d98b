"""What Postgres, Redis and an embedded model have in common: a detached process behind a Unix socket."""

import contextlib
import signal
import socket
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

from .folders import Folders, is_private

Say = Callable[[str], None]  # tells the user what is taking time

REPLY_SECONDS = 5  # A server on this machine answers within milliseconds, unless it is stuck.
RECEIVE_BYTES = 4096


def say_nothing(message: str) -> None:
    pass


class Daemon(ABC):
    """One server: how to run it, recognise it and check it. `lifecycle.py` starts and stops it."""

    title: str
    stop_signal = signal.SIGTERM

    def __init__(self, folders: Folders, name: str, socket_name: str) -> None:
        self.folders = folders
        self.socket = folders.sockets / socket_name
        self.log = folders.data / f"{name}.log"
        self.lock = folders.data / f"{name}.lock"

    @abstractmethod
    def answers(self) -> bool:
        """Whether it accepts work now."""

    @abstractmethod
    def prepare(self, say: Say) -> list[str]:
        """Fetch and create what it needs, and return the command that runs it."""

    @abstractmethod
    def is_main(self, arguments: list[str]) -> bool:
        """Whether this command line is the server's. A pid file would not do: pids are reused."""

    def is_child(self, arguments: list[str]) -> bool:
        """Whether this command line belongs to a process that the server forked."""
        return False

    def stale_files(self) -> list[Path]:
        """The files that a crash leaves in the way of the next start."""
        return [self.socket]

    def exchange(self, request: bytes) -> bytes:
        """Send a request that makes the server reply and hang up. The reply is empty if the server is not there."""
        if not is_private(self.socket.parent):  # Another user could have put a socket there.
            return b""
        reply = b""
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(REPLY_SECONDS)
            connection.connect(str(self.socket))
            connection.sendall(request)
            while part := connection.recv(RECEIVE_BYTES):
                reply += part
        return reply
