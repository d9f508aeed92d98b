"""Checks stored chains by the format in docs/trail.md, with none of reactq's hashing code, and replays them."""

import hashlib
import json
from datetime import UTC
from itertools import groupby

from reactq.client import Client, Settings

METER = ("name", "failed", "tries", "duration_ms", "wait_ms", "input_tokens", "output_tokens")


def head_of(owner, rows):
    previous = ""
    for number, row in enumerate(rows, 1):
        assert row["seq"] == number
        digest = hashlib.sha256(row["salt"] + row["payload"].encode()).hexdigest()
        at = row["at"].astimezone(UTC).isoformat(timespec="microseconds")
        envelope = [owner, previous, digest, row["version"], row["seq"], row["kind"], at, row["attempt"], row["worker"]]
        envelope += [*map(row.get, METER), None if row.get("cost") is None else f"{row['cost']:.10f}"]
        previous = hashlib.sha256(json.dumps(envelope, ensure_ascii=False, separators=(",", ":")).encode()).hexdigest()
        assert previous == row["hash"].hex(), f"{owner} breaks at step {number}"
    return previous


def check_chains(project):
    """Every chain is whole and ends where its job says, no job ends twice, and the tallies add up."""
    jobs = {job["id"]: job for job in project.sql("SELECT * FROM jobs")}
    trails = {
        k: list(rows) for k, rows in groupby(project.sql("SELECT * FROM steps ORDER BY job, seq"), lambda r: r["job"])
    }
    assert trails
    for number, job in jobs.items():
        rows = trails.get(number, [])
        assert (head_of(f"job:{number}", rows), len(rows)) == (job["head"].hex(), job["length"])
        assert sum(row["kind"] in ("answer", "failure") for row in rows) == (job["status"] in ("answered", "failed"))
        assert sum((row["input_tokens"] or 0) + (row["output_tokens"] or 0) for row in rows) == job["tokens"]
    for number, rows in groupby(project.sql("SELECT * FROM batch_steps ORDER BY batch, seq"), lambda r: r["batch"]):
        head_of(f"batch:{number}", rows)
    sums = (
        "SELECT batch_id, status, {} AS jobs, sum(tokens) AS tokens FROM {} GROUP BY 1, 2 HAVING {} > 0 ORDER BY 1, 2"
    )
    tallied, counted = (
        project.sql(sums.format(count, table, count))
        for count, table in [("sum(jobs)", "tallies"), ("count(position)", "jobs")]
    )
    assert tallied == counted
    check_replay(project)


def check_replay(project):
    """Every decision, and every request, derives again from the record, and `verify` finds no fault."""
    url = project.env.get("REACTQ_DATABASE_URL")
    with Client(
        Settings(database_url=url, redis_url=project.env.get("REACTQ_REDIS_URL"), home=project.env["REACTQ_HOME"])
    ) as client:
        assert [difference for batch in client.batches() for difference in client.replay(batch).differences] == []
        assert [verdict.problems for verdict in client.verify_all() if verdict.problems] == []
