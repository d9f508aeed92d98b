"""Agents as tools of other agents."""

import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from chains import check_chains
from project import PATIENCE, until
from simulated import calls, error, says

from reactq.models.queue import children

TEAM = """
[agents.helper]
model = "lab:helper"
description = "Knows things."
fallback_agent = "spare"
tools = ["t.py:book", "t.py:customer"]
approval = ["book"]
[agents.spare]
model = "lab:spare"
[agents.clerk]
model = "lab:clerk"
tools = ["t.py:customer"]
[agents.reader]
model = "lab:reader"
tools = ["agent:reader"]
[prices."lab:m"]
input = 1
output = 2
[prices."lab:reader"]
input = 3
output = 4
"""
TOOLS = """
from reactq.tools import tool

@tool
def book() -> str:
    return "booked"

@tool(read_only=True, from_row=["id"])
def customer(id: str) -> str:
    return f"customer {id}"
"""


def set_up(project, leader, **members):
    project.write("t.py", TOOLS)
    project.configure(f'tools = ["agent:{leader}"]\nmax_depth = 2', more=TEAM)

    def respond(request):
        if (name := request.body["model"]) in members:
            return members[name](request)
        if request.turn:
            return says(" + ".join(m["content"] for m in request.messages if m["role"] == "tool"))
        return calls(*((leader, {"question": f"{request.question}{part}"}) for part in "ab"))

    project.model.respond = respond


def test_children_run_in_one_slot_and_their_cost_is_their_parents(project, model):
    set_up(project, "helper", helper=lambda r: says(f"{r.question} {r.last}") if r.turn else calls(("customer", {})))
    project("run", project.questions(3), "-o", "out.csv", "--concurrency", 1)

    assert [(row["agent_answer"], row["agent_tokens"]) for row in project.results()] == [
        (f"q{n}a customer 0000{n} + q{n}b customer 0000{n}", "720") for n in range(3)
    ]
    assert [request.question[:2] for request in model.requests] == ["q0"] * 6 + ["q1"] * 6 + ["q2"] * 6
    assert project.json("status")["tokens"] == 3 * 720
    assert "    │  4 Observation  customer 00000" in project("show", 1).stdout
    check_chains(project)


def test_delegation_stops_at_its_depth_and_within_the_budget(project, model):
    set_up(project, "reader", reader=lambda r: says(r.last) if r.turn else calls(("reader", {"question": "deeper"})))
    project("run", project.questions(20), "--token-budget", 5000, code=4)
    assert 0 < len(model.requests) * 120 <= 5000
    project("run", "q.csv", "-o", "out.csv", "--token-budget", 10**7, "--processes", 2)
    assert len(model.requests) == 20 * (2 + 2 * 4)
    assert all("handed on too many times" in row["agent_answer"] for row in project.results())
    assert project.sql("SELECT max(depth), count(*) FROM jobs") == [{"max": 2, "count": 100}]


def test_a_failed_child_is_replaced_or_reported(project):
    refused = error(400, "Content Exists Risk")
    set_up(
        project, "helper", helper=lambda r: refused, spare=lambda r: says("spare") if r.question == "qa" else refused
    )
    job = project.json("ask", "q", "--row", "id=7")
    assert job["answer"].startswith("spare + Error: spare gave no answer (job 5, failed)")
    assert job["warnings"] == ["helper failed"]


def test_a_child_that_needs_approval_holds_its_parent_and_is_cancelled_with_it(project):
    set_up(project, "helper", helper=lambda r: says(r.last) if r.turn else calls(("book", {})))
    project.start_worker()
    project("run", project.questions(2), "--fleet", code=4)
    project("approve", 1, code=2)
    project("cancel", 2)
    for _ in "ab":
        assert project.json("approve", "b1") == {"jobs": 1}
        until(lambda: not project.sql("SELECT id FROM jobs WHERE status IN ('queued', 'running')"))
    assert [(job["status"], job["answer"]) for job in project.json("jobs")] == [
        ("answered", "booked + booked"),
        ("cancelled", None),
    ]
    assert project.sql("SELECT status FROM jobs WHERE parent = 2") == [{"status": "cancelled"}]
    assert "side effects in b1 (see job 1)" in project("submit", "q.csv", "--name", "again", code=2).stderr
    check_chains(project)


