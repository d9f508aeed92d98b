"""A bundle's file in place of a batch. Naming one must never start a server: an auditor has none."""

import os
import re
from typing import TYPE_CHECKING, Any

import click

from ...errors import InputError
from .. import deferred
from ..views import output

if TYPE_CHECKING:
    from ...client.bundle_reader import BundleReader

READERS = "verify, jobs, show, score, check, replay and report"
SIGNATURE = b'"reactq-bundle-'
SIGNATURE_WITHIN_BYTES = 64  # A bundle names its format at the start of its first line.


def names_a_file(target: str) -> bool:
    """Whether the target is a file. The id of a batch or a job wins over a file of that name."""
    return not re.fullmatch("b?[0-9]+", target) and os.path.isfile(target)


def names_a_bundle(target: str) -> bool:
    """Whether the target is a bundle. Any other file's name may also be the name of a batch."""
    if target.endswith(".bundle"):  # A missing file counts, so that the error is about the file.
        return True
    if not names_a_file(target):
        return False
    try:
        with open(target, "rb") as file:
            return SIGNATURE in file.read(SIGNATURE_WITHIN_BYTES)
    except OSError:
        return False


def may_be_a_bundle(target: str) -> bool:
    """Whether the target is a bundle or any other file, which may be a damaged bundle."""
    return names_a_file(target) or names_a_bundle(target)


def open_bundle(path: str) -> "BundleReader":
    if re.fullmatch("b[0-9]+", path) and not os.path.isfile(path):
        raise InputError(f"{path} is no bundle's file. A job in the database is named by its id alone.")
    bundle = deferred.read_bundle(path)
    output.say(f"From a bundle of {bundle.batch.id}. `reactq verify` with a key that you trust says who sealed it.")
    return bundle


def refuse(context: click.Context, _parameter: Any, value: str | tuple[str, ...] | None) -> Any:
    """Refuse a bundle's file. This is the callback of each argument that needs the database."""
    targets = [value] if isinstance(value, str) else value
    for target in targets or ():
        if names_a_file(target) and names_a_bundle(target):
            raise InputError(f"`{context.info_name}` needs the database. These commands read a bundle: {READERS}.")
    return value
