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
_DIRECTORY_FLAGS = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW
_READING_FLAGS = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK  # A pipe that is swapped in must not block the call.
_NEW_FILE_FLAGS = os.O_WRONLY | os.O_CREAT | os.O_EXCL
_NEW_FILE_MODE = 0o666  # The umask narrows this, as it does for any new file.
_PERMISSION_BITS = 0o777  # A file that is replaced keeps these, and loses setuid and the like.


def files_root(settings: Settings) -> Path | None:
    folder = settings.tools.get("files", ToolSettings()).folder
    return _real(settings.folder / folder) if folder else None


@dataclass(frozen=True)
class Folder:
    root: Path
    hidden: list[Path]  # reactq's own files and folders, whatever they are named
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
        hidden = [_real(path) for path in _own_files(settings)]
        programs = [_real(path) for path in _programs(settings)]
        return cls(root, hidden, programs)

    def read(self, path: str, most_bytes: int) -> bytes:
        with _as_tool_errors(path):
            target = self._resolve(path)
            if target == self.root:
                raise ToolError(f"{path} is a folder.")
            with self._directory(target.parent) as directory:
                # It is checked before it is opened too, since merely opening a device can have an effect.
                _check_regular(path, os.stat(target.name, dir_fd=directory, follow_symlinks=False))
                descriptor = os.open(target.name, _READING_FLAGS, dir_fd=directory)
            with open(descriptor, "rb") as file:
                status = os.fstat(descriptor)
                _check_regular(path, status)
                if status.st_nlink > 1:
                    raise ToolError(f"{path} is a hard link, and its other name may be outside the folder.")
                if status.st_size > most_bytes:
                    raise ToolError(f"{path} is larger than {most_bytes // 2**20} MB.")
                content = file.read(most_bytes)
        if _PRIVATE_KEY.search(content):
            raise ToolError(f"{path} holds a private key, and is off limits.")
        return content

    def write(self, path: str, content: bytes) -> None:
        """Write a file so that readers see either the old one or the whole new one."""
        with _as_tool_errors(path):
            target = self._resolve(path)
            if target == self.root:
                raise ToolError("Give the path of a file.")
            self._check_not_program(path, target)
            with self._directory(target.parent, create=True) as directory:
                mode = None
                with contextlib.suppress(FileNotFoundError):
                    old = os.stat(target.name, dir_fd=directory, follow_symlinks=False)
                    _check_regular(path, old)
                    mode = old.st_mode & _PERMISSION_BITS
                _replace(directory, target.name, content, mode)

    def entries(self, path: str) -> list[str]:
        """Give a line for each file or folder that the tools could reach, in order."""
        lines: list[str] = []
        with _as_tool_errors(path):
            target = self._resolve(path)
            hidden_names = {hidden.name for hidden in self.hidden if hidden.parent == target}
            with self._directory(target) as directory, os.scandir(directory) as entries:
                for entry in entries:
                    if entry.name in hidden_names or _SECRET_NAME.match(entry.name):
                        continue
                    if line := self._describe(target, entry):
                        lines.append(line)
        return sorted(lines)

    def _describe(self, parent: Path, entry: os.DirEntry[str]) -> str | None:
        """Returns None for what cannot be read, such as a device or a link that leads out."""
        try:
            if entry.is_symlink():
                status = self._resolve(str(parent / entry.name)).lstat()
            else:
                status = entry.stat(follow_symlinks=False)
        except (ToolError, OSError):
            return None
        if stat.S_ISDIR(status.st_mode):
            return f"{entry.name}/"
        if stat.S_ISREG(status.st_mode):
            return f"{entry.name} ({status.st_size:,} bytes)"
        return None

    def _resolve(self, path: str) -> Path:
        """Follow a path's links, and refuse it if it leads out of the folder or to a secret."""
        target = _real(self.root / path)
        if not target.is_relative_to(self.root):
            raise ToolError(f"{path} is outside the folder. Give a path within it, such as notes.txt.")
        names = (*target.relative_to(self.root).parts, Path(path).name)
        has_secret_name = any(_SECRET_NAME.match(name) for name in names)
        if has_secret_name or any(_is_within(target, hidden) for hidden in self.hidden):
            raise ToolError(f"{path} may hold secrets, and is off limits.")
        return target

    def _check_not_program(self, path: str, target: Path) -> None:
        programs_here = [program for program in self.programs if _is_within(program, self.root)]
        is_program = any(_is_within(target, program) for program in programs_here if program.is_file())
        # Any Python file near a tool may be one that it imports.
        may_be_imported = bool(programs_here) and target.suffix.lower() in _PYTHON_SUFFIXES
        if is_program or may_be_imported:
            raise ToolError(f"{path} could be run as part of a tool, so it cannot be written.")

    @contextlib.contextmanager
    def _directory(self, path: Path, create: bool = False) -> Iterator[int]:
        """Open a directory one name at a time from the root, and give its descriptor."""
        descriptor = os.open(self.root, _DIRECTORY_FLAGS)
        try:
            for name in path.relative_to(self.root).parts:
                if create:
                    with contextlib.suppress(FileExistsError):
                        os.mkdir(name, dir_fd=descriptor)
                outer = descriptor
                descriptor = os.open(name, _DIRECTORY_FLAGS, dir_fd=outer)
                os.close(outer)
            yield descriptor
        finally:
            os.close(descriptor)


