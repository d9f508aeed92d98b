"""An attempt's writes: new steps, and the job's columns as they then stand.

Every write is fenced by the attempt number, and can be repeated safely when its outcome is unknown.
"""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, text

from ...trail.encoding import encode_plain
from ..records import Row
from ..tables import Json

# One statement, so that a group of jobs costs one round trip and one commit.
# - Only a newer attempt or a person refuses a write. A job that was merely swept back to `queued` is taken up again,
#   with the reply that was paid for.
# - A job that is handed back or parked takes the status that a person has asked for meanwhile.
# - A job whose children have all ended meanwhile is queued and not parked, since nothing would wake it.
# - `status || ''` hides that condition from the planner, which would otherwise walk every running job.
_APPEND = text("""
    WITH accepted AS (
        UPDATE jobs SET
            status = CASE
                WHEN new.status NOT IN ('queued', 'waiting') THEN new.status
                WHEN requested IS NOT NULL THEN requested
                WHEN new.parked_for = 'children' AND awaits = 0 THEN 'queued'
                ELSE new.status END,
            parked_for = new.parked_for, wake_at = new.wake_at,
            requested = CASE WHEN new.status = 'running' THEN requested END,
            request = CASE WHEN new.status = 'running' THEN request END,
            finished_at = CASE WHEN new.status IN ('answered', 'failed')
                OR (new.status <> 'running' AND requested = 'cancelled') THEN now() END,
            orphaned = orphaned AND jobs.length = new.length,
            length = new.length, head = decode(new.head, 'hex'),
            model_calls = new.model_calls, tokens = new.tokens, cost = new.cost, unpriced = new.unpriced,
            reserved_tokens = new.reserved_tokens, reserved_cost = new.reserved_cost,
            lost_tokens = new.lost_tokens, lost_cost = new.lost_cost,
            answer = new.answer, value = new.value, error = new.error, warnings = new.warnings
        FROM json_to_recordset(CAST(:jobs AS json)) AS new (
            id bigint, attempt int, status text, parked_for text, wake_at timestamptz,
            previous text, length int, head text,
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
class JobCommit:
    """What one attempt writes at once. The keys are those of the two record sets in the statement above."""

    job: dict[str, Any]
    steps: list[dict[str, Any]]

    def size(self) -> int:
        return sum([len(step["payload"]) for step in self.steps])


def append(connection: Connection, commits: list[JobCommit]) -> list[Row | None]:
    """Write the commits. Returns for each what people have asked of its job, or None if another attempt has it."""
    values = {
        "ids": "{" + ",".join(str(commit.job["id"]) for commit in commits) + "}",
        "jobs": encode_plain([commit.job for commit in commits]).decode(),
        "steps": encode_plain([step for commit in commits for step in commit.steps]).decode(),
    }
    # These are the id and the attempt. Reading them by position is several times faster than by name.
    accepted = {(row[0], row[1]): row for row in connection.execute(_APPEND, values).all()}
    return [accepted.get((commit.job["id"], commit.job["attempt"])) for commit in commits]
