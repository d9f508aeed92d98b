"""The private Redis (Valkey): how to run it, recognise it and check it."""

from .daemon import Daemon, Say
from .folders import Folders

SETTINGS = {
    "port": "0",
    "unixsocketperm": "700",
    "save": "",  # Postgres holds the truth, so nothing here needs to outlive a restart
    "appendonly": "no",
    "maxmemory-policy": "noeviction",
    "set-proc-title": "no",  # we recognise it by its command line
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
        from .programs import ensure_programs

        ensure_programs(self.folders.programs, say)
        return self.command + [word for name, value in SETTINGS.items() for word in (f"--{name}", value)]

    def is_main(self, arguments: list[str]) -> bool:
        return arguments[:3] == self.command
