"""A retry is a new job, which takes over a failed or cancelled job's row and continues its trail."""

from collections import Counter
from collections.abc import Container
from dataclasses import replace

from sqlalchemy import Connection, func, null, select, text, update

from ...trail.redaction import Redactor
from ...trail.steps import Retried
from .. import batches
from ..queue.appending import append_steps, locked_chunks, opening, record_in_batches
from ..records import Row
from ..selection import Selection
from ..tables import jobs
from . import repeats

_RETRIABLE = ("failed", "cancelled")
# A successor starts with what its row has cost. If the earlier try's children still have calls in flight, it awaits
# that try as it would a child, and the same trigger hands the cost on.
_SUCCESSORS = text("""
    INSERT INTO jobs (batch_id, position, key, question, inputs, submitted_on, continues, awaits,
        child_tokens, child_cost, child_unpriced)
    SELECT batch_id, position, key, question, inputs, submitted_on, id, least(awaits, 1), spent.*
    FROM jobs LEFT JOIN LATERAL (
        SELECT tokens + coalesce(child_tokens, 0), cost + coalesce(child_cost, 0),
            unpriced + coalesce(child_unpriced, 0) WHERE awaits = 0) spent ON true
    WHERE id = ANY (:ids) ORDER BY id
    RETURNING id, continues, length, head
""")


def would_repeat(connection: Connection, selection: Selection) -> list[repeats.Repeat]:
    """Among the selected jobs, those whose side effects another batch has had, or still may."""
    of_batches = select(jobs.c.batch_id, func.array_agg(jobs.c.id)).group_by(jobs.c.batch_id)
    suitable = selection.condition(), jobs.c.status.in_(_RETRIABLE), jobs.c.position.is_not(None)
    found: list[repeats.Repeat] = []
    for number, ids in connection.execute(of_batches.where(*suitable)).all():
        [batch] = batches.read(connection, number)
        agent = batches.snapshot(connection, batch.snapshot)
        if agent.has_side_effects:
            repeats.take_turn(connection)
            recipe = batches.last_submission(connection, number).get("recipe")
            new = repeats.Newcomers(batch.project, agent, batch.columns, recipe, number)
            found += repeats.among_retried(connection, new, list(ids))
    return found


def retry(
    connection: Connection, selection: Selection, spared: Container[int], act: Retried, redactor: Redactor
) -> Counter[int]:
    """Returns how many jobs were retried, by batch."""
    changed: Counter[int] = Counter()
    for chunk in locked_chunks(connection, selection, _RETRIABLE):
        if not (old := [job for job in chunk if job.position is not None and not job.erased and job.id not in spared]):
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
    new = list(connection.execute(_SUCCESSORS, {"ids": ids}))
    connection.execute(update(jobs).where(jobs.c.id.in_(ids)).values(position=null(), key=null()))
    return new
