"""Forking a batch, or a job at one of its steps."""

import json

import pytest
from chains import check_chains
from simulated import says

from reactq.operations.agent_setup.origin import Origin


@pytest.fixture
def forked(project, recorded):
    """b2 is a finished fork of b1 with another model, which changed one answer."""
    project("fork", "b1", "--model", "lab:new", code=4)
    project("approve", "b2")
    project("fork", "b1", "--model", "lab:new")


def test_a_forked_batch_reuses_observations_and_asks_before_a_new_side_effect(project, model, recorded):
    assert "does not repeat unasked" in project("fork", "b1", "--model", "lab:new", "-o", "-", code=4).stdout
    assert project.read("ran") == "look else\n"
    assert [step.get("reused_from") for step in project.trail(4) if step["kind"] == "observation"] == [1, 1]
    project("fork", "b1", "--model", "lab:new", "--token-budget", 10**6, code=4)
    assert project.json("verify", "b2")["state"] == "intact"
    project("approve", "b2")
    assert "Continuing batch b2" in project("fork", "b1", "--model", "lab:new").stderr
    assert project.read("ran") == "look else\nsend saw else\n"
    paid = len(model.requests)
    assert "has finished" in project("fork", "b1", "--model", "lab:new").stderr
    assert len(model.requests) == paid
    check_chains(project)


def test_a_forked_batch_replays_from_its_bundle(project, forked):
    project("export", "b2", "-o", "b2.bundle")
    assert project.json("replay", "b2.bundle") == project.json("replay", "b2")
    assert "It matches" in project("show", "b2.bundle", 4, "--request", 3).stderr


def test_diff_shows_where_a_fork_went_another_way(project, forked):
    found = project.json("diff", "b1", "b2", "--expected", "right")
    [change] = found["changed"]
    assert (change["question"], change["a"]["answer"], change["b"]["answer"]) == ("q1", "saw q1", "saw else")
    assert change["a"]["step"] == {"job": 2, "seq": 3, "kind": "action", "tool": "look", "args": {"what": "q1"}}
    assert found["tokens"] == {"a": 1080, "b": 1080, "change": 0}
    expected = {"metric": "exact_match", "a": 2 / 3, "b": 1, "change": 1 / 3, "low": -0.3259, "high": 0.7259}
    assert found["score"] == pytest.approx(expected, abs=1e-4)
    assert "1 of 3 answers changed" in project("diff", "b1", "b2").stdout


def test_a_fork_follows_the_rows_that_its_original_now_has(project, forked):
    project("run", "q.csv", "--limit", 1)
    assert "Left out: 2 earlier questions" in project("export", "b1").stderr
    assert "New batch b3" in project("fork", "b1", "--model", "lab:new").stderr
    project.write("q.csv", "question,right\nq0,corrected\n")
    project("run", "q.csv")
    assert "q0,corrected" in project("fork", "b1", "--model", "lab:new", "-o", "-").stdout
    check_chains(project)


def test_a_fork_of_a_fork_replays_from_its_own_bundle(project, model, recorded):
    project("fork", "b1", "--instructions", "Be brief.")
    project("fork", "b2", "--instructions", "Be very brief.")
    project("export", "b3", "-o", "b3.bundle")
    assert project.json("replay", "b3.bundle") == project.json("replay", "b3")
    assert project("show", "b3.bundle", 7, "--request", 3).stdout in [each.raw.decode() for each in model.requests]
    assert project.read("ran") == ""


def test_a_forked_turn_of_a_chat_keeps_the_turns_before_it_however_often_it_is_forked(project, model):
    model.respond = lambda request: says(f"about {request.last}")
    project("chat", stdin="one\ntwo\n")
    for job in (2, 3):
        project("fork", job, "--instructions", f"Try {job}.")
        assert [each["content"] for each in model.requests[-1].messages[1:]] == ["one", "about one", "two"]
    assert len(model.requests) == 4


