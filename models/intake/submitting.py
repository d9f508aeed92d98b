"""The SQL that turns rows into a batch's jobs.

In one transaction, the caller stages the rows in the temporary table `staged`, chooses their batch, and merges them in.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import date, datetime
from typing import Any, cast

import psycopg
from sqlalchemy import Connection, func, or_, select, text, update
from sqlalchemy.dialects.postgresql import insert

from ...agent.snapshot import Snapshot
from ..conditions import in_project
from ..records import FINISHED, Row
from ..tables import batches, jobs, rows, snapshots

CONVERSATION = "conversation"  # A conversation's batch has this in place of a file's digest.

# The mean of fewer answers says too little, and reading more would barely change it.
FEWEST_JOBS_SAMPLED = 5
MOST_JOBS_SAMPLED = 1000
# Once this many jobs are added, Postgres's statistics are stale enough to give claims a bad plan.
JOBS_WORTH_ANALYZING = 1000

# This gives each staged row its job's key, which is made of its question, the fields that tools can read, and which
# occurrence of those it is. The fields are taken as text, since a spreadsheet's 1017 is a CSV file's "1017".
KEYED = """
    SELECT position, question, inputs, fields, digest,
        digest || int4send(row_number() OVER (PARTITION BY digest ORDER BY position)::int) AS key
    FROM (SELECT position, question, inputs, fields,
        substr(sha256(convert_to(question || coalesce(input_texts, ''), 'UTF8')), 1, 16) AS digest FROM staged) hashed
"""

# These statements merge the staged rows into a new batch.
_ADD_ROWS = "INSERT INTO rows SELECT :batch, position, fields FROM staged"
_ADD_JOBS = f"""
    INSERT INTO jobs (batch_id, position, key, question, inputs, submitted_on)
    SELECT :batch, position, key, question, inputs, :today FROM ({KEYED}) keyed ORDER BY position
"""

# These merge them into a batch that has rows already.
_STORE_KEYS = f"CREATE TEMP TABLE keyed ON COMMIT DROP AS SELECT position, question, inputs, key FROM ({KEYED}) keyed"
_LEAVE_OUT_JOBS = """
    UPDATE jobs SET position = NULL,
        former_row = (SELECT fields FROM rows WHERE batch_id = :batch AND position = jobs.position)
    WHERE batch_id = :batch AND position IS NOT NULL AND NOT EXISTS (SELECT FROM keyed WHERE keyed.key = jobs.key)
"""
_DELETE_SURPLUS_ROWS = "DELETE FROM rows WHERE batch_id = :batch AND position > :count"
_REPLACE_ROWS = f"""
    {_ADD_ROWS} ON CONFLICT (batch_id, position)
    DO UPDATE SET fields = excluded.fields WHERE rows.fields <> excluded.fields
"""
_MOVE_JOBS_TO_THEIR_ROWS = """
    UPDATE jobs SET position = keyed.position, former_row = NULL FROM keyed
    WHERE batch_id = :batch AND jobs.key = keyed.key AND jobs.position IS DISTINCT FROM keyed.position
"""
_ADD_MISSING_JOBS = """
    INSERT INTO jobs (batch_id, position, key, question, inputs, submitted_on)
    SELECT :batch, position, key, question, inputs, :today FROM keyed
    WHERE NOT EXISTS (SELECT FROM jobs WHERE batch_id = :batch AND jobs.key = keyed.key) ORDER BY position
"""


@dataclass
class Merge:
    rows: int
    added: int  # This many rows got a new job.
    dropped: int  # This many jobs lost their row.


def stage(connection: Connection, values: Iterable[tuple[str, str, str | None, str | None]]) -> int:
    """Copies in each row's question, fields, inputs, and inputs as text, all as JSON. Returns the number of rows."""
    columns = "position int, question text, fields text, inputs text, input_texts text"
    connection.execute(text(f"CREATE TEMP TABLE staged ({columns}) ON COMMIT DROP"))
    driver = cast(psycopg.Connection, connection.connection.driver_connection)
    position = 0
    with driver.cursor() as cursor, cursor.copy("COPY staged FROM STDIN") as copy:
        for position, row in enumerate(values, 1):
            copy.write_row((position, *row))
    connection.execute(text("ANALYZE staged"))
    return position


def earlier_batches(
    connection: Connection, project: str, name: str | None, source: str | None, digest: str | None
) -> list[Row]:
    """Returns the project's batch with this name or, without one, those of this path or content, newest first."""
    if name:
        condition = batches.c.name == name
    elif digest:
        condition = or_(batches.c.source_digest == digest, batches.c.source == (source or ""))
    else:
        return []
    found = select(batches).where(condition, in_project(batches, project))
    return list(connection.execute(found.order_by(batches.c.id.desc())))


def shares_a_question(connection: Connection, number: int) -> bool:
    query = "SELECT EXISTS (SELECT FROM staged JOIN jobs USING (question) WHERE batch_id = :batch)"
    return bool(connection.scalar(text(query), {"batch": number}))


