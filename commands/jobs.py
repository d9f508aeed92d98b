"""`reactq jobs`."""

from functools import partial
from typing import Any

import click

from .common import bundles, completion, options
from .common.options import LISTED, open_client
from .views import output


@click.command()
@click.argument("targets", nargs=-1, metavar="[BATCH... | JOB...]", shell_complete=completion.files)
@options.filters
@options.limit
@options.as_json
def jobs(targets: tuple[str, ...], limit: int | None, as_json: bool, **filters: Any) -> None:
    """List jobs with their answers or errors.

    Without BATCH or JOB, those of the newest batch. BATCH may be a bundle's file.
    """
    if targets and bundles.names_a_bundle(targets[0]):
        read = partial(bundles.open_bundle(targets[0]).jobs, *targets[1:], **filters)
    else:
        client = open_client()
        read = partial(client.jobs, *(targets or filter(None, [client.newest_batch()])), **filters)
    if as_json:
        return output.print_json_list(read(limit=limit))
    found = list(read(limit=limit or LISTED + 1))
    rows = [[job.id, job.status, job.steps, job.question, job.answer or job.error] for job in found[: limit or LISTED]]
    output.print_table(["JOB", "STATUS", "STEPS", "QUESTION", "ANSWER OR ERROR"], rows, "No jobs match.")
    output.say_if_cut(len(rows), len(found))
