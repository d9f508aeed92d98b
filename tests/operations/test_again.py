"""Rebuilding requests, replaying, forking and comparing."""

import hashlib
import json

import pytest
from chains import check_chains
from simulated import calls, error, says

from reactq.agent.chat import build_request
from reactq.agent.state import State
from reactq.audit import replay
from reactq.models import batches, lineages
from reactq.operations.agents import build_snapshot
from reactq.operations.origin import Origin
from reactq.trail.redaction import Redactor
from reactq.trail.steps import Action, Answer, Forked, Observation, Question, Thought

TOOLS = """
from reactq.tools import tool

def note(line):
    with open("ran", "a") as log:
        print(line, file=log)

@tool(read_only=True)
def look(what: str) -> str:
    note(f"look {what}")
    return f"saw {what}"

@tool
def send(text: str) -> str:
    note(f"send {text}")
    return "sent"
"""


@pytest.fixture
def recorded(project, model):
    """Three jobs of ten steps: a look (observed at 4), a send (started at 7), and an answer."""

    def respond(request):
        new = request.body["model"] == "new"
        seen = [message["content"] for message in request.messages if message["role"] == "tool"]
        if not seen:
            return calls(("look", {"what": "else" if new and request.question == "q1" else request.question}))
        return calls(("send", {"text": seen[0]})) if len(seen) == 1 else says(seen[0])

    model.respond = respond
    project.write("t.py", TOOLS)
    project.configure('tools = ["t.py:look", "t.py:send"]')
    project.write("q.csv", "question,right\nq0,saw q0\nq1,saw else\nq2,saw q2\n")
    project("run", "q.csv", "--token-budget", 10**6)
    project.write("ran", "")


def test_requests_are_rebuilt_exactly_and_replay_finds_a_changed_decision(project, model, recorded, client):
    sent = [request.raw.decode() for request in model.requests if request.question == "q1"]
    assert project("show", 2, "--request", 3).stdout == sent[2]
    assert "3 model call(s)" in project("show", 2, "--request", 4, code=2).stderr
    assert project.json("replay", "b1") == {"jobs": 3, "steps": 30, "erased": 0, "differences": []}
    assert len(model.requests) == 9

    reactq = client()
    agent = reactq.servers.run(batches.snapshot, reactq.batch("b1").snapshot)
    steps = reactq.servers.run(lineages.read, [1])[1]
    changes = [
        (3, Action("look", {"what": "x"}, "same"), 3),
        (4, Observation("x", "look", "same"), 5),
        (10, Answer("x"), 10),
    ]
    for seq, step, noticed in changes:
        assert replay.first_difference(1, agent, [], [*steps[: seq - 1], step, *steps[seq:]]).seq == noticed
    assert replay.first_difference(1, agent, [], steps[:-1]).seq == 10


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
    assert "has finished" in project("fork", "b1", "--model", "lab:new").stderr and len(model.requests) == paid
    project("export", "b2", "-o", "b2.bundle")
    assert project.json("replay", "b2.bundle") == project.json("replay", "b2")
    assert "It matches" in project("show", "b2.bundle", 4, "--request", 3).stderr

    found = project.json("diff", "b1", "b2", "--expected", "right")
    [change] = found["changed"]
    assert (change["question"], change["a"]["answer"], change["b"]["answer"]) == ("q1", "saw q1", "saw else")
    assert change["a"]["step"] == {"job": 2, "seq": 3, "kind": "action", "tool": "look", "args": {"what": "q1"}}
    assert found["tokens"] == {"a": 1080, "b": 1080, "change": 0}
    expected = {"metric": "exact_match", "a": 2 / 3, "b": 1, "change": 1 / 3, "low": -0.3259, "high": 0.7259}
    assert found["score"] == pytest.approx(expected, abs=1e-4)
    assert "1 of 3 answers changed" in project("diff", "b1", "b2").stdout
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
    assert len(model.requests) == 10 and "Be brief." in model.requests[-1].messages[0]["content"]
    assert [(step["job"], step["seq"]) for step in project.json("show", 4)][6:] == [
        (1, 7),
        (1, 8),
        (4, 1),
        (4, 2),
        (4, 3),
    ]

    project("fork", 1, "--at", 4, "--observation", "saw nothing", code=4)
    assert json.loads(model.requests[-1].raw)["messages"][-1]["content"] == "saw nothing"
    assert "not an observation" in project("fork", 1, "--at", 5, "--observation", "x", code=2).stderr
    assert project.read("ran") == "" and project.trail(1) == before
    project("fork", 4, "--at", 2)
    project("feedback", 1, "--good")
    assert "had ended" in project("fork", 1, "--at", 11, code=2).stderr
    check_chains(project)

    project("erase", 1, "--yes")
    assert "saw q0" not in str(project.sql("SELECT * FROM steps") + project.sql("SELECT * FROM jobs"))
    assert project.json("replay", "b2", code=1)["erased"] == 1 and "erased" in project("fork", 1, code=2).stderr
    assert project.json("check", "b2") == []
    project("export", "b1", "--bundle", "-o", "b1.bundle")
    project("report", "b1.bundle", env={"REACTQ_DATABASE_URL": "postgresql:///absent?host=/absent"})
    assert "saw q2" in project.read("report.html") and "saw q0" not in project.read("report.html")
    assert {verdict["state"] for verdict in project.json("verify")} == {"erased"}


