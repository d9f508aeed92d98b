"""Stored format 2: batches, workers and memories belong to a project, and steps and snapshots have new fields.

What was stored before has a NULL project, and stays within reach of all.
"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for table in ("batches", "workers", "memories"):
        op.add_column(table, sa.Column("project", sa.Text))
    op.drop_constraint("batches_name_key", "batches")
    op.create_index("batches_by_name", "batches", ["name", "project"], unique=True)
    op.add_column("jobs", sa.Column("former_row", sa.Text))
    op.create_index("jobs_with_warnings", "jobs", ["batch_id"], postgresql_where=sa.text("warnings IS NOT NULL"))
