"""The calls with side effects that a job could make again: those of its relatives, and those of replaced rows."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, TextualSelect, func, select, text

from .tables import Json, batch_steps, jobs

EARLIER_VERSIONS = 5  # of a file that was rewritten so far that each began a new batch

# The jobs whose side effects count as those of the job `family.id`: its children, and its earlier try.
PARTS = """
    SELECT id FROM jobs WHERE parent = family.id
    UNION ALL SELECT continues FROM jobs JOIN steps ON job = id AND seq = 1 WHERE id = family.id AND kind = 'retried'
"""
# The calls that each root, its children or its earlier tries have started. A retry may part a start from its action.
_EFFECTS = """
    WITH RECURSIVE {roots}, family AS (
        SELECT id AS root, id FROM roots
        UNION SELECT root, part.id FROM family, LATERAL ({parts}) part
    ), calls AS (
        SELECT root, job, kind, payload, reactq_json(payload) -> 'call' AS call
        FROM family JOIN steps ON job = family.id WHERE kind IN ('action', 'started') AND salt IS NOT NULL
    )
    SELECT DISTINCT start.job, batch_id = :batch, question, inputs, fields, action.payload AS action
    FROM calls start JOIN roots ON start.root = roots.id
        JOIN calls action ON (action.root, action.call, action.kind) = (start.root, start.call, 'action')
            AND action.job IN (start.job, (SELECT continues FROM jobs WHERE id = start.job))
    WHERE start.kind = 'started' ORDER BY start.job
"""
_REPLACED_JOBS = """
    earlier AS (
        SELECT other.id FROM batches own, batches other
        WHERE own.id = :batch AND other.id < own.id AND other.source = own.source
            AND coalesce(other.project = own.project, true)
            AND (SELECT reactq_json(payload) #> '{details,fresh}' FROM batch_steps WHERE batch = :batch AND seq = 1)
                IS NULL
        ORDER BY other.id DESC LIMIT :versions
    ), roots AS (
        SELECT id, batch_id, question, inputs, former_row AS fields FROM jobs
        WHERE batch_id = :batch AND position IS NULL AND parent IS NULL AND key IS NOT NULL
        UNION ALL SELECT id, batch_id, question, inputs, coalesce(fields, former_row)
        FROM jobs LEFT JOIN rows USING (batch_id, position)
        WHERE batch_id IN (TABLE earlier) AND parent IS NULL AND key IS NOT NULL
    )
"""
_TOP_JOB = """
    line AS (
        SELECT id, parent FROM jobs WHERE id = :job
        UNION ALL SELECT jobs.id, jobs.parent FROM line JOIN jobs ON jobs.id = line.parent
    ), roots AS (
        SELECT id, batch_id, question, inputs, NULL::text AS fields FROM jobs
        WHERE id = (SELECT id FROM line WHERE parent IS NULL)
    )
"""


@dataclass(frozen=True)
class Effect:
    """One call with side effects, and the row that it was for."""

    job: int
    is_of_this_batch: bool  # or else of an earlier version of its file
    question: str
    inputs: dict[str, Any]
    row: dict[str, Any]
    tool: str
    args: dict[str, Any]


def progress(connection: Connection, batch: int) -> tuple[int, int]:
    """How often the batch has been submitted, and the newest job of any batch."""
    submissions = select(func.count()).where(batch_steps.c.batch == batch, batch_steps.c.kind == "submitted")
    newest = select(func.max(jobs.c.id))
    count, job = connection.execute(select(submissions.scalar_subquery(), newest.scalar_subquery())).one()
    return count, job


def of_replaced_rows(connection: Connection, batch: int) -> list[Effect]:
    return _read(connection, _REPLACED_JOBS, batch=batch, versions=EARLIER_VERSIONS)


def of_relatives(connection: Connection, batch: int, job: int) -> list[Effect]:
    """Of the other jobs that work on the same question, as parents or as children."""
    return [effect for effect in _read(connection, _TOP_JOB, batch=batch, job=job) if effect.job != job]


def _read(connection: Connection, roots: str, **values: int) -> list[Effect]:
    return [
        Effect(job, is_own, question, inputs or {}, fields or {}, action["tool"], action["args"])
        for job, is_own, question, inputs, fields, action in connection.execute(_query(roots), values)
    ]


def _query(roots: str) -> TextualSelect:
    return text(_EFFECTS.format(roots=roots, parts=PARTS)).columns(question=Json, inputs=Json, fields=Json, action=Json)
