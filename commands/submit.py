"""`reactq submit`."""

from typing import Any

import click

from .common import completion, options
from .common.connecting import open_client
from .views import estimates, output


@click.command()
@click.argument("file", shell_complete=completion.files)
@options.agent
@options.question_file
@options.limits
@options.as_json
def submit(file: str, dry_run: bool, yes: bool, as_json: bool, **given: Any) -> None:
    """Queue a file of questions for workers, and print the batch's id."""
    client = open_client()
    if dry_run:
        estimates.dry_run(client, file, as_json, given)
        return
    submitted = client.submit(file, confirm=estimates.confirmation(client, yes), **given)
    batch = client.status(submitted)
    for wait in batch.waiting_for:
        output.say(f"Waiting: {wait}")
    if as_json:
        output.print_json(batch)
    else:
        output.show(batch.id)
