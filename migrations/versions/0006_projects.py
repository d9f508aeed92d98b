"""Stored format 2: batches, workers and memories belong to a project, and steps and snapshots have new fields.

What was stored before has a NULL project, and stays within reach of all.
"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

# A failed try or a probe that was billed has a meter, with tokens if it was a model's.
VIEWS = [
    """
    CREATE OR REPLACE VIEW model_calls AS
    SELECT j.batch_id AS batch, s.job, s.seq, s.at, s.name AS model,
        reactq_json(s.payload) #>> '{raw,model}' AS served_by, reactq_json(s.payload) ->> 'text' AS text,
        s.failed, s.tries, s.duration_ms, s.wait_ms, s.input_tokens, s.output_tokens, s.cost
    FROM steps s JOIN jobs j ON j.id = s.job
    WHERE s.name IS NOT NULL AND (s.kind IN ('thought', 'failure', 'trim', 'history', 'fallback')
        OR (s.kind IN ('retry', 'probe') AND s.input_tokens IS NOT NULL))
    """,
    """
    CREATE OR REPLACE VIEW tool_calls AS
    SELECT j.batch_id AS batch, s.job, s.seq, s.at, coalesce(s.name, reactq_json(s.payload) ->> 'tool') AS tool,
        (SELECT reactq_json(a.payload) -> 'args' FROM steps a
         WHERE a.job IN (s.job, j.continues) AND a.kind = 'action'
            AND reactq_json(a.payload) -> 'call' = reactq_json(s.payload) -> 'call'
         ORDER BY a.job DESC LIMIT 1) AS args,
        reactq_json(s.payload) ->> 'text' AS result,
        coalesce(s.failed, (reactq_json(s.payload) -> 'failed')::boolean, false) AS failed,
        s.tries, s.duration_ms, s.wait_ms, s.cost
    FROM steps s JOIN jobs j ON j.id = s.job
    WHERE s.kind = 'observation' OR (s.kind IN ('retry', 'probe') AND s.name IS NOT NULL AND s.input_tokens IS NULL)
    """,
]


def upgrade() -> None:
    for table in ("batches", "workers", "memories"):
        op.add_column(table, sa.Column("project", sa.Text))
    op.drop_constraint("batches_name_key", "batches")
    op.create_index("batches_by_name", "batches", ["name", "project"], unique=True)
    op.add_column("jobs", sa.Column("former_row", sa.Text))
    op.add_column("exports", sa.Column("bundle_of", sa.BigInteger))
    op.create_index("jobs_with_warnings", "jobs", ["batch_id"], postgresql_where=sa.text("warnings IS NOT NULL"))
    for statement in VIEWS:
        op.execute(statement)
