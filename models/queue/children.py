"""Jobs that other jobs delegate to.

A child is in its parent's batch, and so within its budget, but has no row. Once it and its own children have
finished, a trigger adds its cost to its parent's, and queues the parent again if it waited for no other.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import BigInteger, Connection, Integer, exists, insert, select, update

from ...trail.redaction import Redactor
from ...trail.steps import Retried
from ..conditions import among, as_table, opens_with
from ..records import Row
from ..selection import shown_status
from ..tables import jobs, steps
from .appending import link_to_retried_jobs

# "disowned": the parent is no longer that attempt's, or a person has asked it to stop.
# "settling": a cancelled child of its earlier try still has a call in flight, whose reply is worth waiting for.
Found = list[Row] | Literal["disowned", "settling"]
Families = dict[tuple[int, bytes], Row]  # by parent and errand
_MAY_HAVE_ACTED = ("started", "delegated", "retried")  # the last, since its earlier try may have


@dataclass(frozen=True)
class Errand:
    call: str
    agent: str
    question: str

    @property
    def key(self) -> bytes:
        return f"{self.call} {self.agent}".encode(errors="replace")


@dataclass(frozen=True)
class Request:
    parent: int
    attempt: int
    errands: list[Errand]

    def size(self) -> int:
        return sum(len(errand.question) for errand in self.errands)


def find_or_create(connection: Connection, requests: list[Request], redactor: Redactor) -> list[Found]:
    """For each request, its errands' children, made once however often this is called."""
    j = jobs.c
    wanted = select(j.id, j.attempt, j.status, j.requested, j.continues, j.batch_id, j.submitted_on, j.inputs, j.depth)
    wanted = wanted.where(among(j.id, [each.parent for each in requests])).order_by(j.id)
    locked = connection.execute(wanted.with_for_update(key_share=True))
    parents = {row.id: row for row in locked if row.status in ("running", "queued") and not row.requested}

    found = _families(connection, list(parents.values()))

    def children_of(request: Request) -> Found:
        """Those that it has so far."""
        if request.parent not in parents or parents[request.parent].attempt != request.attempt:
            return "disowned"
        known = [child for errand in request.errands if (child := found.get((request.parent, errand.key)))]
        return "settling" if any(child.parent != request.parent and child.requested for child in known) else known

    before: list[Found] = [children_of(request) for request in requests]
    ready = [request for request, known in zip(requests, before, strict=True) if isinstance(known, list)]
    errands = [(parents[request.parent], errand) for request in ready for errand in request.errands]
    new = [(parent, errand) for parent, errand in errands if not _will_do(found.get((parent.id, errand.key)), parent)]
    if not new:
        return before
    _create(connection, new, found, redactor)
    found |= _families(connection, list({parent.id: parent for parent, _ in new}.values()))
    return [children_of(request) for request in requests]


def _will_do(child: Row | None, parent: Row) -> bool:
    """What a child came to for an earlier try has been paid for, and counts too."""
    return child is not None and (child.parent == parent.id or child.status in ("answered", "failed"))


def _families(connection: Connection, parents: list[Row]) -> Families:
    """Each errand's latest child: the parent's own, or else an earlier try's."""
    heirs = {earlier: row.id for row in parents for earlier in (*_earlier_tries(connection, row), row.id)}
    j = jobs.c
    # Not EXISTS, for which the planner may read every step in the database.
    first_act = select(steps.c.seq).where(steps.c.job == j.id, steps.c.kind.in_(_MAY_HAVE_ACTED)).limit(1)
    family = select(
        *(j.id, j.parent, j.key, j.status, j.requested, j.answer, j.error, j.warnings, j.length, j.head),
        first_act.scalar_subquery().is_not(None).label("may_have_acted"),
    )
    found = connection.execute(family.where(among(j.parent, list(heirs))).order_by(j.id))
    return {(heirs[child.parent], child.key): child for child in found}


def _create(connection: Connection, new: list[tuple[Row, Errand]], known: Families, redactor: Redactor) -> None:
    """A child carries on from where an earlier try's was cancelled."""
    begun = {place: child for place, child in known.items() if child.status == "cancelled" and child.length}
    made = [
        {"batch_id": parent.batch_id, "submitted_on": parent.submitted_on, "inputs": parent.inputs}
        | {"parent": parent.id, "depth": parent.depth + 1}
        | {"key": errand.key, "agent": errand.agent, "question": errand.question}
        | {"continues": earlier.id if (earlier := begun.get((parent.id, errand.key))) else None}
        for parent, errand in new
    ]
    adding = insert(jobs).returning(jobs.c.id, jobs.c.continues, jobs.c.length, jobs.c.head)
    successors = [child for child in connection.execute(adding, made) if child.continues]
    heads = {child.id: child.head for child in begun.values()}
    link_to_retried_jobs(connection, successors, heads, Retried("reactq", "Its parent was retried."), redactor)
    counts = Counter(parent.id for parent, _ in new)
    more = as_table(id=(BigInteger, list(counts)), children=(Integer, list(counts.values())))
    waiting = update(jobs).where(among(jobs.c.id, list(counts)), jobs.c.id == more.c.id)
    connection.execute(waiting.values(awaits=jobs.c.awaits + more.c.children))


def _earlier_tries(connection: Connection, job: Row) -> list[int]:
    if not job.continues:
        return []
    is_retry = opens_with("retried")
    tries = select(jobs.c.continues).where(jobs.c.id == job.id, is_retry).cte(recursive=True)
    tries = tries.union_all(select(jobs.c.continues).where(jobs.c.id == tries.c.continues, is_retry))
    return list(connection.scalars(select(tries)))


def of(connection: Connection, parents: list[int]) -> list[int]:
    return list(connection.scalars(select(jobs.c.id).where(among(jobs.c.parent, parents))))


def is_stuck(connection: Connection, job: int) -> bool:
    """Whether neither a job nor any that it has delegated to can move."""
    family = select(jobs.c.id).where(jobs.c.id == job).cte(recursive=True)
    family = family.union_all(select(jobs.c.id).join(family, jobs.c.parent == family.c.id))
    can_move = exists().where(jobs.c.id.in_(select(family.c.id)), shown_status.in_(("queued", "running")))
    return not connection.scalar(select(can_move))
