"""Crashes, freezes and side effects: nothing is lost, and nothing is done twice."""

import signal
import threading

import psutil
import pytest
from chains import check_chains
from project import PATIENCE, until
from simulated import Response, calls, says, two_sums

TOOLS = """
import asyncio, os, time
from pathlib import Path
from reactq.tools import tool

@tool
def send(to: str) -> str:
    with open("sent.txt", "a") as log:
        print(to, file=log)
    while Path("hang").exists():
        time.sleep(0.05)
    return "sent"

@tool(read_only=True)
async def risky(how: str) -> str:
    if how == "crash":
        os._exit(9)
    if how == "block":
        time.sleep(1000)
    if how == "raise":
        raise KeyError("no such order")
    if how == "cancel":
        raise asyncio.CancelledError
    return "fine"
"""
SEND = calls(("send", {"to": "a"}))


def with_tools(project, more=""):
    project.write("t.py", TOOLS)
    project.configure('tools = ["t.py:send", "t.py:risky"]', more=more)


def test_a_killed_run_repeats_only_the_calls_in_flight(project, model):
    project.env["REACTQ_LEASE_SECONDS"] = "1000"  # so that only seeing the process gone can free its jobs
    model.respond = lambda request: model.closing.wait() if request.turn == 2 else two_sums(request)
    run = project.start("run", project.questions(5), "-o", "out.csv")
    until(lambda: len(model.requests) == 15)
    run.crash()

    model.respond = two_sums
    project("run", "q.csv", "-o", "out.csv")
    assert [row["agent_answer"] for row in project.results()] == ["1", "3", "5", "7", "9"]
    assert [request.turn for request in model.requests[15:]] == [2] * 5
    assert [step["attempt"] for step in project.trail()] == [1] * 7 + [2] * 2
    check_chains(project)


def test_each_step_is_committed_before_it_has_an_effect(project, model):
    with_tools(project)
    project.write("hang", "")
    seen = []
    model.respond = lambda request: seen.append(project.kinds()) or (says("ok") if request.turn else SEND)
    run = project.start("ask", "q")
    until(lambda: project.read("sent.txt"))
    assert project.kinds() == ["question", "thought", "action", "started"]
    (project.folder / "hang").unlink()
    run.finish()
    assert seen[1][-1] == "observation"


def test_a_frozen_worker_that_wakes_cannot_write_or_call(project, model):
    project.env["REACTQ_LEASE_SECONDS"] = "2"
    release = threading.Event()
    model.respond = lambda request: release.wait() and two_sums(request)
    zombie = project.start_worker()
    project("submit", project.questions(4))
    until(lambda: len(model.requests) == 4)
    zombie.freeze()
    release.set()
    project.start_worker()
    project("wait", "b1")
    zombie.signal_group(signal.SIGCONT)
    zombie.terminate()
    zombie.finish()
    assert len(model.requests) == 4 + 12
    assert project.sql("SELECT DISTINCT attempt FROM steps") == [{"attempt": 2}]
    check_chains(project)


def test_a_laptops_sleep_repeats_nothing(project, model):
    project.env["REACTQ_LEASE_SECONDS"] = "3"
    release = threading.Event()
    model.respond = lambda request: release.wait() and two_sums(request)
    workers = [project.start_worker("--concurrency", 2) for _ in range(2)]
    project("submit", project.questions(6))
    until(lambda: len(model.requests) == 4)
    for worker in workers:
        worker.freeze()
    until(lambda: not project.sql("SELECT id FROM workers WHERE lease_until > now()"))
    for worker in workers:
        worker.signal_group(signal.SIGCONT)
    until(lambda: len(project.sql("SELECT id FROM workers WHERE lease_until > now()")) == 2)
    release.set()
    project("wait", "b1")
    assert len(model.requests) == 18


def test_an_uncertain_side_effect_waits_for_a_person(project, model):
    with_tools(project)
    project.write("hang", "")
    model.script(SEND, says("ok"))
    run = project.start("run", project.questions(2), "-o", "out.csv")
    until(lambda: project.read("sent.txt") == "a\na\n")
    run.crash()
    (project.folder / "hang").unlink()

    assert "approve" in project("run", "q.csv", "-o", "out.csv", code=4).stderr
    assert [row["agent_status"] for row in project.results()] == ["waiting"] * 2
    assert project.read("sent.txt") == "a\na\n"
    project("approve", 1, "--reason", "It did not arrive.")
    project("deny", 2, "--reason", "It arrived.")
    assert "is queued" in project("approve", 1, code=2).stderr
    project("run", "q.csv", "-o", "out.csv")

    assert project.read("sent.txt") == "a\na\na\n"
    assert len(model.requests) == 4
    assert project.kinds()[3:8] == ["started", "waiting", "approved", "started", "observation"]
    assert project.trail()[5]["reason"] == "It did not arrive."
    assert "@" in project.trail()[5]["by"]
    assert "It arrived." in project.texts("observation", 2)[0]
    check_chains(project)


