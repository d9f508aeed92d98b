"""Dropping whole batches. Their seals stay."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import Connection, delete, exists, func, select, text

from ...errors import InputError
from .. import batches
from ..conditions import among, in_project
from ..records import FINISHED, batch_label
from ..selection import Selection
from ..tables import batch_steps, jobs, memories, rows, seal_entries, steps, tallies
from ..tables import batches as batch_table


@dataclass(frozen=True)
class Pruning:
    """What a pruning takes."""

    batches: list[str]
    jobs: int
    steps: int
    memories: int
    kept: dict[str, str]  # by batch: why it stays
    unsealed: list[str] = field(default_factory=list)  # of the batches


def idle_since(connection: Connection, project: str, time: datetime) -> list[int]:
    """The project's batches in which no job has finished, and no one has acted, since then."""
    number = batch_table.c.id
    acted = exists().where(batch_steps.c.batch == number, batch_steps.c.at >= time)
    worked = exists().where(jobs.c.batch_id == number, jobs.c.finished_at >= time)
    idle = select(number).where(in_project(batch_table, project), ~acted, ~worked)
    return list(connection.scalars(idle.order_by(number)))


def plan(connection: Connection, numbers: list[int], broken: Collection[int] = ()) -> Pruning:
    """The `broken` batches have failed verification. They are evidence, and stay."""
    # A queued job whose row has left the batch will never run, and is no reason to keep it.
    may_run = (Selection(children=True).condition() & jobs.c.status.not_in(FINISHED)) | (jobs.c.status == "running")
    unfinished = select(jobs.c.batch_id).where(among(jobs.c.batch_id, numbers), may_run)
    kept = dict.fromkeys(connection.scalars(unfinished.distinct()), "it has unfinished jobs; cancel them first")
    kept |= {number: f"it fails verification; `reactq verify {batch_label(number)}` says why" for number in broken}
    heir = jobs.alias()
    links = select(jobs.c.batch_id, heir.c.batch_id).join(heir, heir.c.continues == jobs.c.id)
    links = connection.execute(links.where(among(jobs.c.batch_id, numbers)).distinct()).all()
    going = set(numbers) - kept.keys()
    # A batch that stays keeps those that it continues, and they keep others in turn.
    while needed := {old: new for old, new in links if old in going and new not in going}:
        kept |= {old: f"{batch_label(new)} continues its trails" for old, new in needed.items()}
        going -= needed.keys()
    inside = among(jobs.c.batch_id, sorted(going))
    count, length = connection.execute(select(func.count(), func.sum(jobs.c.length)).where(inside)).one()
    notes = connection.scalar(select(func.count()).where(memories.c.job.in_(select(jobs.c.id).where(inside))))
    reasons = {batch_label(number): why for number, why in sorted(kept.items())}
    return Pruning(list(map(batch_label, sorted(going))), count, length or 0, notes or 0, reasons)


def drop(connection: Connection, numbers: list[int]) -> None:
    for number in numbers:
        batches.lock(connection, number)
    if kept := plan(connection, numbers).kept:
        label, why = min(kept.items())
        raise InputError(f"{label} has changed meanwhile: {why}. Nothing was pruned.")
    connection.execute(text("SET LOCAL reactq.doing = 'prune'"))
    ids = select(jobs.c.id).where(among(jobs.c.batch_id, numbers))
    # Memories go too: `erase` could not reach them once their jobs were gone.
    for table in (steps, memories):
        connection.execute(delete(table).where(table.c.job.in_(ids)))
    owners = jobs.c.batch_id, rows.c.batch_id, tallies.c.batch_id, batch_steps.c.batch, seal_entries.c.batch
    for owner in (*owners, batch_table.c.id):
        connection.execute(delete(owner.table).where(among(owner, numbers)))