def _own_files(settings: Settings) -> Iterator[Path]:
    """reactq's home, its settings and its keys."""
    yield settings.home
    yield Path(settings.environment.get("REACTQ_CONFIG") or "reactq.toml").expanduser()
    yield from settings.folder.glob("*.toml")
    yield Path(".env")
    yield settings.folder / ".env"
    for key in [settings.signing_key, *settings.trusted_keys]:
        if key:
            yield settings.folder / os.path.expanduser(key)


def _programs(settings: Settings) -> Iterator[Path]:
    """The folders that tools are imported from, and the files of tools and of MCP servers."""
    yield settings.folder
    yield Path(os.curdir)
    yield from map(Path, sys.path)
    for agent in settings.agents.values():
        for reference in agent.tools:
            if source := _source_file(reference):
                yield settings.folder / os.path.expanduser(source)
    for server in settings.mcp.values():
        for word in [server.command or "", *server.args]:
            if os.path.isfile(settings.folder / word):
                yield settings.folder / word


def _source_file(reference: str) -> str | None:
    """The file behind a reference such as `shop.py:refund` or `shop:refund`."""
    file_or_module, _, _ = reference.rpartition(":")
    if file_or_module.endswith(".py"):
        return file_or_module
    return getattr(sys.modules.get(file_or_module), "__file__", None)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_within(path: Path, outer: Path) -> bool:
    """The case of the letters is ignored, as many file systems ignore it."""
    return Path(str(path).casefold()).is_relative_to(str(outer).casefold())


def _check_regular(path: str, status: os.stat_result) -> None:
    if stat.S_ISDIR(status.st_mode):
        raise ToolError(f"{path} is a folder.")
    if not stat.S_ISREG(status.st_mode):
        raise ToolError(f"{path} is not an ordinary file.")


def _replace(directory: int, name: str, content: bytes, mode: int | None) -> None:
    """Write a draft beside the file, and rename it into place."""
    draft = f".{uuid.uuid4().hex}.tmp"
    try:
        descriptor = os.open(draft, _NEW_FILE_FLAGS, _NEW_FILE_MODE, dir_fd=directory)
        with open(descriptor, "wb") as file:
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
def _as_tool_errors(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ToolError(f"{path}: {error.strerror}.") from None
    except ValueError:
        raise ToolError(f"{path!r} cannot be a file's name.") from None
