"""A retry is a new job, which takes over a failed or cancelled job's row and continues its trail."""

from collections import Counter
from collections.abc import Container

from sqlalchemy import Connection, func, null, select, text, update

from ...trail.redaction import Redactor
from ...trail.steps import Retried
from .. import batches
from ..queue.appending import append_steps, link_to_retried_jobs, locked_chunks, opening, record_in_batches
from ..records import Row
from ..selection import Selection
from ..tables import jobs
from . import repeats

_RETRIABLE = ("failed", "cancelled")
# A successor starts with what its row has cost so far. If the children of the job that it retries still have calls in
# flight, it awaits that job as it would a child, and the trigger for children hands the cost on.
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
    """Finds the selected jobs whose side effects another batch has had, or still may."""
    ids_by_batch = (
        select(jobs.c.batch_id, func.array_agg(jobs.c.id))
        .where(selection.condition(), jobs.c.status.in_(_RETRIABLE), jobs.c.position.is_not(None))
        .group_by(jobs.c.batch_id)
    )
    found: list[repeats.Repeat] = []
    for number, ids in connection.execute(ids_by_batch).all():
        [batch] = batches.read(connection, number)
        agent = batches.snapshot(connection, batch.snapshot)
        if agent.has_side_effects:
            repeats.lock_side_effects(connection)
            recipe = batches.last_submission(connection, number).get("recipe")
            new = repeats.NewQuestions(batch.project, agent, batch.columns, recipe, number)
            found += repeats.among_retried(connection, new, list(ids))
    return found


def retry(
    connection: Connection, selection: Selection, spared: Container[int], act: Retried, redactor: Redactor
) -> Counter[int]:
    """Returns how many jobs were retried, by batch. The jobs in `spared` are left alone."""
    changed: Counter[int] = Counter()
    for chunk in locked_chunks(connection, selection, _RETRIABLE):
        retried = [job for job in chunk if job.position is not None and not job.erased and job.id not in spared]
        if not retried:
            continue
        # A job that was cancelled before it began has no step yet for its successor to refer to.
        heads = append_steps(connection, retried, [opening(job) for job in retried], redactor)
        successors = _hand_rows_to_successors(connection, [job.id for job in retried])
        link_to_retried_jobs(connection, successors, heads, act, redactor)
        changed.update(job.batch_id for job in retried)
    record_in_batches(connection, changed, selection, act, redactor)
    return changed


def _hand_rows_to_successors(connection: Connection, ids: list[int]) -> list[Row]:
    successors = list(connection.execute(_SUCCESSORS, {"ids": ids}))
    connection.execute(update(jobs).where(jobs.c.id.in_(ids)).values(position=null(), key=null()))
    return successors
