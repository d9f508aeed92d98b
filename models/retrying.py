"""A retry is a new job, which takes over a failed or cancelled job's row and continues its trail."""

from collections import Counter
from collections.abc import Container
from dataclasses import replace

from sqlalchemy import Connection, func, null, select, text, update

from ..trail.redaction import Redactor
from ..trail.steps import Retried
from . import batches, repeats
from .appending import append_steps, locked_chunks, opening, record_in_batches
from .records import Row
from .selection import Selection
from .tables import jobs

_RETRIABLE = ("failed", "cancelled")
# A successor starts with what its row has cost: the sum over the earlier tries, and all that they delegated.
_SUCCESSORS = text("""
    WITH RECURSIVE tries AS (
        SELECT id AS latest, id, continues FROM jobs WHERE id = ANY (:ids)
        UNION ALL SELECT latest, jobs.id, jobs.continues FROM tries JOIN jobs ON jobs.id = tries.continues
        WHERE (SELECT kind FROM steps WHERE job = tries.id AND seq = 1) = 'retried'
    ), parts AS (
        SELECT latest, id FROM tries UNION ALL SELECT latest, jobs.id FROM parts JOIN jobs ON parent = parts.id
    ), spent AS (
        SELECT latest AS id, sum(tokens) AS tokens, sum(cost) AS cost, sum(unpriced) AS unpriced
        FROM parts CROSS JOIN LATERAL (SELECT tokens, cost, unpriced FROM jobs WHERE id = parts.id OFFSET 0) _
        GROUP BY latest
    )
    INSERT INTO jobs (
        batch_id, position, key, question, inputs, submitted_on, continues, child_tokens, child_cost, child_unpriced)
    SELECT batch_id, position, key, question, inputs, submitted_on, id, spent.tokens, spent.cost, spent.unpriced
    FROM jobs JOIN spent USING (id) WHERE id = ANY (:ids) ORDER BY id
    RETURNING id, continues, length, head
""")


def would_repeat(connection: Connection, selection: Selection) -> list[repeats.Repeat]:
    """Among the selected jobs, those whose side effects another batch has had, or still may."""
    of_batches = select(jobs.c.batch_id, func.array_agg(jobs.c.id)).group_by(jobs.c.batch_id)
    suitable = selection.condition(), jobs.c.status.in_(_RETRIABLE), jobs.c.position.is_not(None)
    found: list[repeats.Repeat] = []
    for number, ids in connection.execute(of_batches.where(*suitable)).all():
        agent = batches.snapshot(connection, batches.read(connection, number)[0].snapshot)
        if agent.has_side_effects:
            repeats.take_turn(connection)
            found += repeats.among_retried(connection, agent, number, list(ids))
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
