"""Following one job to its end, for `ask` and `chat`."""

import sys
import time
from typing import TYPE_CHECKING

import click

from ..views import output, progress, trail
from ..views.live import show_live
from ..views.output import safe

if TYPE_CHECKING:
    from ...client import Client, Job


NEEDS_A_PERSON = ("waiting", "paused")
SECONDS_BETWEEN_STATUS_CHECKS = 1  # A status costs a query, and a watched job is polled far more often than this.
MAX_REPEATED_CHARACTERS = 200  # A longer answer that has just been streamed is not printed a second time.


def is_watched(quiet: bool, as_json: bool) -> bool:
    """Whether to stream the job's text. With --quiet and no terminal, it would only clutter a script's log."""
    return not as_json and (not quiet or sys.stderr.isatty())


def follow(client: "Client", job: "Job", quiet: bool, as_json: bool) -> "Job":
    """Show a job as it runs, ask about calls that need approval, and print how it ended."""
    explain = progress.Explanations()
    last_seq = 0
    streamed_answer = ""
    next_check = time.monotonic() + SECONDS_BETWEEN_STATUS_CHECKS

    def explain_now_and_then() -> None:
        nonlocal next_check
        if time.monotonic() > next_check:
            next_check = time.monotonic() + SECONDS_BETWEEN_STATUS_CHECKS
            explain(client.status(job.batch))

    while True:
        if is_watched(quiet, as_json):
            streamed_answer = show_live(client.watch(job, last_seq, explain_now_and_then), only_answer=quiet)
            last_seq = max((step["seq"] for step in client.steps(job) if step["job"] == job.id), default=0)
        else:
            client.wait(job.batch, on_progress=explain)
        job = client.job(job)
        if job.status != "waiting" or not _ask_for_approvals(client, job):
            break

    for warning in job.warnings:
        output.say(f"Warning: {warning}")
    if job.answer is None:
        _say_why_unanswered(client, job)
    if as_json:
        output.print_json(job)
    elif job.answer is not None:
        _print_answer(job.answer, last_seq, was_streamed=bool(streamed_answer), quiet=quiet)
    return job


def _say_why_unanswered(client: "Client", job: "Job") -> None:
    lines = [f"Job {job.id} is {job.status}. {job.error or ''}".strip()]
    if job.status in NEEDS_A_PERSON:
        lines += progress.advice(client.batch(job.batch))
    output.say("\n".join(lines))


def _print_answer(answer: str, seq: int, *, was_streamed: bool, quiet: bool) -> None:
    is_on_screen = was_streamed and sys.stdout.isatty() and sys.stderr.isatty()
    if not is_on_screen:
        output.show(safe(answer))
    elif not quiet:
        # So far it has been labelled only as "Writing".
        text = answer if len(answer) <= MAX_REPEATED_CHARACTERS else "As written above."
        trail.print_step({"seq": seq, "kind": "answer", "text": text}, err=True)


def _ask_for_approvals(client: "Client", job: "Job") -> bool:
    """On a terminal, ask about each call in the job's batch that waits for a person. Return whether there were any."""
    if not output.can_ask():
        return False
    has_asked = False
    for waiting in list(client.jobs(job.batch, status="waiting")):
        step = client.steps(waiting)[-1]
        if step["kind"] != "waiting":
            continue
        output.say(step["text"])
        try:
            is_approved = click.confirm("Run it?", err=True)
        except click.Abort:
            raise KeyboardInterrupt from None
        decide = client.approve if is_approved else client.deny
        if not decide(waiting, step=step["seq"]):
            output.say("Someone else has decided that call meanwhile.")
        has_asked = True
    return has_asked
