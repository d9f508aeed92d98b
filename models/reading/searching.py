"""Finding text in trails, by a scan or through a trigram index that is built on request.

The index is no part of the schema, since it makes inserting steps over ten times slower.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Text, func, select, text
from sqlalchemy.exc import DBAPIError

from ...errors import ReactqError
from ...trail.encoding import encode_text
from ..records import batch_label
from ..selection import Selection, shown_status
from ..tables import jobs, steps

INDEX = "steps_by_trigram"
# An excerpt has about a line's worth of characters, most of them after the match.
EXCERPT_BEFORE = 30
EXCERPT_AFTER = 120
PAGE = 1000  # matches in memory at once
REPLACEMENT = "\ufffd"  # SQL reads this in place of each character that Postgres cannot hold.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


@dataclass(frozen=True)
class Query:
    text: str
    # Only the selection's batches and statuses count, as jobs that have no row are searched too.
    selection: Selection = field(default_factory=lambda: Selection(every_project=True))
    kinds: Sequence[str] = ()
    tools: Sequence[str] = ()
    since: datetime | None = None
    until: datetime | None = None


@dataclass(frozen=True)
class Match:
    batch: str
    job: int
    seq: int
    kind: str
    tool: str | None
    status: str  # of its job
    at: datetime
    excerpt: str


def search(connection: Connection, query: Query, limit: int | None) -> Iterator[Match]:
    """The steps that hold the text, whatever its case, with the newest job first."""
    needle = _storable(query.text)
    payload = func.reactq_json(steps.c.payload)
    words = func.reactq_text(payload)
    tool = func.jsonb_extract_path_text(payload, "tool")
    conditions = [*_shortcuts(connection, needle), _contains(words, needle)]
    conditions.append(query.selection.has_batch(jobs.c.batch_id))
    for column, values in ((steps.c.kind, query.kinds), (tool, query.tools), (shown_status, query.selection.statuses)):
        if values:
            conditions.append(column.in_([_storable(value) for value in values]))
    if query.since:
        conditions.append(steps.c.at >= query.since)
    if query.until:
        conditions.append(steps.c.at < query.until)
    found = (
        select(jobs.c.batch_id, steps.c.job, steps.c.seq, steps.c.kind, tool, shown_status, steps.c.at, words)
        .join_from(steps, jobs, jobs.c.id == steps.c.job)
        .where(*conditions)
        .order_by(steps.c.job.desc(), steps.c.seq)
        .limit(limit)
    )
    connection.execute(text("SET LOCAL jit = off"))  # Compiling takes longer than a search with the index.
    # A cursor streams, but rules out a parallel scan, so a short list does without.
    options = {} if limit and limit <= PAGE else {"yield_per": PAGE}
    for batch, job, seq, kind, name, status, at, whole in connection.execute(found, execution_options=options):
        yield Match(batch_label(batch), job, seq, kind, name, status, at, _excerpt(whole, needle))


def _contains(whole: ColumnElement[Any], part: str) -> ColumnElement[bool]:
    return func.strpos(func.lower(whole), func.lower(part)) > 0


def _storable(value: str) -> str:
    return _UNSTORABLE.sub(REPLACEMENT, value)


def _shortcuts(connection: Connection, needle: str) -> list[ColumnElement[bool]]:
    """Conditions that every match meets, and that spare most payloads from being parsed."""
    found: list[ColumnElement[bool]] = []
    if REPLACEMENT not in needle:
        as_stored = encode_text(needle)[1:-1]  # with JSON's escapes, and without its quotation marks
        found.append(_contains(steps.c.payload, as_stored))
    if has_index(connection):
        key = func.reactq_search_key(steps.c.payload, type_=Text)
        escaped = re.sub(r"[\\%_]", r"\\\g<0>", needle)
        found.append(key.like(func.lower(f"%{escaped}%")))
        if not needle.isascii():
            found.append(key.contains(func.reactq_hex(func.lower(needle))))
    return found


def _excerpt(whole: str, needle: str) -> str:
    found = re.search(re.escape(needle), whole, re.IGNORECASE)
    start, end = found.span() if found else (0, 0)
    start = max(start - EXCERPT_BEFORE, 0)
    end += EXCERPT_AFTER
    opening = "…" if start > 0 else ""
    closing = "…" if end < len(whole) else ""
    return opening + whole[start:end] + closing


def has_index(connection: Connection) -> bool:
    """A build that was interrupted leaves an invalid one, which does not count."""
    return bool(connection.scalar(text(f"SELECT indisvalid FROM pg_index WHERE indexrelid = to_regclass('{INDEX}')")))


def build_index(connection: Connection) -> None:
    """Workers go on writing meanwhile. To allow that, the index is built on a connection outside any transaction."""
    with connection.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as own:
        if has_index(own):
            return
        try:
            own.execute(text("CREATE EXTENSION IF NOT EXISTS pg_trgm"))
        except DBAPIError as error:
            reason = str(error.orig).partition("\n")[0]
            raise ReactqError(
                f"The index needs the Postgres extension pg_trgm: {reason}. Ask the database's administrator to "
                "install it and run CREATE EXTENSION pg_trgm. Searching works without the index."
            ) from None
        schema = own.scalar(text("SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'pg_trgm'"))
        own.execute(text(f"DROP INDEX CONCURRENTLY IF EXISTS {INDEX}"))
        method = f"gin (reactq_search_key(payload) {schema}.gin_trgm_ops)"
        own.execute(text(f"CREATE INDEX CONCURRENTLY {INDEX} ON steps USING {method}"))
        own.execute(text("ANALYZE steps"))


def drop_index(connection: Connection) -> None:
    with connection.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as own:
        own.execute(text(f"DROP INDEX CONCURRENTLY IF EXISTS {INDEX}"))
