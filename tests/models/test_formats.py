"""What any earlier version stored still opens, verifies, replays and carries on. freeze_format.py makes the records."""

import hashlib
import json
import subprocess
from pathlib import Path

import pytest
import redis
from freeze_format import WAITING_TASK, describe
from project import until
from sealed_world import AGENT, MORE, NOTED, RECALLER, WAITING
from simulated import says

from reactq.client import BundleReader, verify_bundle

FORMATS = sorted((Path(__file__).parents[1] / "formats").iterdir())
pytestmark = [pytest.mark.blank_database, pytest.mark.parametrize("stored", FORMATS, ids=lambda folder: folder.name)]


def expected_of(stored):
    return json.loads((stored / "expected.json").read_text())


@pytest.fixture
def restored(stored, project, programs, database_url):
    load = [programs / "psql", "--quiet", "--set", "ON_ERROR_STOP=1", "--file", stored / "database.sql", database_url]
    subprocess.run(load, check=True, stdout=subprocess.DEVNULL)
    expected = expected_of(stored)
    project.write("t.py", expected["tools"])
    project.configure(AGENT, more=MORE, top=f'trusted_keys = ["{expected["key"]}"]')
    project("migrate")
    return expected["batches"]


def test_a_database_opens_whole_and_every_request_is_rebuilt(restored, client):
    reactq = client()
    assert describe(reactq) == restored
    assert {verdict.state for verdict in reactq.verify_all()} == {"intact", "erased", "pruned"}
    rebuilt = 0
    for batch in reactq.batches():
        assert reactq.replay(batch).differences == []
        for job, steps in reactq.trails(batch):
            sent = [step["request_hash"] for step in steps if step["kind"] == "thought" and "erased" not in step]
            bodies = [reactq.request(job, number).body for number in range(1, len(sent) + 1)]
            assert [hashlib.sha256(body).hexdigest() for body in bodies] == sent
            rebuilt += len(sent)
    assert rebuilt >= 40


def test_its_unfinished_jobs_carry_on(restored, project, model, servers):
    broker = redis.Redis.from_url(servers.redis_url)
    broker.delete(WAITING_TASK)
    model.script(says("Carried on"))
    project("key", "--new")
    project("approve", WAITING)
    project.start_worker()
    project("wait", "b1")
    project("wait", next(iter(restored)), code=3)  # the newest has a queued job, and a cancelled one
    assert project.texts("observation", WAITING) == ["booked"]
    assert project.texts("answer", WAITING) == ["Carried on"]
    assert len(model.requests) == 2
    project("verify", "--require-seal")
    callbacks = len(project.sql("SELECT 1 FROM outbox"))  # formats 1 and 2 have none
    until(lambda: broker.llen(WAITING_TASK) == callbacks)


def test_the_same_rows_and_settings_continue_its_batch_and_pay_for_nothing(restored, client, model):
    reactq = client()
    rows = [job.fields for job in reactq.jobs("people") if job.question != "[erased]"]
    batch = reactq.submit(rows, name="people", reuse=True)
    assert batch.id == "b1"
    assert batch.counts["queued"] == 0


def test_erasing_a_job_reaches_the_recall_that_quotes_its_note(restored, client, project):
    assert "Dmitri" in project.texts("observation", RECALLER)[0]
    assert RECALLER in client().erase(NOTED).quoting
    assert project.texts("observation", RECALLER) == ["[erased]"]


def test_a_database_from_a_newer_version_is_refused_and_left_alone(restored, project):
    project.sql("UPDATE reactq_version SET version_num = '9999'")
    for command in ("batches", "migrate", "worker"):
        assert "from a newer reactq" in project(command, code=1).stderr
    assert project.sql("SELECT version_num FROM reactq_version") == [{"version_num": "9999"}]


@pytest.mark.parametrize(("name", "state"), [("batch.bundle", "erased"), ("job.bundle", "intact")])
def test_a_bundle_verifies_and_replays(stored, name, state):
    expected, bundle = expected_of(stored), BundleReader(stored / name)
    assert verify_bundle(stored / name, expected["key"]).state == state
    replay = bundle.replay()
    assert replay.differences == []
    assert replay.steps > 5
    hashes = {job[0]: job[-1] for job in expected["batches"]["b1"]["jobs"]}
    assert all([step["hash"] for step in steps] == hashes[job.id] for job, steps in bundle.trails())
