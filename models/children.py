"""Jobs that other jobs delegate to.

A child is in its parent's batch, and so within its budget, but has no row. When it finishes, a trigger adds its cost to
its parent's, and queues the parent again if that was the last child that it waited for.
"""

from dataclasses import dataclass

from sqlalchemy import Connection, exists, insert, select, update

from .conditions import among, opens_with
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


def find_or_create(connection: Connection, parent: int, attempt: int, errands: list[Errand]) -> list[Row] | None:
    """Each errand's child, made once however often this is called.

    None if the parent is no longer this attempt's, or a person has asked it to stop.
    """
    owned = (jobs.c.id == parent) & (jobs.c.attempt == attempt) & jobs.c.status.in_(("running", "queued"))
    owned &= jobs.c.requested.is_(None)
    if not (row := connection.execute(select(jobs).where(owned).with_for_update(key_share=True)).first()):
        return None
    acted = exists().where(steps.c.job == jobs.c.id, steps.c.kind.in_(("started", "delegated"))).label("may_have_acted")
    family = select(jobs.c.id, jobs.c.key, jobs.c.status, jobs.c.answer, jobs.c.error, jobs.c.warnings, acted)
    # What a child answered for an earlier try of this job has been paid for, and need not be asked again.
    inherited = among(jobs.c.parent, _earlier_tries(connection, row)) & (jobs.c.status == "answered")
    family = family.where((jobs.c.parent == parent) | inherited).order_by(jobs.c.id)  # so its own child comes last
    known = {child.key for child in connection.execute(family)}
    if new := [errand for errand in errands if errand.key not in known]:
        shared = {"batch_id": row.batch_id, "submitted_on": row.submitted_on, "inputs": row.inputs}
        shared |= {"parent": parent, "depth": row.depth + 1}
        made = [shared | {"key": each.key, "agent": each.agent, "question": each.question} for each in new]
        connection.execute(insert(jobs), made)
        connection.execute(update(jobs).where(jobs.c.id == parent).values(awaits=jobs.c.awaits + len(new)))
    by_key = {child.key: child for child in connection.execute(family)}
    return [by_key[errand.key] for errand in errands]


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
