"""`reactq status`."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import click

from .common import bundles, options
from .common.options import open_client
from .views import output, progress
from .views.output import amount

if TYPE_CHECKING:
    from ..client import Batch, Client


@click.command()
@click.argument("batch", required=False, callback=bundles.refuse)
@options.as_json
def status(batch: str | None, as_json: bool) -> None:
    """Say how a batch is doing, and what it waits for.

    Without BATCH, the newest one.
    """
    client = open_client()
    if not (named := _named_or_newest(client, batch)):
        return output.print_json(None) if as_json else output.say("There are no batches yet.")
    found = client.status(named)
    if as_json:
        return output.print_json(found)
    caps = [amount(found.max_cost, found.currency)] if found.max_cost is not None else []
    caps += [f"{found.token_budget:,} tokens"] if found.token_budget is not None else []
    unrecorded = f"{progress.unrecorded(found)}, in calls that may have been billed and gave no usage"
    if caps:
        unrecorded += "; they count against the budget"
    ends = datetime.now() + timedelta(seconds=min(found.seconds_left or 0, 10**9))
    lines = {
        "Batch": f"{found.id} ({found.name})" if found.name else found.id,
        "Status": found.status,
        "Jobs": f"{found.jobs:,}: {progress.counts(found)}",
        "Warnings": progress.warned(found),
        "Left out": progress.left_out(client.left_out(found)),
        "Paused": found.paused,
        "Waiting for": "\n".join(found.waiting_for),
        "Pace": progress.pace(found) and f"{progress.pace(found)}, ending about {ends:%a %H:%M}",
        "Spent": progress.recorded(found),
        "Unrecorded": progress.unrecorded(found) and unrecorded,
        "Forecast": found.finished < found.jobs
        and found.forecast_cost
        and f"{amount(found.forecast_cost, found.currency)} in all",
        "Budget": ", ".join(caps),
        "Priority": found.priority,
        "Seal": found.settled and ("signed" if client.is_sealed(found) else "unsealed; `reactq seal` signs it"),
        "Model": found.model,
        "Project": found.project != client.settings.project and found.project,
        "File": found.source,
        "Submitted": f"{found.created_at.astimezone():%Y-%m-%d %H:%M} by {found.submitted_by}, reactq {found.version}",
    }
    for label, value in lines.items():
        if value:
            output.show_beside(click.style(f"{label:13}", bold=True), str(value))


def _named_or_newest(client: "Client", batch: str | None) -> "Batch | None":
    return client.batch(batch) if batch else client.newest_batch()
