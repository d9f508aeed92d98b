"""`reactq cancel`."""

from typing import Any

import click

from .common import options, steering
from .common.connecting import open_client


@click.command()
@steering.arguments()
def cancel(targets: tuple[str, ...], yes: bool, as_json: bool, **given: Any) -> None:
    """End jobs without an answer. Their trails stay."""
    client = open_client()
    changed = client.cancel(*targets, **options.without_empty_filters(given))
    steering.report(client, targets, changed, as_json, done="Cancelled", suits="unfinished")
