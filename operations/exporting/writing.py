"""Writes an export so that it replaces only a file that reactq wrote.

Such files are known by their digests. These are kept in the database or, for a role that may only read it, in the
user's home.
"""

import contextlib
import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from ... import files
from ...errors import ReactqError
from ...models.records import Batch
from ...models.retention import exports
from ..context import Context

Output = Path | str | None  # None and "-" mean standard output.


def output_path(output: Output) -> Path | None:
    if output is None or output == "-":
        return None
    return Path(os.path.expanduser(output))


def input_path(batch: Batch) -> Path | None:
    return Path(batch.source) if batch.source else None


def write_lines(
    context: Context, path: Path | None, lines: Iterable[bytes], bundle_of: int | None = None
) -> Path | None:
    return write_file(context, partial(files.write_lines, path, lines), bundle_of)


def write_file(context: Context, write: Callable[..., files.WriteOutcome], bundle_of: int | None = None) -> Path | None:
    """Runs one of the writers in `files`, and returns where the bytes went. `bundle_of` is a batch's number."""
    written = write(is_ours=partial(_is_ours, context), remember=partial(_remember, context, bundle_of))
    for note in written.notes:
        context.say(note)
    return written.path


def _digests_folder(context: Context) -> Path:
    return context.settings.home / "exports"


def _is_ours(context: Context, digest: str) -> bool:
    with contextlib.suppress(OSError):
        if (_digests_folder(context) / digest).exists():
            return True
    return context.servers.run(exports.is_replaceable, digest)


def _remember(context: Context, bundle_of: int | None, digest: str) -> None:
    """A file that is not remembered passes for the user's own, and is never replaced."""
    try:
        context.servers.run(exports.remember, digest, bundle_of)
    except ReactqError:
        if bundle_of:  # A bundle must be kept once its batch is gone, and only the database can tell when that is.
            return
        folder = _digests_folder(context)
        with contextlib.suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (folder / digest).touch()
