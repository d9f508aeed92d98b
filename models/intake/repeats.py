"""Questions whose side effects a new job would repeat, because another job has had them or still may.

Two jobs are about the same thing if their questions are equal, along with the columns that both their agents' tools
read. So are two jobs of equal rows whose agents share a tool with side effects, whatever the template made of the rows.
"""

import json
import os
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, select, text

from ...agent.snapshot import Snapshot, ToolSpec
from ...errors import Unreadable
from .. import batches
from ..conditions import among
from ..database import Lock, lock
from ..queue.effects import PARTS, WAS_NOT_REFUSED
from ..records import FINISHED, batch_label
from ..tables import Json, batch_steps
from ..tables import batches as batch_table
from .submitting import KEYED

NO_BATCH = 0  # This stands for a batch that is yet to be made. Real ones are numbered from 1.

# A job that has lost its row and is unfinished will run once the row is back, as a new one would.
_STAGED = f"""
    SELECT position AS id, question, inputs, fields FROM ({KEYED}) keyed WHERE NOT EXISTS (
        SELECT FROM jobs WHERE batch_id = :batch AND jobs.key = keyed.key
            AND (jobs.position IS NOT NULL OR status = ANY (:finished)))
"""
_WITH_ROWS = """
    SELECT id, batch_id, position, key, status, question, inputs, coalesce(fields, former_row) AS fields
    FROM jobs LEFT JOIN rows USING (batch_id, position) WHERE parent IS NULL AND NOT erased
"""
_RETRIED = f"{_WITH_ROWS} AND id = ANY (:ids)"
_OF_OTHER_BATCHES = f"{_WITH_ROWS} AND batch_id = ANY (:others)"
# The jobs of the batch that is continued, if the staged rows leave them out. They are not open, as they will not run.
_REPLACED = f"""
    SELECT id, batch_id, NULL::int AS position, status, question, inputs, fields
    FROM ({_WITH_ROWS} AND batch_id = :batch AND key IS NOT NULL) own
    WHERE NOT EXISTS (SELECT FROM ({KEYED}) keyed WHERE keyed.key = own.key)
"""


def _as_typed(value: str) -> str:
    """SQL for a text without the case and spacing that a spreadsheet or a person may change."""
    return f"lower(btrim(regexp_replace({value}, '[[:space:]]+', ' ', 'g')))"


def _shared_values(column: str) -> str:
    """SQL for the values that both sides have, as text, since a spreadsheet's 1017 is a CSV file's "1017"."""
    return f"""(SELECT coalesce(jsonb_object_agg(key, {_as_typed("coalesce(value, '')")})::text, '')
                FROM jsonb_each_text(reactq_json({column}) - CAST(:unshared AS text[])))"""


def _roughly(column: str) -> str:
    """SQL that is equal wherever `_as_typed` is, for JSON that is not parsed. It is many times quicker."""
    return rf"translate(replace(replace(replace(lower({column}), '\n', ''), '\r', ''), '\t', ''), ' \"', '')"


class _Subject(NamedTuple):
    """SQL for what must be equal."""

    exact: str
    rough: str  # spares most jobs the exact test


_QUESTION = _as_typed("reactq_json(question) #>> '{}'")
_BY_QUESTION = _Subject(
    f"md5({_QUESTION} || CASE WHEN inputs IS NULL THEN '' ELSE {_shared_values('inputs')} END)", _roughly("question")
)
_BY_ROW = _Subject(f"CASE WHEN fields IS NOT NULL THEN md5({_shared_values('fields')}) END", "true")

