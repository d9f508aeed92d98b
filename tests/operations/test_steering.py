"""Pausing, cancelling and retrying, and the order in which batches are served."""

import threading

from chains import check_chains
from project import until
from simulated import Model, calls, error, says, two_sums


def hold_replies(model):
    release = threading.Event()
    model.respond = lambda request: release.wait() and two_sums(request)
    return release


def test_pausing_a_batch_records_the_calls_in_flight_and_makes_no_more(project, model):
    release = hold_replies(model)
    project.start_worker("--concurrency", 3)
    project("submit", project.questions(10))
    until(lambda: len(model.requests) == 3)
    project("pause", "b1", "--reason", "Lunch")
    release.set()
    assert "Lunch" in project("wait", "b1", code=4).stderr
    assert len(model.requests) == 3
    assert len(project.json("jobs", "--status", "paused")) == 10

    project("resume", "b1")
    project("wait", "b1")
    assert len(model.requests) == 30
    paused = project.json("show", "b1")[1]
    assert (paused["kind"], paused["reason"]) == ("paused", "Lunch")
    assert "@" in paused["by"]


def test_single_jobs_are_paused_and_cancelled_whether_running_or_not(project, model):
    release = hold_replies(model)
    project.start_worker("--concurrency", 2)
    project("submit", project.questions(6))
    until(lambda: len(model.requests) == 2)
    project("cancel", 1, 3, "--reason", "Asked in error")
    project("pause", 2, 4)
    release.set()
    project("wait", "b1", code=4)
    statuses = ["cancelled", "paused", "cancelled", "paused", "answered", "answered"]
    assert [job["status"] for job in project.json("jobs")] == statuses
    assert project.kinds(1) == ["question", "thought", "action", "cancelled"]
    assert project.kinds(3) == [
        "question",
        "cancelled",
    ]
    assert project.trail(1)[-1]["reason"] == "Asked in error"

    project("resume", "b1")
    project("wait", "b1", code=3)
    project("retry", "b1", "--status", "cancelled")
    project("wait", "b1")
    assert [job["answer"] for job in project.json("jobs")] == ["1", "3", "5", "7", "9", "11"]
    assert len(model.requests) == 18
    check_chains(project)


def test_cancelling_reaches_jobs_that_wait_out_an_outage(project, model):
    model.respond = lambda request: error(503)
    run = project.start("run", project.questions(100), "-o", "out.csv")
    until(lambda: len(model.requests) > 5)
    assert project.json("cancel", "b1") == {"jobs": 100}
    run.finish(3)
    assert {row["agent_status"] for row in project.results()} == {"cancelled"}
    model.respond = two_sums
    project("retry", "b1", "--status", "cancelled")
    project("run", "q.csv")
    check_chains(project)


def test_retry_continues_the_old_trail_and_repeats_no_side_effect(project, model):
    project.write("t.py", "from reactq.tools import tool\n@tool\ndef send():\n    open('sent', 'a').write('x')")
    project.configure('tools = ["t.py:send"]\nmax_steps = 2')
    model.script(calls(("send", {})))
    project("run", project.questions(1), code=3)
    before = project.trail()

    project("retry", "b1")
    assert "already run" in project("run", "q.csv", code=4).stdout
    project("deny", 2)
    model.script(says("done"))
    project("run", "q.csv", "-o", "out.csv")
    [row] = project.results()
    assert (row["agent_answer"], row["agent_job"], project.read("sent")) == ("done", "2", "x")
    assert project.trail() == before
    assert [step["job"] for step in project.json("show", 2)][: len(before) + 1][-2:] == [
        1,
        2,
    ]
    assert project.json("status")["tokens"] == 4 * 120
    check_chains(project)


def test_priority_orders_batches_and_equals_take_turns(project, model):
    model.script(says("ok"))
    project("submit", project.questions(range(0, 40), "a.csv"))
    project("submit", project.questions(range(100, 140), "b.csv"))
    project("submit", project.questions(range(200, 240), "urgent.csv"), "--priority", 5)
    project.start_worker("--concurrency", 2)
    until(lambda: project.count("answered") == 120)
    order = [int(request.question[1:]) // 100 for request in model.requests]
    assert order[:38] == [2] * 38
    assert 10 <= order[40:80].count(0) <= 30


def test_ask_overtakes_a_throttled_batch_and_other_providers_are_not_held_up(project, model, serve):
    other = serve(kind=Model)
    project.configure(provider="rpm = 300", more=f'[providers.other]\nbase_url = "{other.url}"')
    project.start_worker("--concurrency", 8)
    project("submit", project.questions(5000), "--yes")
    until(lambda: len(model.requests) > 8)

    assert project("ask", "q9000", "-q").stdout == "18001\n"
    positions = [index for index, request in enumerate(model.requests) if request.question == "q9000"]
    assert positions[-1] - positions[0] <= 8
    project("run", project.questions(100, "o.csv"), "--model", "other:m", "--fleet")
    assert len(model.requests) < len(other.requests) == 300
