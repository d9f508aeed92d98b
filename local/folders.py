"""Where the private servers live. They ask for no password: these folders' permissions are their only guard."""

import hashlib
import os
import re
import shutil
import stat
import sys
from pathlib import Path

from ..errors import ReactqError

# A socket's path may have about 100 bytes, of which its own name takes up to 25. Plain characters need no quoting
# in a URL or in a server's settings.
FIT_FOR_SOCKETS = re.compile(r"[\w./-]{1,75}", re.ASCII)
FULL_DISK_BYTES = 32 * 2**20  # Postgres needs room for two files of its write-ahead log.
OWNER_ONLY = 0o700
GROUP_AND_OTHERS = 0o077


class Folders:
    """The paths under one REACTQ_HOME. Nothing is made until `create`."""

    def __init__(self, home: Path) -> None:
        if sys.platform == "win32":
            raise ReactqError("reactq's private servers need Linux or macOS. On Windows, run reactq inside WSL2.")
        self.data = home.expanduser().resolve() / "servers"
        self.programs = self.data / "programs"
        self.tag = f"reactq-{os.geteuid()}-{short_hash(str(self.data))}"
        if FIT_FOR_SOCKETS.fullmatch(str(self.data)):
            self.sockets = self.data
        else:
            # TMPDIR would not do: it can be long too, and every command must arrive at the same path.
            self.sockets = Path("/tmp", self.tag)

    def create(self) -> None:
        """Make the folders. One that is already there is checked, and never changed."""
        for folder in (self.data, self.sockets):
            try:
                folder.mkdir(mode=OWNER_ONLY, parents=True, exist_ok=True)
            except OSError as error:
                raise ReactqError(f"Cannot create {folder}: {error.strerror}. Choose another REACTQ_HOME.") from error
            if not is_private(folder):
                raise ReactqError(
                    f"{folder} must be a folder that you own and that nobody else can enter (mode 700). "
                    "Make it so, or choose another REACTQ_HOME."
                )

    def is_disk_full(self) -> bool:
        return shutil.disk_usage(self.data).free < FULL_DISK_BYTES


def is_private(folder: Path) -> bool:
    """Whether this is a real folder that we own and that nobody else can enter."""
    try:
        found = folder.lstat()
    except OSError:
        return False
    return stat.S_ISDIR(found.st_mode) and found.st_uid == os.geteuid() and not found.st_mode & GROUP_AND_OTHERS


def short_hash(text: str) -> str:
    """Return a digest that is short enough for a socket's name."""
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:12]
