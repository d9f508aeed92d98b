"""An auditor has a bundle and a key: no database, and no settings."""

import hashlib
from datetime import UTC, datetime

import pytest
from project import Project, clean_environment
from sealed_world import CHILD, FAILED, NOTED, RATED, RETRY, TURNS

from reactq.client import InputError
from reactq.client.bundle_reader import BundleReader


def test_a_bundle_tells_what_the_database_does(world):
    client = world.client
    client.erase(NOTED)
    for batch in client.batches():
        bundle = BundleReader(client.export_bundle(batch, "all.bundle"))
        for filters in ({}, {"status": "waiting"}, {"limit": 2}, {"since": datetime(2000, 1, 1, tzinfo=UTC)}):
            assert list(bundle.jobs(**filters)) == list(client.jobs(batch, **filters))
        assert list(bundle.check()) == list(client.check(batch))
        assert bundle.replay() == client.replay(batch)

    assert [job.id for job in bundle.jobs(where={"who": "Alice-mail"})] == [RATED]
    assert list(bundle.jobs(FAILED)) == [client.job(FAILED)]
    assert bundle.score("who") == client.score("b1", "who")
    assert bundle.score("who", lambda *_: 1) == client.score("b1", "who", lambda *_: 1)
    for job in (RATED, RETRY, CHILD):
        assert bundle.request(job, 1) == client.request(job, 1)
    for job, number, why in ((NOTED, 1, "is erased"), (RATED, 3, "made 2 model"), (99, 1, "no job"), ("b1", 1, "one")):
        with pytest.raises(InputError, match=why):
            bundle.request(job, number)


def test_a_turn_without_the_earlier_ones_is_not_called_a_mismatch(world):
    bundle = BundleReader(world.client.export_bundle(TURNS[1], "turn.bundle"))
    assert (bundle.replay().erased, bundle.replay().differences) == (1, [])
    with pytest.raises(InputError, match="left out of the bundle"):
        bundle.request(TURNS[1], 1)


@pytest.fixture
def auditor(world, tmp_path_factory):
    """A folder that holds only b1's bundle, as `record`. No command in it may start a server."""
    folder = tmp_path_factory.mktemp("auditor")
    auditor = Project(folder, world.model, clean_environment() | {"REACTQ_HOME": str(folder / "home")}, in_process=True)
    (folder / "reactq.toml").unlink()
    world.client.export_bundle("b1", folder / "record")
    yield auditor
    assert not (folder / "home").exists()


def test_verify_says_what_it_lacks(auditor):
    assert "pass that as --key" in auditor("verify", "record", code=5).stderr
    assert "Cannot read typo.bundle" in auditor("verify", "typo.bundle", code=2).stderr


@pytest.fixture
def reader(auditor):
    auditor.write("reactq.toml", "Not settings, so a command that wanted a server would fail.")
    return auditor


def test_a_bundle_is_listed_scored_checked_and_replayed(world, reader):
    assert [job["id"] for job in reader.json("jobs", "record", "--where", "who=Bruno-mail")] == [RETRY]
    assert reader.json("score", "record", "--expected", "who")["scored"] == 7
    assert len(reader.json("check", "record")) == len(list(world.client.check("b1")))
    assert "of 9 jobs: 0 differences" in reader("replay", "record").stdout


def test_a_request_is_rebuilt_from_a_bundle(world, reader):
    sent = reader("show", "record", RATED, "--request", 1).stdout
    assert hashlib.sha256(sent.encode()).hexdigest() == world.trail(RATED)[2]["request_hash"]
    assert "is for one job" in reader("show", "record", "--request", 1, code=2).stderr


def test_a_command_that_cannot_read_a_bundle_names_those_that_can(reader):
    assert "These commands read a bundle" in reader("status", "record", code=2).stderr


def test_a_bundle_that_is_cut_short_fails_to_verify(world, reader):
    reader.write("cut.bundle", "".join(reader.read("record").splitlines(True)[:12])[:-9])
    assert "cut short" in reader("verify", "cut.bundle", "--key", world.client.trusted_keys()[0], code=5).stdout


def test_a_batch_may_share_its_name_with_another_file(world):
    world.write("people", "Not a bundle.")
    assert len(world.json("jobs", "people")) == 7
