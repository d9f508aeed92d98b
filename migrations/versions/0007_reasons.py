"""Stored format 3: steps have new fields, which older versions cannot read."""

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    pass