# For each distinct subject, one job that has it: by preference one that has acted, itself or in a child or earlier try.
_REPEATS = """
    WITH RECURSIVE askers AS MATERIALIZED (
        SELECT *, {subject.rough} AS rough FROM ({askers}) askers
    ), others AS MATERIALIZED (
        SELECT id, batch_id, position IS NOT NULL AND status <> ALL (:finished) AS is_open,
            {subject.rough} AS rough, {subject.exact} AS subject
        FROM ({others}) others WHERE EXISTS (TABLE askers) AND {subject.rough} IN (SELECT rough FROM askers)
    ), asked AS (
        SELECT array_agg(id) AS ids, min(id) AS first, {subject.exact} AS subject FROM askers
        WHERE rough IN (SELECT rough FROM others) GROUP BY subject
    ), family AS (
        SELECT first, id AS root, id, batch_id, is_open FROM others JOIN asked USING (subject)
        UNION ALL SELECT first, root, part.id, batch_id, false FROM family, LATERAL ({parts}) part
    ), found AS (
        SELECT DISTINCT ON (first) first, batch_id, root, acted FROM family
        LEFT JOIN LATERAL (SELECT true AS acted FROM steps start
            WHERE job = family.id AND kind = 'started' AND {was_not_refused} LIMIT 1) _ ON true
        WHERE acted OR is_open ORDER BY first, acted, root
    )
    SELECT ids, batch_id, root, acted IS NOT NULL, (SELECT project FROM batches WHERE id = batch_id) AS project
    FROM found JOIN asked USING (first) ORDER BY first
"""
# Equal rows that have their jobs already were allowed when they got them.
_DUPLICATES = f"""
    WITH new AS ({_STAGED}), alike AS (
        SELECT unnest(array_agg(position)) AS position FROM staged
        GROUP BY {_roughly("question || coalesce(input_texts, '')")} HAVING count(*) > 1
    )
    SELECT array_agg(position ORDER BY position) FROM staged JOIN alike USING (position) GROUP BY {_BY_QUESTION.exact}
    HAVING count(*) > 1 AND bool_or(position IN (SELECT id FROM new)) ORDER BY min(position)
"""
_ERASED_THAT_ACTED = f"""
    WITH RECURSIVE family AS (
        SELECT id AS root, id FROM jobs WHERE batch_id = :batch AND erased AND position IS NOT NULL
        UNION ALL SELECT root, part.id FROM family, LATERAL ({PARTS}) part
    )
    SELECT DISTINCT root FROM family JOIN steps ON job = family.id AND kind = 'started' ORDER BY root
"""


@dataclass(frozen=True)
class Repeat:
    askers: list[int]  # the staged rows, or the jobs to retry, that ask this question
    batch: str  # the other job's
    job: int
    has_acted: bool  # or else that job is unfinished
    project: str | None  # that batch's


@dataclass(frozen=True)
class Newcomers:
    """The questions that would get new jobs."""

    project: str | None  # None for a batch of format 1
    agent: Snapshot
    columns: list[str]
    recipe: str | None  # how the rows were made into questions, if that is known
    batch: int = NO_BATCH  # that they would be part of, if it exists


class _Comparison(NamedTuple):
    subject: _Subject
    unshared: frozenset[str]  # the columns that only one side has


def take_turn(connection: Connection) -> None:
    """Or two commands at once would each find that the other has no jobs."""
    lock(connection, Lock.SIDE_EFFECTS)


def duplicates(connection: Connection, continued: int) -> list[list[int]]:
    """Each group of staged rows that the agent could not tell apart."""
    values = {"batch": continued, "finished": list(FINISHED), "unshared": []}
    return list(connection.scalars(text(_DUPLICATES), values))


def erased_that_acted(connection: Connection, number: int) -> list[int]:
    """The jobs of a batch that had side effects, and have been erased since its rows were last submitted."""
    return list(connection.scalars(text(_ERASED_THAT_ACTED), {"batch": number}))


def new_rows(connection: Connection, continued: int) -> list[int]:
    query = text(f"SELECT id FROM ({_STAGED}) new ORDER BY id")
    return list(connection.scalars(query, {"batch": continued, "finished": list(FINISHED)}))


def in_other_batches(connection: Connection, new: Newcomers) -> list[Repeat]:
    return _in_other_batches(connection, new, _STAGED)


def among_replaced(connection: Connection, new: Newcomers) -> list[Repeat]:
    """The jobs of the continued batch that the staged rows would replace, as when the template is reworded."""
    found: list[Repeat] = []
    columns, recipes = batches.layout(connection, new.batch)["columns"], _recipes(connection, [new.batch])
    for comparison in _comparisons(new, new.agent, columns, recipes[new.batch]):
        found += _find(connection, comparison, _STAGED, _REPLACED, batch=new.batch)
    return found


def among_retried(connection: Connection, new: Newcomers, ids: list[int]) -> list[Repeat]:
    return _in_other_batches(connection, new, _RETRIED, ids=ids)


