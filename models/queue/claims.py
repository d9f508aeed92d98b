"""A worker's side of a job: claim it, append to it, let it go.

Every write is fenced by the attempt number, and can be repeated safely when its outcome is unknown.
"""

import hashlib
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Dialect, case, func, select, text, update
from sqlalchemy.exc import SQLAlchemyError

from ...trail.encoding import encode_plain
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

# One statement, so that a group of jobs costs one round trip and one commit. Only a newer attempt or a person refuses
# a write: a job that was merely swept back to `queued` is taken up again, with the reply that was paid for.
_APPEND = text("""
    WITH accepted AS (
        UPDATE jobs SET
            status = CASE WHEN new.status IN ('queued', 'waiting') THEN coalesce(requested, new.status)
                WHEN new.status = 'delegating'
                    THEN coalesce(requested, CASE WHEN awaits > 0 THEN 'waiting' ELSE 'queued' END)
                ELSE new.status END,
            requested = CASE WHEN new.status = 'running' THEN requested END,
            request = CASE WHEN new.status = 'running' THEN request END,
            finished_at = CASE WHEN new.status IN ('answered', 'failed')
                OR (new.status <> 'running' AND requested = 'cancelled') THEN now() END,
            orphaned = orphaned AND jobs.length = new.length, length = new.length, head = decode(new.head, 'hex'),
            model_calls = new.model_calls, tokens = new.tokens, cost = new.cost, unpriced = new.unpriced,
            reserved_tokens = new.reserved_tokens, reserved_cost = new.reserved_cost,
            lost_tokens = new.lost_tokens, lost_cost = new.lost_cost,
            answer = new.answer, value = new.value, error = new.error, warnings = new.warnings
        FROM json_to_recordset(CAST(:jobs AS json)) AS new (
            id bigint, attempt int, status text, previous text, length int, head text,
            model_calls int, tokens bigint, cost numeric, unpriced int,
            reserved_tokens bigint, reserved_cost numeric, lost_tokens bigint, lost_cost numeric,
            answer text, value text, error text, warnings text)
        WHERE jobs.id = ANY (CAST(:ids AS bigint[])) AND jobs.id = new.id AND jobs.attempt = new.attempt
            AND jobs.status || '' IN ('running', 'queued') AND encode(jobs.head, 'hex') IN (new.previous, new.head)
        RETURNING jobs.id, jobs.attempt, jobs.batch_id, jobs.requested, jobs.request
    ), written AS (
        INSERT INTO steps (job, seq, version, kind, at, attempt, worker, salt, hash, payload,
            name, failed, tries, duration_ms, wait_ms, input_tokens, output_tokens, cost)
        SELECT job, seq, version, kind, at, attempt, worker, decode(salt, 'hex'), decode(hash, 'hex'), payload,
            name, failed, tries, duration_ms, wait_ms, input_tokens, output_tokens, cost
        FROM json_to_recordset(CAST(:steps AS json)) AS new (
            job bigint, seq int, version smallint, kind text, at timestamptz, attempt int, worker bigint,
            salt text, hash text, payload text, name text, failed boolean, tries int, duration_ms bigint,
            wait_ms bigint, input_tokens int, output_tokens int, cost numeric)
        WHERE job IN (SELECT id FROM accepted)
        ON CONFLICT DO NOTHING
    )
    SELECT id, attempt, requested, request, (SELECT paused IS NOT NULL FROM batches WHERE id = batch_id) AS paused
    FROM accepted
""").columns(request=Json)


@dataclass
class Entry:
    """New steps of one job, and the job's columns as they then stand."""

    job: dict[str, Any]
    steps: list[dict[str, Any]]

    def size(self) -> int:
        return sum([len(step["payload"]) for step in self.steps])


def claim(connection: Connection, batch: int, worker: int, most: int, delegates: bool) -> list[Claimed]:
    """Take up to `most` jobs."""
    values = {"batch": batch, "worker": worker, "most": most, "delegates": delegates}
    return _with_trails(connection, sorted(connection.execute(_CLAIM, values).all(), key=lambda job: job.id))


def next_in_queue(connection: Connection, batch: int, most: int, delegates: bool) -> list[Row]:
    """The ids and attempts of the jobs that `claim` would take."""
    return list(connection.execute(_PEEK, {"batch": batch, "most": most, "delegates": delegates}))


def claim_one(connection: Connection, batch: int, worker: int, job: int) -> list[Claimed]:
    """Empty if it is no longer there to be taken."""
    values = {"batch": batch, "worker": worker, "job": job}
    return _with_trails(connection, list(connection.execute(_CLAIM_ONE, values)))


def _with_trails(connection: Connection, claimed: list[Row]) -> list[Claimed]:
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
    row = hashlib.sha256(job.fields.encode()).hexdigest() if job.fields else None
    return Question(job.question, job.submitted_on.isoformat(), snapshot, row, job.inputs or {}, job.parent, job.depth)


recorded_jobs = lineages.recorded_jobs


def append(connection: Connection, entries: list[Entry]) -> list[Row | None]:
    """Write the entries. Returns for each what people have asked of its job, or None if another attempt has it."""
    values = {
        "ids": "{" + ",".join(str(entry.job["id"]) for entry in entries) + "}",
        "jobs": encode_plain([entry.job for entry in entries]).decode(),
        "steps": encode_plain([step for entry in entries for step in entry.steps]).decode(),
    }
    accepted = {(row[0], row[1]): row for row in connection.execute(_APPEND, values).all()}
    return [accepted.get((entry.job["id"], entry.job["attempt"])) for entry in entries]


def told_to_stop(connection: Connection, worker: int) -> list[Row]:
    """A worker's jobs that a person has paused or cancelled."""
    mine = (jobs.c.status == "running") & (jobs.c.worker_id == worker) & jobs.c.requested.is_not(None)
    return list(connection.execute(select(jobs.c.id, jobs.c.requested, jobs.c.request).where(mine)))


def release(connection: Connection, workers: list[int], keep: list[int] | None = None) -> int:
    """Put these workers' running jobs back in the queue."""
    held = (jobs.c.status == "running") & jobs.c.worker_id.in_(workers) & jobs.c.id.not_in(keep or [])
    changes = {
        "status": func.coalesce(jobs.c.requested, "queued"),
        "finished_at": case((jobs.c.requested == "cancelled", func.now())),
        "requested": None,
        "request": None,
        "orphaned": True,
    }
    return connection.execute(update(jobs).where(held).values(changes)).rowcount
