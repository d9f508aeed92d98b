"""`reactq search`."""

from typing import Any

import click

from .common import bundles, completion, options
from .common.options import LISTED, open_client
from .views import output


@click.command()
@click.argument("text", required=False)
@click.option("--batch", metavar="BATCH", callback=bundles.refuse, help="Only this batch.")
@click.option(
    "--kind",
    multiple=True,
    metavar="KIND",
    shell_complete=completion.step_kinds,
    help="Only such steps, as in observation. May be repeated.",
)
@click.option("--tool", multiple=True, metavar="NAME", help="Only this tool's calls and results. May be repeated.")
@options.status
@options.since
@options.until
@options.limit
@click.option("--index", type=click.Choice(["build", "drop"]), help="An index speeds up search and slows recording.")
@options.as_json
def search(text: str | None, index: str | None, limit: int | None, as_json: bool, **filters: Any) -> None:
    """Find text in all trails, newest job first.

    TEXT is taken literally, in any case.
    """
    if (text is None) == (index is None):
        raise click.UsageError("Give either TEXT or --index.")
    client = open_client()
    if text is None:
        client.build_search_index() if index == "build" else client.drop_search_index()
        if as_json:
            return output.print_json({"indexed": index == "build"})
        built = "The index is ready. Recording steps is slower until `reactq search --index drop`."
        return output.say(built if index == "build" else "There is no index now.")
    if as_json:
        return output.print_json_list(client.search(text, limit=limit, **filters))
    found = list(client.search(text, limit=limit or LISTED + 1, **filters))
    rows = [[m.batch, m.job, m.seq, m.kind, m.tool, m.excerpt] for m in found[: limit or LISTED]]
    output.print_table(["BATCH", "JOB", "STEP", "KIND", "TOOL", "TEXT"], rows, "No steps match.")
    output.say_if_cut(len(rows), len(found))
