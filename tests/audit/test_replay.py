"""Rebuilding requests, and deriving each decision again from the record."""

import hashlib

from chains import check_chains
from simulated import calls, error, says

from reactq.agent.model_requests import build_request
from reactq.agent.state import State
from reactq.audit import replay
from reactq.models import batches, lineages
from reactq.operations.agent_setup.snapshots import build_snapshot
from reactq.trail.redaction import Redactor
from reactq.trail.steps import Action, Answer, Observation, Question, Thought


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
