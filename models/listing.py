"""Reading jobs and steps back. Long results stream, so memory stays flat."""

import json
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain
from typing import Any

from sqlalchemy import Connection, Table, case, func, select
from sqlalchemy.dialects.postgresql import array, insert

from ..trail.steps import Meter
from .records import FINISHED, Job, Row, batch_label
from .selection import Selection, shown_status
from .tables import batch_steps, exports, jobs, rows, steps

_STREAM = {"yield_per": 1000}


def read_jobs(connection: Connection, selection: Selection, limit: int | None = None) -> Iterator[Job]:
    """In the order of their rows."""
    j = jobs.c
    tokens = j.tokens + func.coalesce(j.child_tokens, 0)
    cost = case((j.unpriced + func.coalesce(j.child_unpriced, 0) == 0, j.cost + func.coalesce(j.child_cost, 0)))
    query = select(
        *(j.id, j.batch_id, j.position, j.question, shown_status, j.answer, j.error, j.warnings),
        *(
            j.model_calls,
            tokens,
            cost,
            j.attempt,
            j.continues,
            j.finished_at,
            rows.c.fields,
            j.value,
            j.parent,
            j.agent,
        ),
    )
    query = query.outerjoin_from(jobs, rows, (rows.c.batch_id == j.batch_id) & (rows.c.position == j.position))
    query = query.where(selection.condition()).order_by(j.batch_id, j.position).limit(limit)
    for row in chain.from_iterable(connection.execute(query, execution_options=_STREAM).partitions()):
        values = list(row)
        values[1], values[7], values[14] = batch_label(values[1]), values[7] or [], values[14] or {}
        yield Job(*values)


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
    query = select(jobs.c.id).where(Selection(number).condition(), jobs.c.id > after, jobs.c.id <= up_to)
    return list(connection.scalars(query.order_by(jobs.c.id).limit(limit)))


def read_steps(connection: Connection, job: int, after: int = 0) -> list[dict[str, Any]]:
    query = select(steps).where(steps.c.job == job, steps.c.seq > after).order_by(steps.c.seq)
    return [_step(row, steps) for row in connection.execute(query)]


def read_all_steps(connection: Connection, number: int) -> Iterator[dict[str, Any]]:
    """Those of every job that the batch has had, retried ones included."""
    query = select(steps).join(jobs, jobs.c.id == steps.c.job).where(jobs.c.batch_id == number)
    for row in connection.execute(query.order_by(steps.c.job, steps.c.seq), execution_options=_STREAM):
        yield _step(row, steps)


def pages_of_ids(connection: Connection, number: int) -> Iterator[list[int]]:
    """Of every job that a batch has had."""
    ids = select(jobs.c.id).where(jobs.c.batch_id == number).order_by(jobs.c.id)
    return map(list, connection.scalars(ids, execution_options={"yield_per": 200}).partitions())


def read_trails(connection: Connection, number: int) -> Iterator[tuple[Job, list[dict[str, Any]]]]:
    for page in pages_of_ids(connection, number):
        found: dict[int, list[dict[str, Any]]] = {job: [] for job in page}
        for row in connection.execute(select(steps).where(steps.c.job.in_(page)).order_by(steps.c.job, steps.c.seq)):
            found[row.job].append(_step(row, steps))
        for job in sorted(read_jobs(connection, Selection(ids=page)), key=lambda job: job.id):
            yield job, found[job.id]


def read_acts(connection: Connection, number: int) -> list[dict[str, Any]]:
    query = select(batch_steps).where(batch_steps.c.batch == number).order_by(batch_steps.c.seq)
    return [_step(row, batch_steps) for row in connection.execute(query)]


def _step(row: Row, table: Table) -> dict[str, Any]:
    """The one form in which a step is shown and exported."""
    step: dict[str, Any] = {"job": row.job} if table is steps else {"batch": batch_label(row.batch)}
    step |= {"seq": row.seq, "kind": row.kind, "at": row.at, **json.loads(row.payload or "{}")}
    if table is steps:
        step |= {"attempt": row.attempt, "worker": row.worker}
        if raw := step.get("raw"):
            step |= {"served_by": raw.get("model"), "request_id": step.get("request_id", raw.get("id"))}
        if row.name is not None:
            step |= {name: getattr(row, name) for name in Meter.__slots__ if name != "name"}
    return step | {"hash": row.hash.hex()}


def call_statistics(connection: Connection, selection: Selection) -> list[dict[str, Any]]:
    """Outside calls and tool runs, by model and by tool."""
    s = steps.c
    made = s.tries > 0  # a cache hit made none
    query = (
        select(
            case((s.kind.in_(("thought", "failure", "trim", "history", "fallback")), "model"), else_="tool").label(
                "type"
            ),
            s.name,
            func.count().label("calls"),
            func.count().filter(s.failed).label("failed"),
            func.count().filter(s.tries == 0, ~s.failed).label("cached"),
            func.coalesce(func.sum(s.tries), 0).label("tries"),
            func.percentile_disc(array([0.5, 0.9, 0.99])).within_group(s.duration_ms).filter(made).label("latency"),
            func.sum(s.wait_ms).label("wait_ms"),
            func.coalesce(func.sum(s.input_tokens), 0).label("input_tokens"),
            func.coalesce(func.sum(s.output_tokens), 0).label("output_tokens"),
            case((func.bool_and(s.cost.is_not(None)), func.sum(s.cost))).label("cost"),
        )
        .where(s.name.is_not(None))
        .group_by("type", s.name)
        .order_by("type", s.name)
    )
    if selection.batch is not None:
        query = query.join(jobs, jobs.c.id == s.job).where(jobs.c.batch_id == selection.batch)
    if selection.since:
        query = query.where(s.at >= selection.since)
    return [_statistics(row._asdict()) for row in connection.execute(query)]


def _statistics(row: dict[str, Any]) -> dict[str, Any]:
    latency = row.pop("latency") or [None] * 3
    wait = int(row.pop("wait_ms") or Decimal(0))
    return row | {
        "success_rate": 1 - row["failed"] / row["calls"],
        **dict(zip(("p50_ms", "p90_ms", "p99_ms"), latency, strict=True)),
        "mean_wait_ms": round(wait / row["calls"]),
    }


def note_export(connection: Connection, digest: str) -> None:
    connection.execute(insert(exports).values(digest=digest).on_conflict_do_nothing())


def is_export(connection: Connection, digest: str) -> bool:
    return connection.scalar(select(exports.c.digest).where(exports.c.digest == digest)) is not None
