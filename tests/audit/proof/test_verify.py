"""What `verify` makes of a record that has been tampered with."""

import contextlib
import random
import shutil

import pytest
from sealed_world import CHILD, PLAIN, RATED, WAITING, states, unguard

from reactq.audit.proof.notary import BrokenRecord, Notary
from reactq.models.reading import sealed
from reactq.trail.chain import link_hash

# These steer what workers and commands do next, and say nothing of what was asked or answered.
UNSEALED = {
    "jobs": {"worker_id", "requested", "request", "orphaned", "former_row", "parked_for", "wake_at"},
    "batches": {"stream", "resumes", "project", "queue", "pause_code", "pause_job"},
    "tallies": {"shard"},
    "seals": {"number"},
}
TABLES = ("steps", "jobs", "rows", "snapshots", "batches", "batch_steps", "tallies", "seals", "seal_entries")


@contextlib.contextmanager
def tampering(world):
    """Gives a function for SQL, and a notary who sees what it does. It is all undone afterwards."""
    with world.client.servers.transaction() as connection:
        unguard(connection.exec_driver_sql)
        connection.exec_driver_sql("ALTER TABLE batches DROP CONSTRAINT batches_snapshot_fkey")
        connection.commit()
    with world.client.servers.transaction() as connection:
        sealed.freeze_view(connection)
        url = world.env["REACTQ_DATABASE_URL"]
        yield connection, Notary(world.client.settings, url, lambda: contextlib.nullcontext(connection))
        connection.rollback()


def rewrite_chain(connection, job, old, new):
    """Change a job's text everywhere, and compute every hash again."""
    [record] = [each for each in sealed.job_records(connection, 1, lambda _: True) if each.job == job]
    head, sql = b"", connection.exec_driver_sql
    for step in record.steps:
        step["payload"] = step["payload"].replace(old, new)
        head = link_hash(f"job:{job}", head, step)
        values = step["payload"], head, job, step["seq"]
        sql("UPDATE steps SET payload = %s, hash = %s WHERE (job, seq) = (%s, %s)", values)
    sql("UPDATE jobs SET head = %s, answer = replace(answer, %s, %s) WHERE id = %s", (head, old, new, job))


def random_change(chance, sql):
    """SQL that edits, removes or copies one random row of one table."""
    table = chance.choice(TABLES + ("steps", "jobs") * 3)
    rows = "jobs <> 0" if table == "tallies" else "true"
    row = f"ctid = '{chance.choice(sql(f'SELECT ctid FROM {table} WHERE {rows} ORDER BY ctid').all())[0]}'"
    query = "SELECT column_name, data_type FROM information_schema.columns WHERE table_name = %s ORDER BY 1"
    columns = [each for each in sql(query, (table,)) if each[0] not in UNSEALED.get(table, ())]
    name, kind = chance.choice(columns)
    if chance.random() < 0.15:
        return f"DELETE FROM {table} WHERE {row}"
    if table in ("steps", "batch_steps") and chance.random() < 0.15:
        values = ", ".join("seq + 50" if each == "seq" else each for each, _ in columns)
        return (
            f"INSERT INTO {table} ({', '.join(each for each, _ in columns)}) SELECT {values} FROM {table} WHERE {row}"
        )
    at = f"1 + {chance.randrange(10**6)} %% greatest(length({name}), 1)"
    changed = {
        "text": f"overlay(coalesce({name}, '') PLACING '~' FROM coalesce({at}, 1) FOR 0)",
        "bytea": f"coalesce({name}, '') || 'x'::bytea",
        "boolean": f"{name} IS NOT TRUE",
        "date": f"{name} + 1",
        "timestamp with time zone": f"coalesce({name}, now()) + interval '1 microsecond'",
        "numeric": f"coalesce({name}, 0) + 0.0000000001",
    }.get(kind, f"coalesce({name}, 0) + 100")
    return f"UPDATE {table} SET {name} = {changed} WHERE {row}"


def test_every_random_change_is_caught(world):
    assert states(world.client) == ["intact"] * 4
    world.client.erase(PLAIN)
    with tampering(world) as (connection, notary):
        sql, before, tried = connection.exec_driver_sql, ["erased", "intact", "intact", "intact"], 0
        for seed in range(200):
            with connection.begin_nested() as attempt:
                change = random_change(random.Random(seed), sql)
                if sql(change, ()).rowcount:
                    tried += 1
                    found = (notary.verify(number) for number in range(1, 5))
                    noticed = next((v for v, state in zip(found, before, strict=True) if v.state != state), None)
                    assert noticed, change
                    # A job that had not ended may have moved on, which is all that its seal can say.
                    assert noticed.state == "broken" or noticed.unsealed_jobs == 1, change
                attempt.rollback()
        assert tried > 190
        assert [notary.verify(number).state for number in range(1, 5)] == before


