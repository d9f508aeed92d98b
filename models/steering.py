"""What a person can do to jobs. Each act goes in the batch's chain, and in the trail of each job that it moves.

Only cancelling a whole batch leaves the jobs' own trails alone, so that it is quick at any size.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, Text, bindparam, func, insert, null, select, type_coerce, update

from ..errors import InputError
from ..trail.chain import Chain
from ..trail.redaction import Redactor
from ..trail.steps import Act, Approved, Cancelled, Denied, Feedback, Paused, Resumed, Retried, Step
from . import batches, children, claims, memories
from .records import STATUSES, Row
from .selection import Selection, row_fields
from .tables import batches as batch_table
from .tables import jobs, steps

CHUNK = 500


@dataclass(frozen=True)
class Transition:
    sources: tuple[str, ...]
    target: str
    reaches_running: bool = False


TRANSITIONS: dict[type[Act], Transition] = {
    Paused: Transition(("queued", "waiting"), "paused", reaches_running=True),
    Resumed: Transition(("paused",), "queued"),
    Cancelled: Transition(("queued", "waiting", "paused"), "cancelled", reaches_running=True),
    Approved: Transition(("waiting",), "queued"),
    Denied: Transition(("waiting",), "queued"),
}


def steer(connection: Connection, selection: Selection, act: Act, redactor: Redactor) -> Counter[int]:
    """Apply an act to the selected jobs that it suits. Returns how many that was, by batch."""
    if isinstance(act, Approved | Denied) or selection.is_whole_batch:
        changed = _apply(connection, replace(selection, children=True), act, redactor)
    else:
        # What a job delegated goes with it. Its children are looked up once it has the act, and can make no more.
        changed, ids = Counter[int](), list(connection.scalars(select(jobs.c.id).where(selection.condition())))
        while ids:
            changed += _apply(connection, Selection(ids=ids), act, redactor)
            ids = children.of(connection, ids)
    return _recorded(connection, changed, selection, act, redactor)


def _apply(connection: Connection, selection: Selection, act: Act, redactor: Redactor) -> Counter[int]:
    transition, changed = TRANSITIONS[type(act)], Counter[int]()
    running = update(jobs).where(selection.condition(), jobs.c.status == "running").returning(jobs.c.batch_id)
    if isinstance(act, Resumed):
        withdraw = running.where(jobs.c.requested == "paused").values(requested=None, request=None)
        changed.update(connection.scalars(withdraw))
    changed += _move_idle_jobs(connection, selection, act, redactor)
    if transition.reaches_running:
        # Its worker records the reply in flight, and then obeys. A pause does not undo a cancel.
        not_yet = jobs.c.requested.is_(None) | ((jobs.c.requested == "paused") & (transition.target == "cancelled"))
        flag = running.where(not_yet).values(requested=transition.target, request=redactor.value(act.payload()))
        changed.update(connection.scalars(flag))
        changed += _move_idle_jobs(connection, selection, act, redactor)  # those that were handed back meanwhile
    return changed


def _move_idle_jobs(connection: Connection, selection: Selection, act: Act, redactor: Redactor) -> Counter[int]:
    transition, moved = TRANSITIONS[type(act)], Counter[int]()
    move = update(jobs).values(status=transition.target, error=None)
    if isinstance(act, Cancelled):
        move = move.values(finished_at=func.now())
        if selection.batch and selection.is_whole_batch:
            idle = selection.condition() & jobs.c.status.in_(transition.sources)
            return Counter({selection.batch: connection.execute(move.where(idle)).rowcount})
    for found in locked_chunks(connection, selection, transition.sources):
        chunk = [job for job in found if _suits(act, job)]
        _append_act(connection, chunk, [act] * len(chunk), redactor)
        connection.execute(move.where(jobs.c.id.in_([job.id for job in chunk])))
        moved.update(job.batch_id for job in chunk)
    return moved


def _suits(act: Act, job: Row) -> bool:
    """A job waits either for a person's word, or for its children, the last of which would set it going again."""
    if job.status != "waiting" or isinstance(act, Cancelled):
        return True
    return bool(job.awaits) if isinstance(act, Paused) else not job.awaits


