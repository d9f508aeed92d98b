"""`reactq diff`."""

import json
from typing import Any

import click

from .common import bundles, completion, options
from .common.options import open_client
from .views import output
from .views.output import amount, count, percent, points, safe


@click.command()
@click.argument("a", callback=bundles.refuse)
@click.argument("b", callback=bundles.refuse)
@click.option("--expected", metavar="COLUMN", help="Also compare scores against this column.")
@click.option(
    "--metric", metavar="NAME", shell_complete=completion.one_of_or_file(completion.METRICS), help="As for `score`."
)
@click.option(
    "--limit", type=options.Count(0), default=20, metavar="N", help="How many changes to list. --json has all."
)
@options.as_json
def diff(a: str, b: str, expected: str | None, metric: str | None, limit: int, as_json: bool) -> None:
    """Show which answers changed between two batches or jobs, and where."""
    found = open_client().diff(a, b, expected, metric)
    if as_json:
        return output.print_json(found)
    for change in found.changed[:limit]:
        _print_change(change)
    lone = (
        f" {found.only_in_a:,} are only in {a}, and {found.only_in_b:,} only in {b}."
        if found.only_in_a or found.only_in_b
        else ""
    )
    output.show_beside("", f"{len(found.changed):,} of {count(found.compared, 'answer')} changed.{lone}")
    output.show_beside("", f"Changed in the agent: {'; '.join(found.agent_changes) or 'nothing'}.")
    costs = f"{amount(found.cost['a'])} to {amount(found.cost['b'])}".replace("unknown to unknown", "unknown")
    output.show_beside("", f"Tokens {found.tokens['a']:,} to {found.tokens['b']:,}; cost {costs}.")
    if score := found.score:
        interval = f"95% interval {points(score['low'])} to {points(score['high'])}"
        change = f"{percent(score['a'])} to {percent(score['b'])}: {points(score['change'])} points"
        output.show_beside("", f"{score['metric']} {change}, {interval}.")


def _print_change(change: dict[str, Any]) -> None:
    _show_short("", change["question"], bold=True)
    only_the_answer = all((change[side]["step"] or {}).get("kind") == "answer" for side in "ab")
    for sign, colour, side in (("-", "red", change["a"]), ("+", "green", change["b"])):
        _show_short(f"  {sign} job {side['job']}: ", side["answer"] or side["status"], fg=colour)
        if (step := side["step"]) and not only_the_answer:
            call = f"{step['tool']} {json.dumps(step['args'], ensure_ascii=False)}" if "args" in step else None
            what = f"{step['kind']}: {call or step.get('text', '')}"
            _show_short(" " * 6, f"first differs at step {step['seq']}, {what}", dim=True)
    if only_the_answer:
        _show_short(" " * 6, "no action or observation differs", dim=True)


def _show_short(label: str, text: str, **style: Any) -> None:
    flat = " ".join(text.split())
    lines = output.wrap(safe(flat if len(flat) <= 200 else f"{flat[:199]}…"), len(label))
    output.show(click.style(label + f"\n{' ' * len(label)}".join(lines), **style))
