"""Batches and workers have queues, and the outbox keeps what is to follow a public task."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("batches", sa.Column("queue", sa.Text, nullable=False, server_default="reactq"))
    op.add_column("workers", sa.Column("queues", ARRAY(sa.Text), nullable=False, server_default="{reactq}"))
    op.drop_column("workers", "queue")  # It named a Redis key that ended with its worker.
    op.create_table(
        "outbox",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("project", sa.Text, nullable=False),
        sa.Column("batch", sa.BigInteger),
        sa.Column("job", sa.BigInteger),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("chord", sa.Text),
        sa.Column("chord_size", sa.Integer),
        sa.Column("sent_at", sa.DateTime(timezone=True)),
        sa.Column("epoch", sa.Text),
        sa.Column("published", sa.Text),
        sa.Column("taken", sa.Boolean, nullable=False, server_default="false"),
    )
    op.create_index("outbox_by_time", "outbox", ["sent_at"])
    op.create_index("outbox_not_taken", "outbox", ["project"], postgresql_where=sa.text("NOT taken"))
    op.create_index("outbox_by_chord", "outbox", ["chord", "sent_at"], postgresql_where=sa.text("chord IS NOT NULL"))
