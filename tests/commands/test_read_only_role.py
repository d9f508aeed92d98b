"""A role that has only SELECT, on a machine with no Redis and no key, can read everything."""

import uuid

import pytest
from psycopg.conninfo import make_conninfo
from sealed_world import PLAIN

READING = [
    *("batches", "status b1", "jobs b1", f"show {PLAIN}", "show b1", f"show {PLAIN} --request 1", "stats"),
    *("search Farid", "check b1", "score b1 --expected who", "diff b1 b2", "replay b1", "verify --require-seal"),
    *("wait b2", f"show {PLAIN} --follow", "export b1 --steps -o steps.jsonl", "export b1 -o b1.bundle"),
]


@pytest.fixture
def auditor(world):
    role = f"auditor_{uuid.uuid4().hex}"
    world.sql(f"CREATE ROLE {role} LOGIN; GRANT SELECT ON ALL TABLES IN SCHEMA public TO {role}")
    url = make_conninfo(world.env["REACTQ_DATABASE_URL"], user=role)
    return {"REACTQ_DATABASE_URL": url, "REACTQ_REDIS_URL": "", "REACTQ_HOME": str(world.folder / "auditor")}


def test_every_reading_command_works_and_starts_no_server(world, auditor):
    world.write("reactq.toml", f'trusted_keys = ["{world.client.public_key()}"]')
    for command in READING:
        assert "Warning" not in world(*command.split(), env=auditor).stderr
    assert not (world.folder / "auditor/servers").exists()


def test_it_replaces_its_own_exports_and_no_other_file(world, auditor):
    world.write("mine.html", "Mine.")
    for _ in range(2):
        world("export", "b2", "-o", "out.csv", env=auditor)
        world("report", "b2", "-o", "mine.html", env=auditor)
    assert sorted(path.name for path in world.folder.glob("out*")) == ["out.csv"]
    assert world.read("mine.html") == "Mine."
    assert "Not verified against a trusted key" in world.read("mine.1.html")


def test_doctor_says_that_nothing_can_run(world, auditor):
    env = auditor | {"REACTQ_REDIS_URL": world.env["REACTQ_REDIS_URL"]}
    assert "It is read-only" in world.json("doctor", env=env, code=1)[0]["detail"]
