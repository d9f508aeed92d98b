"""The Postgres and Redis that reactq runs for a user who has set no URLs."""

from pathlib import Path
from typing import Literal

from . import lifecycle
from .daemon import Daemon, Say, say_nothing
from .embedded import known_models
from .folders import Folders
from .postgres import Postgres
from .valkey import Valkey

Name = Literal["postgres", "redis"]


class PrivateServers:
    """One Postgres and one Redis for each home, on Unix sockets that only this user can reach."""

    def __init__(self, home: Path, say: Say = say_nothing) -> None:
        self._folders = Folders(home)
        self._say = say
        self._stop_marker = self._folders.data / "stopped"
        postgres = Postgres(self._folders)
        redis = Valkey(self._folders)
        self._daemons: dict[str, Daemon] = {"postgres": postgres, "redis": redis}
        self.database_url: str = postgres.url
        self.redis_url: str = redis.url

    def start(self, *names: Name) -> None:
        """Return once the named servers (by default, both) accept work."""
        self._folders.create()
        self._stop_marker.unlink(missing_ok=True)
        self.revive(*names)

    def revive(self, *names: Name) -> None:
        """Like `start`, but leave the servers down after a deliberate `stop`."""
        for name in names or self._daemons:
            daemon = self._daemons[name]
            if self._are_wanted() and not daemon.answers():
                lifecycle.start(daemon, self._say, self._are_wanted)

    def running(self) -> dict[str, bool]:
        return {name: daemon.answers() for name, daemon in self._daemons.items()}

    def is_disk_full(self) -> bool:
        return self._folders.is_disk_full()

    def stop(self) -> None:
        """Stop both servers and every embedded model. The database's files stay."""
        self._folders.create()
        self._stop_marker.touch()
        for daemon in [*known_models(self._folders), *self._daemons.values()]:
            lifecycle.stop(daemon)

    def _are_wanted(self) -> bool:
        return not self._stop_marker.exists()
