"""The calls with side effects that a job could make again: those of its relatives, and those of replaced rows."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection, TextualSelect, func, select, text

from ..tables import Json, batch_steps, jobs

# A file that is rewritten heavily begins a new batch. This many of its earlier batches are searched.
EARLIER_VERSIONS = 5
# An edited file may be saved under another name, so this many of the newest jobs of other files are searched too.
JOBS_OF_OTHER_FILES = 20_000

Place = Literal["this_batch", "this_file", "another_file"]

# The jobs whose side effects count as those of the job `family.id`: its children, and the job that it retries.
PARTS = """
    SELECT id FROM jobs WHERE parent = family.id
    UNION ALL SELECT continues FROM jobs JOIN steps ON job = id AND seq = 1 WHERE id = family.id AND kind = 'retried'
"""
# Whether the `started` step named `start` may have had its effect.
WAS_NOT_REFUSED = """
    NOT EXISTS (SELECT FROM steps result WHERE result.job = start.job AND result.kind = 'observation' AND result.failed
        AND reactq_json(result.payload) @> jsonb_build_object(
            'refused', true, 'call', reactq_json(start.payload) -> 'call'))
"""
# The calls that each root, its children or the jobs that it retries have started.
# A start may be in a later job than its action, if a retry came between them.
_EFFECTS = """
    WITH RECURSIVE {roots}, family AS (
        SELECT id AS root, id FROM roots
        UNION SELECT root, part.id FROM family, LATERAL ({parts}) part
    ), calls AS (
        SELECT root, job, kind, payload, reactq_json(payload) -> 'call' AS call
        FROM family JOIN steps ON job = family.id WHERE kind IN ('action', 'started') AND salt IS NOT NULL
    )
    SELECT DISTINCT start.job, place, question, inputs, fields, action.payload AS action
    FROM calls start JOIN roots ON start.root = roots.id
        JOIN calls action ON (action.root, action.call, action.kind) = (start.root, start.call, 'action')
            AND action.job IN (start.job, (SELECT continues FROM jobs WHERE id = start.job))
    WHERE start.kind = 'started' AND {was_not_refused} ORDER BY start.job
"""
# As roots: the jobs whose rows have left this batch, and those of the project's earlier batches with side effects.
# A batch that was submitted with --fresh owes nothing to earlier ones.
_REPLACED_JOBS = """
    earlier AS (
        SELECT other.id, coalesce(other.source = own.source, false) AS is_same_file
        FROM batches own, batches other JOIN snapshots ON snapshots.digest = other.snapshot
        WHERE own.id = :batch AND other.id < own.id AND coalesce(other.project = own.project, true)
            AND (SELECT reactq_json(payload) #> '{details,fresh}' FROM batch_steps WHERE batch = :batch AND seq = 1)
                IS NULL
            AND jsonb_path_exists(reactq_json(body), 'strict $.** ? (@.read_only == false)')
    ), with_rows AS NOT MATERIALIZED (
        SELECT id, batch_id, position, question, inputs, coalesce(fields, former_row) AS fields
        FROM jobs LEFT JOIN rows USING (batch_id, position) WHERE parent IS NULL AND key IS NOT NULL
    ), roots AS (
        SELECT id, 'this_batch' AS place, question, inputs, fields FROM with_rows
        WHERE batch_id = :batch AND position IS NULL
        UNION ALL SELECT id, 'this_file', question, inputs, fields FROM with_rows
        WHERE batch_id IN (SELECT id FROM earlier WHERE is_same_file ORDER BY id DESC LIMIT :versions)
        UNION ALL (SELECT id, 'another_file', question, inputs, fields FROM with_rows
            WHERE batch_id IN (SELECT id FROM earlier WHERE NOT is_same_file) ORDER BY id DESC LIMIT :most)
    )
"""
# As the root: the job at the top of a line of delegation.
_TOP_JOB = """
    line AS (
        SELECT id, parent FROM jobs WHERE id = :job
        UNION ALL SELECT jobs.id, jobs.parent FROM line JOIN jobs ON jobs.id = line.parent
    ), roots AS (
        SELECT id, 'this_batch' AS place, question, inputs, NULL::text AS fields FROM jobs
        WHERE id = (SELECT id FROM line WHERE parent IS NULL)
    )
"""


@dataclass(frozen=True)
class Effect:
    """One call with side effects, and the row that it was for."""

    job: int
    place: Place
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
    """The effects of the rows that this batch's rows may be edits of."""
    return _read(connection, _REPLACED_JOBS, batch=batch, versions=EARLIER_VERSIONS, most=JOBS_OF_OTHER_FILES)


def of_relatives(connection: Connection, job: int) -> list[Effect]:
    """The effects of the other jobs that work on the same question, as parents or as children."""
    return [effect for effect in _read(connection, _TOP_JOB, job=job) if effect.job != job]


def _read(connection: Connection, roots: str, **values: int) -> list[Effect]:
    return [
        Effect(job, place, question, inputs or {}, fields or {}, action["tool"], action["args"])
        for job, place, question, inputs, fields, action in connection.execute(_query(roots), values)
    ]


def _query(roots: str) -> TextualSelect:
    query = _EFFECTS.format(roots=roots, parts=PARTS, was_not_refused=WAS_NOT_REFUSED)
    return text(query).columns(question=Json, inputs=Json, fields=Json, action=Json)
