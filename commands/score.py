"""`reactq score`."""

import click

from .common import bundles, completion, options
from .common.options import open_client
from .views import output
from .views.output import count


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
@click.option(
    "--misses", type=options.Count(0), default=20, metavar="N", help="How many misses to list. --json has all."
)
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
        return output.print_json(found)
    for name, each in found.metrics.items():
        mean, low, high = (output.percent(each[key]) for key in ("mean", "low", "high"))
        output.show(f"{name:12} {mean:>6}   95% interval {low} to {high}")
    facts = [f"{found.scored:,} scored", f"{len(found.misses):,} missed"]
    facts += [f"{found.unanswered:,} of them for want of an answer"] if found.unanswered else []
    facts += [f"{found.skipped:,} skipped for want of an expected value"] if found.skipped else []
    output.show_beside("", ", ".join(facts))
    if found.saw_own_answer:
        jobs = ", ".join(map(str, found.saw_own_answer[:10]))
        output.show(
            f"Inflated: {count(len(found.saw_own_answer), 'job')} had their own answer among their examples ({jobs})."
        )
    if rows := [
        [
            miss["job"],
            miss["question"],
            str(miss["expected"]).rpartition("####")[2],
            miss["answer"] or f"({miss['status']})",
        ]
        for miss in found.misses[:misses]
    ]:
        output.show("")
        output.print_table(["JOB", "QUESTION", "EXPECTED", "ANSWER"], rows, "")
