"""`reactq status`."""

import click

from .common import bundles, options
from .common.connecting import open_client
from .views import batch_status, output


@click.command()
@click.argument("batch", required=False, callback=bundles.refuse)
@options.as_json
def status(batch: str | None, as_json: bool) -> None:
    """Say how a batch is doing, and what it waits for.

    Without BATCH, the newest one.
    """
    client = open_client()
    chosen = client.batch(batch) if batch else client.newest_batch()
    found = client.status(chosen) if chosen else None
    if as_json:
        output.print_json(found)
    elif found is None:
        output.say("There are no batches yet.")
    else:
        batch_status.print_status(
            found,
            own_project=client.settings.project,
            left_out_questions=client.left_out(found),
            is_sealed=found.settled and client.is_sealed(found),
        )
