"""Commands that try recorded work again: replay, fork, diff."""

import dataclasses
import json
from typing import Any

import click

from ..errors import ReactqError
from . import bundles, completion, options
from .options import open_client
from .prove import VERIFICATION_FAILED
from .views import estimates, output, progress
from .views.output import amount, count, percent, points, safe


@click.command()
@click.argument("target", metavar="BATCH | JOB | FILE", shell_complete=completion.files)
@click.argument("job", required=False)
@options.as_json
def replay(target: str, job: str | None, as_json: bool) -> None:
    """Derive every decision again from the record, at no cost.

    FILE is a bundle, and one of its jobs may follow.
    """
    if from_bundle := bool(job) or bundles.names_a_bundle(target):
        found = bundles.open_bundle(target).replay(*filter(None, [job]))
    else:
        found = open_client().replay(target)
    if as_json:
        report = dataclasses.asdict(found)
        if not found.superseded:
            del report["superseded"]
        output.print_json(report)
    else:
        for each in found.differences:
            output.show(safe(f"Job {each.job}, step {each.seq}: {each.text}"))
        for each in found.superseded:
            output.show(safe(f"Job {each.job}, step {each.seq}, decided by an earlier reactq's rules: {each.text}"))
        erased = f" {count(found.erased, 'erased job')} could not be replayed." if found.erased else ""
        if found.erased and from_bundle:
            erased = f" {count(found.erased, 'job')} could not be replayed: erased, or continuing one outside it."
        size = f"{count(found.steps, 'step')} of {count(found.jobs - found.erased, 'job')}"
        output.show_beside("", f"Replayed {size}: {count(len(found.differences), 'difference')}.{erased}")
    if found.erased and found.erased == found.jobs:
        raise ReactqError("Nothing could be replayed.")
    click.get_current_context().exit(VERIFICATION_FAILED if found.differences else 0)


@click.command()
@click.argument("target", metavar="BATCH | JOB", callback=bundles.refuse)
@click.option("--at", type=options.POSITIVE, default=1, metavar="N", help="For a job: keep the steps before step N.")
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
        del given["agent"]  # the one that the batch had
    confirm = estimates.confirmation(client, yes)
    batch = client.fork(target, destination, on_progress=progress.Progress(), confirm=confirm, **given)
    if not as_json and destination != "-":
        output.show(batch.id)
    [first] = client.jobs(batch, limit=1)
    output.say(f"`reactq diff {target} {first.id if target.isdigit() else batch.id}` shows what changed.")
    progress.finish(batch, as_json)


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


COMMANDS = [replay, fork, diff]
