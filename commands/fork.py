"""`reactq fork`."""

from typing import Any

import click

from .common import bundles, options
from .common.connecting import open_client
from .common.parameter_types import POSITIVE
from .views import estimates, output, progress


@click.command()
@click.argument("target", metavar="BATCH | JOB", callback=bundles.refuse)
@click.option("--at", type=POSITIVE, default=1, metavar="N", help="For a job: keep the steps before step N.")
@click.option("--observation", metavar="TEXT", help="With --at: what that observation is to say instead.")
@click.option("--name", help="A name for the new batch.")
@click.option("--fresh", is_flag=True, help="Start a new batch, even if this very fork has one.")
@options.destination("Where to write the results.")
@options.together(options.agent, options.limits, options.pool, options.fleet, options.yes, options.as_json)
def fork(target: str, destination: str | None, yes: bool, as_json: bool, **given: Any) -> None:
    """Run a batch again, or a job from a step, with a changed agent.

    The original's flags and budget hold, unless you give them anew. Recorded observations are reused
    for identical calls. No side effect is repeated without `approve`.
    """
    client = open_client()
    if click.get_current_context().get_parameter_source("agent") is click.core.ParameterSource.DEFAULT:
        del given["agent"]  # The fork then keeps the original's agent.
    confirm = estimates.confirmation(client, yes)
    batch = client.fork(target, destination, on_progress=progress.Progress(), confirm=confirm, **given)
    if not as_json and destination != "-":
        output.show(batch.id)
    [first] = client.jobs(batch, limit=1)
    forked = first.id if target.isdigit() else batch.id
    output.say(f"`reactq diff {target} {forked}` shows what changed.")
    progress.finish(batch, as_json)