def test_a_side_effect_that_times_out_or_is_asked_for_again_waits(project, model):
    with_tools(project, "[tools.send]\ntimeout = 1")
    model.script(SEND, SEND, says("ok"))
    assert "already run" in project("ask", "again", code=4).stderr
    project.write("hang", "")
    assert "may or may not" in project("ask", "slow", code=4).stderr
    assert project.read("sent.txt") == "a\na\n"


@pytest.mark.real_processes
def test_a_tool_that_crashes_or_blocks_its_process_fails_only_its_own_job(project, model):
    with_tools(project, "[tools.risky]\ntimeout = 1")
    project.env["REACTQ_LEASE_SECONDS"] = "3"
    project.write("pickle.py", "raise SystemExit('a file that shadows a library')")
    model.respond = lambda r: says(r.last) if r.turn else calls(("risky", {"how": r.question}))
    project.write("q.txt", "ok\ncrash\nblock\nraise\nok too\ncancel\n")
    project("run", "q.txt", "-o", "out.csv", code=3)

    rows = project.results()
    errors = "Error: KeyError: 'no such order'", "Error: CancelledError:"
    assert [row["agent_answer"] for row in rows] == ["fine", "", "", errors[0], "fine", errors[1]]
    assert "crashed its process" in rows[1]["agent_error"]
    assert "hung" in rows[2]["agent_error"]
    check_chains(project)


def test_workers_do_not_outlive_a_killed_command(project):
    worker = project.start_worker()
    family = psutil.Process(worker.pid).children(recursive=True)
    worker.kill()
    until(lambda: not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in family))
    assert family
    assert project.json("stats")["workers"] == []


def test_a_worker_without_the_tool_leaves_the_batch_alone(project, model):
    with_tools(project)
    model.script(calls(("risky", {"how": "ok"})), says("ok"))
    project("submit", project.questions(1))
    project.write("t.py", TOOLS + "# edited")
    project.start_worker()
    until(lambda: "another version of tool send" in str(project.json("status")["waiting_for"]))
    assert not model.requests
    project.write("t.py", TOOLS)
    project.start_worker()
    project("wait", "b1")


def test_a_side_effect_whose_request_went_unanswered_waits_and_a_bad_key_pauses(project, model, serve):
    shop = serve(lambda request: Response("", 401) if "key" in request.path else Response("half a reply", cut=True))
    source = "import httpx\nfrom reactq.tools import tool\n@tool({})\n"
    source += "def pay(to: str): httpx.post('{}/' + to).raise_for_status()"
    model.respond = lambda request: calls(("pay", {"to": f"{request.question}{request.turn}"}))
    project.configure('tools = ["t.py:pay"]', more="[providers.shop]")
    for options in ("", "provider='shop'"):
        project.write("t.py", source.format(options, shop.url))
        assert "may or may not" in project("ask", "bob", code=4).stderr
    assert len(shop.requests) == 2
    assert project.kinds()[-3:] == ["started", "unfinished", "waiting"]
    assert "waits at step 6, not 3" in project("approve", 1, "--step", 3, code=2).stderr
    assert "401" in project("ask", "key", code=4).stderr
    assert len(shop.requests) == 3
    check_chains(project)


def test_an_edited_tool_does_not_repeat_a_batchs_side_effects_unasked(project, model):
    with_tools(project)
    model.script(SEND, says("ok"))
    project("run", project.questions(1))
    project.write("t.py", TOOLS + "# a comment")
    assert "--fresh" in project("run", "q.csv", code=2).stderr
    assert project.read("sent.txt") == "a\n"


def test_a_worker_whose_celery_cannot_start_is_reported_and_not_restarted_forever(project):
    project.write("sitecustomize.py", "import sys\nsys.modules['celery.worker'] = None")
    run = project.start("run", project.questions(500), env={"PYTHONPATH": str(project.folder)})
    assert run.wait(PATIENCE) == 1
    assert "could not start" in run.messages
    assert "celery.worker" in run.messages
