"""`reactq batches`."""

import click

from .common import options
from .common.options import LISTED, open_client
from .views import output
from .views.output import amount


@click.command()
@options.limit
@options.as_json
def batches(limit: int | None, as_json: bool) -> None:
    """List batches, newest first."""
    if as_json:
        return output.print_json_list(open_client().batches(limit))
    found = open_client().batches(limit or LISTED + 1)
    rows = [
        [
            *(each.id, each.name or (each.source or "").rpartition("/")[2], each.status, each.jobs),
            *(each.counts["answered"], each.counts["failed"], amount(each.cost), each.model),
            f"{each.created_at.astimezone():%Y-%m-%d %H:%M}",
        ]
        for each in found[: limit or LISTED]
    ]
    headers = ["ID", "NAME OR FILE", "STATUS", "JOBS", "ANSWERED", "FAILED", "COST", "MODEL", "SUBMITTED"]
    output.print_table(headers, rows, "There are no batches yet.", spare=["MODEL", "SUBMITTED"])
    output.say_if_cut(len(rows), len(found))