def test_a_pause_holds_a_parent_and_its_retry_keeps_the_answers_that_were_paid_for(project, model, client):
    release = threading.Event()
    set_up(project, "reader", reader=lambda r: release.wait(PATIENCE) and says(r.question))
    reactq = client()
    with reactq.workers(processes=1):
        reactq.submit(["q"])
        until(lambda: len(model.requests) == 3)
        reactq.pause(1)
        release.set()
        assert reactq.wait("b1").status == "paused"
        assert [job.status for job in reactq.jobs(2, 3)] == ["answered"] * 2

        reactq.cancel(1)
        reactq.retry(1)
        reactq.wait("b1")
    assert [(job.answer, job.tokens) for job in reactq.jobs("b1")] == [("qa + qb", 4 * 120)]
    assert len(model.requests) == 4
    check_chains(project)


def test_a_retry_pays_for_no_childs_reply_again_even_one_that_was_in_flight(project, model, client):
    release = threading.Event()

    def clerk(request):
        if request.question == "qa":
            return error(400, "Content Exists Risk")
        return says(request.last) if request.turn else release.wait(PATIENCE) and calls(("customer", {}))

    set_up(project, "clerk", clerk=clerk)
    reactq = client()
    with reactq.workers(processes=1):
        reactq.submit([{"id": "7", "question": "q"}])
        until(lambda: len(model.requests) == 3 and reactq.job(2).status == "failed")
        until(lambda: reactq.job(1).status == "waiting")
        reactq.cancel("b1")
        reactq.retry(1)
        until(lambda: reactq.job(4).attempts)
        release.set()
        batch = reactq.wait("b1")
    [job] = reactq.jobs("b1")
    assert job.tokens == batch.tokens
    assert job.answer.startswith("Error: clerk gave no answer (job 2, failed)")
    assert job.answer.endswith("customer 7")
    assert (len(model.requests), model.repeats(), reactq.job(5).continues) == (5, 0, 3)
    check_chains(project)


@pytest.mark.parametrize("retried_in_flight", [False, True])
def test_a_row_counts_what_a_cancelled_try_delegated_at_any_depth(project, model, client, retried_in_flight):
    release = threading.Event()

    def reader(request):
        if request.question == "deeper":
            return release.wait(PATIENCE) and says("found")
        return says(request.last) if request.turn else calls(("reader", {"question": "deeper"}))

    set_up(project, "reader", reader=reader)
    reactq = client()
    with reactq.workers(processes=1):
        reactq.submit(["q"])
        until(lambda: len(model.requests) == 5 and all(job.status == "waiting" for job in reactq.jobs(1, 2, 3)))
        reactq.cancel("b1")
        project("seal", "b1")  # which must allow for the replies to come
        if not retried_in_flight:
            release.set()
            assert reactq.wait("b1").tokens == reactq.job(1).tokens
        reactq.retry(1)
        release.set()
        batch = reactq.wait("b1")
    [job] = reactq.jobs(batch)
    assert (job.answer, job.tokens, job.cost) == ("found + found", batch.tokens, batch.cost)
    assert batch.cost
    assert len(model.requests) == 8
    assert reactq.verify(batch).state == "intact"


def test_no_child_escapes_a_cancel_that_comes_as_it_is_made(project, client):
    reactq, subquestions = client(), [children.Subquestion("call", "helper", "q")]
    reactq.submit(["cancelled just before", "cancelled meanwhile"])
    project.sql("UPDATE jobs SET status = 'running', attempt = 1")
    reactq.cancel(1)
    reactq.servers.run(children.find_or_create, [children.Delegation(1, 1, subquestions)], reactq.redactor)
    with ThreadPoolExecutor() as threads, reactq.servers.transaction() as connection:
        children.find_or_create(connection, [children.Delegation(2, 1, subquestions)], reactq.redactor)
        threads.submit(reactq.cancel, 2)
        until(lambda: project.sql("SELECT pid FROM pg_locks WHERE NOT granted"))
    assert project.sql("SELECT parent, status FROM jobs WHERE depth = 1") == [{"parent": 2, "status": "cancelled"}]


def test_the_plan_kept_from_one_child_is_not_quadratic_in_a_batch_of_them(project, client, database_url):
    client().submit(["parent", "child"])
    project.sql("UPDATE jobs SET parent = nullif(id - 1, 0), awaits = 2 - id")
    plans = []
    with psycopg.connect(database_url) as connection:
        connection.add_notice_handler(lambda notice: plans.append(notice.message_primary))
        connection.execute("LOAD 'auto_explain'")
        for setting in ("log_min_duration = 0", "log_nested_statements = on", "log_level = notice"):
            connection.execute(f"SET auto_explain.{setting}")
        connection.execute("UPDATE jobs SET status = 'answered' WHERE id = 2")
    [plan] = [each for each in plans if "old_jobs" in each and "Update on jobs" in each]
    assert "Nested Loop" not in plan
