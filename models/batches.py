"""Batches: finding them, their totals, their own chain, and pausing them whole."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from pathlib import PurePath
from typing import Any

from sqlalchemy import Connection, Text, func, insert, select, text, type_coerce, update

from ..agent.changes import changes
from ..agent.snapshot import Snapshot
from ..errors import Unreadable
from ..trail.chain import Chain
from ..trail.reasons import Reason
from ..trail.redaction import Redactor
from ..trail.steps import Act, Paused, Resumed
from . import parking
from .conditions import in_project
from .records import STATUSES, Batch, Row, batch_label
from .tables import TALLIED, batch_steps, batches, jobs, snapshots, tallies

WORKERS_NAME = "reactq"  # It is the `by` of their acts. A person's always has an @.
LOOKS_LIKE_AN_ID = re.compile(r"b?[0-9]+")
MOST_SEARCHED = 1000  # batches that are looked through for a hint, such as a name that is like a mistyped one
_stored_body = type_coerce(snapshots.c.body, Text).label("body")
_ALL_ZERO = " AND ".join(f"sum({name}) = 0" for name in ("jobs", "children", *TALLIED))
# The rows are summed again once they are locked, so those that go add up to nothing whatever is written meanwhile.
_FORGET_EMPTY_QUEUES = text(f"""
    WITH locked AS (
        SELECT * FROM tallies WHERE status = 'queued' AND batch_id = ANY (ARRAY (
            SELECT batch_id FROM tallies WHERE status = 'queued' GROUP BY batch_id HAVING {_ALL_ZERO}))
        FOR UPDATE SKIP LOCKED
    )
    DELETE FROM tallies WHERE status = 'queued' AND (batch_id, shard) IN (
        SELECT batch_id, unnest(array_agg(shard)) FROM locked GROUP BY batch_id HAVING {_ALL_ZERO})
""")


def find(connection: Connection, reference: str, project: str = "") -> int | None:
    """A batch's number, by its id, or by its name within the project."""
    if not reference.isprintable():  # No name is, and Postgres would refuse a NUL.
        return None
    if re.fullmatch(r"b[0-9]{1,18}", reference):
        condition = batches.c.id == int(reference[1:])
    else:
        condition = (batches.c.name == reference) & in_project(batches, project)
    return connection.scalar(select(batches.c.id).where(condition))


def named(connection: Connection, name: str) -> list[int]:
    """The batches that have this name, in any project."""
    if not name.isprintable():
        return []
    return list(connection.scalars(select(batches.c.id).where(batches.c.name == name)))


def newest(connection: Connection, project: str) -> int | None:
    """The project's newest batch or, if it has none, anyone's."""
    latest = select(func.max(batches.c.id))
    return connection.scalar(latest.where(in_project(batches, project))) or connection.scalar(latest)


def newest_of_file(connection: Connection, path: str) -> int | None:
    """The newest of the recent batches whose file has the same name, in whichever folder."""
    recent = select(batches.c.id, batches.c.source).order_by(batches.c.id.desc()).limit(MOST_SEARCHED)
    for number, source in connection.execute(recent):
        if source and PurePath(source).name == PurePath(path).name:
            return number
    return None


def names(connection: Connection) -> list[str]:
    return list(connection.scalars(select(batches.c.name).where(batches.c.name.is_not(None)).limit(MOST_SEARCHED)))


def snapshot(connection: Connection, digest: str) -> Snapshot:
    body = connection.execute(select(_stored_body).where(snapshots.c.digest == digest)).scalar_one()
    return _read_snapshot(body)


def _read_snapshot(body: str) -> Snapshot:
    try:
        agent = Snapshot.from_json(json.loads(body))
        _ = agent.models[0]  # An agent with no model is unreadable too.
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise Unreadable(f"The batch's agent cannot be read ({type(error).__name__}: {error}).") from None
    return agent


def is_same_agent(connection: Connection, digest: str, agent: Snapshot) -> bool:
    """The stored digest alone would not do: a new release changes every agent's."""
    try:
        return digest == agent.digest or not changes(snapshot(connection, digest), agent)
    except Unreadable:
        return False


def _model_of(body: str) -> str:
    """One damaged batch must not keep the others from being listed."""
    try:
        return str(_read_snapshot(body).models[0])
    except Unreadable:
        return "(unreadable)"


