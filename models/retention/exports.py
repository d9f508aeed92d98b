"""The digests of the files that reactq wrote, so that it never overwrites anything else."""

from sqlalchemy import Connection, exists, select
from sqlalchemy.dialects.postgresql import insert

from ..tables import batches, exports


def remember(connection: Connection, digest: str, bundle_of: int | None) -> None:
    connection.execute(insert(exports).values(digest=digest, bundle_of=bundle_of).on_conflict_do_nothing())


def is_replaceable(connection: Connection, digest: str) -> bool:
    """Whether reactq wrote this file and could write it again. A pruned batch's bundle may be its only copy."""
    can_be_made_again = exports.c.bundle_of.is_(None) | exists().where(batches.c.id == exports.c.bundle_of)
    return bool(connection.scalar(select(exists().where(exports.c.digest == digest, can_be_made_again))))
