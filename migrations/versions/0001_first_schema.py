"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Time = sa.DateTime(timezone=True)
Money = sa.Numeric(22, 10)
TALLIED = ("model_calls", "tokens", "cost", "unpriced", "reserved_tokens", "reserved_cost", "lost_tokens", "lost_cost")


def _id() -> sa.Column:
    return sa.Column("id", sa.BigInteger, sa.Identity(), primary_key=True)


def _counter(name: str, kind: sa.types.TypeEngine | type[sa.types.TypeEngine] = sa.Integer) -> sa.Column:
    return sa.Column(name, kind, nullable=False, server_default="0")


def _chain_columns() -> list[sa.Column]:
    return [
        sa.Column("at", Time, nullable=False),
        sa.Column("worker", sa.BigInteger),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("attempt", sa.Integer),
        sa.Column("version", sa.SmallInteger, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("salt", sa.LargeBinary),
        sa.Column("hash", sa.LargeBinary, nullable=False),
        sa.Column("payload", sa.Text),
    ]


def upgrade() -> None:
    op.create_table(
        "snapshots", sa.Column("digest", sa.Text, primary_key=True), sa.Column("body", sa.Text, nullable=False)
    )
    op.create_table(
        "batches",
        _id(),
        sa.Column("name", sa.Text, unique=True),
        sa.Column("snapshot", sa.Text, sa.ForeignKey("snapshots.digest"), nullable=False),
        sa.Column("created_at", Time, nullable=False, server_default=sa.func.now()),
        sa.Column("submitted_by", sa.Text, nullable=False),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("source", sa.Text),
        sa.Column("source_digest", sa.Text),
        sa.Column("layout", sa.Text, nullable=False),
        _counter("priority"),
        sa.Column("stream", sa.Boolean, nullable=False, server_default="false"),
        sa.Column("currency", sa.Text, nullable=False),
        sa.Column("max_cost", Money),
        sa.Column("token_budget", sa.BigInteger),
        sa.Column("paused", sa.Text),
        _counter("resumes"),
    )
    op.create_table(
        "rows",
        sa.Column("batch_id", sa.BigInteger, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("fields", sa.Text, nullable=False),
    )
    op.create_table(
        "jobs",
        _id(),
        sa.Column("batch_id", sa.BigInteger, nullable=False),
        sa.Column("position", sa.Integer),
        sa.Column("key", sa.LargeBinary),
        sa.Column("continues", sa.BigInteger),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("inputs", sa.Text),
        sa.Column("parent", sa.BigInteger),
        sa.Column("agent", sa.Text),
        _counter("depth", sa.SmallInteger),
        _counter("awaits", sa.SmallInteger),
        sa.Column("child_tokens", sa.BigInteger),
        sa.Column("child_cost", Money),
        sa.Column("child_unpriced", sa.Integer),
        sa.Column("submitted_on", sa.Date, nullable=False),
        sa.Column("status", sa.Text, nullable=False, server_default="queued"),
        _counter("attempt"),
        sa.Column("worker_id", sa.BigInteger),
        sa.Column("requested", sa.Text),
        sa.Column("request", sa.Text),
        sa.Column("orphaned", sa.Boolean, nullable=False, server_default="false"),
        _counter("length"),
        sa.Column("head", sa.LargeBinary, nullable=False, server_default=sa.text("''::bytea")),
        _counter("model_calls"),
        _counter("tokens", sa.BigInteger),
        _counter("cost", Money),
        _counter("unpriced"),
        _counter("reserved_tokens", sa.BigInteger),
        _counter("reserved_cost", Money),
        _counter("lost_tokens", sa.BigInteger),
        _counter("lost_cost", Money),
        sa.Column("answer", sa.Text),
        sa.Column("value", sa.Text),
        sa.Column("error", sa.Text),
        sa.Column("warnings", sa.Text),
        sa.Column("finished_at", Time),
    )
    op.execute("ALTER TABLE jobs SET (fillfactor = 70)")  # room for each commit's update to stay on its page
    op.create_index("jobs_by_status", "jobs", ["batch_id", "status", "id"])
    op.create_index("jobs_by_position", "jobs", ["batch_id", "position"])
    op.create_index("jobs_by_parent", "jobs", ["parent"], postgresql_where=sa.text("parent IS NOT NULL"))
    queued_child = sa.text("status = 'queued' AND parent IS NOT NULL")
    op.create_index("children_to_claim", "jobs", ["batch_id", "id"], postgresql_where=queued_child)
    op.create_index("jobs_by_worker", "jobs", ["worker_id"], postgresql_where=sa.text("status = 'running'"))
    op.create_table(
        "steps",
        sa.Column("job", sa.BigInteger, primary_key=True),
        *_chain_columns(),
        sa.Column("name", sa.Text),
        sa.Column("failed", sa.Boolean),
        sa.Column("tries", sa.Integer),
        sa.Column("duration_ms", sa.BigInteger),
        sa.Column("wait_ms", sa.BigInteger),
        sa.Column("input_tokens", sa.Integer),
        sa.Column("output_tokens", sa.Integer),
        sa.Column("cost", Money),
    )
    op.create_table("batch_steps", sa.Column("batch", sa.BigInteger, primary_key=True), *_chain_columns())
    op.create_table(
        "tallies",
        sa.Column("batch_id", sa.BigInteger, primary_key=True),
        sa.Column("status", sa.Text, primary_key=True),
        sa.Column("shard", sa.Integer, primary_key=True),
        sa.Column("children", sa.BigInteger, nullable=False),
        sa.Column("jobs", sa.BigInteger, nullable=False),
        *(sa.Column(name, Money if name.endswith("cost") else sa.BigInteger, nullable=False) for name in TALLIED),
    )
    op.create_table(
        "workers",
        _id(),
        sa.Column("host", sa.Text, nullable=False),
        sa.Column("pid", sa.Integer, nullable=False),
        sa.Column("pid_space", sa.Text, nullable=False),
        sa.Column("queue", sa.Text, nullable=False),
        sa.Column("only_batch", sa.BigInteger),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("started_at", Time, nullable=False, server_default=sa.func.now()),
        sa.Column("awake_since", Time, nullable=False, server_default=sa.func.now()),
        sa.Column("lease_until", Time),
        sa.Column("report", sa.Text, nullable=False),
    )
    op.create_index("workers_alive", "workers", ["id"], postgresql_where=sa.text("lease_until IS NOT NULL"))
    op.create_table("exports", sa.Column("digest", sa.Text, primary_key=True))
    op.create_table(
        "memories",
        sa.Column("key", sa.LargeBinary, primary_key=True),
        sa.Column("namespace", sa.Text, nullable=False),
        sa.Column("job", sa.BigInteger, nullable=False),
        sa.Column("created_at", Time, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("terms", sa.ARRAY(sa.Text), nullable=False),
    )
    op.create_index("memories_by_namespace", "memories", ["namespace"], postgresql_using="hash")
    op.create_index("memories_by_term", "memories", ["terms"], postgresql_using="gin")
    _wake_parents()
    _tally("insert", NEW=+1)
    _tally("update", NEW=+1, OLD=-1)
    _tally("delete", OLD=-1)


def _tally(event: str, **signs: int) -> None:
    """After each such statement on jobs, add what it changed to the tallies."""
    changes = " UNION ALL ".join(
        f"SELECT {sign} AS sign, batch_id, status, position, parent, {', '.join(TALLIED)} FROM {side}_jobs"
        for side, sign in signs.items()
    )
    op.execute(f"""
        CREATE FUNCTION tally_{event}() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            INSERT INTO tallies
            SELECT batch_id, status, pg_backend_pid(), coalesce(sum(sign) FILTER (WHERE parent IS NOT NULL), 0),
                   coalesce(sum(sign) FILTER (WHERE position IS NOT NULL), 0),
                   {", ".join(f"sum(sign * {name})" for name in TALLIED)}
            FROM ({changes}) AS changes GROUP BY batch_id, status
            ON CONFLICT (batch_id, status, shard) DO UPDATE
            SET {", ".join(f"{name} = tallies.{name} + excluded.{name}" for name in ("children", "jobs", *TALLIED))};
            RETURN NULL;
        END $$
    """)
    op.execute(f"""
        CREATE TRIGGER tally_{event} AFTER {event} ON jobs
        REFERENCING {" ".join(f"{side} TABLE AS {side}_jobs" for side in signs)}
        FOR EACH STATEMENT EXECUTE FUNCTION tally_{event}()
    """)


def _wake_parents() -> None:
    """In the statement that ends a child, so that a batch never looks idle between the child and its parent."""
    op.execute("""
        CREATE FUNCTION wake_parents() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            IF NOT EXISTS (SELECT FROM new_jobs WHERE parent IS NOT NULL) THEN RETURN NULL; END IF;
            WITH ended AS (
                SELECT parent, count(*) AS jobs, sum(tokens + coalesce(child_tokens, 0)) AS tokens,
                       sum(cost + coalesce(child_cost, 0)) AS cost,
                       sum(unpriced + coalesce(child_unpriced, 0)) AS unpriced
                FROM new_jobs
                WHERE parent IS NOT NULL AND status IN ('answered', 'failed', 'cancelled')
                    AND id IN (SELECT id FROM old_jobs WHERE status NOT IN ('answered', 'failed', 'cancelled'))
                GROUP BY parent
            ), locked AS (  -- in order, or two workers could deadlock
                SELECT id FROM jobs WHERE id = ANY (ARRAY (SELECT parent FROM ended)) ORDER BY id FOR NO KEY UPDATE
            )
            UPDATE jobs SET awaits = awaits - ended.jobs,
                status = CASE WHEN status = 'waiting' AND awaits = ended.jobs THEN 'queued' ELSE status END,
                error = CASE WHEN status = 'waiting' AND awaits = ended.jobs THEN NULL ELSE error END,
                child_tokens = coalesce(child_tokens, 0) + ended.tokens,
                child_cost = coalesce(child_cost, 0) + ended.cost,
                child_unpriced = coalesce(child_unpriced, 0) + ended.unpriced
            FROM ended WHERE id = ANY (ARRAY (TABLE locked)) AND id = ended.parent;
            RETURN NULL;
        END $$
    """)
    op.execute("""
        CREATE TRIGGER wake_parents AFTER UPDATE ON jobs REFERENCING NEW TABLE AS new_jobs OLD TABLE AS old_jobs
        FOR EACH STATEMENT EXECUTE FUNCTION wake_parents()
    """)
