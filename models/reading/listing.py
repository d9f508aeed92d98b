"""Reading jobs and steps back. Long results stream, so memory stays flat."""

import json
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Table, case, func, select

from ...trail.steps import Meter
from ..conditions import among
from ..records import FINISHED, Job, Row, batch_label
from ..selection import Selection, is_left_out, shown_status
from ..tables import batch_steps, jobs, rows, steps

_STREAM = {"yield_per": 1000}  # database rows in memory at once
TRAILS_AT_ONCE = 200


def read_jobs(connection: Connection, selection: Selection, limit: int | None = None) -> Iterator[Job]:
    """The selected jobs, in the order of their rows."""
    stored = jobs.c
    is_priced = stored.unpriced + func.coalesce(stored.child_unpriced, 0) == 0
    # These are in the order of Job's fields, since making a million by name would be much slower.
    columns = (
        stored.id,
        stored.batch_id,
        stored.position,
        stored.question,
        shown_status,
        stored.answer,
        stored.error,
        stored.warnings,
        stored.model_calls,
        stored.tokens + func.coalesce(stored.child_tokens, 0),
        case((is_priced, stored.cost + func.coalesce(stored.child_cost, 0))),
        stored.attempt,
        stored.continues,
        stored.finished_at,
        rows.c.fields,
        stored.value,
        stored.parent,
        stored.agent,
    )
    query = (
        select(*columns)
        .outerjoin_from(jobs, rows, (rows.c.batch_id == stored.batch_id) & (rows.c.position == stored.position))
        .where(selection.condition())
        .order_by(stored.batch_id, stored.position)
        .limit(limit)
    )
    for page in connection.execute(query, execution_options=_STREAM).partitions():
        for job_id, batch, *others in page:
            job = Job(job_id, batch_label(batch), *others)
            job.warnings = job.warnings or []
            job.fields = job.fields or {}
            yield job


def count_left_out(connection: Connection, number: int) -> int:
    """How many of a batch's jobs have lost their rows."""
    submissions = select(func.count()).where(batch_steps.c.batch == number, batch_steps.c.kind == "submitted")
    if connection.execute(submissions).scalar_one() < 2:  # Only a later submission can leave a row out.
        return 0
    return connection.execute(select(func.count()).where(jobs.c.batch_id == number, is_left_out)).scalar_one()


def newest_finished(connection: Connection, number: int) -> int:
    """The highest id among a batch's finished jobs."""
    # A range in place of an equality makes the planner use jobs_by_status, and not walk the primary key.
    newest = [
        select(jobs.c.id)
        .where(jobs.c.batch_id == number, jobs.c.status.between(status, status))
        .order_by(jobs.c.status.desc(), jobs.c.id.desc())
        .limit(1)
        .scalar_subquery()
        for status in FINISHED
    ]
    return connection.scalar(select(func.greatest(*newest))) or 0


def next_ids(connection: Connection, number: int, after: int, up_to: int, limit: int) -> list[int]:
    query = select(jobs.c.id).where(Selection(batches=[number]).condition(), jobs.c.id > after, jobs.c.id <= up_to)
    return list(connection.scalars(query.order_by(jobs.c.id).limit(limit)))


def read_steps(connection: Connection, job: int, after: int = 0) -> list[dict[str, Any]]:
    query = select(steps).where(steps.c.job == job, steps.c.seq > after).order_by(steps.c.seq)
    return [shown_step(row, steps) for row in connection.execute(query)]


def read_all_steps(connection: Connection, number: int) -> Iterator[dict[str, Any]]:
    """The steps of every job that the batch has had, retried ones included."""
    query = select(steps).join(jobs, jobs.c.id == steps.c.job).where(jobs.c.batch_id == number)
    for row in connection.execute(query.order_by(steps.c.job, steps.c.seq), execution_options=_STREAM):
        yield shown_step(row, steps)


def pages_of_ids(connection: Connection, number: int) -> Iterator[list[int]]:
    """The ids of every job that a batch has had, few enough at a time to read their trails."""
    ids = select(jobs.c.id).where(jobs.c.batch_id == number).order_by(jobs.c.id)
    return map(list, connection.scalars(ids, execution_options={"yield_per": TRAILS_AT_ONCE}).partitions())


def steps_by_job(connection: Connection, ids: list[int]) -> dict[int, list[dict[str, Any]]]:
    found: dict[int, list[dict[str, Any]]] = {job: [] for job in ids}
    query = select(steps).where(among(steps.c.job, ids)).order_by(steps.c.job, steps.c.seq)
    for row in connection.execute(query).all():
        found[row.job].append(shown_step(row, steps))
    return found


def read_trails(connection: Connection, number: int) -> Iterator[tuple[Job, list[dict[str, Any]]]]:
    for page in pages_of_ids(connection, number):
        found = steps_by_job(connection, page)
        for job in sorted(read_jobs(connection, Selection(ids=page)), key=lambda job: job.id):
            yield job, found[job.id]


def read_acts(connection: Connection, number: int) -> list[dict[str, Any]]:
    query = select(batch_steps).where(batch_steps.c.batch == number).order_by(batch_steps.c.seq)
    return [shown_step(row, batch_steps) for row in connection.execute(query)]


def shown_step(row: Row, table: Table) -> dict[str, Any]:
    """The one form in which a step is shown and exported."""
    step: dict[str, Any] = {"job": row.job} if table is steps else {"batch": batch_label(row.batch)}
    step |= {"seq": row.seq, "kind": row.kind, "at": row.at, **json.loads(row.payload or "{}")}
    if table is steps:
        step |= {"attempt": row.attempt, "worker": row.worker}
        if raw := step.get("raw"):
            step |= {"served_by": raw.get("model"), "request_id": step.get("request_id", raw.get("id"))}
        if row.name is not None:
            step |= {name: getattr(row, name) for name in Meter._fields if name != "name"}
    step["hash"] = row.hash.hex()
    if row.salt is None:
        step["erased"] = True
    return step
