"""A bundle's file in place of a batch. Naming one must never start a server: an auditor has none."""

import os
import re
from typing import TYPE_CHECKING, Any

import click

from ...errors import InputError
from ..views import output

if TYPE_CHECKING:
    from ...client.bundle_reader import BundleReader

READERS = "verify, jobs, show, score, check, replay and report"


def names_a_file(target: str) -> bool:
    """An id is an id, even beside a file of that name."""
    return not re.fullmatch("b?[0-9]+", target) and os.path.isfile(target)


def names_a_bundle(target: str) -> bool:
    """A batch may be named after some other file. A missing NAME.bundle counts, so that the error is about the file."""
    if not names_a_file(target):
        return target.endswith(".bundle")
    try:
        with open(target, "rb") as file:
            return target.endswith(".bundle") or b'"reactq-bundle-' in file.read(64)
    except OSError:
        return target.endswith(".bundle")


def open_bundle(path: str) -> "BundleReader":
    from ...client.bundle_reader import BundleReader

    if re.fullmatch("b[0-9]+", path) and not os.path.isfile(path):
        raise InputError(f"{path} is no bundle's file. A job in the database is named by its id alone.")
    bundle = BundleReader(path)
    output.say(f"From a bundle of {bundle.batch.id}. `reactq verify` with a key that you trust says who sealed it.")
    return bundle


def refuse(context: click.Context, _parameter: Any, value: str | tuple[str, ...] | None) -> Any:
    """The callback of an argument that needs the database."""
    for target in [value] if isinstance(value, str) else value or ():
        if names_a_file(target) and names_a_bundle(target):
            raise InputError(f"`{context.info_name}` needs the database. These commands read a bundle: {READERS}.")
    return value
