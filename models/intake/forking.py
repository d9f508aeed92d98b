"""A fork is a new batch, whose jobs continue other jobs' trails from some step, under another agent."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, insert, text

from ...agent.state import State
from ...errors import Conflict, InputError
from ...trail.lineage import count_inheritable
from ...trail.redaction import Redactor
from ...trail.steps import (
    Action,
    Answer,
    Correction,
    Failure,
    Forked,
    Observation,
    Question,
    Step,
    Thought,
)
from .. import lineages
from ..queue import claims
from ..queue.appending import append_steps, locked_chunks
from ..records import Row
from ..selection import Selection
from ..tables import jobs, rows


@dataclass(frozen=True)
class Fork:
    act: Forked  # Its details hold the new snapshot's digest, and the tools whose observations may be reused.
    at: int  # This is the first step that is not kept.
    observation: str | None  # This takes the place of that step.
    tools: list[str]  # The new agent has these tools.
    inputs: Callable[[dict[str, Any]], dict[str, Any]]  # This picks what those tools read from a row.


def fork_jobs(connection: Connection, source: Selection, number: int, fork: Fork, redactor: Redactor) -> None:
    """Gives the batch `number` a fork of each selected job."""
    forked = 0
    for chunk in locked_chunks(connection, source):
        originals = [job for job in chunk if not job.erased]
        if not originals:
            continue
        histories = lineages.read(connection, [job.id for job in originals])
        copies = _copy_jobs(connection, originals, number, forked + 1, fork)
        steps = [_first_steps(old, new, histories[old.id], fork) for old, new in zip(originals, copies, strict=True)]
        append_steps(connection, copies, steps, redactor)
        forked += len(copies)
    if not forked:
        raise Conflict("It has been erased, so there is nothing to fork.")


def size(connection: Connection, number: int) -> tuple[int, int]:
    """Returns how many jobs a fork of the batch would have, and the mean length of their questions."""
    query = text("""SELECT count(*), coalesce(avg(length(question))::int, 0) FROM jobs
                    WHERE batch_id = :batch AND position IS NOT NULL AND NOT erased""")
    count, length = connection.execute(query, {"batch": number}).one()
    return count, length


def have_same_rows(connection: Connection, number: int, other: int) -> bool:
    """Returns whether two batches have equal rows and questions, in the same order."""
    query = text("""SELECT md5(string_agg(md5(question || fields), '' ORDER BY position))
                    FROM jobs JOIN rows USING (batch_id, position) WHERE batch_id = :batch AND NOT erased""")
    return connection.scalar(query, {"batch": number}) == connection.scalar(query, {"batch": other})


def _copy_jobs(connection: Connection, originals: list[Row], number: int, first_position: int, fork: Fork) -> list[Row]:
    new_rows: list[dict[str, Any]] = []
    new_jobs: list[dict[str, Any]] = []
    for position, job in enumerate(originals, first_position):
        fields = job.row or job.inputs or {}  # A job that has no row still has the fields that tools read.
        new_rows.append({"batch_id": number, "position": position, "fields": fields})
        new_jobs.append(
            {
                "batch_id": number,
                "position": position,
                "key": job.key,
                "question": job.question,
                "submitted_on": job.submitted_on,
                "inputs": fork.inputs(fields) or None,
                "continues": job.id,
            }
        )
    connection.execute(insert(rows), new_rows)
    ids = connection.scalars(insert(jobs).returning(jobs.c.id, sort_by_parameter_order=True), new_jobs).all()
    [copies] = locked_chunks(connection, Selection(ids=ids))
    return copies


def _first_steps(old: Row, new: Row, lineage: list[Step], fork: Fork) -> list[Step]:
    """Returns the `forked` step, and any step that follows it at once. `lineage` ends with the old job's own steps."""
    if not 1 <= fork.at <= max(old.length, 1):
        raise InputError(f"Job {old.id} has {old.length} steps, so it cannot be forked at step {fork.at}.")
    own_start = len(lineage) - old.length
    cut = own_start + fork.at - 1  # The steps before this index are kept.
    following: list[Step] = []
    if fork.observation is not None:
        replaced = lineage[cut] if old.length else None
        if not isinstance(replaced, Observation):
            raise InputError(
                f"Step {fork.at} of job {old.id} is not an observation. `reactq show {old.id}` lists them."
            )
        _check_can_go_on(State(lineage[:cut]), old, new, fork)
        following = [Observation(fork.observation, replaced.tool, replaced.call, edited=True)]
    elif fork.at == 1 or isinstance(lineage[cut], Question):
        cut = _cut_before_question(lineage, has_begun=old.length > 0)
        following = [claims.opening_step(new, new.snapshot)]
    else:
        cut = _cut_before_reply(lineage, cut)
        _check_can_go_on(State(lineage[:cut]), old, new, fork)
    link = {
        "job": old.id,
        "seq": max(cut - own_start, 0),
        "length": old.length,
        "head": old.head.hex(),
        "keep": count_inheritable(lineage[:cut]),
    }
    return [replace(fork.act, details=link | fork.act.details), *following]


def _cut_before_question(lineage: list[Step], has_begun: bool) -> int:
    """A job that starts its question over keeps only the earlier turns of a chat."""
    questions = [index for index, step in enumerate(lineage) if isinstance(step, Question)]
    cut = questions[-1] if has_begun else len(lineage)
    before = State(lineage[:cut])
    has_earlier_turns = bool(before.conversation) or isinstance(before.ending, Answer)
    # Otherwise nothing is kept, so that a fork of a fork stands alone in a bundle.
    return cut if has_earlier_turns else 0


def _cut_before_reply(lineage: list[Step], cut: int) -> int:
    """A model's reply is kept whole or not at all, from its thought to its last action."""
    while _continues_reply(lineage[cut], previous=lineage[cut - 1]):
        cut -= 1
    return cut


def _continues_reply(step: Step, previous: Step) -> bool:
    comes_of_a_reply = isinstance(step, Action | Correction | Answer | Failure)
    return comes_of_a_reply and isinstance(previous, Thought | Action | Correction)


def _check_can_go_on(state: State, old: Row, new: Row, fork: Fork) -> None:
    if state.ending:
        raise InputError(f"Job {old.id} had ended before step {fork.at}. Fork it at an earlier one.")
    for action in state.pending.values():
        if action.tool not in fork.tools:
            raise InputError(f"At that step {action.tool} is about to be called, which the new agent lacks.")
    if (new.inputs or {}).keys() - state.question.inputs.keys():
        raise InputError("The new agent's tools read columns that the old one's did not. Fork at step 1.")
