"""The digests of the files that reactq wrote, so that it never overwrites anything else."""

from sqlalchemy import Connection, exists, select
from sqlalchemy.dialects.postgresql import insert

from .tables import exports


def remember(connection: Connection, digest: str) -> None:
    connection.execute(insert(exports).values(digest=digest).on_conflict_do_nothing())


def is_ours(connection: Connection, digest: str) -> bool:
    return bool(connection.scalar(select(exists().where(exports.c.digest == digest))))
