"""`reactq approve`."""

from typing import Any

import click

from .common import options, steering
from .common.connecting import open_client


@click.command()
@steering.arguments(options.step)
def approve(targets: tuple[str, ...], yes: bool, as_json: bool, **given: Any) -> None:
    """Let a waiting job run its call with side effects."""
    client = open_client()
    changed = client.approve(*targets, **options.without_empty_filters(given))
    steering.report(client, targets, changed, as_json, done="Approved", suits="waiting", step=given["step"])
    if changed:
        steering.say_if_no_worker(client)
