"""Commands for one question at a time: ask, chat."""

import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from . import options
from .options import open_client
from .views import output, progress, trail
from .views.live import show_live

if TYPE_CHECKING:
    from ..client import Client, Job

quiet = click.option("--quiet", "-q", is_flag=True, help="Show only the answer, and not the steps towards it.")
shared = options.together(options.agent, options.row, options.limits, options.fleet, quiet, options.as_json)


@click.command()
@click.argument("question")
@shared
def ask(question: str, quiet: bool, as_json: bool, **given: Any) -> None:
    """Answer one question, showing each step as it comes."""
    client = open_client(starts_workers=not given["fleet"])
    with client.asking(question, stream=_is_watched(quiet, as_json), **given) as job:
        job = _see_through(client, job, quiet, as_json)
    batch = client.batch(job.batch)
    if not (quiet or as_json):
        output.say(f"\nJob {job.id}: {progress.spent(batch)}.")
    click.get_current_context().exit(progress.exit_code(batch))


@click.command()
@click.option("--name", help="A name for the conversation. The same name, or its id, picks it up later.")
@click.option("--resume", is_flag=True, help="Pick up the newest conversation.")
@shared
def chat(name: str | None, quiet: bool, as_json: bool, **given: Any) -> None:
    """Talk with an agent, one turn after another.

    Type `clear` to start afresh, and `quit` or Ctrl-D to leave. Ctrl-C cancels a turn. With --json, each turn's job is
    printed on a line.
    """
    client, code = open_client(starts_workers=not given["fleet"]), 0
    with client.chat(name, stream=_is_watched(quiet, as_json), **given) as conversation:
        output.say(f"Conversation {conversation.id}. `clear` starts afresh, and `quit` leaves.")
        read_line, job = _line_reader(client, conversation.id), conversation.unfinished_turn()
        while True:
            if job is None:
                line = read_line()
                if line is None or (word := line.strip().lower().lstrip("/")) in ("quit", "exit"):
                    break
                if word == "clear":
                    conversation.clear()
                    output.say("The history is cleared.")
                if word in ("clear", ""):
                    continue
                job = conversation.send(line)
            try:
                if _see_through(client, job, quiet, as_json).status in ("waiting", "paused"):
                    code = progress.NEEDS_A_PERSON
                    break
            except KeyboardInterrupt:
                if not sys.stdin.isatty():
                    raise
                output.say("Cancelling this turn once its call in flight has finished.")
                client.cancel(job, reason="Interrupted at the keyboard.")
                client.wait(job.batch)
            job = None
    output.say(f"To pick it up again: reactq chat --name {conversation.id}")
    click.get_current_context().exit(code)


def _is_watched(quiet: bool, as_json: bool) -> bool:
    """Piped and quiet, streamed text would only clutter a script's log."""
    return not as_json and (not quiet or sys.stderr.isatty())


def _line_reader(client: "Client", conversation: str) -> Callable[[], str | None]:
    """The function returns None at the end of input."""
    if not sys.stdin.isatty():
        return lambda: line.rstrip("\r\n") if (line := sys.stdin.readline()) else None

    from prompt_toolkit import PromptSession
    from prompt_toolkit.history import InMemoryHistory
    from prompt_toolkit.output import create_output

    earlier = InMemoryHistory([job.question for job in client.jobs(conversation)])
    session: PromptSession[str] = PromptSession("> ", history=earlier, output=create_output(sys.stderr))

    def read() -> str | None:
        try:
            return session.prompt()
        except KeyboardInterrupt:
            return ""
        except EOFError:
            return None

    return read


def _see_through(client: "Client", job: "Job", quiet: bool, as_json: bool) -> "Job":
    """Show a job as it runs, ask about calls that need approval, and print how it ended."""
    seen, explain, streamed = 0, progress.Explanations(), ""
    next_look = time.monotonic() + 1

    def explain_now_and_then() -> None:
        nonlocal next_look
        if time.monotonic() > next_look:
            next_look = time.monotonic() + 1
            explain(client.status(job.batch))

    while True:
        if not _is_watched(quiet, as_json):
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


COMMANDS = [ask, chat]
