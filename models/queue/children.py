"""Jobs that other jobs delegate to.

A child is in its parent's batch, and so within its budget, but has no row. Once it and its own children have
finished, a trigger adds its cost to its parent's, and wakes the parent if it waited for no other.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import BigInteger, Connection, Integer, insert, select, update

from ...trail.redaction import Redactor
from ...trail.steps import Retried
from ..conditions import among, as_table, opens_with
from ..records import Row
from ..tables import jobs, steps
from .appending import link_to_retried_jobs

# A delegation's children, or why it has none:
# - "disowned": the parent is no longer that attempt's, or a person has asked it to stop.
# - "settling": a cancelled child of the job that it retries has a call in flight, whose reply is worth waiting for.
Found = list[Row] | Literal["disowned", "settling"]
Children = dict[tuple[int, bytes], Row]  # by the parent's id and the subquestion's key
_MAY_HAVE_ACTED = ("started", "delegated", "retried")  # A retry counts because the job before it may have acted.


@dataclass(frozen=True)
class Subquestion:
    """What one call asks of another agent."""

    call: str
    agent: str
    question: str

    @property
    def key(self) -> bytes:
        return f"{self.call} {self.agent}".encode(errors="replace")


@dataclass(frozen=True)
class Delegation:
    """The subquestions that one attempt hands on at once."""

    parent: int
    attempt: int
    subquestions: list[Subquestion]

    def size(self) -> int:
        return sum(len(each.question) for each in self.subquestions)


def find_or_create(connection: Connection, delegations: list[Delegation], redactor: Redactor) -> list[Found]:
    """For each delegation, a child for each subquestion. It is made once, however often this is called."""
    parents = _lock_parents(connection, [delegation.parent for delegation in delegations])
    known = _latest_children(connection, list(parents.values()))

    missing: list[tuple[Row, Subquestion]] = []
    for delegation in delegations:
        if isinstance(_children_so_far(delegation, parents, known), list):
            parent = parents[delegation.parent]
            for subquestion in delegation.subquestions:
                if not _can_serve(known.get((parent.id, subquestion.key)), parent):
                    missing.append((parent, subquestion))
    if missing:
        _create(connection, missing, known, redactor)
        with_new_children = {parent.id: parent for parent, _ in missing}
        known |= _latest_children(connection, list(with_new_children.values()))
    return [_children_so_far(delegation, parents, known) for delegation in delegations]


def _lock_parents(connection: Connection, ids: list[int]) -> dict[int, Row]:
    """Returns, by id, those that may still delegate."""
    job = jobs.c
    state = (job.id, job.attempt, job.status, job.requested, job.continues)
    passed_to_children = (job.batch_id, job.submitted_on, job.inputs, job.depth)
    query = select(*state, *passed_to_children).where(among(job.id, ids)).order_by(job.id)
    locked = connection.execute(query.with_for_update(key_share=True))
    return {row.id: row for row in locked if row.status in ("running", "queued") and not row.requested}


def _children_so_far(delegation: Delegation, parents: dict[int, Row], known: Children) -> Found:
    parent = parents.get(delegation.parent)
    if parent is None or parent.attempt != delegation.attempt:
        return "disowned"
    keys = [(parent.id, subquestion.key) for subquestion in delegation.subquestions]
    children = [known[key] for key in keys if key in known]
    if any(child.parent != parent.id and child.requested for child in children):
        return "settling"
    return children


def _can_serve(child: Row | None, parent: Row) -> bool:
    """A child that ended for a job that the parent retries has been paid for, and serves too."""
    return child is not None and (child.parent == parent.id or child.status in ("answered", "failed"))


def _latest_children(connection: Connection, parents: list[Row]) -> Children:
    """Each subquestion's latest child: the parent's own, or else that of a job which the parent retries."""
    heirs: dict[int, int] = {}  # for each job whose children count, the parent that they count for
    for parent in parents:
        for earlier in [*_retried_jobs(connection, parent), parent.id]:
            heirs[earlier] = parent.id
    job = jobs.c
    # Not EXISTS, for which the planner may read every step in the database.
    first_effect = select(steps.c.seq).where(steps.c.job == job.id, steps.c.kind.in_(_MAY_HAVE_ACTED)).limit(1)
    state = (job.id, job.parent, job.key, job.status, job.requested, job.length, job.head)
    outcome = (job.answer, job.error, job.warnings, first_effect.scalar_subquery().is_not(None).label("may_have_acted"))
    query = select(*state, *outcome).where(among(job.parent, list(heirs))).order_by(job.id)
    return {(heirs[child.parent], child.key): child for child in connection.execute(query)}


def _create(
    connection: Connection, missing: list[tuple[Row, Subquestion]], known: Children, redactor: Redactor
) -> None:
    """If a child was cancelled part of the way, the new one carries on from there."""
    begun = {key: child for key, child in known.items() if child.status == "cancelled" and child.length}
    new_jobs = [_new_job(parent, each, begun.get((parent.id, each.key))) for parent, each in missing]
    statement = insert(jobs).returning(jobs.c.id, jobs.c.continues, jobs.c.length, jobs.c.head)
    successors = [child for child in connection.execute(statement, new_jobs) if child.continues]
    heads = {child.id: child.head for child in begun.values()}
    link_to_retried_jobs(connection, successors, heads, Retried("reactq", "Its parent was retried."), redactor)

    counts = Counter(parent.id for parent, _ in missing)
    more = as_table(id=(BigInteger, list(counts)), children=(Integer, list(counts.values())))
    parents = update(jobs).where(among(jobs.c.id, list(counts)), jobs.c.id == more.c.id)
    connection.execute(parents.values(awaits=jobs.c.awaits + more.c.children))


def _new_job(parent: Row, subquestion: Subquestion, earlier: Row | None) -> dict[str, Any]:
    return {
        "batch_id": parent.batch_id,
        "submitted_on": parent.submitted_on,
        "inputs": parent.inputs,
        "parent": parent.id,
        "depth": parent.depth + 1,
        "key": subquestion.key,
        "agent": subquestion.agent,
        "question": subquestion.question,
        "continues": earlier.id if earlier else None,
    }


def _retried_jobs(connection: Connection, job: Row) -> list[int]:
    """The job that this one retries, the one that that retries, and so on."""
    if not job.continues:
        return []
    is_retry = opens_with("retried")
    earlier = select(jobs.c.continues).where(jobs.c.id == job.id, is_retry).cte(recursive=True)
    earlier = earlier.union_all(select(jobs.c.continues).where(jobs.c.id == earlier.c.continues, is_retry))
    return list(connection.scalars(select(earlier)))


def of(connection: Connection, parents: list[int]) -> list[int]:
    return list(connection.scalars(select(jobs.c.id).where(among(jobs.c.parent, parents))))
