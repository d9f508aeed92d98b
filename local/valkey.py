"""The private Redis (Valkey): how to run it, recognise it and check it."""

from .daemon import Daemon, Say
from .folders import Folders
from .programs import ensure_programs

SETTINGS = {
    "port": "0",
    "unixsocketperm": "700",
    "save": "",  # Postgres holds the truth, so nothing here needs to outlive a restart.
    "appendonly": "no",
    "maxmemory-policy": "noeviction",
    "set-proc-title": "no",  # `is_main` recognises it by its command line.
}


class Valkey(Daemon):
    title = "Redis"

    def __init__(self, folders: Folders) -> None:
        super().__init__(folders, "redis", "redis.sock")
        self.command = [str(folders.programs / "bin" / "valkey-server"), "--unixsocket", str(self.socket)]
        self.url = f"unix://{self.socket}"

    def answers(self) -> bool:
        # Any reply will do: "too many clients" comes from a running server too.
        return self.exchange(b"QUIT\r\n") != b""

    def prepare(self, say: Say) -> list[str]:
        ensure_programs(self.folders.programs, say)
        command = list(self.command)
        for name, value in SETTINGS.items():
            command += [f"--{name}", value]
        return command

    def is_main(self, arguments: list[str]) -> bool:
        return arguments[: len(self.command)] == self.command
