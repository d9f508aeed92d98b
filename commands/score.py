"""`reactq score`."""

import click

from .common import bundles, completion, options
from .common.connecting import open_client
from .common.parameter_types import Count
from .views import output, scores


@click.command()
@click.argument("batch", shell_complete=completion.files)
@click.option("--expected", required=True, metavar="COLUMN", help="The input column that holds the right answers.")
@click.option(
    "--metric",
    multiple=True,
    metavar="NAME",
    shell_complete=completion.one_of_or_file(completion.METRICS),
    help="same_value, numeric, exact_match, f1 or FILE.py:FUNCTION. May be repeated. Default: what suits.",
)
@click.option("--misses", type=Count(0), default=20, metavar="N", help="How many misses to list. --json has all.")
@options.as_json
def score(batch: str, expected: str, metric: tuple[str, ...], misses: int, as_json: bool) -> None:
    """Score a batch's answers against a column.

    BATCH may be a bundle's file.
    """
    if bundles.names_a_bundle(batch):
        found = bundles.open_bundle(batch).score(expected, metric)
    else:
        found = open_client().score(batch, expected, metric)
    if as_json:
        output.print_json(found)
    else:
        scores.print_score(found, misses)
