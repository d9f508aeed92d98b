"""Asks before a change that cannot be undone."""

import sys

import click

from ...errors import InputError, ReactqError
from ..views import output


def confirm(lines: list[str], yes: bool) -> None:
    output.say("\n".join(lines))
    if yes:
        return
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise InputError("Nothing was changed. This cannot be undone, so without a terminal it takes --yes.")
    if not click.confirm("This cannot be undone. Go ahead?", err=True):
        raise ReactqError("Nothing was changed.")
