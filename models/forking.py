"""A fork is a new batch, whose jobs continue other jobs' trails from some step, under another agent."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, insert

from ..agent.state import State
from ..errors import InputError
from ..trail.redaction import Redactor
from ..trail.steps import (
    Action,
    Answer,
    Correction,
    Erased,
    Failure,
    Feedback,
    Forked,
    Observation,
    Question,
    Step,
    Thought,
)
from . import claims
from .records import Row
from .selection import Selection
from .steering import append_steps, locked_chunks
from .tables import jobs, rows


@dataclass(frozen=True)
class Fork:
    act: Forked  # its details hold the new snapshot's digest, and the tools whose observations may be reused
    at: int  # the first step that is not kept
    observation: str | None  # takes that step's place
    tools: list[str]  # of the new agent
    inputs: Callable[[dict[str, Any]], dict[str, Any]]  # picks what those tools read from a row


def fork_jobs(connection: Connection, source: Selection, number: int, fork: Fork, redactor: Redactor) -> None:
    """Give batch `number` a fork of each selected job."""
    position = 0
    for found in locked_chunks(connection, source):
        if not (chunk := [job for job in found if not job.erased]):
            continue
        lineages = claims.trails(connection, [job.id for job in chunk])
        copies = []
        for position, job in enumerate(chunk, position + 1):  # noqa: B020
            fields = job.row or job.inputs or {}
            copies.append(
                {"batch_id": number, "position": position, "fields": fields, "inputs": fork.inputs(fields) or None}
            )
            copies[-1] |= {
                "key": job.key,
                "question": job.question,
                "submitted_on": job.submitted_on,
                "continues": job.id,
            }
        connection.execute(
            insert(rows), [{key: copy[key] for key in ("batch_id", "position", "fields")} for copy in copies]
        )
        adding = insert(jobs).returning(jobs.c.id, sort_by_parameter_order=True)
        ids = connection.scalars(adding, [{k: v for k, v in copy.items() if k != "fields"} for copy in copies]).all()
        [new] = locked_chunks(connection, Selection(ids=ids))
        steps = [_first_steps(old, made, lineages[old.id], fork) for old, made in zip(chunk, new, strict=True)]
        append_steps(connection, new, steps, redactor)
    if not position:
        raise InputError("It has been erased, so there is nothing to fork.")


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
        following = [Observation(fork.observation, replaced.tool, replaced.call, edited=True)]
    elif fork.at == 1 or isinstance(lineage[keep], Question):  # start the question over
        asked = [index for index, step in enumerate(lineage) if isinstance(step, Question)]
        keep = asked[-1] if old.length else len(lineage)
        following = [claims.opening_step(new, new.snapshot)]
    else:  # a reply is one thing, from its thought to its last action
        while isinstance(lineage[keep], Action | Correction | Answer | Failure) and _in_reply(lineage[keep - 1]):
            keep -= 1
    if not any(isinstance(step, Question) for step in following):
        state = State(lineage[:keep])
        if state.ending:
            raise InputError(f"Job {old.id} had ended before step {fork.at}. Fork it at an earlier one.")
        for action in state.pending.values():
            if action.tool not in fork.tools:
                raise InputError(f"At that step {action.tool} is about to be called, which the new agent lacks.")
        if (new.inputs or {}).keys() - state.question.inputs.keys():
            raise InputError("The new agent's tools read columns that the old one's did not. Fork at step 1.")
    details = {
        "job": old.id,
        "seq": max(keep - own_start, 0),
        "length": old.length,
        "head": old.head.hex(),
        "keep": sum(not isinstance(step, Feedback | Erased) for step in lineage[:keep]),  # those are not inherited
    }
    return [replace(fork.act, details=details | fork.act.details), *following]


def _in_reply(step: Step) -> bool:
    return isinstance(step, Thought | Action | Correction)
