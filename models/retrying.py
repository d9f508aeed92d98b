"""A retry is a new job, which takes over a failed or cancelled job's row and continues its trail."""

from collections import Counter
from dataclasses import replace

from sqlalchemy import Connection, func, insert, null, select, update

from ..trail.redaction import Redactor
from ..trail.steps import Retried
from .appending import append_steps, locked_chunks, opening, record_in_batches
from .records import Row
from .selection import Selection
from .tables import jobs

_INHERITED = ("batch_id", "position", "key", "question", "inputs", "submitted_on")
_SPENT = ("tokens", "cost", "unpriced")


def retry(connection: Connection, selection: Selection, act: Retried, redactor: Redactor) -> Counter[int]:
    """Returns how many jobs were retried, by batch."""
    changed: Counter[int] = Counter()
    for chunk in locked_chunks(connection, selection, ("failed", "cancelled")):
        if not (old := [job for job in chunk if job.position is not None and not job.erased]):
            continue
        # A job that was cancelled before it began has no step yet for its successor to refer to.
        heads = append_steps(connection, old, [opening(job) for job in old], redactor)
        link_to_earlier_tries(connection, _hand_over(connection, [job.id for job in old]), heads, act, redactor)
        changed.update(job.batch_id for job in old)
    record_in_batches(connection, changed, selection, act, redactor)
    return changed


def link_to_earlier_tries(
    connection: Connection, new: list[Row], heads: dict[int, bytes], act: Retried, redactor: Redactor
) -> None:
    """Open each new job's trail with the head of the one that it continues."""
    links = ({"job": job.continues, "head": heads[job.continues].hex()} for job in new)
    append_steps(connection, new, [[replace(act, details=link)] for link in links], redactor)


def _hand_over(connection: Connection, ids: list[int]) -> list[Row]:
    """Returns the successors."""
    j = jobs.c
    # What a row has cost is a job's own and that of its parts: its children, and now its earlier tries.
    spent = [j[name] + func.coalesce(j[f"child_{name}"], 0) for name in _SPENT]
    copies = select(*(j[name] for name in _INHERITED), j.id, *spent).where(j.id.in_(ids)).order_by(j.id)
    adding = insert(jobs).from_select([*_INHERITED, "continues", *(f"child_{name}" for name in _SPENT)], copies)
    new = list(connection.execute(adding.returning(jobs.c.id, jobs.c.continues, jobs.c.length, jobs.c.head)))
    connection.execute(update(jobs).where(jobs.c.id.in_(ids)).values(position=null(), key=null()))
    return new
