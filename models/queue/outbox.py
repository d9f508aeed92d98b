"""The outbox: messages that are to be sent once a job, or a whole batch, has ended.

A message is stored in the transaction that makes its job, and is sent at least once. Redis may lose it afterwards, so
it counts as delivered only once someone has taken it from there.
"""

from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, case, exists, func, null, select, update
from sqlalchemy.dialects.postgresql import insert

from ..records import FINISHED, Row
from ..tables import jobs, outbox, tallies


def add(
    connection: Connection, key: str, project: str, body: dict[str, Any], chord: str | None, chord_size: int | None
) -> bool:
    """Returns False if a message with this key is there already. Otherwise call `follow` in the same transaction."""
    message = insert(outbox).values(key=key, project=project, body=body, chord=chord, chord_size=chord_size)
    return connection.scalar(message.on_conflict_do_nothing().returning(outbox.c.key)) is not None


def follow(connection: Connection, key: str, batch: int, job: int | None) -> None:
    """Say what the message waits for: the job or, without one, the whole batch."""
    connection.execute(update(outbox).where(outbox.c.key == key).values(batch=batch, job=job))


def _has_ended() -> ColumnElement[bool]:
    job_is_open = exists().where(jobs.c.id == outbox.c.job, jobs.c.status.not_in(FINISHED))
    open_jobs = (
        select(func.coalesce(func.sum(tallies.c.jobs + tallies.c.children), 0))
        .where(tallies.c.batch_id == outbox.c.batch, tallies.c.status.not_in(FINISHED))
        .scalar_subquery()
    )
    return case((outbox.c.job.is_(None), open_jobs == 0), else_=~job_is_open)


def lock_due(connection: Connection, project: str, most: int) -> list[Row]:
    """The unsent messages whose jobs have ended. Other workers pass them by until this transaction ends."""
    due = select(outbox).where(outbox.c.project == project, outbox.c.sent_at.is_(None), _has_ended())
    return list(connection.execute(due.limit(most).with_for_update(of=outbox, skip_locked=True)))


def has_unsent(connection: Connection, project: str) -> bool:
    return bool(connection.scalar(select(exists().where(outbox.c.project == project, outbox.c.sent_at.is_(None)))))


def mark_sent(connection: Connection, key: str, epoch: str, published: list[tuple[str, str]]) -> None:
    """`published` has the queue and the id of each task that was sent on."""
    values = {"sent_at": func.now(), "epoch": epoch, "published": published}
    connection.execute(update(outbox).where(outbox.c.key == key).values(values))


def not_yet_taken(connection: Connection, project: str, epoch: str) -> list[Row]:
    """The messages that were sent in this epoch, and may still lie in Redis, apart from those of open chords."""
    other = outbox.alias()
    chord_is_open = exists().where(other.c.chord == outbox.c.chord, other.c.sent_at.is_(None))
    sent = and_(outbox.c.project == project, ~outbox.c.taken, outbox.c.sent_at.is_not(None), outbox.c.epoch == epoch)
    return list(
        connection.execute(
            select(outbox.c.key, outbox.c.chord, outbox.c.chord_size, outbox.c.published).where(sent, ~chord_is_open)
        )
    )


def mark_taken(connection: Connection, keys: list[str], epoch: str) -> None:
    """Their bodies go, since they hold the caller's arguments. The keys stay, so that a repeat is still known."""
    still_sent = and_(outbox.c.key.in_(keys), outbox.c.sent_at.is_not(None), outbox.c.epoch == epoch)
    connection.execute(update(outbox).where(still_sent).values(taken=True, body={}, published=null()))


def chord_size(connection: Connection, chord: str) -> int | None:
    return connection.scalar(select(func.max(outbox.c.chord_size)).where(outbox.c.chord == chord))


def send_again(connection: Connection, key: str) -> None:
    """Only if it has been taken: then just its result is stored again, and no task is repeated."""
    _mark_unsent(connection, and_(outbox.c.key == key, outbox.c.taken))


def send_chord_again(connection: Connection, chord: str) -> None:
    _mark_unsent(connection, and_(outbox.c.chord == chord, ~outbox.c.taken))


def send_lost_again(connection: Connection, project: str, epoch: str, results_last: timedelta) -> None:
    """Redis has begun a new epoch, and has lost all that was sent in earlier ones."""
    matters = ~outbox.c.taken | (outbox.c.sent_at > func.now() - results_last)
    _mark_unsent(connection, and_(outbox.c.project == project, outbox.c.epoch != epoch, matters))


def _mark_unsent(connection: Connection, which: ColumnElement[bool]) -> None:
    connection.execute(update(outbox).where(which, outbox.c.sent_at.is_not(None)).values(sent_at=None))
