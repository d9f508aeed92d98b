"""`reactq jobs`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from .common import bundles, completion, options
from .common.connecting import open_client
from .views import listings, output

if TYPE_CHECKING:
    from ..client import Job


@click.command()
@click.argument("targets", nargs=-1, metavar="[BATCH... | JOB...]", shell_complete=completion.files)
@options.filters
@options.limit
@options.as_json
def jobs(targets: tuple[str, ...], limit: int | None, as_json: bool, **filters: Any) -> None:
    """List jobs with their answers or errors.

    Without BATCH or JOB, those of the newest batch. BATCH may be a bundle's file.
    """
    if as_json:
        output.print_json_list(_read_jobs(targets, limit, filters))
    else:
        listings.print_jobs(_read_jobs(targets, listings.how_many_to_fetch(limit), filters), limit)


def _read_jobs(targets: tuple[str, ...], limit: int | None, filters: dict[str, Any]) -> Iterable["Job"]:
    if targets and bundles.names_a_bundle(targets[0]):
        path, *job_ids = targets
        return bundles.open_bundle(path).jobs(*job_ids, limit=limit, **filters)
    client = open_client()
    if not targets and (newest := client.newest_batch()):
        return client.jobs(newest, limit=limit, **filters)
    return client.jobs(*targets, limit=limit, **filters)
