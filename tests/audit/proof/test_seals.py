"""Making and extending seals, their keys, and the triggers that guard the record."""

import hashlib
import stat

import psycopg
import pytest
from project import until
from sealed_world import PLAIN, ROWS, states

from reactq.client import Client
from reactq.trail import merkle


def test_later_acts_extend_a_sealed_record(world):
    client, seals = world.client, world.client.verify("b1").seal["number"]
    rows = [{**ROWS[5], "note": "new column"}, {"question": "say Kofi", "who": "k"}, *ROWS[:2], ROWS[4]]
    client.submit(rows, name="people")
    verdict = client.verify("b1")
    assert (verdict.state, client.is_sealed("b1")) == ("unsealed", False)
    assert "unsealed" in world("verify", "people", "--require-seal", code=5).stdout
    client.cancel("b1")
    verdict = client.verify("b1")
    assert (verdict.state, verdict.jobs, verdict.seal["number"]) == ("intact", 10, seals + 1)
    assert client.seal("b1") == verdict.seal  # nothing is new

    client.retry("b1", status="cancelled")
    client.pause("b1")
    client.submit(ROWS[:1], name="people", fresh=True)  # takes the name
    assert client.seal("b1")["jobs"] == 12
    with client.chat("b3", agent="plain", token_budget=5000, fleet=True) as chat:
        client.cancel(chat.send("say Lena"))
        chat.clear()
    assert states(client) == ["intact"] * 4 + ["unsealed"]


def elsewhere(world, **settings):
    """A client on the same database, with another home and so with no key of its own."""
    home = world.folder / "home" / "other"
    return Client(world.client.settings.model_copy(update={"home": home, **settings}), say=world.said.append)


@pytest.fixture
def two_keys(world):
    """The first key has sealed every batch, and the second has sealed b1 since."""
    first = world.client.public_key()
    second = world.client.public_key(new=True)
    world.client.feedback(PLAIN, "good")
    return first, second


def test_only_its_owner_can_read_the_signing_key(world):
    assert stat.S_IMODE((world.folder / "home" / "keys" / "signing.pem").stat().st_mode) == 0o600


def test_a_new_key_signs_from_then_on_and_the_old_one_stays_trusted(world, two_keys):
    first, second = two_keys
    signed = [(each.state, each.seal["key"]) for each in world.client.verify_all()]
    assert signed[:2] == [("intact", second), ("intact", first)]


def test_a_stranger_trusts_neither_key(world, two_keys):
    _, second = two_keys
    with elsewhere(world) as stranger:
        assert states(stranger) == ["broken"] * 4
        assert f"not trusted: {second}" in stranger.verify("b1").problems[0]["text"]


def test_a_colleague_who_trusts_the_keys_can_verify_but_not_seal(world, two_keys):
    first, second = two_keys
    world.write("first.pub", first + "\n")
    with elsewhere(world, trusted_keys=["first.pub", second]) as colleague:
        colleague.feedback(PLAIN, "bad")
        assert "There is no signing key" in world.said[-1]
        assert not (world.folder / "home" / "other" / "keys").exists()
        assert states(colleague) == ["unsealed", "intact", "intact", "intact"]


def test_the_setting_signing_key_names_the_key_that_seals(world, two_keys):
    _, second = two_keys
    with elsewhere(world, signing_key=world.folder / "home" / "keys" / "signing.pem") as holder:
        assert holder.seal("b1")["key"] == second


def test_a_seal_by_an_unknown_key_breaks_the_record(world, two_keys):
    first, second = two_keys
    with elsewhere(world, trusted_keys=[first, second]) as intruder:
        intruder.public_key(new=True)
        intruder.feedback(PLAIN, "good")
    assert world.client.verify("b1").state == "broken"


def test_a_worker_never_makes_a_key_and_ask_seals(project, client):
    worker = project.start_worker(env={"REACTQ_HOME": str(project.folder / "container")})
    opened = client()
    batch = opened.submit(["q1"])
    until(lambda: opened.batch(batch).settled)
    worker.terminate()
    worker.wait()
    assert opened.verify(batch).state == "unsealed"
    assert not (project.folder / "container" / "keys").exists()
    project("ask", "q2")
    assert [each["batch"] for each in project.json("seal")] == [1]
    assert states(opened) == ["intact", "intact"]


def test_sealing_a_batch_at_work_raises_no_false_alarm(world):
    client, seen = world.client, set()
    rows = [{"question": f"{verb} n{n}", "who": "x"} for n in range(25) for verb in ("look", "delegate", "book")]
    with client.workers(processes=1, concurrency=4):
        batch = client.submit(rows)
        while not client.batch(batch).settled:
            client.seal(batch)
            client.approve(batch)
            client.cancel(batch, status="running", where={"question": "delegate n9"})
            seen.add(client.verify(batch).state)
        client.cancel(batch)
        client.wait(batch)
    assert "broken" not in seen
    assert client.verify(batch).state == "intact"


def test_the_database_refuses_to_change_the_record(world):
    changes = [f"{verb} {table}" for verb in ("DELETE FROM", "TRUNCATE") for table in ("steps", "batch_steps", "seals")]
    changes += ["UPDATE steps SET cost = 0", "UPDATE batch_steps SET kind = ''", "UPDATE seals SET body = ''"]
    erasing = "SET reactq.doing = 'erase'; UPDATE steps SET"
    changes += [f"{erasing} payload = '{{}}'", "SET reactq.doing = 'erase'; DELETE FROM steps"]
    changes += [f"{erasing} salt = NULL, digest = sha256(salt || convert_to(payload, 'UTF8')), cost = 0"]
    for change in changes:
        with pytest.raises(psycopg.errors.InsufficientPrivilege, match="is refused"):
            world.sql(change)


def test_every_leaf_has_a_path_to_the_root():
    for size in range(1, 20):
        leaves = [hashlib.sha256(bytes([number])).digest() for number in range(size)]
        roots = {merkle.root_from_path(leaf, merkle.path_to_root(leaves, index)) for index, leaf in enumerate(leaves)}
        assert roots == {merkle.Tree(leaves).root()}
