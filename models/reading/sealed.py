"""Seals and their entries, and a batch's whole record in the form that is hashed."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Date,
    DateTime,
    Executable,
    LargeBinary,
    Numeric,
    Select,
    Table,
    Text,
    cast,
    exists,
    func,
    insert,
    select,
    text,
    true,
    type_coerce,
    union,
)

from ...trail.chain import ENVELOPE
from ...trail.encoding import encode_text
from ...trail.seals import BATCH_PARTS, JOB_PARTS, THE_BATCH, Facts, Seal, SealEntry, StoredRecord
from ..conditions import as_table
from ..records import FINISHED
from ..selection import row_fields
from ..tables import TALLIED, Json, batch_steps, batches, jobs, seal_entries, seals, snapshots, steps, tallies

PAGE = 200  # jobs whose steps are in memory at once
JOB_FACTS = [*JOB_PARTS.names(), "length", "head"]
STEP_FACTS = (*ENVELOPE, "salt", "digest", "hash", "payload")

_KEEP_ENTRIES = text("""
    INSERT INTO seal_entries (batch, job, length, head, final, origin, outcome, place, salt)
    SELECT :batch, (e->>0)::bigint, (e->>1)::int, decode(e->>2, 'hex'), (e->>3)::boolean,
        decode(e->>4, 'hex'), decode(e->>5, 'hex'), decode(e->>6, 'hex'), decode(e->>7, 'hex')
    FROM jsonb_array_elements(CAST(:entries AS jsonb)) AS e
    ON CONFLICT (batch, job) DO UPDATE SET length = excluded.length, head = excluded.head, final = excluded.final,
        origin = excluded.origin, outcome = excluded.outcome, place = excluded.place, salt = excluded.salt
""")


def _as_hashed(column: ColumnElement[Any]) -> ColumnElement[Any]:
    """Postgres writes times, amounts and bytes as text much faster than Python would."""
    match column.type:
        case DateTime():
            return func.to_char(func.timezone("UTC", column), 'YYYY-MM-DD"T"HH24:MI:SS.US"+00:00"')
        case Date():
            return func.to_char(column, "YYYY-MM-DD")
        case LargeBinary():
            return func.encode(column, "hex")
        case Numeric():
            return cast(column, Text)
        case Json():
            return type_coerce(column, Text)
    return column


def _columns(table: Table, names: Sequence[str], **others: ColumnElement[Any]) -> list[ColumnElement[Any]]:
    """The named columns as they are hashed. `others` stand for the names that the table lacks."""
    return [_as_hashed(others[name] if name in others else table.c[name]).label(name) for name in names]


def freeze_view(connection: Connection) -> None:
    """See the database as of one moment, while workers go on writing. It must be a transaction's first statement."""
    connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")


def known_batches(connection: Connection) -> set[int]:
    """The numbers of all batches, including those of which only seals are left."""
    return set(connection.scalars(union(select(batches.c.id), select(seals.c.batch))))


def any_seal(connection: Connection) -> bool:
    return bool(connection.scalar(select(exists().select_from(seals))))


def read_seals(connection: Connection, batch: int) -> list[Seal]:
    query = select(seals.c.body, seals.c.signature).where(seals.c.batch == batch).order_by(seals.c.number)
    return [Seal(*row) for row in connection.execute(query)]


def add_seal(connection: Connection, seal: Seal) -> None:
    connection.execute(insert(seals).values(batch=seal.says["batch"], number=seal.says["number"], **seal.to_json()))


def keep_entries(connection: Connection, batch: int, entries: list[SealEntry]) -> None:
    connection.execute(_KEEP_ENTRIES, {"batch": batch, "entries": encode_text(entries)})


def extent(connection: Connection, batch: int) -> dict[str, int]:
    """Counts of which at least one grows whenever the record does."""
    acts = select(func.count()).where(batch_steps.c.batch == batch).scalar_subquery()
    query = select(
        func.count().label("jobs"),
        func.count().filter(jobs.c.status.in_(FINISHED)).label("finished"),
        func.coalesce(func.sum(jobs.c.length), 0).label("steps"),
        acts.label("acts"),
    )
    return connection.execute(query.where(jobs.c.batch_id == batch)).one()._asdict()


