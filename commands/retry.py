"""`reactq retry`."""

from typing import Any

import click

from .common import options, steering
from .common.connecting import open_client
from .views import output


@click.command()
@steering.arguments()
def retry(targets: tuple[str, ...], yes: bool, as_json: bool, **given: Any) -> None:
    """Continue failed jobs as new jobs."""
    client = open_client()
    changed = client.retry(*targets, **options.without_empty_filters(given))
    steering.report(
        client, targets, changed, as_json, done="Queued again", suits="failed or cancelled, and not yet retried"
    )
    if changed:
        steering.say_if_no_worker(client)
    elif not given["status"]:
        output.say("A batch's cancelled jobs are retried only with --status cancelled.")
