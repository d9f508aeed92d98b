"""Turns rows into a batch's jobs, in the caller's one transaction: stage them, choose the batch, merge."""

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

CONVERSATION = "conversation"  # in place of a file's digest

# A job's key: its question, the fields that tools can read, and which occurrence of those it is. The fields are taken
# as text, since a spreadsheet's 1017 is a CSV file's "1017".
KEYED = """
    SELECT position, question, inputs, fields, digest,
        digest || int4send(row_number() OVER (PARTITION BY digest ORDER BY position)::int) AS key
    FROM (SELECT position, question, inputs, fields,
        substr(sha256(convert_to(question || coalesce(input_texts, ''), 'UTF8')), 1, 16) AS digest FROM staged) hashed
"""


@dataclass
class Merge:
    rows: int
    added: int
    dropped: int


def stage(connection: Connection, values: Iterable[tuple[str, str, str | None, str | None]]) -> int:
    """Copy in each row's question, fields, inputs, and inputs as text, all as JSON. Returns how many there are."""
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
    """The project's batch with this name; without a name, those from the same path or content, newest first."""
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
    """How many staged questions have no job of those statuses in a batch."""
    query = f"""SELECT count(*) FROM ({KEYED}) keyed WHERE NOT EXISTS
                (SELECT FROM jobs WHERE batch_id = :batch AND jobs.key = keyed.key AND status = ANY (:statuses))"""
    return connection.execute(text(query), {"batch": number, "statuses": list(statuses)}).scalar_one()


def unfinished_without_rows(connection: Connection, number: int) -> list[Row]:
    """The batch's unfinished jobs that no staged row stands for, each with its `id`, `status` and `length`."""
    query = f"""SELECT id, status, length FROM jobs
                WHERE batch_id = :batch AND position IS NOT NULL AND status <> ALL (:finished)
                    AND NOT EXISTS (SELECT FROM ({KEYED}) keyed WHERE keyed.key = jobs.key) ORDER BY id"""
    return list(connection.execute(text(query), {"batch": number, "finished": list(FINISHED)}))


def usual_job(connection: Connection, number: int) -> Row | None:
    """The mean `tokens` and `cost` of a batch's answered jobs, once there are enough to go by."""
    query = """SELECT avg(tokens + coalesce(child_tokens, 0)) AS tokens,
                   CASE WHEN sum(unpriced + coalesce(child_unpriced, 0)) = 0
                       THEN avg(cost + coalesce(child_cost, 0)) END AS cost
               FROM (SELECT * FROM jobs
                     WHERE batch_id = :batch AND status = 'answered' AND parent IS NULL LIMIT 1000) sample
               HAVING count(*) >= 5"""
    return connection.execute(text(query), {"batch": number}).first()


def oldest_reusable_answer(connection: Connection, number: int) -> datetime | None:
    query = """SELECT min(finished_at) FROM jobs
               WHERE batch_id = :batch AND status = 'answered' AND question IN (SELECT question FROM staged)"""
    return connection.scalar(text(query), {"batch": number})


def create_batch(connection: Connection, project: str, agent: Snapshot, name: str | None, **values: Any) -> int:
    if name:  # a batch that starts over takes the name, and the old one keeps its id
        namesake = batches.c.name == name, in_project(batches, project)
        connection.execute(update(batches).where(*namesake).values(name=None))
    connection.execute(insert(snapshots).values(digest=agent.digest, body=asdict(agent)).on_conflict_do_nothing())
    row = insert(batches).values(snapshot=agent.digest, project=project, name=name, **values)
    return connection.execute(row.returning(batches.c.id)).scalar_one()


def change_batch(connection: Connection, number: int, **values: Any) -> None:
    connection.execute(update(batches).where(batches.c.id == number).values(values))


def merge(connection: Connection, number: int, count: int, today: date, *, is_new: bool) -> Merge:
    """Make the staged rows the batch's rows. Jobs are kept by key, so only new questions become new jobs."""

    def run(sql: str) -> int:
        return connection.execute(text(sql), {"batch": number, "count": count, "today": today}).rowcount

    add_rows = "INSERT INTO rows SELECT :batch, position, fields FROM staged"
    add_jobs = "INSERT INTO jobs (batch_id, position, key, question, inputs, submitted_on) "
    add_jobs += "SELECT :batch, position, key, question, inputs, :today FROM"
    dropped = 0
    if is_new:
        run(add_rows)
        added = run(f"{add_jobs} ({KEYED}) keyed ORDER BY position")
    else:
        run(f"CREATE TEMP TABLE keyed ON COMMIT DROP AS SELECT position, question, inputs, key FROM ({KEYED}) keyed")
        run("ANALYZE keyed")
        dropped = run("""UPDATE jobs SET position = NULL,
                             former_row = (SELECT fields FROM rows WHERE batch_id = :batch AND position = jobs.position)
                         WHERE batch_id = :batch AND position IS NOT NULL
                             AND NOT EXISTS (SELECT FROM keyed WHERE keyed.key = jobs.key)""")
        run("DELETE FROM rows WHERE batch_id = :batch AND position > :count")
        run(f"""{add_rows} ON CONFLICT (batch_id, position)
                DO UPDATE SET fields = excluded.fields WHERE rows.fields <> excluded.fields""")
        run("""UPDATE jobs SET position = keyed.position, former_row = NULL FROM keyed
               WHERE batch_id = :batch AND jobs.key = keyed.key AND jobs.position IS DISTINCT FROM keyed.position""")
        added = run(f"""{add_jobs} keyed WHERE NOT EXISTS
                        (SELECT FROM jobs WHERE batch_id = :batch AND jobs.key = keyed.key) ORDER BY position""")
    if added >= 1000:  # or claims are planned for the table as it was
        run("ANALYZE jobs (id, batch_id, status, position), rows (batch_id, position)")
    return Merge(count, added, dropped)


def add_turn(connection: Connection, number: int, question: str, inputs: dict[str, Any], continues: int | None) -> int:
    """Add one question to a conversation's batch. The caller holds the batch's lock."""
    position = (connection.scalar(select(func.max(jobs.c.position)).where(jobs.c.batch_id == number)) or 0) + 1
    place = {"batch_id": number, "position": position}
    connection.execute(insert(rows).values(**place, fields={"question": question, **inputs}))
    job = insert(jobs).values(
        **place, question=question, inputs=inputs or None, continues=continues, submitted_on=date.today()
    )
    return connection.execute(job.returning(jobs.c.id)).scalar_one()


def last_turn(connection: Connection, number: int) -> Row | None:
    turns = select(jobs.c.id, jobs.c.status).where(jobs.c.batch_id == number, jobs.c.position.is_not(None))
    return connection.execute(turns.order_by(jobs.c.position.desc()).limit(1)).first()


def newest_conversation(connection: Connection, project: str) -> int | None:
    conversations = batches.c.source_digest == CONVERSATION, in_project(batches, project)
    return connection.scalar(select(func.max(batches.c.id)).where(*conversations))