def tallies_agree(connection: Connection, batch: int) -> bool:
    """Whether the totals that `status` shows are the sums of the jobs."""
    job_sums = [func.sum(jobs.c[name]) for name in TALLIED]
    counted = (
        select(jobs.c.status, func.count(jobs.c.position), func.count(jobs.c.parent), *job_sums)
        .where(jobs.c.batch_id == batch)
        .group_by(jobs.c.status)
    )
    tally_sums = [func.sum(tallies.c[name]) for name in ("jobs", "children", *TALLIED)]
    tallied = select(tallies.c.status, *tally_sums).where(tallies.c.batch_id == batch).group_by(tallies.c.status)
    return _sums_by_status(connection, counted) == _sums_by_status(connection, tallied)


def _sums_by_status(connection: Connection, query: Executable) -> dict[str, list[Any]]:
    """A status whose sums are all zero is left out, as the tallies keep one that no job has any more."""
    return {status: sums for status, *sums in connection.execute(query) if any(sums)}


def batch_record(connection: Connection, batch: int) -> StoredRecord:
    acts = _acts(connection, batch)
    columns = _columns(batches, BATCH_PARTS.names(), body=snapshots.c.body)
    query = select(*columns).select_from(batches.outerjoin(snapshots)).where(batches.c.id == batch)
    facts = None
    if row := connection.execute(query).first():
        head = acts[-1]["hash"] if acts else ""
        facts = row._asdict() | {"length": len(acts), "head": head}
    entry = connection.execute(_entries(batch).where(seal_entries.c.job == THE_BATCH)).first()
    return StoredRecord(THE_BATCH, facts, SealEntry(*entry) if entry else None, acts)


def _acts(connection: Connection, batch: int) -> list[Facts]:
    """A batch's own steps. They have no meter, so those facts are None."""
    names = [name for name in STEP_FACTS if name in batch_steps.c]
    query = select(*_columns(batch_steps, names)).where(batch_steps.c.batch == batch).order_by(batch_steps.c.seq)
    return [dict.fromkeys(STEP_FACTS) | row._asdict() for row in connection.execute(query)]


def _entries(batch: int) -> Select[Any]:
    return select(*_columns(seal_entries, SealEntry._fields)).where(seal_entries.c.batch == batch)


def job_records(
    connection: Connection, batch: int, needs_steps: Callable[[StoredRecord], bool]
) -> Iterator[StoredRecord]:
    """Every job that the batch has or that its seal lists, by id."""
    present = select(*_columns(jobs, JOB_FACTS, fields=row_fields)).where(jobs.c.batch_id == batch).subquery()
    sealed = _entries(batch).where(seal_entries.c.job != THE_BATCH).subquery()
    query = (
        select(present, sealed)
        .select_from(present.join(sealed, present.c.id == sealed.c.job, full=True))
        .order_by(func.coalesce(present.c.id, sealed.c.job))
    )
    with connection.execute(query, execution_options={"yield_per": PAGE}) as result:
        for page in result.partitions(PAGE):
            records = [_job_record(tuple(row)) for row in page]
            _add_steps(connection, [record for record in records if needs_steps(record)])
            yield from records


def _job_record(row: tuple[Any, ...]) -> StoredRecord:
    """The row has a job's facts and then its entry. Each half starts with the job's id, or is all NULL."""
    fact_values = row[: len(JOB_FACTS)]
    entry_values = row[len(JOB_FACTS) :]
    facts = None if fact_values[0] is None else dict(zip(JOB_FACTS, fact_values, strict=True))
    entry = None if entry_values[0] is None else SealEntry(*entry_values)
    job: Any = entry_values[0] if facts is None else facts["id"]
    return StoredRecord(job, facts, entry)


def _add_steps(connection: Connection, records: list[StoredRecord]) -> None:
    if not records:
        return
    found: dict[int, list[Facts]] = {record.job: [] for record in records}
    ids = as_table(id=(BigInteger, list(found)))
    # OFFSET 0 forces a look-up for each job. Without statistics, the planner would scan all steps for every page.
    own = select(*_columns(steps, STEP_FACTS)).where(steps.c.job == ids.c.id).offset(0).lateral()
    query = select(own, ids.c.id).select_from(ids.join(own, true())).order_by(ids.c.id, own.c.seq)
    for row in connection.execute(query).all():
        job = row[-1]
        found[job].append(dict(zip(STEP_FACTS, row, strict=False)))
    for record in records:
        record.steps = found[record.job]
