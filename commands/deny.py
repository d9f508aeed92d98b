"""`reactq deny`."""

from typing import Any

import click

from .common import options, steering
from .common.connecting import open_client


@click.command()
@steering.arguments(options.step)
def deny(targets: tuple[str, ...], yes: bool, as_json: bool, **given: Any) -> None:
    """Let a waiting job go on without that call."""
    client = open_client()
    changed = client.deny(*targets, **options.without_empty_filters(given))
    steering.report(client, targets, changed, as_json, done="Denied", suits="waiting", step=given["step"])
    if changed:
        steering.say_if_no_worker(client)
