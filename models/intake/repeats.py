"""Finds the questions whose side effects a new job would repeat, as another job has had them or still may.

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
from ..records import FINISHED, Row, batch_label
from ..tables import Json, batch_steps
from ..tables import batches as batch_table
from .submitting import KEYED

NO_BATCH = 0  # This stands for a batch that is yet to be made. Real ones are numbered from 1.

# These staged rows would set a job going. A row that brings back an unfinished job counts, since that job then runs.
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
_OF_OTHER_BATCHES = f"{_WITH_ROWS} AND batch_id = ANY (:other_batches)"
# The staged rows would leave these jobs of the continued batch out. They get no position here, as they will not run.
_REPLACED = f"""
    SELECT id, batch_id, NULL::int AS position, status, question, inputs, fields
    FROM ({_WITH_ROWS} AND batch_id = :batch AND key IS NOT NULL) own
    WHERE NOT EXISTS (SELECT FROM ({KEYED}) keyed WHERE keyed.key = own.key)
"""


def _as_typed(value: str) -> str:
    """Returns SQL for a text without the case and spacing that a spreadsheet or a person may change."""
    return f"lower(btrim(regexp_replace({value}, '[[:space:]]+', ' ', 'g')))"


def _shared_values(column: str) -> str:
    """Returns SQL for the columns that both sides have. They are text, as a sheet's 1017 is a CSV file's "1017"."""
    return f"""(SELECT coalesce(jsonb_object_agg(key, {_as_typed("coalesce(value, '')")})::text, '')
                FROM jsonb_each_text(reactq_json({column}) - CAST(:unshared AS text[])))"""


def _roughly(column: str) -> str:
    """Returns SQL that is equal wherever `_as_typed` is. It parses no JSON, so it is many times quicker."""
    return rf"translate(replace(replace(replace(lower({column}), '\n', ''), '\r', ''), '\t', ''), ' \"', '')"


class _Subject(NamedTuple):
    """The SQL for what must be equal in two jobs for them to be about the same thing."""

    exact: str
    rough: str  # This cheap test comes first, and spares most jobs the exact one.


_QUESTION = _as_typed("reactq_json(question) #>> '{}'")
_BY_QUESTION = _Subject(
    f"md5({_QUESTION} || CASE WHEN inputs IS NULL THEN '' ELSE {_shared_values('inputs')} END)", _roughly("question")
)
_BY_ROW = _Subject(f"CASE WHEN fields IS NOT NULL THEN md5({_shared_values('fields')}) END", "true")

# For each subject among the new questions, this finds one other job that has it, and prefers one that has acted.
#   newcomers: the staged rows, or the jobs to retry
#   others:    the jobs that might match one of them
#   asked:     the newcomers that might match, grouped by subject
#   family:    each job that does match, with its children and the jobs that it retries, whose effects count as its own
_REPEATS = """
    WITH RECURSIVE newcomers AS MATERIALIZED (
        SELECT *, {subject.rough} AS rough FROM ({newcomers}) newcomers
    ), others AS MATERIALIZED (
        SELECT id, batch_id, position IS NOT NULL AND status <> ALL (:finished) AS is_open,
            {subject.rough} AS rough, {subject.exact} AS subject
        FROM ({others}) others
        WHERE EXISTS (TABLE newcomers) AND {subject.rough} IN (SELECT rough FROM newcomers)
    ), asked AS (
        SELECT array_agg(id) AS ids, min(id) AS first, {subject.exact} AS subject FROM newcomers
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
    SELECT ids, batch_id, root, acted IS NOT NULL AS has_acted,
        (SELECT project FROM batches WHERE id = batch_id) AS project
    FROM found JOIN asked USING (first) ORDER BY first
"""
# A group counts only if it has a new row. Equal rows that have their jobs already were allowed when they got them.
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
    """One question, and the other job whose side effects it would repeat."""

    newcomers: list[int]  # These staged rows ask it, by position, or these jobs that are to be retried, by id.
    job: int
    batch: str
    project: str | None
    has_acted: bool  # If this is False, the other job is unfinished and may yet act.


@dataclass(frozen=True)
class NewQuestions:
    """Describes the questions that would get new jobs."""

    project: str | None  # A batch of format 1 has none.
    agent: Snapshot
    columns: list[str]
    recipe: str | None  # This is a digest of how the rows were made into questions, if that is known.
    batch: int = NO_BATCH  # They would join this batch.


class _Comparison(NamedTuple):
    subject: _Subject
    unshared: frozenset[str]  # Only one side has these columns, so they are not compared.


def lock_side_effects(connection: Connection) -> None:
    """Without this lock, two commands at once would each find that the other has no jobs."""
    lock(connection, Lock.SIDE_EFFECTS)


def duplicates(connection: Connection, continued: int) -> list[list[int]]:
    """Returns the positions of each group of staged rows that the agent could not tell apart."""
    values = {"batch": continued, "finished": list(FINISHED), "unshared": []}
    return list(connection.scalars(text(_DUPLICATES), values))


def erased_that_acted(connection: Connection, number: int) -> list[int]:
    """Returns the batch's jobs that had side effects, and have been erased since its rows were last submitted."""
    return list(connection.scalars(text(_ERASED_THAT_ACTED), {"batch": number}))


def new_rows(connection: Connection, continued: int) -> list[int]:
    """Returns the positions of the staged rows that would set a job going."""
    query = text(f"SELECT id FROM ({_STAGED}) new ORDER BY id")
    return list(connection.scalars(query, {"batch": continued, "finished": list(FINISHED)}))


def in_other_batches(connection: Connection, new: NewQuestions) -> list[Repeat]:
    """Compares the staged rows with the jobs of other batches."""
    return _in_other_batches(connection, new, _STAGED)


def among_retried(connection: Connection, new: NewQuestions, ids: list[int]) -> list[Repeat]:
    """Compares the jobs that are to be retried with the jobs of other batches."""
    return _in_other_batches(connection, new, _RETRIED, ids=ids)


def among_replaced(connection: Connection, new: NewQuestions) -> list[Repeat]:
    """Compares the staged rows with the jobs that they would replace, as when the template is reworded."""
    columns = batches.layout(connection, new.batch)["columns"]
    recipes = _recipes(connection, [new.batch])[new.batch]
    found: list[Repeat] = []
    for comparison in _comparisons(new, new.agent, columns, recipes):
        found += _find(connection, comparison, _STAGED, _REPLACED, batch=new.batch)
    return found


def _in_other_batches(connection: Connection, new: NewQuestions, newcomers: str, **values: Any) -> list[Repeat]:
    found: list[Repeat] = []
    for comparison, numbers in _related_batches(connection, new).items():
        found += _find(
            connection, comparison, newcomers, _OF_OTHER_BATCHES, batch=new.batch, other_batches=numbers, **values
        )
    return found


def _find(connection: Connection, comparison: _Comparison, newcomers: str, others: str, **values: Any) -> list[Repeat]:
    """`newcomers` and `others` are the queries for the two sides, and `values` are their parameters."""
    sql = _REPEATS.format(
        subject=comparison.subject, newcomers=newcomers, others=others, parts=PARTS, was_not_refused=WAS_NOT_REFUSED
    )
    values |= {"finished": list(FINISHED), "unshared": list(comparison.unshared)}
    rows = connection.execute(text(sql).columns(project=Json), values)
    return [Repeat(row.ids, row.root, batch_label(row.batch_id), row.project, row.has_acted) for row in rows]


def _related_batches(connection: Connection, new: NewQuestions) -> dict[_Comparison, list[int]]:
    """Returns the other batches that may have had the same side effects, by how to compare their jobs."""
    candidates = _candidate_batches(connection, new.batch)
    recipes = _recipes(connection, [other.id for other in candidates])
    agents: dict[str, Snapshot] = {}
    found: dict[_Comparison, list[int]] = defaultdict(list)
    for other in candidates:
        if other.snapshot not in agents:
            try:
                agents[other.snapshot] = batches.snapshot(connection, other.snapshot)
            except Unreadable:  # It may have had the same tools.
                agents[other.snapshot] = new.agent
        agent = agents[other.snapshot]
        if agent.has_side_effects and _acts_on_same_world(other.project, agent, new):
            for comparison in _comparisons(new, agent, other.layout["columns"], recipes[other.id]):
                found[comparison].append(other.id)
    return found


def _candidate_batches(connection: Connection, number: int) -> list[Row]:
    query = select(batch_steps).where(batch_steps.c.batch == number, batch_steps.c.seq == 1)
    first_act = connection.execute(query).first()
    if first_act and first_act.kind == "forked":  # A fork's jobs ask a person before any side effect.
        return []
    others = select(batch_table.c.id, batch_table.c.snapshot, batch_table.c.project, batch_table.c.layout)
    if first_act and _details(first_act.payload).get("fresh"):
        # Whoever started afresh agreed to repeat all that came before.
        return list(connection.execute(others.where(batch_table.c.id > number)))
    return list(connection.execute(others.where(batch_table.c.id != number)))


def _recipes(connection: Connection, numbers: list[int]) -> dict[int, set[str | None]]:
    """Returns every recipe that each batch has been submitted with."""
    acts = select(batch_steps.c.batch, batch_steps.c.payload).where(batch_steps.c.kind.in_(("submitted", "forked")))
    found: dict[int, set[str | None]] = defaultdict(set)
    for number, payload in connection.execute(acts.where(among(batch_steps.c.batch, numbers))):
        found[number].add(_details(payload).get("recipe"))
    return found


def _details(payload: str) -> dict[str, Any]:
    return json.loads(payload).get("details", {})


def _comparisons(new: NewQuestions, agent: Snapshot, columns: list[str], recipes: set[str | None]) -> list[_Comparison]:
    """Returns the ways to compare the new questions with a batch that has this agent, columns and recipes."""
    by_question = _Comparison(_BY_QUESTION, frozenset(agent.row_columns) ^ frozenset(new.agent.row_columns))
    if new.recipe and recipes == {new.recipe}:  # Equal rows then have equal questions.
        return [by_question]
    new_columns = frozenset(new.columns)
    old_columns = frozenset(columns)
    if not new_columns or not old_columns or not _shares_a_tool(agent, new.agent):
        return [by_question]
    # A file may gain or lose columns. Two files that merely share one, such as the customer, have different rows.
    if new_columns <= old_columns or old_columns <= new_columns:
        return [by_question, _Comparison(_BY_ROW, new_columns ^ old_columns)]
    return [by_question]


def _acts_on_same_world(project: str | None, agent: Snapshot, new: NewQuestions) -> bool:
    """A project that was copied or moved has another name, but its tools still act on the same things."""
    if project is None or new.project in (None, project):
        return True
    if _tool_sources(agent) & _tool_sources(new.agent):
        return True
    has_moved = os.path.isabs(project) and not os.path.exists(project)
    return has_moved and _shares_a_tool(agent, new.agent)


def _tool_sources(agent: Snapshot) -> set[str]:
    return {tool.source_digest for tool in _acting_tools(agent) if tool.source_digest}


def _shares_a_tool(agent: Snapshot, other: Snapshot) -> bool:
    """Only tools with side effects count. One that was renamed is still known by its description."""
    return bool(_names_and_descriptions(agent) & _names_and_descriptions(other))


def _names_and_descriptions(agent: Snapshot) -> set[str]:
    tools = _acting_tools(agent)
    return {tool.name for tool in tools} | {tool.description for tool in tools if tool.description}


def _acting_tools(agent: Snapshot) -> list[ToolSpec]:
    return [tool for tool in agent.all_tools if not tool.read_only]
