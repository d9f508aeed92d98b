"""The one folder that the file tools can reach.

A path is resolved and judged first. It is then opened one name at a time, following no link, so a link that is
swapped in after the check fails the call instead of leading out.
"""

import contextlib
import fnmatch
import os
import re
import stat
import sys
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ....config.settings import Settings, ToolSettings
from ....errors import InputError
from ...outcomes import OutcomeUnknown, ToolError

_SECRET_NAMES = """
    .env* *.env .git .ssh .gnupg .aws .azure .kube .docker gcloud .reactq reactq.toml .netrc .pgpass .npmrc .pypirc
    .git-credentials .htpasswd .*_history id_rsa* id_dsa* id_ecdsa* id_ed25519* *.pem *.key *.p12 *.pfx *.ppk *.jks
    *.keystore *.kdbx *.tfstate *.tfvars credentials credentials.* secrets secrets.*
    client_secret* service?account*.json
"""
_SECRET_NAME = re.compile("|".join(map(fnmatch.translate, _SECRET_NAMES.split())), re.IGNORECASE)
_PRIVATE_KEY = re.compile(rb"-----BEGIN [A-Z ]{0,20}PRIVATE KEY")
_PYTHON_SUFFIXES = (".py", ".pyc", ".pth", ".so")
_DIRECTORY = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW


def files_root(settings: Settings) -> Path | None:
    folder = settings.tools.get("files", ToolSettings()).folder
    return folder and _real(settings.folder / folder)


@dataclass(frozen=True)
class Folder:
    root: Path
    hidden: list[Path]  # reactq's own, whatever they are named
    programs: list[Path]  # what reactq runs, and where it imports from

    @classmethod
    def of(cls, settings: Settings) -> Self:
        root = files_root(settings)
        if not root:
            raise InputError('The file tools need a folder. In reactq.toml, add:\n[tools.files]\nfolder = "data"')
        if not root.is_dir():
            raise InputError(f"The folder under [tools.files] does not exist. Create {root}, or name another.")
        if _is_within(root, _real(settings.home)):
            raise InputError("The folder under [tools.files] is inside REACTQ_HOME. Name another.")
        named = Path(settings.environment.get("REACTQ_CONFIG") or "reactq.toml").expanduser()
        hidden = [settings.home, named, Path(".env"), settings.folder / ".env", *settings.folder.glob("*.toml")]
        keys = filter(None, [settings.signing_key, *settings.trusted_keys])
        hidden += [settings.folder / os.path.expanduser(key) for key in keys]
        return cls(root, [*map(_real, hidden)], [*map(_real, _programs(settings))])

    def read(self, path: str, most_bytes: int) -> bytes:
        with _explained(path):
            target = self._resolve(path)
            with self._directory(target.parent if target != self.root else target) as directory:
                name = target.name if target != self.root else "."
                _check_regular(path, os.stat(name, dir_fd=directory, follow_symlinks=False))  # opening a device can act
                descriptor = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=directory)
            with open(descriptor, "rb") as file:
                _check_regular(path, status := os.fstat(descriptor))
                if status.st_nlink > 1:
                    raise ToolError(f"{path} is a hard link, and its other name may be outside the folder.")
                if status.st_size > most_bytes:
                    raise ToolError(f"{path} is larger than {most_bytes >> 20} MB.")
                content = file.read(most_bytes)
        if _PRIVATE_KEY.search(content):
            raise ToolError(f"{path} holds a private key, and is off limits.")
        return content

    def write(self, path: str, content: bytes) -> None:
        """Readers see the old file or the whole new one."""
        with _explained(path):
            target = self._resolve(path)
            if target == self.root:
                raise ToolError("Give the path of a file.")
            self._check_not_program(path, target)
            with self._directory(target.parent, create=True) as directory:
                mode = None
                with contextlib.suppress(FileNotFoundError):
                    _check_regular(path, old := os.stat(target.name, dir_fd=directory, follow_symlinks=False))
                    mode = old.st_mode & 0o777
                _replace(directory, target.name, content, mode)

    def entries(self, path: str) -> list[str]:
        """A line for each file or folder that the tools could reach, in order."""
        with _explained(path):
            target = self._resolve(path)
            with self._directory(target) as directory, os.scandir(directory) as found:
                hidden = {each.name for each in self.hidden if each.parent == target}
                shown = (entry for entry in found if entry.name not in hidden and not _SECRET_NAME.match(entry.name))
                return sorted(filter(None, (self._describe(target, entry) for entry in shown)))

    def _describe(self, parent: Path, entry: os.DirEntry[str]) -> str | None:
        with contextlib.suppress(ToolError, OSError):
            status = (
                self._resolve(str(parent / entry.name)).lstat()
                if entry.is_symlink()
                else entry.stat(follow_symlinks=False)
            )
            if stat.S_ISDIR(status.st_mode):
                return f"{entry.name}/"
            if stat.S_ISREG(status.st_mode):
                return f"{entry.name} ({status.st_size:,} bytes)"
        return None

    def _resolve(self, path: str) -> Path:
        target = _real(self.root / path)
        if not target.is_relative_to(self.root):
            raise ToolError(f"{path} is outside the folder. Give a path within it, such as notes.txt.")
        names = (*target.relative_to(self.root).parts, Path(path).name)
        if any(map(_SECRET_NAME.match, names)) or any(_is_within(target, each) for each in self.hidden):
            raise ToolError(f"{path} may hold secrets, and is off limits.")
        return target

    def _check_not_program(self, path: str, target: Path) -> None:
        inside = [each for each in self.programs if _is_within(each, self.root)]
        # Any Python file near a tool may be one that it imports.
        is_python = inside and target.suffix.lower() in _PYTHON_SUFFIXES
        if is_python or any(_is_within(target, each) for each in inside if each.is_file()):
            raise ToolError(f"{path} could be run as part of a tool, so it cannot be written.")

    @contextlib.contextmanager
    def _directory(self, path: Path, create: bool = False) -> Iterator[int]:
        descriptor = os.open(self.root, _DIRECTORY)
        try:
            for name in path.relative_to(self.root).parts:
                if create:
                    with contextlib.suppress(FileExistsError):
                        os.mkdir(name, dir_fd=descriptor)
                descriptor, outer = os.open(name, _DIRECTORY, dir_fd=descriptor), descriptor
                os.close(outer)
            yield descriptor
        finally:
            os.close(descriptor)


