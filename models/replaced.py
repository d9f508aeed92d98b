"""The side effects of jobs whose rows have since been replaced, which an edited row's new job could have again."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, func, select, text

from .tables import Json, batch_steps, jobs

EARLIER_VERSIONS = 5  # of a file that was rewritten so far that each began a new batch

# A call's action is in an earlier try's trail if a retry came between it and its start.
_ACTS = text("""
    WITH RECURSIVE earlier AS (
        SELECT other.id FROM batches own, batches other
        WHERE own.id = :batch AND other.id < own.id AND other.source = own.source
            AND coalesce(other.project = own.project, true)
            AND (SELECT reactq_json(payload) #> '{details,fresh}' FROM batch_steps WHERE batch = :batch AND seq = 1)
                IS NULL
        ORDER BY other.id DESC LIMIT :versions
    ), replaced AS (
        SELECT id, batch_id, question, inputs, former_row AS fields FROM jobs
        WHERE batch_id = :batch AND position IS NULL AND parent IS NULL AND key IS NOT NULL
        UNION ALL SELECT id, batch_id, question, inputs, coalesce(fields, former_row)
        FROM jobs LEFT JOIN rows USING (batch_id, position)
        WHERE batch_id IN (TABLE earlier) AND parent IS NULL AND key IS NOT NULL
    ), family AS (
        SELECT id AS root, id FROM replaced
        UNION ALL SELECT root, part.id FROM family, LATERAL (
            SELECT id FROM jobs WHERE parent = family.id
            UNION ALL SELECT continues FROM jobs WHERE id = family.id AND continues IS NOT NULL) part
    ), calls AS (
        SELECT root, reactq_json(payload) -> 'call' AS call, min(payload) FILTER (WHERE kind = 'action') AS action
        FROM family JOIN steps ON job = family.id WHERE kind IN ('action', 'started')
        GROUP BY root, call, reactq_json(payload) -> 'tool' HAVING bool_or(kind = 'started')
    )
    SELECT root AS job, batch_id = :batch AS is_of_this_batch, question, inputs, fields, action
    FROM calls JOIN replaced ON root = replaced.id WHERE action IS NOT NULL ORDER BY root
""").columns(question=Json, inputs=Json, fields=Json, action=Json)


@dataclass(frozen=True)
class Act:
    """One call with side effects."""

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


def acts(connection: Connection, batch: int) -> list[Act]:
    rows = connection.execute(_ACTS, {"batch": batch, "versions": EARLIER_VERSIONS})
    return [
        Act(job, is_own, question, inputs or {}, fields or {}, action["tool"], action["args"])
        for job, is_own, question, inputs, fields, action in rows
    ]
