"""The client that a command uses."""

from typing import TYPE_CHECKING

import click

from ...worker import launch
from .. import deferred
from ..views import output

if TYPE_CHECKING:
    from ...client import Client


def open_client(starts_workers: bool = False) -> "Client":
    """Return a client that is closed when the command ends. From here on, messages are redacted."""
    context = click.get_current_context()
    if starts_workers:
        # Importing is most of a short command's time, so the worker does its own importing meanwhile.
        context.with_resource(launch.started_ahead())
    client = deferred.new_client(output.say)
    output.redact = client.redactor.text
    return context.with_resource(client)
