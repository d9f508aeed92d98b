"""Parked jobs, which hold no worker and have the status `waiting`.

An attempt parks its job with its last commit. `parked_for` is the code of its reason, and `wake_at` is the time, if
there is one, at which it is woken whatever else has happened. To wake a job is to queue it again. That is always safe,
since the next attempt reads the trail and parks it again if it still cannot go on.

| It is parked for | It is woken by |
|---|---|
| `approval` | A person's approval or denial, in `queue/steering.py` |
| `children` | The trigger `wake_parents`, as its last child ends |
| Anything, with a time | A worker's heartbeat, through `wake_due` |
"""

from sqlalchemy import ARRAY, BigInteger, Connection, exists, func, literal, select

from .conditions import among
from .selection import shown_status
from .tables import batches, jobs

MOST_WOKEN_AT_ONCE = 5000  # This keeps a heartbeat short. The next one wakes the rest.

_is_parked = jobs.c.status == "waiting"
# A job that is parked for its children does not count: they are in its batch, and speak for themselves.
_wakes_unaided = _is_parked & (jobs.c.wake_at.is_not(None) | jobs.c.parked_for.not_in(("approval", "children")))


def wake(connection: Connection, ids: list[int]) -> None:
    """Queue those of these jobs that are parked."""
    connection.execute(select(func.wake_jobs(literal(ids, ARRAY(BigInteger)))))


def wake_due(connection: Connection) -> int:
    """Wake the jobs whose time has come, by the database's clock. Returns how many that was. Needs a transaction."""
    due = (
        select(jobs.c.id)
        .where(_is_parked, jobs.c.wake_at <= func.now())
        .order_by(jobs.c.wake_at)
        .limit(MOST_WOKEN_AT_ONCE)
        .with_for_update(key_share=True, skip_locked=True)
    )
    ids = list(connection.scalars(due))
    if ids:
        wake(connection, ids)
    return len(ids)


def batches_that_wake_unaided(connection: Connection, numbers: list[int]) -> set[int]:
    """Those of these batches that have a parked job which will go on without a person."""
    if not numbers:
        return set()
    has_one = exists().where(jobs.c.batch_id == batches.c.id, _wakes_unaided)
    return set(connection.scalars(select(batches.c.id).where(among(batches.c.id, numbers), has_one)))


def is_stuck(connection: Connection, job: int) -> bool:
    """Whether neither a job nor any that it has delegated to can go on without a person."""
    family = select(jobs.c.id).where(jobs.c.id == job).cte(recursive=True)
    family = family.union_all(select(jobs.c.id).join(family, jobs.c.parent == family.c.id))
    can_go_on = shown_status.in_(("queued", "running")) | _wakes_unaided
    return not connection.scalar(select(exists().where(jobs.c.id.in_(select(family.c.id)), can_go_on)))
