"""How a worker takes jobs from the queue, and how the jobs of a worker that is gone return to it.

A claim raises each job's attempt number, which fences all that the attempt then writes in `commits.py`.
"""

import hashlib
from typing import Any

from sqlalchemy import Connection, Dialect, case, func, select, text, update
from sqlalchemy.exc import SQLAlchemyError

from ...trail.steps import Question, Step
from .. import lineages
from ..database import is_refusal
from ..records import Row
from ..tables import Json, jobs

Claimed = tuple[Row, list[Step] | Exception]  # a job with its trail so far, or with why it cannot be read


class _JsonOrError(Json):
    """An error is returned and not raised, as that would lose all the other jobs of the claim."""

    cache_ok = True

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        try:
            return super().process_result_value(value, dialect)
        except (ValueError, RecursionError) as error:
            return error


# Children go first, as their parents have started. The range on status stands for an equality: it makes the planner
# walk jobs_by_status, where an equality would let it walk the primary key, past every finished job.
_NEXT_JOBS = """
    WITH children AS MATERIALIZED (
        SELECT id FROM jobs WHERE batch_id = :batch AND status = 'queued' AND parent IS NOT NULL AND :delegates
        ORDER BY id LIMIT :most FOR NO KEY UPDATE SKIP LOCKED
    ), others AS MATERIALIZED (
        SELECT id FROM jobs WHERE batch_id = :batch AND status BETWEEN 'queued' AND 'queued' AND position IS NOT NULL
        ORDER BY status, id LIMIT :most FOR NO KEY UPDATE SKIP LOCKED
    )
"""
_ARE_NEXT = "id = ANY (ARRAY (TABLE children UNION ALL TABLE others LIMIT :most))"
# What an earlier attempt had reserved may have been billed, so it now counts as lost.
_TAKE = """
    UPDATE jobs SET status = 'running', attempt = attempt + 1, worker_id = :worker,
        lost_tokens = lost_tokens + reserved_tokens, lost_cost = lost_cost + reserved_cost,
        reserved_tokens = 0, reserved_cost = 0
    WHERE {which} AND (SELECT paused IS NULL FROM batches WHERE id = :batch)
    RETURNING id, attempt, question, inputs, submitted_on, continues, parent, agent, depth, orphaned, length, head,
        model_calls, tokens, cost, unpriced, lost_tokens, lost_cost,
        (SELECT fields FROM rows WHERE batch_id = :batch AND position = jobs.position) AS fields,
        (SELECT max_cost IS NOT NULL OR token_budget IS NOT NULL FROM batches WHERE id = :batch) AS has_budget
"""
_TEXTS = {"question": _JsonOrError, "inputs": _JsonOrError}
_CLAIM = text(_NEXT_JOBS + _TAKE.format(which=_ARE_NEXT)).columns(**_TEXTS)
_CLAIM_ONE = text(_TAKE.format(which="id = :job AND status = 'queued'")).columns(**_TEXTS)
_PEEK = text(f"{_NEXT_JOBS} SELECT id, attempt FROM jobs WHERE {_ARE_NEXT} ORDER BY id")


def claim(connection: Connection, batch: int, worker: int, most: int, delegates: bool) -> list[Claimed]:
    """Take up to `most` jobs. Children are looked for only if the batch's agent `delegates`."""
    values = {"batch": batch, "worker": worker, "most": most, "delegates": delegates}
    claimed = sorted(connection.execute(_CLAIM, values).all(), key=lambda job: job.id)
    return _with_trails(connection, claimed)


def next_in_queue(connection: Connection, batch: int, most: int, delegates: bool) -> list[Row]:
    """The ids and attempts of the jobs that `claim` would take."""
    return list(connection.execute(_PEEK, {"batch": batch, "most": most, "delegates": delegates}))


def claim_one(connection: Connection, batch: int, worker: int, job: int) -> list[Claimed]:
    """Take one job. The list is empty if it is no longer there to be taken."""
    values = {"batch": batch, "worker": worker, "job": job}
    return _with_trails(connection, list(connection.execute(_CLAIM_ONE, values)))


def _with_trails(connection: Connection, claimed: list[Row]) -> list[Claimed]:
    """If one trail cannot be read, the jobs are read one by one, so that only its own job fails."""
    try:
        begun = lineages.read(connection, [job.id for job in claimed if job.length or job.continues])
    except Exception as error:
        if isinstance(error, SQLAlchemyError) and not is_refusal(error):
            raise
        if len(claimed) == 1:
            return [(claimed[0], error)]
        return [each for job in claimed for each in _with_trails(connection, [job])]
    return [(job, _error_in(job) or begun.get(job.id, [])) for job in claimed]


def _error_in(job: Row) -> Exception | None:
    for value in (job.question, job.inputs):
        if isinstance(value, Exception):
            return value
    return None


def opening_step(job: Row, snapshot: str) -> Question:
    return Question(
        text=job.question,
        date=job.submitted_on.isoformat(),
        snapshot=snapshot,
        row=hashlib.sha256(job.fields.encode()).hexdigest() if job.fields else None,
        inputs=job.inputs or {},
        parent=job.parent,
        depth=job.depth,
    )


def told_to_stop(connection: Connection, worker: int) -> list[Row]:
    """A worker's jobs that a person has paused or cancelled."""
    mine = (jobs.c.status == "running") & (jobs.c.worker_id == worker) & jobs.c.requested.is_not(None)
    return list(connection.execute(select(jobs.c.id, jobs.c.requested, jobs.c.request).where(mine)))


def release(connection: Connection, workers: list[int], keep: list[int] | None = None) -> int:
    """Put these workers' running jobs back in the queue, apart from those in `keep`. Returns how many that was."""
    held = (jobs.c.status == "running") & jobs.c.worker_id.in_(workers) & jobs.c.id.not_in(keep or [])
    changes = {
        "status": func.coalesce(jobs.c.requested, "queued"),
        "finished_at": case((jobs.c.requested == "cancelled", func.now())),
        "requested": None,
        "request": None,
        "orphaned": True,
    }
    return connection.execute(update(jobs).where(held).values(changes)).rowcount
