"""`reactq pause`."""

from typing import Any

import click

from .common import options, steering
from .common.connecting import open_client


@click.command()
@steering.arguments()
def pause(targets: tuple[str, ...], yes: bool, as_json: bool, **given: Any) -> None:
    """Stop starting calls. Those in flight finish."""
    client = open_client()
    changed = client.pause(*targets, **options.without_empty_filters(given))
    steering.report(client, targets, changed, as_json, done="Paused", suits="queued or running")
