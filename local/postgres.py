"""The private Postgres: how to run it, recognise it and check it."""

import signal
import struct
from pathlib import Path

from .cluster import ensure_cluster
from .daemon import Daemon, Say
from .folders import Folders
from .programs import ensure_programs
from .unprivileged import choose_identity

PORT = 5432  # No TCP port is opened. The number only names the socket.
SETTINGS = {
    "listen_addresses": "",
    "port": PORT,
    "unix_socket_permissions": "0700",
    "fsync": "on",
    "synchronous_commit": "on",
    "shared_buffers": "256MB",
    "max_connections": 200,
    "jit": "off",  # Compiling costs more than our short queries do.
    "random_page_cost": 1.1,  # This is the usual value for an SSD.
    "log_checkpoints": "off",  # Nothing rotates the log.
}

# The health check logs in and out in Postgres's wire protocol, so that it needs only `Daemon.exchange`.
PROTOCOL_VERSION = struct.pack("!HH", 3, 0)
LOGIN = PROTOCOL_VERSION + b"user\0reactq\0database\0postgres\0\0"
STARTUP_MESSAGE = struct.pack("!I", 4 + len(LOGIN)) + LOGIN  # A message's length counts its own four bytes.
TERMINATE_MESSAGE = b"X\0\0\0\4"
READY_FOR_QUERY = b"Z\0\0\0\5I"
TOO_MANY_CONNECTIONS = b"\0C53300\0"  # the SQLSTATE field of an error


class Postgres(Daemon):
    title = "Postgres"
    stop_signal = signal.SIGINT  # TERM would wait for every client to leave.

    def __init__(self, folders: Folders) -> None:
        super().__init__(folders, "postgres", f".s.PGSQL.{PORT}")
        self.cluster = folders.data / "postgres"
        self.program = folders.programs / "bin" / "postgres"
        self.command = [str(self.program), "-D", str(self.cluster)]
        # The port is spelled out so that the user's PGPORT cannot change it.
        self.url = f"postgresql://reactq@/reactq?host={folders.sockets}&port={PORT}"

    def answers(self) -> bool:
        reply = self.exchange(STARTUP_MESSAGE + TERMINATE_MESSAGE)
        return READY_FOR_QUERY in reply or TOO_MANY_CONNECTIONS in reply

    def prepare(self, say: Say) -> list[str]:
        identity = choose_identity()
        ensure_programs(self.folders.programs, say)
        ensure_cluster(self.cluster, self.program.parent, identity, say)
        settings = SETTINGS | {"unix_socket_directories": self.folders.sockets, "cluster_name": self.folders.tag}
        options = [f"--{name}={value}" for name, value in settings.items()]
        return [*identity.wrapper, *self.command, *options]

    def is_main(self, arguments: list[str]) -> bool:
        return arguments[: len(self.command)] == self.command

    def is_child(self, arguments: list[str]) -> bool:
        return " ".join(arguments).startswith(f"postgres: {self.folders.tag}: ")

    def stale_files(self) -> list[Path]:
        # Postgres would take a zombie, or another process that now has the pid in these files, for a live server.
        return [self.socket, Path(f"{self.socket}.lock"), self.cluster / "postmaster.pid"]
