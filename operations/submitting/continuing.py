"""Decides whether staged questions continue an earlier batch, start a new one, or are refused."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection

from ...agent.changes import changes
from ...errors import Conflict, Unreadable
from ...models import batches
from ...models.database import Lock, lock
from ...models.intake import repeats, submitting
from ...models.records import Row, batch_label
from ..phrases import first_few
from . import refusals
from .askers import has_given_up
from .submission import Submission

STALE_AFTER = timedelta(days=1)  # Someone who runs a file again the next day may well want that day's answers.


@dataclass(frozen=True)
class BatchChoice:
    earlier: Row | None  # The questions continue this batch. If it is None, they start a new one.
    note: str = ""  # This tells the user why. It ends with a space, as another sentence follows it.


def lock_out_other_submissions(connection: Connection, submission: Submission) -> None:
    """Holds other commands off until this transaction ends, so that two with the same file make one batch."""
    if submission.must_not_repeat_other_batches:
        repeats.lock_side_effects(connection)
    if submission.name or submission.questions.digest:
        lock(connection, Lock.SUBMIT, submission.name or submission.agent.snapshot.digest)


def choose_batch(connection: Connection, submission: Submission) -> BatchChoice:
    """The submission's rows must have been staged in this transaction."""
    choice = _find_batch(connection, submission)
    continued = choice.earlier.id if choice.earlier else repeats.NO_BATCH
    refusals.refuse_repeats(connection, submission, continued, choice.note)
    if submission.asker:
        return choice
    acts_outside = any(tool.acts_outside for tool in submission.agent.snapshot.all_tools)
    if acts_outside and not submission.allow_duplicates:
        refusals.refuse_duplicates(connection, submission, continued)
        refusals.refuse_erased(connection, submission, continued)
    if choice.earlier:
        refusals.refuse_stranding(connection, submission, choice.earlier)
    return choice


def _find_batch(connection: Connection, submission: Submission) -> BatchChoice:
    candidates = submitting.earlier_batches(
        connection, submission.project, submission.name, submission.source, submission.questions.digest
    )
    if any(batch.source_digest == submitting.CONVERSATION for batch in candidates):
        raise Conflict(f"{submission.name} is a conversation. Choose another --name.")
    if submission.asker:
        if candidates and _was_cut_short(connection, submission, candidates[0]):
            return BatchChoice(candidates[0])
        return BatchChoice(None)
    if not submission.name:  # A path may have been reused for other questions altogether.
        candidates = [batch for batch in candidates if submitting.shares_a_question(connection, batch.id)]
    if not candidates:
        return BatchChoice(None)
    if submission.fresh:
        return BatchChoice(None, f"Starting over; {batch_label(candidates[0].id)} is kept as it is. ")

    with_same_agent = [batch for batch in candidates if _has_same_agent(connection, submission, batch)]
    for earlier in with_same_agent:
        if not _moved_servers(connection, submission, earlier):
            return _continue_unless_stale(connection, submission, earlier)
    if with_same_agent:
        return _choose_after_servers_moved(connection, submission, with_same_agent[0])
    return _choose_after_agent_changed(connection, submission, candidates[0])


def _was_cut_short(connection: Connection, submission: Submission, earlier: Row) -> bool:
    [batch] = batches.read(connection, earlier.id)
    if batch.finished == batch.jobs or not _has_same_agent(connection, submission, earlier):
        return False
    asker = batches.last_submission(connection, earlier.id).get("asker")
    return has_given_up(asker, batch.status)


def _continue_unless_stale(connection: Connection, submission: Submission, earlier: Row) -> BatchChoice:
    oldest = submitting.oldest_reusable_answer(connection, earlier.id)
    if not oldest or datetime.now(UTC) - oldest < STALE_AFTER:
        return BatchChoice(earlier)
    age = f"{batch_label(earlier.id)} has answers from {oldest.astimezone():%Y-%m-%d %H:%M}, over a day old."
    if submission.reuse or _is_unfinished(connection, earlier):  # A long batch must survive its restarts.
        return BatchChoice(earlier, f"{age} They are kept; --fresh would start over. ")
    raise Conflict(f"{age} Pass --reuse to keep them, or --fresh to pay for new ones.")


def _choose_after_servers_moved(connection: Connection, submission: Submission, earlier: Row) -> BatchChoice:
    servers = first_few(_moved_servers(connection, submission, earlier))
    change = f"The address of {servers} has changed since {batch_label(earlier.id)}"
    if submission.reuse:
        return BatchChoice(earlier, f"{change}, whose answers are kept. ")
    if submission.name or _is_unfinished(connection, earlier):
        raise Conflict(f"{change}. Pass --reuse to keep what the old server gave, or --fresh to start over.")
    return BatchChoice(None, f"{change}, so its answers are not reused. ")


def _choose_after_agent_changed(connection: Connection, submission: Submission, earlier: Row) -> BatchChoice:
    try:
        changed = "; ".join(changes(batches.snapshot(connection, earlier.snapshot), submission.agent.snapshot))
    except Unreadable:
        changed = "the old one cannot be read"
    name = submission.name
    if not name:
        label = batch_label(earlier.id)
        return BatchChoice(None, f"The agent has changed since {label} ({changed}), so its answers are not reused. ")
    # The advice below is --fresh, so the user must first hear of any side effects that it would repeat.
    refusals.refuse_repeats(
        connection, submission, repeats.NO_BATCH, f"The agent has changed since {name} ({changed}). "
    )
    raise Conflict(
        f"The agent has changed since {name} was submitted ({changed}), so its answers cannot be "
        "reused. Undo the change, choose another --name, or pass --fresh to start over."
    )


def _moved_servers(connection: Connection, submission: Submission, earlier: Row) -> list[str]:
    """A wrong address that is corrected before any reply has come does not count."""
    moved = submission.agent.origin.moved_since(batches.last_submission(connection, earlier.id))
    if moved and batches.read(connection, earlier.id)[0].model_calls:
        return moved
    return []


def _has_same_agent(connection: Connection, submission: Submission, earlier: Row) -> bool:
    return batches.is_same_agent(connection, earlier.snapshot, submission.agent.snapshot)


def _is_unfinished(connection: Connection, earlier: Row) -> bool:
    [batch] = batches.read(connection, earlier.id)
    return batch.finished < batch.jobs
