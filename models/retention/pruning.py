"""Dropping whole batches. Their seals stay."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import Connection, delete, exists, func, select, text

from ...errors import Conflict
from .. import batches
from ..conditions import among, in_project
from ..records import FINISHED, batch_label
from ..selection import Selection
from ..tables import batch_steps, jobs, memories, old_quotes, outbox, rows, seal_entries, steps, tallies
from ..tables import batches as batch_table


@dataclass(frozen=True)
class Pruning:
    """What a pruning takes."""

    batches: list[str]
    jobs: int
    steps: int
    memories: int
    kept: dict[str, str]  # by batch: why it stays
    unsealed: list[str] = field(default_factory=list)  # those of the batches that no seal covers whole


def idle_since(connection: Connection, project: str, time: datetime) -> list[int]:
    """The project's batches in which no job has finished, and no one has acted, since then."""
    number = batch_table.c.id
    acted = exists().where(batch_steps.c.batch == number, batch_steps.c.at >= time)
    worked = exists().where(jobs.c.batch_id == number, jobs.c.finished_at >= time)
    idle = select(number).where(in_project(batch_table, project), ~acted, ~worked)
    return list(connection.scalars(idle.order_by(number)))


def plan(connection: Connection, numbers: list[int], broken: Collection[int] = ()) -> Pruning:
    """The `broken` batches have failed verification. They are evidence, and stay."""
    kept = dict.fromkeys(_unfinished(connection, numbers), "it has unfinished jobs; cancel them first")
    for number in broken:
        kept[number] = f"it fails verification; `reactq verify {batch_label(number)}` says why"
    for number, heir in _needed_by_others(connection, set(numbers) - kept.keys()).items():
        kept[number] = f"{batch_label(heir)} continues its trails"
    going = sorted(set(numbers) - kept.keys())

    is_going = among(jobs.c.batch_id, going)
    job_count, step_count = connection.execute(select(func.count(), func.sum(jobs.c.length)).where(is_going)).one()
    memory_count = connection.scalar(select(func.count()).where(memories.c.job.in_(select(jobs.c.id).where(is_going))))
    return Pruning(
        batches=[batch_label(number) for number in going],
        jobs=job_count,
        steps=step_count or 0,
        memories=memory_count or 0,
        kept={batch_label(number): why for number, why in sorted(kept.items())},
    )


def _unfinished(connection: Connection, numbers: list[int]) -> list[int]:
    # A queued job whose row has left the batch will never run, and is no reason to keep it.
    may_yet_run = Selection(every_project=True, children=True).condition() & jobs.c.status.not_in(FINISHED)
    query = select(jobs.c.batch_id).where(among(jobs.c.batch_id, numbers), may_yet_run | (jobs.c.status == "running"))
    return list(connection.scalars(query.distinct()))


def _needed_by_others(connection: Connection, candidates: set[int]) -> dict[int, int]:
    """The candidates whose trails are continued in a batch that stays, each with such a batch."""
    heir = jobs.alias()
    query = (
        select(jobs.c.batch_id, heir.c.batch_id)
        .join(heir, heir.c.continues == jobs.c.id)
        .where(among(jobs.c.batch_id, list(candidates)))
        .distinct()
    )
    links = connection.execute(query).all()
    needed: dict[int, int] = {}
    while True:  # A batch that turns out to stay keeps others in turn.
        going = candidates - needed.keys()
        more = {earlier: later for earlier, later in links if earlier in going and later not in going}
        if not more:
            return needed
        needed |= more


def drop(connection: Connection, numbers: list[int]) -> None:
    for number in numbers:
        batches.lock(connection, number)
    if kept := plan(connection, numbers).kept:
        label, why = min(kept.items())
        raise Conflict(f"{label} has changed meanwhile: {why}. Nothing was pruned.")
    connection.execute(text("SET LOCAL reactq.doing = 'prune'"))  # Without this, a trigger refuses to delete steps.
    ids = select(jobs.c.id).where(among(jobs.c.batch_id, numbers))
    # Memories go too: `erase` could not reach them once their jobs were gone.
    for table in (steps, old_quotes, memories):
        connection.execute(delete(table).where(table.c.job.in_(ids)))
    # A message that has yet to be taken stays, so that whoever waits for it hears that its batch has gone.
    connection.execute(delete(outbox).where(among(outbox.c.batch, numbers), outbox.c.taken))
    # The tallies go after the jobs, whose trigger writes to them.
    batch_columns = (
        jobs.c.batch_id,
        rows.c.batch_id,
        tallies.c.batch_id,
        batch_steps.c.batch,
        seal_entries.c.batch,
        batch_table.c.id,
    )
    for column in batch_columns:
        connection.execute(delete(column.table).where(among(column, numbers)))
