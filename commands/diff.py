"""`reactq diff`."""

import click

from .common import bundles, completion, options
from .common.connecting import open_client
from .common.parameter_types import Count
from .views import diffs, output


@click.command()
@click.argument("a", callback=bundles.refuse)
@click.argument("b", callback=bundles.refuse)
@click.option("--expected", metavar="COLUMN", help="Also compare scores against this column.")
@click.option(
    "--metric", metavar="NAME", shell_complete=completion.one_of_or_file(completion.METRICS), help="As for `score`."
)
@click.option("--limit", type=Count(0), default=20, metavar="N", help="How many changes to list. --json has all.")
@options.as_json
def diff(a: str, b: str, expected: str | None, metric: str | None, limit: int, as_json: bool) -> None:
    """Show which answers changed between two batches or jobs, and where."""
    found = open_client().diff(a, b, expected, metric)
    if as_json:
        output.print_json(found)
    else:
        diffs.print_diff(found, a, b, limit)