def totals(connection: Connection, numbers: list[int]) -> dict[int, dict[str, Row]]:
    """The tallies of each batch, by stored status."""
    sums = [func.sum(tallies.c[name]).label(name) for name in ("jobs", "children", *TALLIED)]
    query = select(tallies.c.batch_id, tallies.c.status, *sums).where(tallies.c.batch_id.in_(numbers))
    found: dict[int, dict[str, Row]] = defaultdict(dict)
    for row in connection.execute(query.group_by(tallies.c.batch_id, tallies.c.status)):
        found[row.batch_id][row.status] = row
    return found


def read(connection: Connection, number: int | None = None, limit: int | None = None) -> list[Batch]:
    """One batch, or the newest ones."""
    query = select(batches, _stored_body).join(snapshots).order_by(batches.c.id.desc()).limit(limit)
    if number is not None:
        query = query.where(batches.c.id == number)
    found = connection.execute(query).all()
    sums = totals(connection, [row.id for row in found])
    # Parked jobs are looked at only where they decide whether the batch has settled.
    idle = [row.id for row in found if _has_only_parked_work(sums[row.id])]
    waking = parking.batches_that_wake_unaided(connection, idle)
    return [from_row(row, sums[row.id], wakes_unaided=row.id in waking) for row in found]


def _has_only_parked_work(by_status: dict[str, Row]) -> bool:
    present = {status for status, tally in by_status.items() if tally.jobs or tally.children}
    return "waiting" in present and present.isdisjoint(("running", "queued"))


def from_row(row: Row, by_status: dict[str, Row], *, wakes_unaided: bool = False) -> Batch:
    """`by_status` holds its tallies. `wakes_unaided` says that it has a parked job which needs no person."""

    def total(name: str) -> Decimal:
        return sum((getattr(tally, name) for tally in by_status.values()), Decimal(0))

    def unrecorded(unit: str) -> Decimal:
        in_flight = getattr(by_status.get("running"), f"reserved_{unit}", 0)
        return total(f"lost_{unit}") + total(f"reserved_{unit}") - in_flight

    counts = _shown_counts(by_status, "jobs", is_paused=bool(row.paused))
    children = _shown_counts(by_status, "children", is_paused=bool(row.paused))
    status = _status(counts, children)
    if wakes_unaided:  # Such a job is as good as queued.
        status = "paused" if row.paused else "queued"
    pause_has_effect = status in ("paused", "running")
    return Batch(
        id=batch_label(row.id),
        name=row.name,
        status=status,
        jobs=sum(counts.values()),
        counts=counts,
        children=children,
        model=_model_of(row.body),
        model_calls=int(total("model_calls")),
        tokens=int(total("tokens")),
        cost=None if total("unpriced") else total("cost"),
        currency=row.currency,
        unrecorded_tokens=int(unrecorded("tokens")),
        unrecorded_cost=unrecorded("cost"),
        max_cost=row.max_cost,
        token_budget=row.token_budget,
        priority=row.priority,
        paused=row.paused if pause_has_effect else None,
        pause_code=row.pause_code if pause_has_effect else None,
        created_at=row.created_at,
        submitted_by=row.submitted_by,
        source=row.source,
        source_digest=row.source_digest,
        columns=row.layout["columns"],
        snapshot=row.snapshot,
        version=row.version,
        project=row.project,
        queue=row.queue,
    )


def _shown_counts(by_status: dict[str, Row], column: str, *, is_paused: bool) -> dict[str, int]:
    """The queued jobs of a paused batch are shown as paused."""
    counts = {status: int(getattr(by_status.get(status), column, 0)) for status in STATUSES}
    if is_paused:
        counts["paused"] += counts["queued"]
        counts["queued"] = 0
    return counts


def _status(counts: dict[str, int], children: dict[str, int]) -> str:
    """A batch has the status of its liveliest job."""
    for status in ("running", "queued", "paused", "waiting"):
        if counts[status] or children[status]:
            return status
    return "cancelled" if counts["cancelled"] else "finished"


def lock(connection: Connection, number: int) -> Row:
    return connection.execute(select(batches).where(batches.c.id == number).with_for_update(key_share=True)).one()


