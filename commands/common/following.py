"""Follows one job to its end, for `ask` and `chat`."""

import sys
import time
from typing import TYPE_CHECKING

import click

from ..views import output, progress, trail
from ..views.live import show_live

if TYPE_CHECKING:
    from ...client import Client, Job


def is_watched(quiet: bool, as_json: bool) -> bool:
    """Piped and quiet, streamed text would only clutter a script's log."""
    return not as_json and (not quiet or sys.stderr.isatty())


def follow(client: "Client", job: "Job", quiet: bool, as_json: bool) -> "Job":
    """Show a job as it runs, ask about calls that need approval, and print how it ended."""
    seen, explain, streamed = 0, progress.Explanations(), ""
    next_look = time.monotonic() + 1

    def explain_now_and_then() -> None:
        nonlocal next_look
        if time.monotonic() > next_look:
            next_look = time.monotonic() + 1
            explain(client.status(job.batch))

    while True:
        if not is_watched(quiet, as_json):
            client.wait(job.batch, on_progress=explain)
        else:
            streamed = show_live(client.watch(job, seen, explain_now_and_then), only_answer=quiet)
            seen = max((step["seq"] for step in client.steps(job) if step["job"] == job.id), default=0)
        job = client.job(job)
        if job.status != "waiting" or not _ask_for_approval(client, job):
            break
    for warning in job.warnings:
        output.say(f"Warning: {warning}")
    if job.answer is None:
        advice = progress.advice(client.batch(job.batch)) if job.status in ("waiting", "paused") else []
        output.say("\n".join([f"Job {job.id} is {job.status}. {job.error or ''}".strip(), *advice]))
    if as_json:
        output.print_json(job)
    elif job.answer is not None and not (streamed and sys.stdout.isatty() and sys.stderr.isatty()):
        output.show(output.safe(job.answer))
    elif job.answer is not None and not quiet:  # so far it has only been shown as "Writing"
        text = job.answer if len(job.answer) <= 200 else "As written above."
        trail.print_step({"seq": seen, "kind": "answer", "text": text}, err=True)
    return job


def _ask_for_approval(client: "Client", job: "Job") -> bool:
    """Only on a terminal. Returns whether anything was decided."""
    decided = False
    for waiting in list(client.jobs(job.batch, status="waiting")) if sys.stdin.isatty() and sys.stderr.isatty() else ():
        if (step := client.steps(waiting)[-1])["kind"] == "waiting":
            output.say(step["text"])
            try:
                decide = client.approve if click.confirm("Run it?", err=True) else client.deny
            except click.Abort:
                raise KeyboardInterrupt from None
            if not decide(waiting, step=step["seq"]):
                output.say("Someone else has decided that call meanwhile.")
            decided = True
    return decided
