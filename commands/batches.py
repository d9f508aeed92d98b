"""`reactq batches`."""

import click

from .common import options
from .common.connecting import open_client
from .views import listings, output


@click.command()
@options.limit
@options.as_json
def batches(limit: int | None, as_json: bool) -> None:
    """List batches, newest first."""
    client = open_client()
    if as_json:
        output.print_json_list(client.batches(limit))
    else:
        listings.print_batches(client.batches(listings.how_many_to_fetch(limit)), limit)
