"""`reactq search`."""

from typing import TYPE_CHECKING, Any

import click

from .common import bundles, completion, options
from .common.connecting import open_client
from .views import listings, output

if TYPE_CHECKING:
    from ..client import Client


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
        _change_index(client, build=index == "build", as_json=as_json)
    elif as_json:
        output.print_json_list(client.search(text, limit=limit, **filters))
    else:
        listings.print_matches(client.search(text, limit=listings.how_many_to_fetch(limit), **filters), limit)


def _change_index(client: "Client", *, build: bool, as_json: bool) -> None:
    if build:
        client.build_search_index()
        message = "The index is ready. Recording steps is slower until `reactq search --index drop`."
    else:
        client.drop_search_index()
        message = "There is no index now."
    if as_json:
        output.print_json({"indexed": build})
    else:
        output.say(message)