def test_diff_pairs_a_repeated_question_by_its_row_and_compares_any_two_jobs(client):
    reactq = client()
    for customers in ("abc", "cb"):
        reactq.submit([{"question": "My orders?", "customer": name} for name in customers])
    reactq.cancel("b2")
    found = reactq.diff("b1", "b2")
    assert [(each["a"]["job"], each["b"]["job"]) for each in found.changed] == [(3, 4), (2, 5)]
    assert (found.only_in_a, found.only_in_b) == (1, 0)
    reactq.submit(["In other words?"])
    assert reactq.diff(4, 6).compared == 1


def test_replay_accepts_the_many_tries_of_an_idempotent_call(project, model, serve):
    shop = serve(lambda _: "paid" if len(shop.requests) > 4 else error(429, headers={"retry-after": "0"}))
    tool = f"""
        import urllib.request
        from reactq.tools import tool

        @tool(idempotent=True, provider="shop")
        def pay() -> str:
            return urllib.request.urlopen("{shop.url}").read().decode()
    """
    project.write("t.py", tool)
    project.configure('tools = ["t.py:pay"]', more="[providers.shop]")
    model.script(calls(("pay", {})), says("ok"))
    project("ask", "q")
    assert project.kinds().count("started") == 5
    check_chains(project)


def test_an_upgrade_that_adds_a_setting_does_not_make_an_agent_new(project, client):
    reactq = client()
    reactq.submit(project.questions(2))
    with reactq.chat("trip", fleet=True):
        [stored] = project.sql("SELECT body FROM snapshots")
    older = {name: value for name, value in json.loads(stored["body"]).items() if name != "learn"}
    project.sql("INSERT INTO snapshots VALUES ('older', %s)", json.dumps(older))
    project.sql("UPDATE batches SET snapshot = 'older'")
    with reactq.chat("trip", fleet=True) as chat:
        assert (reactq.submit("q.csv").id, chat.id) == ("b1", "b2")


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


def test_a_fork_of_forks_folds_each_step_a_bounded_number_of_times(monkeypatch):
    steps = [Question("q", "2027-01-01", "")]
    for depth in range(16):
        steps.append(Forked("user", details={"job": depth, "keep": len(steps), "reuse": []}))
        steps += [Thought("", "lab:m", "", {}), Action("look", {}, str(depth)), Observation("x", "look", str(depth))]
    added, add = [], State.add
    monkeypatch.setattr(State, "add", lambda state, step: (added.append(step), add(state, step)))
    assert len(State(steps).observations) == 16
    assert len(added) <= 17 * len(steps)


def test_a_failure_quotes_the_last_reply_itself(project, model):
    model.script(says("About a dozen, I would say."))
    job = project.json("ask", "q", "--answer-type", "integer", code=3)
    assert 'The last reply: "About a dozen, I would say."' in job["error"]


def test_a_job_that_runs_out_of_corrections_keeps_the_fields_that_fit(project, model):
    model.script(says('{"sector": "retail", "staff": "many"}'))
    fields = {"sector": {"type": "string"}, "staff": {"type": "integer"}}
    schema = json.dumps({"type": "object", "properties": fields, "required": list(fields)})
    project("run", project.questions(1), "--answer-type", schema, "-o", "out.csv", code=3)
    assert [(row["agent_sector"], row["agent_staff"]) for row in project.results()] == [("retail", "")]
    check_chains(project)


def test_a_batch_without_recorded_flags_is_not_forked_to_another_model_unasked(project, client, monkeypatch):
    reactq = client()
    with monkeypatch.context() as patched:
        patched.setattr(Origin, "details", {})
        reactq.submit(["q1"], model="lab:cheap")
    assert "ran on lab:cheap, and the settings name lab:m" in project("fork", "b1", code=2).stderr


def test_replay_lists_a_decision_of_an_earlier_format_and_goes_on(client):
    agent = build_snapshot(client().settings, "default", Redactor({}))
    question, cut_short = Question("q", "2027-01-01", ""), says("Half a", finish_reason="abort")
    sent = hashlib.sha256(build_request(agent, State([question]), agent.models[0])).hexdigest()
    found = {}
    for format in (1, 2):
        steps = [question, Thought("", "lab:m", sent, cut_short, format=format), Answer("Half a")]
        done = replay.replay_all(agent, [(1, None, [], steps)])
        found[format] = [each.seq for each in done.superseded], [each.seq for each in done.differences]
    assert found == {1: ([3], []), 2: ([], [3])}
