"""An index by which workers find the batches that have work, however many have finished."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_index("tallies_queued", "tallies", ["batch_id"], postgresql_where=sa.text("status = 'queued'"))
