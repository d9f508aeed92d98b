"""Asking before a change that cannot be undone."""

import click

from ...errors import InputError, ReactqError
from ..views import output


def confirm(description: str, yes: bool) -> None:
    """Say what is about to be done, and raise unless the user agrees."""
    output.say(description)
    if yes:
        return
    if not output.can_ask():
        raise InputError("Nothing was changed. This cannot be undone, so without a terminal it takes --yes.")
    if not click.confirm("This cannot be undone. Go ahead?", err=True):
        raise ReactqError("Nothing was changed.")