def retry(connection: Connection, selection: Selection, act: Retried, redactor: Redactor) -> Counter[int]:
    """Give each failed or cancelled job a successor, which takes over its row and continues its trail."""
    changed: Counter[int] = Counter()
    for chunk in locked_chunks(connection, selection, ("failed", "cancelled")):
        old = [job for job in chunk if job.position is not None and not job.erased]
        if not old:
            continue
        # A job that was cancelled before it began has no step yet for its successor to refer to.
        heads = {job.id: job.head for job in old} | _append_act(
            connection, [j for j in old if not j.length], [], redactor
        )
        ids = [job.id for job in old]
        kept = jobs.c.batch_id, jobs.c.position, jobs.c.key, jobs.c.question, jobs.c.inputs, jobs.c.submitted_on
        copies = select(*kept, jobs.c.id).where(jobs.c.id.in_(ids)).order_by(jobs.c.id)
        new = connection.execute(
            insert(jobs)
            .from_select([*(column.name for column in kept), "continues"], copies)
            .returning(jobs.c.id, jobs.c.continues, jobs.c.length, jobs.c.head)
        ).all()
        connection.execute(update(jobs).where(jobs.c.id.in_(ids)).values(position=null(), key=null()))
        acts: list[Act] = [replace(act, details={"job": j.continues, "head": heads[j.continues].hex()}) for j in new]
        _append_act(connection, list(new), acts, redactor)
        changed.update(job.batch_id for job in old)
    return _recorded(connection, changed, selection, act, redactor)


def give_feedback(connection: Connection, job_id: int, act: Feedback, redactor: Redactor) -> bool:
    """Rate or correct a finished job's answer, and keep it as a case for agents that learn."""
    for chunk in filter(None, locked_chunks(connection, Selection(ids=[job_id]), ("answered", "failed"))):
        [job], correction = chunk, act.details.get("correction")
        if job.erased:
            raise InputError(f"Job {job.id} has been erased, so there is nothing to rate.")
        if answer := correction or job.answer:
            rating = "good" if correction else act.details["rating"]
            case = {"question": job.question, "answer": answer, "rating": rating, "reason": act.reason or ""}
            agent = job.agent or batches.snapshot(connection, job.snapshot).name
            memories.keep_case(connection, agent, job_id, redactor.value(case))
        _append_act(connection, chunk, [act], redactor)
        return True
    return False


def locked_chunks(
    connection: Connection, selection: Selection, statuses: tuple[str, ...] = STATUSES
) -> Iterator[list[Row]]:
    snapshot = select(batch_table.c.snapshot).where(batch_table.c.id == jobs.c.batch_id).scalar_subquery()
    suitable = selection.condition() & jobs.c.status.in_(statuses)
    query = select(
        jobs, type_coerce(row_fields, Text).label("fields"), row_fields.label("row"), snapshot.label("snapshot")
    ).where(suitable)
    order = jobs.c.position, jobs.c.id  # parents before their children, which have no position
    ids = list(connection.scalars(select(jobs.c.id).where(suitable).order_by(*order)))
    for start in range(0, len(ids), CHUNK):
        some = query.where(jobs.c.id.in_(ids[start : start + CHUNK])).order_by(*order)
        yield list(connection.execute(some.with_for_update(of=jobs, key_share=True)))


def _append_act(connection: Connection, chunk: list[Row], acts: list[Act], redactor: Redactor) -> dict[int, bytes]:
    """Add each job's act, if it has one, to its trail, opening the trail first where need be. Returns the new heads."""
    additions: list[list[Step]] = []
    for index, job in enumerate(chunk):
        own = acts[index : index + 1]
        is_open = job.length or any(isinstance(act, Retried) for act in own)
        additions.append([*own] if is_open else [claims.opening_step(job, job.snapshot), *own])
    return append_steps(connection, chunk, additions, redactor)


def append_steps(
    connection: Connection, chunk: list[Row], additions: list[list[Step]], redactor: Redactor
) -> dict[int, bytes]:
    """Add steps to the trails of jobs that are locked, and not running."""
    rows: list[dict[str, Any]] = []
    ends: list[dict[str, Any]] = []
    for job, added in zip(chunk, additions, strict=True):
        chain = Chain(f"job:{job.id}", job.length, job.head, redactor)
        for step in added:
            _, row = chain.add(step)
            rows.append(row | {"job": job.id, "salt": bytes.fromhex(row["salt"]), "hash": chain.head})
        ends.append({"job": job.id, "length": chain.length, "head": chain.head})
    if rows:
        connection.execute(insert(steps), rows)
        connection.execute(update(jobs).where(jobs.c.id == bindparam("job")), ends)
    return {end["job"]: end["head"] for end in ends}


def _recorded(
    connection: Connection, changed: Counter[int], selection: Selection, act: Act, redactor: Redactor
) -> Counter[int]:
    for number, count in sorted(changed.items()):
        details = {"jobs": count, "ids": list(selection.ids)} if selection.ids else {"jobs": count}
        batches.record(connection, number, replace(act, details=details), redactor)
    return changed