def test_the_first_bad_step_is_named(world):
    own = f"WHERE job = {RATED} AND seq"
    cases = {
        f"UPDATE steps SET payload = replace(payload, 'Alice', 'Alina') {own} > 2": (RATED, 3, "edited"),
        f"DELETE FROM steps {own} = 4": (RATED, 4, "missing"),
        f"DELETE FROM steps {own} > 6": (RATED, 7, "missing"),
        f"UPDATE steps SET seq = 109 - seq {own} IN (4, 5);UPDATE steps SET seq = seq - 100 {own} > 99": (
            RATED,
            4,
            "moved",
        ),
        f"UPDATE steps SET digest = sha256(salt || convert_to(payload, 'UTF8')), salt = NULL, "
        f"""payload = '{{"text":"[erased]"}}' {own} = 7""": (RATED, 7, "no erasure"),
        f"UPDATE steps SET salt = salt || '{{'::bytea, payload = substr(payload, 2) {own} = 5": (RATED, 5, "edited"),
        f"""UPDATE jobs SET answer = '"No"' WHERE id = {RATED}""": (RATED, 7, "answer"),
        f"""UPDATE jobs SET question = '"Why?"' WHERE id = {WAITING}""": (WAITING, 1, "question"),
        f"UPDATE jobs SET status = 'answered' WHERE id = {WAITING}": (WAITING, None, "status"),
        f"DELETE FROM jobs WHERE id = {CHILD}; DELETE FROM steps WHERE job = {CHILD}": (CHILD, None, "deleted"),
        f"DELETE FROM jobs WHERE id = {CHILD}; DELETE FROM seal_entries WHERE job = {CHILD}": (None, None, "its jobs"),
        "INSERT INTO jobs (batch_id, question, submitted_on) VALUES (1, '1', now())": (16, None, "added"),
        "UPDATE snapshots SET body = replace(body, '\"max_steps\":10', '\"max_steps\":9')": (None, None, "agent"),
        "DELETE FROM batch_steps WHERE batch = 1 AND seq = 2": (None, 2, "missing"),
    }
    with tampering(world) as (connection, notary):
        for change, (job, seq, words) in cases.items():
            with connection.begin_nested() as attempt:
                connection.exec_driver_sql(change)
                verdict = notary.verify(1)
                assert verdict.state == "broken", change
                first = verdict.problems[0]
                assert (first["job"], first["seq"]) == (job, seq), (change, first)
                assert words in first["text"], (change, first)
                attempt.rollback()


def test_a_chain_rewritten_whole_is_caught_and_never_sealed(world):
    client = world.client
    unguard(world.sql)
    client.servers.run(rewrite_chain, PLAIN, "Hello", "Goodbye")
    assert client.job(PLAIN).answer == "Goodbye Farid"
    client.feedback(PLAIN, "good")
    assert "b1 is left unsealed" in world.said[-1]
    with pytest.raises(BrokenRecord):
        client.seal("b1")
    shown = world("verify", code=5).stdout.splitlines()
    assert shown[0] == "b1  broken"
    assert shown[1].startswith(f"  job {PLAIN}, step 4: the chain up to here is not")
    assert shown[2].startswith("b2  intact  2 jobs, 14 steps; sealed ")


def test_a_rollback_and_a_deleted_batch_are_exposed_by_the_seals_kept_outside(world):
    client, tables = world.client, [table for table in TABLES if table not in ("snapshots", "batches", "tallies")]
    assert states(client) == ["intact"] * 4
    unguard(world.sql)
    world.sql(";".join(f"CREATE TABLE old_{table} AS TABLE {table}" for table in tables))
    client.feedback(PLAIN, "bad")
    world.sql(";".join(f"DELETE FROM {table}; INSERT INTO {table} TABLE old_{table}" for table in tables))
    owners = {"jobs": "batch_id", "batch_steps": "batch", "seals": "batch", "seal_entries": "batch", "batches": "id"}
    world.sql(";".join(f"DELETE FROM {table} WHERE {column} = 4" for table, column in owners.items()))

    assert states(client) == ["broken", "intact", "intact", "broken"]
    assert "rolled back" in client.verify("b1").problems[0]["text"]
    assert "deleted" in client.verify("b4").problems[0]["text"]
    with pytest.raises(BrokenRecord):
        client.seal("b1")
    shutil.rmtree(world.folder / "home" / "seals")
    assert states(client) == ["intact"] * 3  # which is why they are kept
