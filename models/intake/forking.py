"""A fork is a new batch, whose jobs continue other jobs' trails from some step, under another agent."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, insert, text

from ...agent.state import State
from ...errors import InputError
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
    act: Forked  # its details hold the new snapshot's digest, and the tools whose observations may be reused
    at: int  # the first step that is not kept
    observation: str | None  # takes that step's place
    tools: list[str]  # of the new agent
    inputs: Callable[[dict[str, Any]], dict[str, Any]]  # picks what those tools read from a row


def fork_jobs(connection: Connection, source: Selection, number: int, fork: Fork, redactor: Redactor) -> None:
    """Give batch `number` a fork of each selected job."""
    forked = 0
    for found in locked_chunks(connection, source):
        if not (old := [job for job in found if not job.erased]):
            continue
        histories = lineages.read(connection, [job.id for job in old])
        new = _copy_jobs(connection, old, number, forked + 1, fork)
        steps = [_first_steps(job, copy, histories[job.id], fork) for job, copy in zip(old, new, strict=True)]
        append_steps(connection, new, steps, redactor)
        forked += len(new)
    if not forked:
        raise InputError("It has been erased, so there is nothing to fork.")


def size(connection: Connection, number: int) -> tuple[int, int]:
    """How many jobs a fork of the batch would have, and the mean length of their questions."""
    query = text("""SELECT count(*), coalesce(avg(length(question))::int, 0) FROM jobs
                    WHERE batch_id = :batch AND position IS NOT NULL AND NOT erased""")
    count, length = connection.execute(query, {"batch": number}).one()
    return count, length


def have_same_rows(connection: Connection, number: int, other: int) -> bool:
    """Whether two batches have equal rows and questions, in the same order."""
    query = text("""SELECT md5(string_agg(md5(question || fields), '' ORDER BY position))
                    FROM jobs JOIN rows USING (batch_id, position) WHERE batch_id = :batch AND NOT erased""")
    return connection.scalar(query, {"batch": number}) == connection.scalar(query, {"batch": other})


def _copy_jobs(connection: Connection, old: list[Row], number: int, first_position: int, fork: Fork) -> list[Row]:
    new_rows: list[dict[str, Any]] = []
    new_jobs: list[dict[str, Any]] = []
    for position, job in enumerate(old, first_position):
        place, fields = {"batch_id": number, "position": position}, job.row or job.inputs or {}
        same = {"key": job.key, "question": job.question, "submitted_on": job.submitted_on}
        new_rows.append(place | {"fields": fields})
        new_jobs.append(place | same | {"inputs": fork.inputs(fields) or None, "continues": job.id})
    connection.execute(insert(rows), new_rows)
    ids = connection.scalars(insert(jobs).returning(jobs.c.id, sort_by_parameter_order=True), new_jobs).all()
    [new] = locked_chunks(connection, Selection(ids=ids))
    return new


def _first_steps(old: Row, new: Row, lineage: list[Step], fork: Fork) -> list[Step]:
    if not 1 <= fork.at <= max(old.length, 1):
        raise InputError(f"Job {old.id} has {old.length} steps, so it cannot be forked at step {fork.at}.")
    own_start = len(lineage) - old.length
    keep = own_start + fork.at - 1
    following: list[Step] = []
    if fork.observation is not None:
        if not isinstance(replaced := lineage[keep] if old.length else None, Observation):
            raise InputError(
                f"Step {fork.at} of job {old.id} is not an observation. `reactq show {old.id}` lists them."
            )
        _check_can_go_on(State(lineage[:keep]), old, new, fork)
        following = [Observation(fork.observation, replaced.tool, replaced.call, edited=True)]
    elif fork.at == 1 or isinstance(lineage[keep], Question):  # start the question over
        asked = [index for index, step in enumerate(lineage) if isinstance(step, Question)]
        keep = asked[-1] if old.length else len(lineage)
        if not _has_earlier_turns(lineage[:keep]):  # as in a fork of a fork, which then stands alone in a bundle
            keep = 0
        following = [claims.opening_step(new, new.snapshot)]
    else:  # a reply is one thing, from its thought to its last action
        while isinstance(lineage[keep], Action | Correction | Answer | Failure) and _in_reply(lineage[keep - 1]):
            keep -= 1
        _check_can_go_on(State(lineage[:keep]), old, new, fork)
    inherited = count_inheritable(lineage[:keep])
    link = {"job": old.id, "seq": max(keep - own_start, 0), "length": old.length, "head": old.head.hex()}
    return [replace(fork.act, details=link | {"keep": inherited} | fork.act.details), *following]


def _has_earlier_turns(steps: list[Step]) -> bool:
    """Whether a question asked after these steps is part of a chat."""
    state = State(steps)
    return bool(state.conversation) or isinstance(state.ending, Answer)


def _check_can_go_on(state: State, old: Row, new: Row, fork: Fork) -> None:
    if state.ending:
        raise InputError(f"Job {old.id} had ended before step {fork.at}. Fork it at an earlier one.")
    for action in state.pending.values():
        if action.tool not in fork.tools:
            raise InputError(f"At that step {action.tool} is about to be called, which the new agent lacks.")
    if (new.inputs or {}).keys() - state.question.inputs.keys():
        raise InputError("The new agent's tools read columns that the old one's did not. Fork at step 1.")


def _in_reply(step: Step) -> bool:
    return isinstance(step, Thought | Action | Correction)
