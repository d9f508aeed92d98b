"""Erasing text, and pruning batches."""

import json
from datetime import UTC, datetime, timedelta

import pytest
import redis
from sealed_world import (
    ASKED,
    CHILD,
    FAILED,
    LEARNER,
    NOTED,
    ODD,
    PARENT,
    PLAIN,
    RATED,
    RECALLER,
    RETRY,
    TURNS,
    WAITING,
    states,
)

from reactq.client import InputError


def everything(world):
    tables = world.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    return str([world.sql(f"TABLE {table['tablename']}") for table in tables]).lower()


def test_no_copy_is_left_and_the_record_still_verifies(world):
    client = world.client
    digest = client.batch("b4").source_digest
    cases = [
        (RATED, "alice", [RATED], [LEARNER]),
        (RETRY, "bruno", [FAILED, RETRY], []),
        (CHILD, "carla", [PARENT, CHILD], []),
        (NOTED, "dmitri", [NOTED], [RECALLER]),
        (WAITING, "elif", [WAITING], []),
        (ODD, "你好", [ODD], []),
        (TURNS[1], "hugo", TURNS[1:], []),
        (ASKED, digest, [ASKED], []),
    ]
    client.resume("b1", reason=f"Her card was refused. (Met by job {WAITING}.)")
    cache = redis.Redis.from_url(client.servers.redis_url)
    cache.mset({"reactq:cache:600:a": "Alice", "reactq:live:a": "Alice"})
    for job, text, whole, quoting in cases:
        assert text in everything(world)
        done = client.erase(job, reason="Asked to.")
        assert (done.jobs, list(done.quoting)) == (whole, quoting)
        assert text not in everything(world)
    assert "her card" not in everything(world)
    assert not cache.exists("reactq:cache:600:a", "reactq:live:a")
    assert "farid" in everything(world)
    assert "gita" in everything(world)
    assert "jorge" not in everything(world)
    assert states(client) == ["erased"] * 4
    assert client.job(LEARNER).answer == "Done: customer x"
    assert client.job(WAITING).status == "cancelled"
    assert client.steps(RETRY)[-1]["reason"] == client.acts("b1")[-1]["reason"] == "Asked to."

    client.erase("b1")  # some for the second time
    assert client.verify("b1").erased_jobs == 9
    assert states(client) == ["erased"] * 4


def test_erased_jobs_break_nothing_that_reads_them(world):
    client = world.client
    client.erase("b1")
    client.erase(TURNS[2], ASKED)
    for name in ("out.csv", "out.xlsx", "out.jsonl"):
        client.export("b4", name)
        client.export("b1", name)
        client.export("b1", f"steps-{name}", steps=True)
    first = json.loads(world.read("out.jsonl").splitlines()[0])
    assert (first["who"], first["agent_answer"], first["agent_tokens"]) == (None, "[erased]", 240)
    assert client.retry(WAITING) == 0
    assert "Action       customer()" in world("show", client.export_bundle("b1", "b1.bundle")).stdout
    with client.chat("b3", agent="plain") as chat:
        assert chat.say("say Lena").answer == "Hello Lena"
    sent = [message["content"] for message in world.model.requests[-1].messages[1:]]
    assert sent == ["say Gita", "Hello Gita", "say Hugo", "Hello Hugo", "[erased]", "[erased]", "say Lena"]
    assert states(client) == ["erased"] * 4


def test_forks_keep_no_erased_quotation_and_go_on_from_the_right_step(world):
    client = world.client
    with client.workers(processes=1):
        [reuser] = client.jobs(client.fork(RECALLER, fleet=True))
        assert list(client.erase(NOTED).quoting) == [RECALLER, reuser.id]
        assert "dmitri" not in everything(world)

        learner = client.ask("book Alice", row={"who": "x"}, fleet=True)
        assert learner.id in client.erase(RATED).quoting  # which adds a step in the middle of its trail
        client.approve(learner)
        client.wait(learner.batch)
        [again] = client.jobs(client.fork(learner, at=len(client.steps(learner)), fleet=True))
    assert client.steps(again)[-2]["request_hash"] == client.steps(learner)[-2]["request_hash"]
    with pytest.raises(InputError, match="erased"):
        client.feedback(RATED, "good")
    assert "broken" not in states(client)


def test_erase_asks_first_and_leaves_running_jobs_alone(world):
    client = world.client
    client.submit([{"question": "say Farid", "who": "another"}])
    refused = world("erase", PLAIN, code=2).stderr
    assert f"1 job: {PLAIN}" in refused
    assert "stay unless named: 16" in refused
    assert "--yes" in refused
    assert client.job(PLAIN).answer == "Hello Farid"

    def claim(_plan):
        world.sql("UPDATE jobs SET status = 'running' WHERE id = 16")

    with pytest.raises(InputError, match="Job 16 is running"):
        client.erase(PLAIN, 16, confirm=claim)
    world.sql("UPDATE jobs SET status = 'queued' WHERE id = 16")
    assert world.json("erase", PLAIN, 16, "--yes")["unfinished"] == [16]
    assert "farid" not in everything(world)
    assert client.verify("b5").state == "erased"


def test_prune_drops_what_nothing_needs_and_leaves_a_signed_record(world):
    client = world.client
    with client.chat("b3", agent="plain", instructions="Be brief.", fleet=True) as chat:  # moves to b5
        client.cancel(later := chat.send("say Mona"))
    with pytest.raises(InputError, match="b3 cannot be pruned: b5 continues"):
        client.prune("b3")
    assert client.prune(before=datetime.now(UTC) - timedelta(days=1)).batches == []
    assert "This drops b4: 1 job, 3 steps." in world("prune", "b4", code=2).stderr
    assert client.erase(TURNS[2]).jobs == [TURNS[2], later.id]

    done = client.prune(before=datetime.now(UTC), reason="Old.")
    assert (done.batches, list(done.kept)) == (["b2", "b3", "b4", "b5"], ["b1"])
    assert states(client) == ["intact"] + ["pruned"] * 4
    client.cancel("people")
    assert client.prune("b1").memories == 2
    for table in ("steps", "batch_steps", "jobs", "rows", "tallies", "memories", "seal_entries", "batches"):
        assert world.sql(f"TABLE {table}") == []
    shown = world("verify", "b2").stdout
    assert shown.startswith("b2  pruned  2 jobs, by ")
    assert shown.endswith("; Old.\n")
