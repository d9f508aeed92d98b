"""A job hands its cost on only once its own children have ended, so a reply in flight at a cancel still counts."""

from alembic import op

revision = "0005"
down_revision = "0004"

_IS_OVER = "status IN ('answered', 'failed', 'cancelled') AND awaits = 0"


def upgrade() -> None:
    # Its UPDATE fires it again, which is how a cost climbs through jobs that were cancelled earlier.
    # A connection keeps the plan of its first call, and a nested loop that suits one job is quadratic in a batch.
    op.execute(f"""
        CREATE OR REPLACE FUNCTION wake_parents() RETURNS trigger LANGUAGE plpgsql SET enable_nestloop = off AS $$
        BEGIN
            IF NOT EXISTS (SELECT FROM new_jobs WHERE (parent IS NOT NULL OR child_tokens IS NOT NULL) AND {_IS_OVER})
            THEN RETURN NULL; END IF;
            WITH ended AS (
                SELECT coalesce(parent, (
                        SELECT id FROM jobs retry WHERE continues = new_jobs.id
                            AND (SELECT kind FROM steps WHERE job = retry.id AND seq = 1) = 'retried')) AS heir,
                    count(*) AS jobs, sum(tokens + coalesce(child_tokens, 0)) AS tokens,
                    sum(cost + coalesce(child_cost, 0)) AS cost, sum(unpriced + coalesce(child_unpriced, 0)) AS unpriced
                FROM new_jobs
                WHERE {_IS_OVER} AND id IN (SELECT id FROM old_jobs WHERE NOT ({_IS_OVER}))
                GROUP BY heir
            ), locked AS (  -- in order, or two workers could deadlock
                SELECT id FROM jobs WHERE id = ANY (ARRAY (SELECT heir FROM ended)) ORDER BY id FOR NO KEY UPDATE
            )
            UPDATE jobs SET awaits = awaits - ended.jobs,
                status = CASE WHEN status = 'waiting' AND awaits = ended.jobs THEN 'queued' ELSE status END,
                error = CASE WHEN status = 'waiting' AND awaits = ended.jobs THEN NULL ELSE error END,
                child_tokens = coalesce(child_tokens, 0) + ended.tokens,
                child_cost = coalesce(child_cost, 0) + ended.cost,
                child_unpriced = coalesce(child_unpriced, 0) + ended.unpriced
            FROM ended WHERE id = ANY (ARRAY (TABLE locked)) AND id = ended.heir;
            RETURN NULL;
        END $$
    """)