def test_a_job_is_forked_at_a_step(project, model, recorded):
    before = project.trail(1)
    project("fork", 1, "--at", 10, "--instructions", "Be brief.")
    assert len(model.requests) == 10
    assert "Be brief." in model.requests[-1].messages[0]["content"]
    assert [(step["job"], step["seq"]) for step in project.json("show", 4)][6:] == [
        (1, 7),
        (1, 8),
        (4, 1),
        (4, 2),
        (4, 3),
    ]
    assert project.read("ran") == ""
    assert project.trail(1) == before


def test_a_fork_may_replace_an_observation_and_no_other_step(project, model, recorded):
    before = project.trail(1)
    project("fork", 1, "--at", 4, "--observation", "saw nothing", code=4)
    assert json.loads(model.requests[-1].raw)["messages"][-1]["content"] == "saw nothing"
    assert "not an observation" in project("fork", 1, "--at", 5, "--observation", "x", code=2).stderr
    assert project.read("ran") == ""
    assert project.trail(1) == before
    check_chains(project)


def test_a_job_is_not_forked_at_an_act_that_came_after_its_end(project, recorded):
    project("feedback", 1, "--good")
    assert "had ended" in project("fork", 1, "--at", 11, code=2).stderr


def test_erasing_a_job_reaches_its_forks_and_theirs(project, recorded):
    project("fork", 1, "--at", 10, "--instructions", "Be brief.")
    project("fork", 1, "--at", 4, "--observation", "saw nothing", code=4)
    project("fork", 4, "--at", 2)
    project("feedback", 1, "--good")
    check_chains(project)

    project("erase", 1, "--yes")
    assert "saw q0" not in str(project.sql("SELECT * FROM steps") + project.sql("SELECT * FROM jobs"))
    assert project.json("replay", "b2", code=1)["erased"] == 1
    assert "erased" in project("fork", 1, code=2).stderr
    assert project.json("check", "b2") == []
    project("export", "b1", "--bundle", "-o", "b1.bundle")
    project("report", "b1.bundle", env={"REACTQ_DATABASE_URL": "postgresql:///absent?host=/absent"})
    assert "saw q2" in project.read("report.html")
    assert "saw q0" not in project.read("report.html")
    assert {verdict["state"] for verdict in project.json("verify")} == {"erased"}


def test_a_fork_keeps_the_originals_flags_and_budget_unless_they_are_given_anew(project, model):
    project.configure(more='[prices."lab:cheap"]\ninput = 1\noutput = 1')
    flags = "--model", "lab:cheap", "--answer-type", "integer", "--max-cost", "0.5"
    project("run", project.questions(1), *flags)
    assert "--model lab:cheap" in project("fork", "b1", "--instructions", "Be brief.").stderr
    project("fork", "b2", "--max-cost", "0.7", "--max-steps", 5)
    assert [(each["model"], each["max_cost"]) for each in project.json("batches")] == [
        ("lab:cheap", 0.7),
        ("lab:cheap", 0.5),
        ("lab:cheap", 0.5),
    ]
    assert project.json("jobs", "b3")[0]["value"] == 1
    assert "Be brief." in model.requests[-1].messages[0]["content"]
    assert "--max-cost needs a price" in project("fork", "b1", "--model", "lab:unpriced", code=2).stderr


def test_an_observation_that_a_person_wrote_is_shown_from_the_database_and_from_a_bundle(project, recorded):
    project("fork", 1, "--at", 4, "--observation", "saw nothing", code=4)
    project("export", "b2", "-o", "b2.bundle")
    assert "written by a person" in project("show", 4).stdout
    assert "written by a person" in project("show", "b2.bundle", 4).stdout


def test_a_batch_without_recorded_flags_is_not_forked_to_another_model_unasked(project, client, monkeypatch):
    reactq = client()
    with monkeypatch.context() as patched:
        patched.setattr(Origin, "details", {})
        reactq.submit(["q1"], model="lab:cheap")
    assert "ran on lab:cheap, and the settings name lab:m" in project("fork", "b1", code=2).stderr
