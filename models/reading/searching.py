"""Finding text in trails, by a scan or through a trigram index that is built on request.

The index is no part of the schema, since it makes inserting steps over ten times slower.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, Text, func, select, text
from sqlalchemy.exc import DBAPIError

from ...errors import ReactqError
from ...trail.encoding import encode_text
from ..records import batch_label
from ..selection import shown_status
from ..tables import jobs, steps

INDEX = "steps_by_trigram"
BEFORE, AFTER = 30, 120  # characters of an excerpt, around the match
REPLACEMENT = "\ufffd"  # as which SQL reads the characters that Postgres cannot hold
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


@dataclass(frozen=True)
class Query:
    text: str
    batch: int | None = None
    kinds: Sequence[str] = ()
    tools: Sequence[str] = ()
    statuses: Sequence[str] = ()  # of the step's job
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
    """The newest job first."""
    s, needle = steps.c, _storable(query.text)
    payload = func.reactq_json(s.payload)
    words, tool = func.reactq_text(payload), func.jsonb_extract_path_text(payload, "tool")
    conditions = [*_shortcuts(connection, needle), func.strpos(func.lower(words), func.lower(needle)) > 0]
    if query.batch is not None:
        conditions.append(jobs.c.batch_id == query.batch)
    for column, values in ((s.kind, query.kinds), (tool, query.tools), (shown_status, query.statuses)):
        if values:
            conditions.append(column.in_([_storable(value) for value in values]))
    if query.since:
        conditions.append(s.at >= query.since)
    if query.until:
        conditions.append(s.at < query.until)
    found = (
        select(jobs.c.batch_id, s.job, s.seq, s.kind, tool, shown_status, s.at, words)
        .join_from(steps, jobs, jobs.c.id == s.job)
        .where(*conditions)
        .order_by(s.job.desc(), s.seq)
        .limit(limit)
    )
    connection.execute(text("SET LOCAL jit = off"))  # compiling takes longer than a search with the index
    # A cursor streams, but rules out a parallel scan, so a short list does without.
    rows = connection.execute(found, execution_options={} if limit and limit <= 1000 else {"yield_per": 1000})
    for batch, job, seq, kind, name, status, at, whole in rows:
        yield Match(batch_label(batch), job, seq, kind, name, status, at, _excerpt(whole, needle))


def _storable(value: str) -> str:
    return _UNSTORABLE.sub(REPLACEMENT, value)


def _shortcuts(connection: Connection, needle: str) -> list[ColumnElement[bool]]:
    """Conditions that every match meets, and that spare most payloads from being parsed."""
    found: list[ColumnElement[bool]] = []
    if REPLACEMENT not in needle:
        found.append(func.strpos(func.lower(steps.c.payload), func.lower(encode_text(needle)[1:-1])) > 0)
    if has_index(connection):
        key = func.reactq_search_key(steps.c.payload, type_=Text)
        found.append(key.like(func.lower("%" + re.sub(r"[\\%_]", r"\\\g<0>", needle) + "%")))
        if not needle.isascii():
            found.append(key.contains(func.reactq_hex(func.lower(needle))))
    return found


def _excerpt(whole: str, needle: str) -> str:
    found = re.search(re.escape(needle), whole, re.IGNORECASE)
    start, end = found.span() if found else (0, 0)
    start, end = max(start - BEFORE, 0), end + AFTER
    return "…" * (start > 0) + whole[start:end] + "…" * (end < len(whole))


def has_index(connection: Connection) -> bool:
    """A build that was interrupted leaves an invalid one, which does not count."""
    return bool(connection.scalar(text(f"SELECT indisvalid FROM pg_index WHERE indexrelid = to_regclass('{INDEX}')")))


def build_index(connection: Connection) -> None:
    """Workers go on writing meanwhile, which needs a connection outside any transaction."""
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