def record(connection: Connection, number: int, act: Act, redactor: Redactor) -> None:
    """Add an act to the batch's own chain."""
    lock(connection, number)
    newest = select(batch_steps.c.seq, batch_steps.c.hash).where(batch_steps.c.batch == number)
    last = connection.execute(newest.order_by(batch_steps.c.seq.desc()).limit(1)).first()
    length, head = last or (0, b"")
    _, row = Chain(f"batch:{number}", length, head, redactor).add(act)
    binary = {name: bytes.fromhex(row[name]) for name in ("salt", "hash")}
    connection.execute(insert(batch_steps).values(row | binary | {"batch": number}))


def last_submission(connection: Connection, number: int) -> dict[str, Any]:
    """The details of the act that last gave the batch its rows."""
    acts = select(batch_steps.c.payload).where(batch_steps.c.batch == number)
    acts = acts.where(batch_steps.c.kind.in_(("submitted", "forked"))).order_by(batch_steps.c.seq.desc())
    return json.loads(connection.scalar(acts.limit(1)) or "{}").get("details", {})


def count_warned(connection: Connection, number: int) -> int:
    """How many of a batch's rows have warnings."""
    warned = (jobs.c.batch_id == number, jobs.c.warnings.is_not(None), jobs.c.position.is_not(None))
    return connection.execute(select(func.count()).where(*warned)).scalar_one()


def pause(connection: Connection, number: int, act: Paused, redactor: Redactor) -> bool:
    """Pause a batch because a person says so. Returns False if it is paused already."""
    if lock(connection, number).paused:
        return False
    _write_pause(connection, number, Reason("person", act.by, act.reason or ""), redactor)
    record(connection, number, act, redactor)
    return True


def pause_for(connection: Connection, number: int, reason: Reason, resumes: int, redactor: Redactor) -> bool:
    """Pause a batch for a reason that a worker has found. Returns whether it did.

    `resumes` is the count that the worker last saw, so that an old complaint cannot undo a person's resume.
    """
    batch = lock(connection, number)
    if batch.paused or batch.resumes != resumes:
        return False
    _write_pause(connection, number, reason, redactor)
    act = Paused(WORKERS_NAME, reason.in_words(), {"why": {"code": reason.code, "job": reason.job}})
    record(connection, number, act, redactor)
    return True


def _write_pause(connection: Connection, number: int, reason: Reason, redactor: Redactor) -> None:
    values = {"paused": redactor.text(reason.in_words()), "pause_code": reason.code, "pause_job": reason.job}
    connection.execute(update(batches).where(batches.c.id == number).values(values))


def resume(connection: Connection, number: int, act: Resumed, redactor: Redactor) -> None:
    """Lift a pause, and apply the limits in the act's details."""
    values = {"paused": None, "pause_code": None, "pause_job": None, "resumes": batches.c.resumes + 1, **act.details}
    connection.execute(update(batches).where(batches.c.id == number).values(values))
    record(connection, number, act, redactor)


def forget_empty_queues(connection: Connection) -> None:
    """Drop the tallies of queued jobs that sum to nothing, so that `to_serve` reads only those of open batches."""
    connection.execute(_FORGET_EMPTY_QUEUES)


def to_serve(
    connection: Connection, project: str, queues: Sequence[str], only: int | None, also: list[int]
) -> list[Row]:
    """The project's batches on these queues that have jobs to claim, and those in `also`."""
    queued = select(tallies.c.batch_id).where(tallies.c.status == "queued")
    if only is not None:
        queued = queued.where(tallies.c.batch_id == only)
    open_now = batches.c.id.in_(
        queued.group_by(tallies.c.batch_id).having(func.sum(tallies.c.jobs + tallies.c.children) > 0)
    )
    has_work = open_now & batches.c.paused.is_(None) & in_project(batches, project) & batches.c.queue.in_(queues)
    needed = [column for column in batches.c if column.name not in ("submitted_by", "source", "layout")]
    query = select(*needed, has_work.label("has_work")).where(has_work | batches.c.id.in_(also))
    return list(connection.execute(query))


def layout(connection: Connection, number: int) -> dict[str, Any]:
    return connection.execute(select(batches.c.layout).where(batches.c.id == number)).scalar_one()
