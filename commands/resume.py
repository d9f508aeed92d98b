"""`reactq resume`."""

from typing import Any

import click

from .common import options, steering
from .common.connecting import open_client

LIMITS = ("max_cost", "token_budget", "priority", "queue")


@click.command()
@steering.arguments(options.limits)
def resume(targets: tuple[str, ...], yes: bool, as_json: bool, **given: Any) -> None:
    """Carry on where it paused, with new limits if given."""
    client = open_client()
    changed = client.resume(*targets, **options.without_empty_filters(given))
    # The client has announced any new limits, and "Resumed 0 jobs" after that would read as a failure.
    has_new_limits = any(given[name] is not None for name in LIMITS)
    steering.report(client, targets, changed, as_json, done="Resumed", suits="paused", say_if_none=not has_new_limits)
    if changed:
        steering.say_if_no_worker(client, has_new_budget=bool(given["max_cost"] or given["token_budget"]))
