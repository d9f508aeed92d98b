"""Which files reactq wrote, by their digests, so that it replaces those and no others."""

import contextlib
from pathlib import Path

from ..errors import ReactqError
from ..models.retention import exports
from .servers import Servers


class Exported:
    """They are kept in the database or, for a role that may only read it, in the user's home."""

    def __init__(self, servers: Servers, home: Path) -> None:
        self._servers = servers
        self._folder = home / "exports"

    def is_ours(self, digest: str) -> bool:
        with contextlib.suppress(OSError):
            if (self._folder / digest).exists():
                return True
        return self._servers.run(exports.is_replaceable, digest)

    def remember(self, digest: str, bundle_of: int | None) -> None:
        try:
            self._servers.run(exports.remember, digest, bundle_of)
        except ReactqError:
            if bundle_of:  # Only the database can tell when its batch is gone, so it is never replaced.
                return
            with contextlib.suppress(OSError):  # then the file passes for the user's own, and is never replaced
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                (self._folder / digest).touch()
