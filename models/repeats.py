"""Questions whose side effects a new job would repeat, because another batch has had them or still may.

Two jobs ask the same if their text is equal, and so are the columns that both their agents' tools read.
"""

import json
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, func, select, text

from ..agent.snapshot import Snapshot
from . import batches
from .database import Lock, lock
from .records import FINISHED, batch_label
from .submitting import KEYED
from .tables import batch_steps
from .tables import batches as batch_table

# A job that has lost its row and is unfinished will run once the row is back, as a new one would.
_STAGED = f"""
    SELECT position AS id, question, inputs FROM ({KEYED}) keyed WHERE NOT EXISTS (
        SELECT FROM jobs WHERE batch_id = :batch AND jobs.key = keyed.key
            AND (jobs.position IS NOT NULL OR status = ANY (:finished)))
"""
_RETRIED = "SELECT id, question, inputs FROM jobs WHERE id = ANY (:ids)"
_COMPARED = """(SELECT coalesce(jsonb_object_agg(key, coalesce(value, '')), jsonb_build_object())
                FROM jsonb_each_text(reactq_json(inputs) - CAST(:unshared AS text[])))"""  # as text, like a job's key
# For each distinct question, one job elsewhere that asks it: by preference one that, or whose child, has acted.
_REPEATS = """
    WITH RECURSIVE asked AS (
        SELECT array_agg(id) AS ids, min(id) AS first, question, {compared} AS compared
        FROM ({askers}) askers GROUP BY question, compared
    ), others AS MATERIALIZED (
        SELECT id, batch_id, position IS NOT NULL AND status <> ALL (:finished) AS is_open,
            question, {compared} AS compared
        FROM jobs WHERE batch_id = ANY (:others) AND parent IS NULL AND question IN (SELECT question FROM asked)
    ), family AS (
        SELECT first, id AS root, id, batch_id, is_open FROM others JOIN asked USING (question, compared)
        UNION ALL SELECT first, root, jobs.id, jobs.batch_id, false FROM family JOIN jobs ON parent = family.id
    ), found AS (
        SELECT DISTINCT ON (first) first, batch_id, root, acted FROM family
        LEFT JOIN LATERAL (SELECT true AS acted FROM steps WHERE job = family.id AND kind = 'started' LIMIT 1) _ ON true
        WHERE acted OR is_open ORDER BY first, acted, root
    )
    SELECT ids, batch_id, root, acted IS NOT NULL FROM found JOIN asked USING (first) ORDER BY first
"""


@dataclass(frozen=True)
class Repeat:
    askers: list[int]  # the staged rows, or the jobs to retry, that ask this question
    batch: str  # the other batch
    job: int  # its job for the question
    has_acted: bool  # or else that job is unfinished


def take_turn(connection: Connection) -> None:
    """Or two commands at once would each find that the other has no jobs."""
    lock(connection, Lock.SIDE_EFFECTS)


def among_staged(connection: Connection, agent: Snapshot, continued: int | None) -> list[Repeat]:
    return _find(connection, _STAGED, agent, continued or 0)


def among_retried(connection: Connection, agent: Snapshot, batch: int, ids: list[int]) -> list[Repeat]:
    return _find(connection, _RETRIED, agent, batch, ids=ids)


def _find(connection: Connection, askers: str, agent: Snapshot, batch: int, **values: Any) -> list[Repeat]:
    query = text(_REPEATS.format(askers=askers, compared=_COMPARED))
    values |= {"batch": batch, "finished": list(FINISHED)}
    return [
        Repeat(ids, batch_label(other), job, has_acted)
        for unshared, others in _other_batches(connection, agent, batch).items()
        for ids, other, job, has_acted in connection.execute(
            query, values | {"others": others, "unshared": list(unshared)}
        )
    ]


def _other_batches(connection: Connection, agent: Snapshot, batch: int) -> dict[frozenset[str], list[int]]:
    """Those whose agents have side effects, by the columns that only one of the two agents reads."""
    b = batch_table.c
    opening = connection.execute(
        select(batch_steps).where(batch_steps.c.batch == batch, batch_steps.c.seq == 1)
    ).first()
    if opening and opening.kind == "forked":  # whose jobs ask before any side effect
        return {}
    # To start afresh is a person's word for all that came before.
    is_fresh = opening and json.loads(opening.payload).get("details", {}).get("fresh")
    by_agent = select(b.snapshot, func.array_agg(b.id)).where(b.id > batch if is_fresh else b.id != batch)
    found: dict[frozenset[str], list[int]] = defaultdict(list)
    for digest, numbers in connection.execute(by_agent.group_by(b.snapshot)).all():
        if (other := batches.snapshot(connection, digest)).has_side_effects:
            found[frozenset(other.row_columns) ^ frozenset(agent.row_columns)] += numbers
    return found
