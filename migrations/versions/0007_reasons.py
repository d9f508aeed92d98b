"""Stored format 3: reasons are values, a job can be parked until a time, and steps have new fields.

Earlier formats kept a reason only as a sentence. The sentences stay, since seals cover them and steps cannot be
changed. This migration reads them once, and stores their values beside them.
"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

# A job that awaited no other was waiting for a person.
PARKS = """
    UPDATE jobs SET parked_for = CASE WHEN awaits > 0 THEN 'children' ELSE 'approval' END WHERE status = 'waiting'
"""

# The column holds JSON, so each sentence starts with a quotation mark.
PAUSES = r"""
    UPDATE batches SET
        pause_code = CASE
            WHEN starts_with(paused, '"Paused by ') THEN 'person'
            WHEN starts_with(paused, '"The budget cannot cover another call.') THEN 'budget'
            WHEN starts_with(paused, '"Nearly every job fails the same way') THEN 'all_fail'
            ELSE 'account' END,
        pause_job = CASE WHEN NOT starts_with(paused, '"Paused by ') THEN coalesce(
            substring(paused FROM '\(Met by job (\d{1,18})\.\)"$'),
            substring(paused FROM '^"The budget cannot cover another call\. Job (\d{1,18}) ')
        )::bigint END
    WHERE paused <> '"[erased]"'
"""

# `recall` ended each note with "(job N, DATE)". An observation has no name where no tool ran, as when a fork reuses
# what its original recalled.
QUOTES = r"""
    INSERT INTO old_quotes (job, seq, quoted)
    SELECT DISTINCT job, seq, citation[1]::bigint
    FROM steps, regexp_matches(payload, '\(job (\d{1,18}), \d{4}-', 'g') AS citation
    WHERE salt IS NOT NULL AND (kind = 'examples' OR (kind = 'observation' AND coalesce(name, 'recall') = 'recall'))
"""

# It is in SQL because the trigger below needs it too. `models/parking.py` calls it for all else.
WAKE_JOBS = """
    CREATE FUNCTION wake_jobs(ids bigint[]) RETURNS void LANGUAGE sql AS $$
        UPDATE jobs SET status = 'queued', error = NULL, parked_for = NULL, wake_at = NULL
        WHERE id = ANY (ids) AND status = 'waiting'
    $$
"""

IS_OVER = "status IN ('answered', 'failed', 'cancelled') AND awaits = 0"

# A job that is over hands its cost to its heir: its parent, or the job that retries it. The heir is woken in the
# statement that ends its last child, so that a batch never looks idle in between.
# The UPDATE fires the trigger again, which is how a cost climbs through jobs that were cancelled earlier.
# A connection keeps the plan of its first call, and a nested loop that suits one job is quadratic in a batch.
WAKE_PARENTS = f"""
    CREATE OR REPLACE FUNCTION wake_parents() RETURNS trigger LANGUAGE plpgsql SET enable_nestloop = off AS $$
    DECLARE
        ready bigint[];
    BEGIN
        IF NOT EXISTS (SELECT FROM new_jobs WHERE (parent IS NOT NULL OR child_tokens IS NOT NULL) AND {IS_OVER})
        THEN RETURN NULL; END IF;
        WITH ended AS (
            SELECT
                coalesce(parent, (
                    SELECT id FROM jobs retry WHERE continues = new_jobs.id
                        AND (SELECT kind FROM steps WHERE job = retry.id AND seq = 1) = 'retried')) AS heir,
                count(*) AS jobs,
                sum(tokens + coalesce(child_tokens, 0)) AS tokens,
                sum(cost + coalesce(child_cost, 0)) AS cost,
                sum(unpriced + coalesce(child_unpriced, 0)) AS unpriced
            FROM new_jobs
            WHERE {IS_OVER} AND id IN (SELECT id FROM old_jobs WHERE NOT ({IS_OVER}))
            GROUP BY heir
        ), locked AS (  -- in order, or two workers could deadlock
            SELECT id FROM jobs WHERE id = ANY (ARRAY (SELECT heir FROM ended)) ORDER BY id FOR NO KEY UPDATE
        ), heirs AS (
            UPDATE jobs SET
                awaits = awaits - ended.jobs,
                child_tokens = coalesce(child_tokens, 0) + ended.tokens,
                child_cost = coalesce(child_cost, 0) + ended.cost,
                child_unpriced = coalesce(child_unpriced, 0) + ended.unpriced
            FROM ended WHERE id = ANY (ARRAY (TABLE locked)) AND id = ended.heir
            RETURNING id, awaits, parked_for
        )
        SELECT array_agg(id) INTO ready FROM heirs WHERE awaits = 0 AND parked_for = 'children';
        IF ready IS NOT NULL THEN PERFORM wake_jobs(ready); END IF;
        RETURN NULL;
    END $$
"""


def upgrade() -> None:
    op.add_column("jobs", sa.Column("parked_for", sa.Text))
    op.add_column("jobs", sa.Column("wake_at", sa.DateTime(timezone=True)))
    has_time_to_wake = sa.text("status = 'waiting' AND wake_at IS NOT NULL")
    op.create_index("jobs_to_wake", "jobs", ["wake_at"], postgresql_where=has_time_to_wake)
    op.add_column("batches", sa.Column("pause_code", sa.Text))
    op.add_column("batches", sa.Column("pause_job", sa.BigInteger))
    op.create_table(
        "old_quotes",
        sa.Column("job", sa.BigInteger, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("quoted", sa.BigInteger, primary_key=True),
    )
    for statement in (WAKE_JOBS, WAKE_PARENTS, PARKS, PAUSES, QUOTES):
        op.execute(statement)
