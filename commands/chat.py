"""`reactq chat`."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from .common import following, options
from .common.options import open_client
from .views import output, progress

if TYPE_CHECKING:
    from ..client import Client


@click.command()
@click.option("--name", help="A name for the conversation. The same name, or its id, picks it up later.")
@click.option("--resume", is_flag=True, help="Pick up the newest conversation.")
@options.one_question
def chat(name: str | None, quiet: bool, as_json: bool, **given: Any) -> None:
    """Talk with an agent, one turn after another.

    Type `clear` to start afresh, and `quit` or Ctrl-D to leave. Ctrl-C cancels a turn. With --json, each turn's job is
    printed on a line.
    """
    client, code = open_client(starts_workers=not given["fleet"]), 0
    with client.chat(name, stream=following.is_watched(quiet, as_json), **given) as conversation:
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
                if following.follow(client, job, quiet, as_json).status in ("waiting", "paused"):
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
