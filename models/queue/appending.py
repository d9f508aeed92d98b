"""Adding to the trails of jobs that no worker holds. A worker's own appends are in `commits.py`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sqlalchemy import BigInteger, Connection, Integer, LargeBinary, Text, insert, select, type_coerce, update

from ...trail.chain import Chain
from ...trail.redaction import Redactor
from ...trail.steps import Act, Step
from .. import batches
from ..conditions import among, as_table
from ..records import STATUSES, Row
from ..selection import Selection, row_fields
from ..tables import batches as batch_table
from ..tables import jobs, steps
from . import claims

CHUNK = 500  # jobs in memory at once


def locked_chunks(
    connection: Connection, selection: Selection, statuses: tuple[str, ...] = STATUSES
) -> Iterator[list[Row]]:
    """Lock the selected jobs, a chunk at a time.

    Each has its batch's `snapshot`, and its input both parsed, as `row`, and as the stored text, as `fields`.
    """
    suitable = selection.condition() & jobs.c.status.in_(statuses)
    parents_first = (jobs.c.position, jobs.c.id)  # A child has no position, and NULL sorts last.
    ids = list(connection.scalars(select(jobs.c.id).where(suitable).order_by(*parents_first)))

    snapshot = select(batch_table.c.snapshot).where(batch_table.c.id == jobs.c.batch_id).scalar_subquery()
    query = (
        select(jobs, type_coerce(row_fields, Text).label("fields"), row_fields.label("row"), snapshot.label("snapshot"))
        .where(suitable)
        .order_by(*parents_first)
        .with_for_update(of=jobs, key_share=True)
    )
    for start in range(0, len(ids), CHUNK):
        yield list(connection.execute(query.where(jobs.c.id.in_(ids[start : start + CHUNK]))))


def opening(job: Row) -> list[Step]:
    """The question step, for a job that has not begun. No other step can come before it."""
    return [] if job.length else [claims.opening_step(job, job.snapshot)]


def append_act(connection: Connection, chunk: list[Row], act: Act, redactor: Redactor) -> None:
    append_steps(connection, chunk, [[*opening(job), act] for job in chunk], redactor)


def append_steps(
    connection: Connection, chunk: list[Row], additions: list[list[Step]], redactor: Redactor
) -> dict[int, bytes]:
    """Add steps to the trails of jobs that are locked, and not running. Returns each job's new head."""
    rows: list[dict[str, Any]] = []
    ends: list[Chain] = []
    for job, added in zip(chunk, additions, strict=True):
        chain = Chain(f"job:{job.id}", job.length, job.head, redactor)
        for step in added:
            _, row = chain.add(step)
            rows.append(row | {"job": job.id, "salt": bytes.fromhex(row["salt"]), "hash": chain.head})
        ends.append(chain)
    ids = [job.id for job in chunk]
    lengths = [chain.length for chain in ends]
    heads = [chain.head for chain in ends]
    if rows:
        connection.execute(insert(steps), rows)
        new = as_table(id=(BigInteger, ids), length=(Integer, lengths), head=(LargeBinary, heads))
        moved = update(jobs).where(among(jobs.c.id, ids), jobs.c.id == new.c.id)
        connection.execute(moved.values(length=new.c.length, head=new.c.head))
    return dict(zip(ids, heads, strict=True))


def record_in_batches(
    connection: Connection, changed: Counter[int], selection: Selection, act: Act, redactor: Redactor
) -> None:
    """Add the act to each batch's own chain. `changed` says how many jobs the act reached in each batch."""
    for number, count in sorted(changed.items()):
        details: dict[str, Any] = {"jobs": count}
        if selection.ids:
            details["ids"] = list(selection.ids)
        batches.record(connection, number, replace(act, details=details), redactor)


def link_to_retried_jobs(
    connection: Connection, successors: list[Row], heads: dict[int, bytes], act: Act, redactor: Redactor
) -> None:
    """Opens each successor's trail with the act, which names the job that it continues and that job's head."""
    links = ({"job": job.continues, "head": heads[job.continues].hex()} for job in successors)
    append_steps(connection, successors, [[replace(act, details=link)] for link in links], redactor)
