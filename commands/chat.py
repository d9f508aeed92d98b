"""`reactq chat`."""

import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import click

from . import exit_codes
from .common import following, options
from .common.connecting import open_client
from .views import output

if TYPE_CHECKING:
    from ..client import Client, Conversation, Job

ReadLine = Callable[[], str | None]  # It returns None at the end of the input.


@click.command()
@click.option("--name", help="A name for the conversation. The same name, or its id, picks it up later.")
@click.option("--resume", is_flag=True, help="Pick up the newest conversation.")
@options.one_question
def chat(name: str | None, quiet: bool, as_json: bool, **given: Any) -> None:
    """Talk with an agent, one turn after another.

    Type `clear` to start afresh, and `quit` or Ctrl-D to leave. Ctrl-C cancels a turn. With --json, each turn's job is
    printed on a line.
    """
    client = open_client(starts_workers=not given["fleet"])
    code = exit_codes.OK
    with client.chat(name, stream=following.is_watched(quiet, as_json), **given) as conversation:
        output.say(f"Conversation {conversation.id}. `clear` starts afresh, and `quit` leaves.")
        for job in _turns(conversation, _line_reader(client, conversation.id)):
            try:
                ended = following.follow(client, job, quiet, as_json)
            except KeyboardInterrupt:
                if not sys.stdin.isatty():
                    raise
                _cancel_turn(client, job)
                continue
            if ended.status in following.NEEDS_A_PERSON:
                code = exit_codes.NEEDS_A_PERSON
                break
    output.say(f"To pick it up again: reactq chat --name {conversation.id}")
    click.get_current_context().exit(code)


def _turns(conversation: "Conversation", read_line: ReadLine) -> Iterator["Job"]:
    """Yield each turn's job until the user leaves, starting with any turn that was left unfinished."""
    if unfinished := conversation.unfinished_turn():
        yield unfinished
    while (line := read_line()) is not None:
        word = line.strip().lower().lstrip("/")
        if word in ("quit", "exit"):
            return
        if word == "clear":
            conversation.clear()
            output.say("The history is cleared.")
        elif word:
            yield conversation.send(line)


def _cancel_turn(client: "Client", job: "Job") -> None:
    output.say("Cancelling this turn once its call in flight has finished.")
    client.cancel(job, reason="Interrupted at the keyboard.")
    client.wait(job.batch)


def _read_piped_line() -> str | None:
    line = sys.stdin.readline()
    return line.rstrip("\r\n") if line else None


def _line_reader(client: "Client", conversation: str) -> ReadLine:
    if not sys.stdin.isatty():
        return _read_piped_line

    # prompt_toolkit is slow to import, and only a chat on a terminal needs it.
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
