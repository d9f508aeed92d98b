"""`reactq prune`."""

from datetime import datetime
from typing import TYPE_CHECKING

import click

from .common import bundles, confirming, options
from .common.connecting import open_client
from .common.parameter_types import parse_time
from .views import output, plans

if TYPE_CHECKING:
    from ..models.retention.pruning import Pruning


@click.command()
@click.argument("batches", nargs=-1, metavar="[BATCH...]", callback=bundles.refuse)
@click.option("--before", metavar="TIME", callback=parse_time, help="All that are idle since a time, or an age: 90d.")
@options.together(options.lasting_reason, options.yes, options.as_json)
def prune(batches: tuple[str, ...], before: datetime | None, reason: str | None, yes: bool, as_json: bool) -> None:
    """Drop old batches, leaving a signed record."""

    def confirm(plan: "Pruning") -> None:
        confirming.confirm(plans.describe_pruning(plan), yes)

    done = open_client().prune(*batches, before=before, reason=reason, confirm=confirm)
    if as_json:
        output.print_json(done)
    for label, why in done.kept.items():
        output.say(f"{label} stays: {why}.")
    output.say(f"Pruned {plans.ids(done.batches)}." if done.batches else "There is nothing to prune.")
