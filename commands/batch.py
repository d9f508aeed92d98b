"""Commands that work on batches: run, submit, wait, export, score."""

import contextlib
from typing import TYPE_CHECKING, Any

import click

from ..errors import ReactqError
from . import bundles, completion, options, understand
from .options import open_client
from .views import estimates, output, progress
from .views.output import count

if TYPE_CHECKING:
    from ..client import Client


@click.command()
@click.argument("file", shell_complete=completion.files)
@options.destination("Where to write the results. Default: standard output.")
@options.agent
@options.question_file
@options.limits
@options.pool
@options.fleet
@options.as_json
def run(file: str, destination: str | None, dry_run: bool, yes: bool, as_json: bool, **given: Any) -> None:
    """Answer a file of questions, and write the results.

    Ctrl-C loses nothing: the same command again, without any --fresh, carries on. FILE may be - for standard input.
    """
    client = open_client(starts_workers=not (given["fleet"] or dry_run))
    if dry_run:
        return estimates.dry_run(
            client, file, as_json, {k: v for k, v in given.items() if k not in ("processes", "concurrency", "fleet")}
        )
    if as_json and destination == "-":
        raise click.UsageError("--json and -o - would both write to standard output.")
    destination = destination or (None if as_json else "-")
    try:
        batch = client.run(
            file, destination, on_progress=progress.Progress(), confirm=estimates.confirmation(client, yes), **given
        )
    except KeyboardInterrupt as interrupt:
        _say_stopped(client, interrupt)
        raise
    progress.finish(batch, as_json)


def _say_stopped(client: "Client", interrupt: KeyboardInterrupt) -> None:
    from ..worker.supervisor import Abandoned

    kept = "What was stored is kept" if isinstance(interrupt, Abandoned) else "Nothing is lost"
    message = f"Stopped. {kept}: {progress.same_command()} carries on."
    with contextlib.suppress(ReactqError):
        if any(each.only_batch is None and each.project == client.settings.project for each in client.live_workers()):
            message += " Workers that were started with `reactq worker` go on with it, unless you `reactq pause` it."
    output.say(message)


@click.command()
@click.argument("file", shell_complete=completion.files)
@options.agent
@options.question_file
@options.limits
@options.as_json
def submit(file: str, dry_run: bool, yes: bool, as_json: bool, **given: Any) -> None:
    """Queue a file of questions for workers, and print the batch's id."""
    client = open_client()
    if dry_run:
        return estimates.dry_run(client, file, as_json, given)
    batch = client.status(client.submit(file, confirm=estimates.confirmation(client, yes), **given))
    for wait in batch.waiting_for:
        output.say(f"Waiting: {wait}")
    output.print_json(batch) if as_json else output.show(batch.id)


@click.command()
@click.argument("batch", callback=bundles.refuse)
@click.option("--timeout", type=click.FloatRange(0), metavar="SECONDS", help="Give up after this long (exit 1).")
@options.as_json
def wait(batch: str, timeout: float | None, as_json: bool) -> None:
    """Wait until a batch finishes or needs a person."""
    progress.finish(open_client().wait(batch, timeout, progress.Progress()), as_json)


@click.command()
@click.argument("batch", callback=bundles.refuse)
@options.destination("Where to write. Default: standard output.")
@click.option("--steps", is_flag=True, help="Write every step of every trail, in place of the results.")
@click.option("--bundle", is_flag=True, help="Write a sealed record for `verify`. BATCH may then be one job's id.")
@options.file_format
@click.option("--otlp", "url", metavar="URL", help="Send the trails to this address as OpenTelemetry spans.")
@click.option("--with-text", is_flag=True, help="Put questions, replies and tools' results in the spans.")
@options.as_json
def export(
    batch: str, destination: str | None, steps: bool, bundle: bool, format: str | None, as_json: bool, **otlp: Any
) -> None:
    """Write a batch's results or trails, even while it runs."""
    if otlp["url"] is not None or otlp["with_text"]:
        return understand.export_spans(
            batch, **otlp, as_json=as_json, to_file=bool(destination or steps or bundle or format)
        )
    to_file = destination not in (None, "-")
    client, format = open_client(), "json" if as_json and not to_file else format
    if bundle or ((destination or "").endswith(".bundle") and not (steps or format)):
        path = client.export_bundle(batch, destination)
    else:
        path = client.export(batch, destination, steps=steps, format=format)
        if not steps and (left_out := progress.left_out(client.left_out(batch))):
            output.say(f"Left out: {left_out}.")
    if path and as_json:
        output.print_json({"path": str(path)})
    elif path:
        output.say(f"Wrote {path}.")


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


COMMANDS = [run, submit, wait, export, score]
