"""What a person can do to jobs. Each act goes in the batch's chain, and in the trail of each job that it moves.

Only cancelling a whole batch leaves the jobs' own trails alone, so that it is quick at any size.
"""

import json
from collections import Counter
from dataclasses import dataclass, replace

from sqlalchemy import Connection, func, select, update

from ...errors import Conflict
from ...trail.redaction import Redactor
from ...trail.steps import Act, Approved, Cancelled, Denied, Feedback, Paused, Resumed, Step
from .. import batches, memories, parking
from ..conditions import among
from ..records import Row
from ..selection import Selection
from ..tables import jobs, steps
from . import children
from .appending import append_act, append_steps, locked_chunks, record_in_batches


@dataclass(frozen=True)
class Transition:
    """What an act does to a job's status."""

    sources: tuple[str, ...]
    target: str
    reaches_running: bool = False  # A running job is asked to stop, and takes the status when it has.


TRANSITIONS: dict[type[Act], Transition] = {
    Paused: Transition(("queued", "waiting"), "paused", reaches_running=True),
    Resumed: Transition(("paused",), "queued"),
    Cancelled: Transition(("queued", "waiting", "paused"), "cancelled", reaches_running=True),
    Approved: Transition(("waiting",), "queued"),
    Denied: Transition(("waiting",), "queued"),
}


def steer(connection: Connection, selection: Selection, act: Act, redactor: Redactor) -> Counter[int]:
    """Apply an act to the selected jobs that it suits. Returns how many that was, by batch."""
    if isinstance(act, Approved | Denied) or selection.is_whole_batches:
        changed = _apply(connection, replace(selection, children=True), act, redactor)
    else:
        # What a job delegated goes with it. Its children are looked up once it has the act, and can make no more.
        changed = Counter[int]()
        ids = list(connection.scalars(select(jobs.c.id).where(selection.condition())))
        while ids:
            changed += _apply(connection, Selection(ids=ids), act, redactor)
            ids = children.of(connection, ids)
    record_in_batches(connection, changed, selection, act, redactor)
    return changed


def _apply(connection: Connection, selection: Selection, act: Act, redactor: Redactor) -> Counter[int]:
    transition = TRANSITIONS[type(act)]
    changed = Counter[int]()
    running = update(jobs).where(selection.condition(), jobs.c.status == "running").returning(jobs.c.batch_id)
    if isinstance(act, Resumed):
        withdraw_request = running.where(jobs.c.requested == "paused").values(requested=None, request=None)
        changed.update(connection.scalars(withdraw_request))
    changed += _move_idle_jobs(connection, selection, act, redactor)
    if not transition.reaches_running:
        return changed

    # A running job's worker records the reply in flight, and then obeys.
    may_be_asked = jobs.c.requested.is_(None)
    if isinstance(act, Cancelled):  # A cancel overrides a pause, but a pause does not undo a cancel.
        may_be_asked |= jobs.c.requested == "paused"
    ask_to_stop = running.where(may_be_asked).values(requested=transition.target, request=redactor.value(act.payload()))
    while True:  # A job may be handed back meanwhile, or make a child that is claimed at once.
        reached = Counter(connection.scalars(ask_to_stop)) + _move_idle_jobs(connection, selection, act, redactor)
        if not reached:
            return changed
        changed += reached


def _move_idle_jobs(connection: Connection, selection: Selection, act: Act, redactor: Redactor) -> Counter[int]:
    """Apply the act to the selected jobs that no worker holds."""
    transition = TRANSITIONS[type(act)]
    moved = Counter[int]()
    move = update(jobs).values(status=transition.target, error=None, parked_for=None, wake_at=None)
    if isinstance(act, Cancelled):
        move = move.values(finished_at=func.now())
        if selection.is_whole_batches:
            idle = selection.condition() & jobs.c.status.in_(transition.sources)
            for number in selection.batch_numbers(connection):
                moved[number] = connection.execute(move.where(idle, jobs.c.batch_id == number)).rowcount
            return moved
    for found in locked_chunks(connection, selection, transition.sources):
        chunk = [job for job in found if _suits(act, job)]
        ids = [job.id for job in chunk]
        if isinstance(act, Approved | Denied):
            append_steps(connection, chunk, _decisions(connection, chunk, act), redactor)
            parking.wake(connection, ids)
        else:
            append_act(connection, chunk, act, redactor)
            connection.execute(move.where(jobs.c.id.in_(ids)))
        moved.update(job.batch_id for job in chunk)
    return moved


def _suits(act: Act, job: Row) -> bool:
    needs_approval = job.status == "waiting" and job.parked_for == "approval"
    if isinstance(act, Approved | Denied):
        return needs_approval
    if isinstance(act, Paused):  # Such a job is already stopped until a person acts.
        return not needs_approval
    return True


def _decisions(connection: Connection, chunk: list[Row], act: Act) -> list[list[Step]]:
    """For each waiting job, the act with the call that it is about."""
    for job in chunk:
        if isinstance(act, Approved) and job.position is None and job.parent is None:
            raise Conflict(f"The row of job {job.id} has left its batch, so it cannot run. Submit that row again.")
    waiting_steps = (
        select(steps.c.job, steps.c.payload)
        .where(among(steps.c.job, [job.id for job in chunk]), steps.c.kind == "waiting")
        .order_by(steps.c.seq)
    )
    latest = {row.job: json.loads(row.payload) for row in connection.execute(waiting_steps)}
    calls = [{name: value for name, value in latest[job.id].items() if name != "text"} for job in chunk]
    return [[replace(act, details=call)] for call in calls]


def give_feedback(connection: Connection, job_id: int, act: Feedback, redactor: Redactor) -> bool:
    """Rate or correct a job's answer, and keep it as a case for agents that learn. Returns False unless it ended."""
    chunk = next(locked_chunks(connection, Selection(ids=[job_id]), ("answered", "failed")), None)
    if not chunk:
        return False
    [job] = chunk
    if job.erased:
        raise Conflict(f"Job {job.id} has been erased, so there is nothing to rate.")
    correction = act.details.get("correction")
    if answer := correction or job.answer:
        rating = "good" if correction else act.details["rating"]
        case = {"question": job.question, "answer": answer, "rating": rating, "reason": act.reason or ""}
        agent = job.agent or batches.snapshot(connection, job.snapshot).name
        [batch] = batches.read(connection, job.batch_id)
        memories.keep_case(connection, batch.project, agent, job_id, redactor.value(case))
    append_act(connection, chunk, act, redactor)
    return True
