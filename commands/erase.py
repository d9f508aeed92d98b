"""`reactq erase`."""

from typing import TYPE_CHECKING, Any

import click

from .common import bundles, confirming, options
from .common.connecting import open_client
from .views import output, plans
from .views.numbers import count

if TYPE_CHECKING:
    from ..models.retention.copies import Erasure


@click.command()
@click.argument("targets", nargs=-1, required=True, metavar="BATCH... | JOB...", callback=bundles.refuse)
@options.together(options.filters, options.lasting_reason, options.yes, options.as_json)
def erase(targets: tuple[str, ...], yes: bool, as_json: bool, **given: Any) -> None:
    """Remove jobs' text, and every copy of it.

    Times, costs and hashes stay, so the record still verifies.
    """

    def confirm(plan: "Erasure") -> None:
        confirming.confirm(plans.describe_erasure(plan), yes)

    done = open_client().erase(*targets, confirm=confirm, **options.without_empty_filters(given))
    if as_json:
        output.print_json(done)
    output.say(f"Erased {count(len(done.jobs), 'job')}. Input files, exports, logs and backups are yours to clear.")
