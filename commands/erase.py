"""`reactq erase`."""

from typing import TYPE_CHECKING, Any

import click

from .common import bundles, confirming, options
from .common.options import open_client
from .views import output
from .views.output import count, some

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
        lines = [f"This erases, in {some(plan.batches)}:"]
        lines += [f"  the text and input rows of {count(len(plan.jobs), 'job')}: {some(plan.jobs)}"]
        lines += [f"  the steps that quote them in other jobs: {some(plan.quoting)}"] if plan.quoting else []
        lines += [f"  {count(plan.memories, 'note')} or rated cases"] if plan.memories else []
        lines += ["  all cached results in Redis"]
        lines += [f"It cancels the unfinished ones: {some(plan.unfinished)}"] if plan.unfinished else []
        if plan.same_question:
            lines.append(f"These jobs have the same question, and stay unless named: {some(plan.same_question)}")
        confirming.confirm(lines, yes)

    done = open_client().erase(*targets, confirm=confirm, **options.without_empty_filters(given))
    if as_json:
        output.print_json(done)
    output.say(f"Erased {count(len(done.jobs), 'job')}. Input files, exports, logs and backups are yours to clear.")
