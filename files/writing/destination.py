"""Putting bytes at a path: all or nothing, and never over someone else's work."""

import hashlib
import os
import secrets
import shutil
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import BinaryIO, cast

from ...errors import InputError, ReactqError
from .terminals import Terminal

IsOurs = Callable[[str], bool]  # whether reactq wrote the bytes that have this SHA-256
Remember = Callable[[str], None]
STANDARD_OUTPUT = (None, Path("/dev/stdout"), Path("/dev/fd/1"))


@dataclass(frozen=True)
class Written:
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
        probe = _temporary(folder)  # permission bits do not tell of read-only disks
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def write_lines(path: Path | None, lines: Iterable[bytes], *, is_ours: IsOurs, remember: Remember) -> Written:
    """Write lines that are already encoded. A line without a line end gets one."""

    def write(out: BinaryIO) -> None:
        out.writelines(line if line.endswith(b"\n") else line + b"\n" for line in lines)

    return write_safely(path, write, is_ours, remember)


def write_safely(path: Path | None, write: Callable[[BinaryIO], None], is_ours: IsOurs, remember: Remember) -> Written:
    try:
        if path is None or path in STANDARD_OUTPUT:
            sys.stdout.flush()
            write(_guarded(sys.stdout.buffer))
            sys.stdout.buffer.flush()
        elif is_stream(path):
            with path.open("ab") as out:
                write(_guarded(out))
        else:
            return _replace(path, write, is_ours, remember)
    except BrokenPipeError:
        raise  # the reader has seen enough, as `head` does: for the command line to end quietly
    except OSError as error:
        raise ReactqError(f"Cannot write {path or 'to standard output'}: {error.strerror or error}.") from None
    return Written(path)


def _guarded(out: BinaryIO) -> BinaryIO:
    return cast(BinaryIO, Terminal(out)) if out.isatty() else out


def _replace(path: Path, write: Callable[[BinaryIO], None], is_ours: IsOurs, remember: Remember) -> Written:
    real = Path(os.path.realpath(path)) if path.is_symlink() else path  # a link stays a link
    temporary = _temporary(real.parent)
    try:
        with temporary.open("xb") as out:
            if real.is_file():  # private results stay private
                shutil.copymode(real, temporary)
            write(out)
            out.flush()
            os.fsync(out.fileno())
        remember(_digest(temporary))  # first, so that a crash cannot leave results that pass for the user's own
        # Chosen last: the user may have saved an edit while the rows were being written.
        siblings = (real.with_name(f"{real.stem}.{number}{real.suffix}") if number else real for number in count())
        target = next(sibling for sibling in siblings if _is_replaceable(sibling, is_ours))
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
    if target == real:
        return Written(path)
    return Written(target, [f"{path} was edited, or is not reactq's, so it is kept. The results are in {target}."])


def _is_replaceable(path: Path, is_ours: IsOurs) -> bool:
    if not os.path.lexists(path):
        return True
    if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK | os.W_OK):
        return False
    return path.stat().st_size == 0 or is_ours(_digest(path))


def _temporary(folder: Path) -> Path:
    """Not from tempfile, whose files ignore the umask and are readable only by their owner."""
    return folder / f".reactq-{secrets.token_hex(8)}.tmp"


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