def count_uncovered(connection: Connection, number: int, statuses: Sequence[str]) -> int:
    """Counts the staged questions that have no job of those statuses in the batch."""
    query = f"""SELECT count(*) FROM ({KEYED}) keyed WHERE NOT EXISTS
                (SELECT FROM jobs WHERE batch_id = :batch AND jobs.key = keyed.key AND status = ANY (:statuses))"""
    return connection.execute(text(query), {"batch": number, "statuses": list(statuses)}).scalar_one()


def unfinished_without_rows(connection: Connection, number: int) -> list[Row]:
    """Returns the `id`, `status` and `length` of the batch's unfinished jobs that no staged row stands for."""
    query = f"""SELECT id, status, length FROM jobs
                WHERE batch_id = :batch AND position IS NOT NULL AND status <> ALL (:finished)
                    AND NOT EXISTS (SELECT FROM ({KEYED}) keyed WHERE keyed.key = jobs.key) ORDER BY id"""
    return list(connection.execute(text(query), {"batch": number, "finished": list(FINISHED)}))


def usual_job(connection: Connection, number: int) -> Row | None:
    """Returns the mean `tokens` and `cost` of a batch's answered jobs, once there are enough to go by."""
    query = f"""SELECT avg(tokens + coalesce(child_tokens, 0)) AS tokens,
                   CASE WHEN sum(unpriced + coalesce(child_unpriced, 0)) = 0
                       THEN avg(cost + coalesce(child_cost, 0)) END AS cost
               FROM (SELECT * FROM jobs
                     WHERE batch_id = :batch AND status = 'answered' AND parent IS NULL
                     LIMIT {MOST_JOBS_SAMPLED}) sample
               HAVING count(*) >= {FEWEST_JOBS_SAMPLED}"""
    return connection.execute(text(query), {"batch": number}).first()


def oldest_reusable_answer(connection: Connection, number: int) -> datetime | None:
    query = """SELECT min(finished_at) FROM jobs
               WHERE batch_id = :batch AND status = 'answered' AND question IN (SELECT question FROM staged)"""
    return connection.scalar(text(query), {"batch": number})


def create_batch(connection: Connection, project: str, agent: Snapshot, name: str | None, **values: Any) -> int:
    if name:  # A batch that starts over takes the name, and the old one is left with only its id.
        namesake = update(batches).where(batches.c.name == name, in_project(batches, project))
        connection.execute(namesake.values(name=None))
    connection.execute(insert(snapshots).values(digest=agent.digest, body=asdict(agent)).on_conflict_do_nothing())
    row = insert(batches).values(snapshot=agent.digest, project=project, name=name, **values)
    return connection.execute(row.returning(batches.c.id)).scalar_one()


def change_batch(connection: Connection, number: int, **values: Any) -> None:
    connection.execute(update(batches).where(batches.c.id == number).values(values))


def merge(connection: Connection, number: int, count: int, today: date, *, is_new: bool) -> Merge:
    """Makes the staged rows the batch's rows. Jobs are kept by key, so only new questions become new jobs."""

    def run(sql: str) -> int:
        return connection.execute(text(sql), {"batch": number, "count": count, "today": today}).rowcount

    if is_new:
        dropped = 0
        run(_ADD_ROWS)
        added = run(_ADD_JOBS)
    else:
        run(_STORE_KEYS)
        run("ANALYZE keyed")
        dropped = run(_LEAVE_OUT_JOBS)
        run(_DELETE_SURPLUS_ROWS)
        run(_REPLACE_ROWS)
        run(_MOVE_JOBS_TO_THEIR_ROWS)
        added = run(_ADD_MISSING_JOBS)
    if added >= JOBS_WORTH_ANALYZING:
        run("ANALYZE jobs (id, batch_id, status, position), rows (batch_id, position)")
    return Merge(count, added, dropped)


def add_turn(connection: Connection, number: int, question: str, inputs: dict[str, Any], continues: int | None) -> int:
    """Adds one question to a conversation's batch. The caller holds the batch's lock."""
    last_position = connection.scalar(select(func.max(jobs.c.position)).where(jobs.c.batch_id == number)) or 0
    place = {"batch_id": number, "position": last_position + 1}
    connection.execute(insert(rows).values(**place, fields={"question": question, **inputs}))
    job = insert(jobs).values(
        **place, question=question, inputs=inputs or None, continues=continues, submitted_on=date.today()
    )
    return connection.execute(job.returning(jobs.c.id)).scalar_one()


def last_turn(connection: Connection, number: int) -> Row | None:
    turns = select(jobs.c.id, jobs.c.status).where(jobs.c.batch_id == number, jobs.c.position.is_not(None))
    return connection.execute(turns.order_by(jobs.c.position.desc()).limit(1)).first()


def newest_conversation(connection: Connection, project: str) -> int | None:
    newest = select(func.max(batches.c.id))
    return connection.scalar(newest.where(batches.c.source_digest == CONVERSATION, in_project(batches, project)))
