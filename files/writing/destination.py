"""Putting bytes at a path: all or nothing, and never over someone else's work."""

import hashlib
import os
import secrets
import shutil
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, cast

from ...errors import InputError, ReactqError
from .terminals import TerminalWriter

IsOurs = Callable[[str], bool]  # whether reactq wrote the bytes that have this SHA-256
Remember = Callable[[str], None]  # records that reactq wrote the bytes that have this SHA-256
STANDARD_OUTPUT = (None, Path("/dev/stdout"), Path("/dev/fd/1"))


@dataclass(frozen=True)
class WriteOutcome:
    path: Path | None  # where the bytes really went
    notes: list[str] = field(default_factory=list)  # sentences for the user


def is_stream(path: Path | None) -> bool:
    """Whether the path is a pipe or a device, which can be written to but not replaced."""
    if path is None or path in STANDARD_OUTPUT or path.parent == Path("/dev/fd") or path == Path("/dev/stderr"):
        return True
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def check_writable(path: Path, source: Path | None) -> None:
    if is_stream(path):
        return
    folder = Path(os.path.realpath(path)).parent
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file, such as {path / 'results.csv'}.")
        if source and path.exists() and source.exists() and path.samefile(source):
            raise InputError(f"{path} is the input file. Choose another name for the results.")
        if not folder.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {folder}.")
        # A file is really made, since permission bits do not tell of a read-only disk.
        probe = _temporary_path(folder)
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def write_lines(path: Path | None, lines: Iterable[bytes], *, is_ours: IsOurs, remember: Remember) -> WriteOutcome:
    """Write lines that are already encoded. A line without a line end gets one."""

    def write(out: BinaryIO) -> None:
        out.writelines(line if line.endswith(b"\n") else line + b"\n" for line in lines)

    return write_safely(path, write, is_ours, remember)


def write_safely(
    path: Path | None, write: Callable[[BinaryIO], None], is_ours: IsOurs, remember: Remember
) -> WriteOutcome:
    """Let `write` fill a file, a pipe or a device. No path means standard output."""
    try:
        if path is None or path in STANDARD_OUTPUT:
            sys.stdout.flush()
            write(_escaping_on_terminal(sys.stdout.buffer))
            sys.stdout.buffer.flush()
        elif is_stream(path):
            with path.open("ab") as out:
                write(_escaping_on_terminal(out))
        else:
            return _replace(path, write, is_ours, remember)
    except BrokenPipeError:
        raise  # The reader has seen enough, as `head` does, and the command line then ends quietly.
    except OSError as error:
        raise ReactqError(f"Cannot write {path or 'to standard output'}: {error.strerror or error}.") from None
    return WriteOutcome(path)


def _escaping_on_terminal(out: BinaryIO) -> BinaryIO:
    return cast(BinaryIO, TerminalWriter(out)) if out.isatty() else out


def _replace(path: Path, write: Callable[[BinaryIO], None], is_ours: IsOurs, remember: Remember) -> WriteOutcome:
    real = Path(os.path.realpath(path)) if path.is_symlink() else path  # A link stays a link.
    temporary = _temporary_path(real.parent)
    try:
        with temporary.open("xb") as out:
            if real.is_file():  # Private results stay private.
                shutil.copymode(real, temporary)
            write(out)
            out.flush()
            os.fsync(out.fileno())
        # This comes before the move, so that a crash cannot leave results that pass for the user's own.
        remember(_digest(temporary))
        # The target is chosen last, since the user may have saved an edit while the rows were being written.
        target = _first_replaceable(real, is_ours)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
    if target == real:
        return WriteOutcome(path)
    return WriteOutcome(target, [f"{path} was edited, or is not reactq's, so it is kept. The results are in {target}."])


def _first_replaceable(path: Path, is_ours: IsOurs) -> Path:
    """Return the first of results.csv, results.1.csv, results.2.csv and so on that holds nobody else's work."""
    candidate = path
    number = 0
    while not _is_replaceable(candidate, is_ours):
        number += 1
        candidate = path.with_name(f"{path.stem}.{number}{path.suffix}")
    return candidate


def _is_replaceable(path: Path, is_ours: IsOurs) -> bool:
    if not os.path.lexists(path):
        return True
    if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK | os.W_OK):
        return False
    return path.stat().st_size == 0 or is_ours(_digest(path))


def _temporary_path(folder: Path) -> Path:
    """Name a temporary file. tempfile's own ignore the umask and are readable only by their owner."""
    return folder / f".reactq-{secrets.token_hex(8)}.tmp"


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
