"""A conversation is a batch to which each turn adds a job that continues the one before."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from ..config.suggestions import check_keywords
from ..errors import Conflict, InputError, NotFound
from ..models import batches
from ..models.intake import submitting
from ..models.reading import listing
from ..models.records import FINISHED, Job, Row, batch_label
from ..models.retention import copies
from ..trail.steps import Cleared, Submitted
from .actor import Actor
from .agent_setup.preparing import PreparedAgent, prepare_agent
from .batch_making import check_name, create_batch, tool_inputs
from .context import Context
from .limits import change_limits, limits_for_agent
from .lookup import find_job
from .options import AgentOptions
from .running import wait, with_interactive_priority
from .workers import wake_workers

LONGEST_TURN = 1_000_000  # More characters than this would overflow the context of most models.


@dataclass(frozen=True)
class OpenChat:
    number: int  # This is the number of its batch.
    agent: PreparedAgent
    inputs: dict[str, Any]  # Tools read these fields in every turn.


def open_chat(
    context: Context,
    actor: Actor,
    name: str | None,
    row: Mapping[str, Any],
    options: AgentOptions,
    *,
    resume: bool,
    fleet: bool,
    stream: bool,
) -> OpenChat:
    """Starts a conversation, or picks up the one with this name or id, or with `resume` the newest."""
    check_keywords(options, AgentOptions.__annotations__)
    agent = prepare_agent(context, options, fleet=fleet)
    context.servers.check_redis()
    earlier = _find_earlier(context, name, resume)
    limits = limits_for_agent(context, agent.snapshot, with_interactive_priority(options))
    if earlier is None:
        check_name(name)
    inputs = context.redactor.value(tool_inputs(agent.snapshot.row_columns, dict(row)))

    def start_batch(connection: Connection, batch_name: str | None, follows: int | None) -> int:
        layout = {"columns": ["question", *inputs]}
        columns = {"source_digest": submitting.CONVERSATION, "layout": layout, "stream": stream, **limits}
        number = create_batch(connection, actor, agent, batch_name, **columns)
        details = {"snapshot": agent.snapshot.digest, "follows": follows, **agent.origin.details}
        batches.record(connection, number, Submitted(actor.name, details=details), context.redactor)
        return number

    def open_batch(connection: Connection) -> int:
        if earlier is None:
            return start_batch(connection, name, follows=None)
        batch = _lock_conversation(connection, earlier, agent.origin.project)
        if not batches.is_same_agent(connection, batch.snapshot, agent.snapshot):
            # A batch has one agent, so the conversation moves to a new batch, and takes its name and history along.
            return start_batch(connection, batch.name, follows=_turn_to_continue(connection, earlier))
        submitting.change_batch(connection, earlier, stream=stream)
        change_limits(context, actor, connection, earlier, limits)
        return earlier

    return OpenChat(context.servers.run(open_batch), agent, inputs)


def _find_earlier(context: Context, name: str | None, resume: bool) -> int | None:
    earlier = None
    if name:
        earlier = context.servers.run(batches.find, name, context.settings.project)
    elif resume:
        earlier = context.servers.run(submitting.newest_conversation, context.settings.project)
    if resume and earlier is None:
        raise NotFound("There is no such conversation to pick up. `reactq batches` lists them.")
    return earlier


def _lock_conversation(connection: Connection, number: int, project: str) -> Row:
    batch = batches.lock(connection, number)
    if batch.source_digest != submitting.CONVERSATION:
        raise InputError(f"{batch_label(number)} is not a conversation.")
    if batch.project not in (None, project):
        raise InputError(f"{batch_label(number)} is a conversation of another project, {batch.project}.")
    return batch


def _turn_to_continue(connection: Connection, number: int) -> int | None:
    """Returns the id of the job that the next turn follows, or None if it starts afresh."""
    last = submitting.last_turn(connection, number)
    if last and last.status not in FINISHED:
        raise Conflict(f"The last turn, job {last.id}, is still {last.status}. Finish or cancel it first.")
    acts = listing.read_acts(connection, number)
    latest = last.id if last else acts[0]["details"]["follows"]
    if latest is None:
        return None
    cleared_after = {act["details"]["after"] for act in acts if act["kind"] == "cleared"}
    # The turn may have been retried since it was cleared away, so the jobs that it replaced count too.
    if cleared_after & copies.with_parts(connection, latest):
        return None
    return latest


def unfinished_turn(context: Context, chat: OpenChat) -> Job | None:
    last = context.servers.run(submitting.last_turn, chat.number)
    if last is None or last.status in FINISHED:
        return None
    return find_job(context, last.id)


def add_turn(context: Context, chat: OpenChat, text: str) -> Job:
    if not 0 < len(text.strip()) <= LONGEST_TURN:
        raise InputError(f"A turn takes 1 to {LONGEST_TURN:,} characters.")

    def add_job(connection: Connection) -> int:
        batches.lock(connection, chat.number)
        continues = _turn_to_continue(connection, chat.number)
        return submitting.add_turn(connection, chat.number, context.redactor.text(text), chat.inputs, continues)

    job = find_job(context, context.servers.run(add_job))
    wake_workers(context, chat.number)
    return job


def clear_history(context: Context, actor: Actor, chat: OpenChat) -> None:
    def record_act(connection: Connection) -> None:
        batches.lock(connection, chat.number)
        act = Cleared(actor.name, details={"after": _turn_to_continue(connection, chat.number)})
        batches.record(connection, chat.number, act, context.redactor)

    context.servers.run(record_act)
    wait(context, batch_label(chat.number))  # Waiting seals the batch, and so the act.