def _programs(settings: Settings) -> Iterator[Path]:
    yield settings.folder
    yield from map(Path, [os.curdir, *sys.path])
    for agent in settings.agents.values():
        for place in (reference.rpartition(":")[0] for reference in agent.tools):
            if source := place if place.endswith(".py") else getattr(sys.modules.get(place), "__file__", None):
                yield settings.folder / os.path.expanduser(source)
    for server in settings.mcp.values():
        words = (settings.folder / word for word in [server.command or "", *server.args])
        yield from filter(os.path.isfile, words)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_within(path: Path, outer: Path) -> bool:
    """Whatever the case of the letters, which many file systems ignore."""
    return Path(str(path).casefold()).is_relative_to(str(outer).casefold())


def _check_regular(path: str, status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise ToolError(f"{path} is {'a folder' if stat.S_ISDIR(status.st_mode) else 'not an ordinary file'}.")


def _replace(directory: int, name: str, content: bytes, mode: int | None) -> None:
    draft = f".{uuid.uuid4().hex}.tmp"
    try:
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666, dir_fd=directory), "wb") as file:
            if mode is not None:
                os.fchmod(file.fileno(), mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, name, src_dir_fd=directory, dst_dir_fd=directory)
    except BaseException:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(draft, dir_fd=directory)
        raise
    try:
        os.fsync(directory)
    except OSError as error:
        raise OutcomeUnknown(f"{name} was written, but may not have reached the disk: {error.strerror}.") from None


@contextlib.contextmanager
def _explained(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ToolError(f"{path}: {error.strerror}.") from None
    except ValueError:
        raise ToolError(f"{path!r} cannot be a file's name.") from None
