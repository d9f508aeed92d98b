"""Reading jobs and steps back. Long results stream, so memory stays flat."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

from sqlalchemy import Connection, Table, case, func, select

from ...trail.steps import Meter
from ..conditions import among
from ..records import FINISHED, Job, Row, batch_label
from ..selection import Selection, is_left_out, shown_status
from ..tables import batch_steps, jobs, rows, steps

_STREAM = {"yield_per": 1000}


def read_jobs(connection: Connection, selection: Selection, limit: int | None = None) -> Iterator[Job]:
    """In the order of their rows."""
    j = jobs.c
    tokens = j.tokens + func.coalesce(j.child_tokens, 0)
    cost = case((j.unpriced + func.coalesce(j.child_unpriced, 0) == 0, j.cost + func.coalesce(j.child_cost, 0)))
    query = select(
        *(j.id, j.batch_id, j.position, j.question, shown_status, j.answer, j.error, j.warnings, j.model_calls),
        *(tokens, cost, j.attempt, j.continues, j.finished_at, rows.c.fields, j.value, j.parent, j.agent),
    )
    query = query.outerjoin_from(jobs, rows, (rows.c.batch_id == j.batch_id) & (rows.c.position == j.position))
    query = query.where(selection.condition()).order_by(j.batch_id, j.position).limit(limit)
    for row in chain.from_iterable(connection.execute(query, execution_options=_STREAM).partitions()):
        job = Job(*row)
        job.batch, job.warnings, job.fields = batch_label(row[1]), job.warnings or [], job.fields or {}
        yield job


def count_left_out(connection: Connection, number: int) -> int:
    submissions = select(func.count()).where(batch_steps.c.batch == number, batch_steps.c.kind == "submitted")
    if connection.execute(submissions).scalar_one() < 2:  # which spares most batches a look at their children
        return 0
    return connection.execute(select(func.count()).where(jobs.c.batch_id == number, is_left_out)).scalar_one()


def newest_finished(connection: Connection, number: int) -> int:
    """The highest id among a batch's finished jobs."""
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
    """Those of every job that the batch has had, retried ones included."""
    query = select(steps).join(jobs, jobs.c.id == steps.c.job).where(jobs.c.batch_id == number)
    for row in connection.execute(query.order_by(steps.c.job, steps.c.seq), execution_options=_STREAM):
        yield shown_step(row, steps)


def pages_of_ids(connection: Connection, number: int) -> Iterator[list[int]]:
    """Of every job that a batch has had."""
    ids = select(jobs.c.id).where(jobs.c.batch_id == number).order_by(jobs.c.id)
    return map(list, connection.scalars(ids, execution_options={"yield_per": 200}).partitions())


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
    return step | {"hash": row.hash.hex()} | ({"erased": True} if row.salt is None else {})
