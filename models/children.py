"""Jobs that other jobs delegate to.

A child is in its parent's batch, and so within its budget, but has no row. When it finishes, a trigger adds its cost to
its parent's, and queues the parent again if that was the last child that it waited for.
"""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import BigInteger, Connection, Integer, exists, insert, select, update

from .conditions import among, as_table, opens_with
from .records import Row
from .selection import shown_status
from .tables import jobs, steps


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


def find_or_create(connection: Connection, requests: list[Request]) -> list[list[Row] | None]:
    """For each request, its errands' children, made once however often this is called.

    None where the parent is no longer that attempt's, or a person has asked it to stop.
    """
    j = jobs.c
    wanted = select(j.id, j.attempt, j.status, j.requested, j.continues, j.batch_id, j.submitted_on, j.inputs, j.depth)
    wanted = wanted.where(among(j.id, [each.parent for each in requests])).order_by(j.id)
    locked = connection.execute(wanted.with_for_update(key_share=True))
    parents = {row.id: row for row in locked if row.status in ("running", "queued") and not row.requested}

    def is_owned(request: Request) -> bool:
        return request.parent in parents and parents[request.parent].attempt == request.attempt

    found = _families(connection, list(parents.values()))
    errands = [(parents[each.parent], errand) for each in filter(is_owned, requests) for errand in each.errands]
    if new := [(parent, errand) for parent, errand in errands if (parent.id, errand.key) not in found]:
        _create(connection, new)
        found = _families(connection, list(parents.values()))
    return [
        [found[each.parent, errand.key] for errand in each.errands] if is_owned(each) else None for each in requests
    ]


def _families(connection: Connection, parents: list[Row]) -> dict[tuple[int, bytes], Row]:
    """By parent and errand. What a child answered for an earlier try has been paid for, and counts too."""
    heirs = {earlier: row.id for row in parents for earlier in (*_earlier_tries(connection, row), row.id)}
    j = jobs.c
    # Not EXISTS, for which the planner may read every step in the database.
    first_act = select(steps.c.seq).where(steps.c.job == j.id, steps.c.kind.in_(("started", "delegated"))).limit(1)
    acted = first_act.scalar_subquery().is_not(None).label("may_have_acted")
    family = select(j.id, j.parent, j.key, j.status, j.answer, j.error, j.warnings, acted)
    return {
        (heirs[child.parent], child.key): child
        for child in connection.execute(family.where(among(j.parent, list(heirs))).order_by(j.id))  # its own come last
        if child.parent == heirs[child.parent] or child.status == "answered"
    }


def _create(connection: Connection, new: list[tuple[Row, Errand]]) -> None:
    made = [
        {"batch_id": parent.batch_id, "submitted_on": parent.submitted_on, "inputs": parent.inputs}
        | {"parent": parent.id, "depth": parent.depth + 1}
        | {"key": errand.key, "agent": errand.agent, "question": errand.question}
        for parent, errand in new
    ]
    connection.execute(insert(jobs).returning(jobs.c.id), made)  # with RETURNING, they go in one statement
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
