"""Commands that run questions: ask, run, submit, wait, export."""

import sys
from typing import TYPE_CHECKING, Any

import click

from ..errors import ReactqError
from . import options, output, progress, trail_view
from .options import open_client
from .output import amount, count

if TYPE_CHECKING:
    from ..client import Batch, Client
    from ..client.estimates import Estimate

LARGE_RUN, LARGE_COST = 1000, 5


@click.command()
@click.argument("question")
@options.agent
@options.limits
@options.fleet
@click.option("--quiet", "-q", is_flag=True, help="Print only the answer.")
@options.as_json
def ask(question: str, quiet: bool, as_json: bool, **given: Any) -> None:
    """Answer one question, showing each step."""
    client, explain = open_client(), progress.Explanations()
    shown = 0

    def show_new_steps(batch: "Batch") -> None:
        nonlocal shown
        explain(batch)
        for job in list(client.jobs(batch)) if not (quiet or as_json) else ():
            for step in client.steps(job, shown):
                shown = step["seq"]
                if step["kind"] not in ("question", "answer", "failure"):
                    trail_view.print_step(step, err=True)

    job = client.ask(question, on_progress=show_new_steps, **given)
    batch = client.batch(job.batch)
    for warning in job.warnings:
        output.say(f"Warning: {warning}")
    if job.answer is None:
        output.say(f"Job {job.id} {job.status}: {job.error}" if job.error else "\n".join(progress.advice(batch)))
    elif not (quiet or as_json):
        output.say(f"\nJob {job.id}: {progress.spent(batch)}.\n")
    if as_json:
        output.print_json(job)
    elif job.answer is not None:
        output.show(output.safe(job.answer))
    click.get_current_context().exit(progress.exit_code(batch))


@click.command()
@click.argument("file")
@click.option(
    "--output", "-o", "destination", metavar="FILE", help="Where to write the results. Default: standard output."
)
@options.agent
@options.question_file
@options.limits
@options.pool
@options.fleet
@options.as_json
def run(file: str, destination: str | None, dry_run: bool, yes: bool, as_json: bool, **given: Any) -> None:
    """Answer a file of questions, and write the results.

    Ctrl-C loses nothing: the same command again carries on. FILE may be - for standard input.
    """
    client = open_client()
    if dry_run:
        return _preview(
            client, file, as_json, {k: v for k, v in given.items() if k not in ("processes", "concurrency", "fleet")}
        )
    destination = destination or (None if as_json else "-")
    try:
        batch = client.run(
            file, destination, on_progress=progress.Progress(), confirm=_confirmation(client, yes), **given
        )
    except KeyboardInterrupt:
        elsewhere = " Workers that were started with `reactq worker` go on with it, unless you `reactq pause` it."
        still_served = any(worker.only_batch is None for worker in client.live_workers())
        output.say(f"Stopped. Nothing is lost: the same command again carries on.{elsewhere * still_served}")
        raise
    progress.finish(batch, as_json)


@click.command()
@click.argument("file")
@options.agent
@options.question_file
@options.limits
@options.as_json
def submit(file: str, dry_run: bool, yes: bool, as_json: bool, **given: Any) -> None:
    """Queue a file of questions for workers, and print the batch's id."""
    client = open_client()
    if dry_run:
        return _preview(client, file, as_json, given)
    batch = client.status(client.submit(file, confirm=_confirmation(client, yes), **given))
    for wait in batch.waiting_for:
        output.say(f"Waiting: {wait}")
    output.print_json(batch) if as_json else output.show(batch.id)


def _confirmation(client: "Client", yes: bool) -> Any:
    def confirm(estimate: "Estimate") -> None:
        if estimate.jobs < 100:  # too few to be worth loading the price list for
            return
        cost = estimate.cost(client.prices)
        if estimate.jobs < LARGE_RUN and (cost or 0) < LARGE_COST:
            return
        output.say(f"{count(estimate.jobs, 'new question')}: {_rough(estimate.tokens, cost, client.settings.currency)}")
        if not yes and sys.stdin.isatty() and sys.stderr.isatty() and not click.confirm("Go ahead?", err=True):
            raise ReactqError("Nothing was submitted.")

    return confirm


def _rough(tokens: int, cost: Any, currency: str) -> str:
    price = "at an unknown price" if cost is None else f"for about {amount(cost, currency)}"
    return f"roughly {tokens:,} tokens, {price}, if a question takes a few short steps."


def _preview(client: "Client", file: str, as_json: bool, given: dict[str, Any]) -> None:
    preview = client.preview(file, **given)
    if as_json:
        return output.print_json(preview)
    for number, question in enumerate(preview.first_questions, 1):
        output.show(f"{number}. {output.safe(question)}")
    size = f"{count(preview.questions, 'question')} for {preview.model}"
    output.show(output.safe(f"\n{size}: {_rough(preview.tokens, preview.cost, preview.currency)}"))


@click.command()
@click.argument("batch")
@click.option("--timeout", type=click.FloatRange(0), metavar="SECONDS", help="Give up after this long (exit 1).")
@options.as_json
def wait(batch: str, timeout: float | None, as_json: bool) -> None:
    """Wait until a batch finishes or needs a person."""
    progress.finish(open_client().wait(batch, timeout, progress.Progress()), as_json)


@click.command()
@click.argument("batch")
@click.option("--output", "-o", "destination", metavar="FILE", help="Where to write. Default: standard output.")
@click.option("--steps", is_flag=True, help="Write every step of every trail, in place of the results.")
@click.option("--format", metavar="NAME", help="The format, if the file's name does not say.")
@options.as_json
def export(batch: str, destination: str | None, steps: bool, format: str | None, as_json: bool) -> None:
    """Write a batch's results or trails, even while it runs."""
    to_file = destination not in (None, "-")
    path = open_client().export(batch, destination, steps=steps, format="json" if as_json and not to_file else format)
    if path and as_json:
        output.print_json({"path": str(path)})
    elif path:
        output.say(f"Wrote {path}.")


COMMANDS = [ask, run, submit, wait, export]
