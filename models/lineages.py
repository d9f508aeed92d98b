"""Fetches the trails that jobs continue. `trail/lineage.py` decides which of their steps a job inherits."""

from collections.abc import Iterator
from itertools import groupby

from sqlalchemy import Connection, select, true

from ..trail import lineage
from ..trail.lineage import RecordedJob, StepDict, Trail
from ..trail.steps import Step
from .reading import listing
from .tables import jobs, steps


def read(connection: Connection, ids: list[int]) -> dict[int, list[Step]]:
    """All the steps that each job's state is folded from: those that it inherits, and then its own."""
    trails = _trails_with_ancestors(connection, ids)
    found: dict[int, list[Step]] = {}
    for job in ids:
        inherited = lineage.inheritance(trails[job], trails.get)
        if not inherited.is_complete:
            raise LookupError(f"Job {job} continues a job that is not in the database.")
        found[job] = lineage.decode_steps([*inherited.steps, *trails[job].steps])
    return found


def recorded_jobs(connection: Connection, ids: list[int]) -> Iterator[RecordedJob]:
    """What it takes to replay each of these jobs."""
    rows = connection.execute(select(jobs.c.id, jobs.c.agent).where(jobs.c.id.in_(ids)))
    members = {row.id: row.agent for row in rows}
    trails = _trails_with_ancestors(connection, ids)
    for job in ids:
        yield lineage.recorded_job(trails[job], trails.get, members[job])


def steps_to_show(connection: Connection, job: int) -> list[StepDict]:
    """A job's steps as a person is shown them. Trails are read one by one, so a chat's earlier turns are never read."""

    def read_trail(job: int) -> Trail:
        continues = connection.scalar(select(jobs.c.continues).where(jobs.c.id == job))
        return Trail.of_shown_steps(job, continues, listing.read_steps(connection, job))

    return lineage.steps_to_show(read_trail(job), read_trail)


def _trails_with_ancestors(connection: Connection, ids: list[int]) -> dict[int, Trail]:
    """The trails of these jobs and of every job that they continue, however far back."""
    if not ids:  # Most claims hold only new jobs, and those cost no query.
        return {}
    family = select(jobs.c.id, jobs.c.continues).where(jobs.c.id.in_(ids)).cte(recursive=True)
    family = family.union(select(jobs.c.id, jobs.c.continues).where(jobs.c.id == family.c.continues))
    # OFFSET 0 makes the planner look up each job's steps by the index, where a plain join might scan the table.
    own = (
        select(steps.c.seq, steps.c.kind, steps.c.payload, steps.c.salt)
        .where(steps.c.job == family.c.id)
        .offset(0)
        .lateral()
    )
    query = select(family, own).select_from(family).outerjoin(own, true()).order_by(family.c.id, own.c.seq)
    trails: dict[int, Trail] = {}
    for (job, continues), rows in groupby(connection.execute(query), lambda row: (row.id, row.continues)):
        # The outer join gives a job that has no steps one row of nulls.
        stored = [{"kind": row.kind, "payload": row.payload, "salt": row.salt} for row in rows if row.seq is not None]
        trails[job] = Trail.of_stored_steps(job, continues, stored)
    return trails
