"""Jobs that other jobs delegate to.

A child is in its parent's batch, and so within its budget, but has no row. When it finishes, a trigger adds its cost to
its parent's, and queues the parent again if that was the last child that it waited for.
"""

from dataclasses import dataclass

from sqlalchemy import ARRAY, BigInteger, Connection, any_, exists, insert, literal, select, update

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
    """Each errand's child, made once however often this is called. None if the parent is no longer this attempt's."""
    owned = (jobs.c.id == parent) & (jobs.c.attempt == attempt) & jobs.c.status.in_(("running", "queued"))
    if not (row := connection.execute(select(jobs).where(owned).with_for_update(key_share=True)).first()):
        return None
    acted = exists().where(steps.c.job == jobs.c.id, steps.c.kind.in_(("started", "delegated"))).label("may_have_acted")
    family = select(jobs.c.id, jobs.c.key, jobs.c.status, jobs.c.answer, jobs.c.error, jobs.c.warnings, acted)
    family = family.where(jobs.c.parent == parent)
    known = {child.key for child in connection.execute(family)}
    if new := [errand for errand in errands if errand.key not in known]:
        inherited = {"batch_id": row.batch_id, "submitted_on": row.submitted_on, "inputs": row.inputs}
        inherited |= {"parent": parent, "depth": row.depth + 1}
        connection.execute(
            insert(jobs), [inherited | {"key": e.key, "agent": e.agent, "question": e.question} for e in new]
        )
        connection.execute(update(jobs).where(jobs.c.id == parent).values(awaits=jobs.c.awaits + len(new)))
    by_key = {child.key: child for child in connection.execute(family)}
    return [by_key[errand.key] for errand in errands]


def with_descendants(connection: Connection, ids: list[int]) -> list[int]:
    family = select(jobs.c.id).where(jobs.c.parent == any_(literal(ids, ARRAY(BigInteger)))).cte(recursive=True)
    family = family.union_all(select(jobs.c.id).join(family, jobs.c.parent == family.c.id))
    return [*ids, *connection.scalars(select(family.c.id))]


def is_stuck(connection: Connection, job: int) -> bool:
    """Whether neither a job nor any that it has delegated to can move."""
    family = jobs.c.id.in_(with_descendants(connection, [job]))
    return not connection.scalar(select(exists().where(family, shown_status.in_(("queued", "running")))))