def _in_other_batches(connection: Connection, new: Newcomers, askers: str, **values: Any) -> list[Repeat]:
    found: list[Repeat] = []
    for comparison, numbers in _other_batches(connection, new).items():
        found += _find(connection, comparison, askers, _OF_OTHER_BATCHES, batch=new.batch, others=numbers, **values)
    return found


def _find(connection: Connection, comparison: _Comparison, askers: str, candidates: str, **values: Any) -> list[Repeat]:
    pieces = {"askers": askers, "others": candidates, "parts": PARTS, "was_not_refused": WAS_NOT_REFUSED}
    query = text(_REPEATS.format(subject=comparison.subject, **pieces)).columns(project=Json)
    values |= {"finished": list(FINISHED), "unshared": list(comparison.unshared)}
    return [Repeat(ids, batch_label(other), *rest) for ids, other, *rest in connection.execute(query, values)]


def _other_batches(connection: Connection, new: Newcomers) -> dict[_Comparison, list[int]]:
    """Those that may have had the same side effects, by how to compare their jobs."""
    first_act = select(batch_steps).where(batch_steps.c.batch == new.batch, batch_steps.c.seq == 1)
    opening = connection.execute(first_act).first()
    if opening and opening.kind == "forked":  # whose jobs ask before any side effect
        return {}
    # To start afresh is a person's word for all that came before.
    is_fresh = opening and json.loads(opening.payload).get("details", {}).get("fresh")
    b = batch_table.c
    others = select(b.id, b.snapshot, b.project, b.layout).where(b.id > new.batch if is_fresh else b.id != new.batch)
    agents: dict[str, Snapshot] = {}
    found: dict[_Comparison, list[int]] = defaultdict(list)
    rows = connection.execute(others).all()
    recipes = _recipes(connection, [other.id for other in rows])
    for other in rows:
        if other.snapshot not in agents:
            try:
                agents[other.snapshot] = batches.snapshot(connection, other.snapshot)
            except Unreadable:  # It may have had the same tools.
                agents[other.snapshot] = new.agent
        agent = agents[other.snapshot]
        if agent.has_side_effects and _is_related(other.project, agent, new):
            for comparison in _comparisons(new, agent, other.layout["columns"], recipes[other.id]):
                found[comparison].append(other.id)
    return found


def _recipes(connection: Connection, numbers: list[int]) -> dict[int, set[str | None]]:
    """All that each batch has been submitted with."""
    acts = select(batch_steps.c.batch, batch_steps.c.payload).where(batch_steps.c.kind.in_(("submitted", "forked")))
    found: dict[int, set[str | None]] = defaultdict(set)
    for number, payload in connection.execute(acts.where(among(batch_steps.c.batch, numbers))):
        found[number].add(json.loads(payload).get("details", {}).get("recipe"))
    return found


def _comparisons(new: Newcomers, agent: Snapshot, columns: list[str], recipes: set[str | None]) -> list[_Comparison]:
    found = [_Comparison(_BY_QUESTION, frozenset(agent.row_columns) ^ frozenset(new.agent.row_columns))]
    if new.recipe and recipes == {new.recipe}:  # Equal rows then have equal questions.
        return found
    mine, theirs = frozenset(new.columns), frozenset(columns)
    # A file may gain or lose columns. Two files that merely share one, such as the customer, have different rows.
    if _shares_a_tool(agent, new.agent) and mine and theirs and (mine <= theirs or theirs <= mine):
        found.append(_Comparison(_BY_ROW, mine ^ theirs))
    return found


def _is_related(project: str | None, agent: Snapshot, new: Newcomers) -> bool:
    """A project that was moved or copied still acts on the same world."""
    if project is None or new.project in (None, project):
        return True
    digests = {tool.source_digest for tool in _acting(agent)} & {tool.source_digest for tool in _acting(new.agent)}
    has_moved = os.path.isabs(project) and not os.path.exists(project)
    return bool(digests - {None}) or (has_moved and _shares_a_tool(agent, new.agent))


def _shares_a_tool(agent: Snapshot, other: Snapshot) -> bool:
    """One with side effects. A tool that was renamed still has its description."""

    def signs(tools: list[ToolSpec]) -> set[str]:
        return {tool.name for tool in tools} | {tool.description for tool in tools if tool.description}

    return bool(signs(_acting(agent)) & signs(_acting(other)))


def _acting(agent: Snapshot) -> list[ToolSpec]:
    return [tool for tool in agent.all_tools if not tool.read_only]
