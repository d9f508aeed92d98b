"""Seals, erasure, and triggers that keep the record from being changed by mistake."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("erased", sa.Boolean, nullable=False, server_default="false"))
    op.create_index("jobs_by_continues", "jobs", ["continues"], postgresql_where=sa.text("continues IS NOT NULL"))
    op.create_table(
        "seals",
        sa.Column("batch", sa.BigInteger, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("signature", sa.Text, nullable=False),
    )
    op.create_table(
        "seal_entries",
        sa.Column("batch", sa.BigInteger, primary_key=True),
        sa.Column("job", sa.BigInteger, primary_key=True),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("final", sa.Boolean, nullable=False),
        *(sa.Column(name, sa.LargeBinary, nullable=False) for name in ("head", "origin", "outcome", "place", "salt")),
    )
    op.execute("""
        CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            RAISE insufficient_privilege USING MESSAGE = TG_OP || ' on ' || TG_TABLE_NAME || ' is refused',
                HINT = 'The record is append-only. Use reactq erase or reactq prune.';
        END $$
    """)
    _refuse("seals", "UPDATE OR DELETE OR TRUNCATE")
    for table in ("steps", "batch_steps"):
        op.add_column(table, sa.Column("digest", sa.LargeBinary))
        _refuse(table, "TRUNCATE")
        _refuse(table, "DELETE", unless="current_setting('reactq.doing', true) = 'prune'")
        # Even an erasure can only swap a payload and its salt for their digest.
        erases = """current_setting('reactq.doing', true) = 'erase' AND NEW.salt IS NULL
            AND NEW.digest = sha256(OLD.salt || convert_to(OLD.payload, 'UTF8'))
            AND to_jsonb(NEW) - 'payload' - 'salt' - 'digest' = to_jsonb(OLD) - 'payload' - 'salt' - 'digest'"""
        _refuse(table, "UPDATE", unless=erases, each="ROW")


def _refuse(table: str, events: str, unless: str = "false", each: str = "STATEMENT") -> None:
    op.execute(f"""
        CREATE TRIGGER refuse_{events.split()[0].lower()} BEFORE {events} ON {table}
        FOR EACH {each} WHEN (({unless}) IS NOT TRUE) EXECUTE FUNCTION refuse_change()
    """)
