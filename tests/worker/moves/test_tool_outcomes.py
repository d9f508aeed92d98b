"""A side effect that may have happened has happened, and one that was turned away has not."""

import asyncio
import binascii
import json
import smtplib
import subprocess
import time
from functools import partial

import httpx
import psycopg
import pydantic
import pytest
from project import until
from simulated import Response, calls, says

from reactq.tools import ToolError, tool
from reactq.tools.outcomes import OutcomeUnknown
from reactq.tools.user import tool_loop
from reactq.tools.user.running import run_async, run_sync
from reactq.tools.user.tool_loop import LoopStuck, ToolLoop
from reactq.upstream.faults import Fault


class NoFunds(ValueError): ...


class BadReply(json.JSONDecodeError): ...


class Opaque(Exception):
    @property
    def response(self):
        raise RuntimeError


def status(code):
    return httpx.HTTPStatusError("no", request=None, response=httpx.Response(code))


def caused(error, cause):
    error.__context__ = cause
    return error


REFUSALS = [ValueError(), KeyError(), LookupError(), ToolError(), NoFunds(), *map(status, (400, 401, 404, 409, 422))]
REFUSALS += [caused(ValueError(), status(404)), caused(ValueError(), ArithmeticError())]
UNKNOWN = [
    smtplib.SMTPServerDisconnected(),
    subprocess.TimeoutExpired("pay", 1),
    psycopg.OperationalError(),
    RuntimeError(),
    TypeError(),
    Opaque(),
    json.JSONDecodeError("", "", 0),
    BadReply("", "", 0),
    UnicodeDecodeError("utf-8", b"", 0, 1, ""),
    binascii.Error(),
    pydantic.ValidationError.from_exception_data("Reply", []),
    httpx.ConnectError("the second request of two"),
    caused(ValueError(), httpx.ReadTimeout("")),
    ExceptionGroup("one of several", [ValueError()]),
    *map(status, (303, 408, 500)),
    KeyboardInterrupt(),
    SystemExit(),
    GeneratorExit(),
    asyncio.CancelledError(),
]


def ways_to_raise(error, **options):
    def plain():
        raise error

    def generator():
        yield "paid"
        raise error

    async def coroutine():
        raise error

    async def async_generator():
        yield "paid"
        raise error

    yield from (partial(run_sync, tool(**options)(each), {}) for each in (plain, generator))
    for each in (coroutine, async_generator):
        yield lambda each=each: asyncio.run(run_async(tool(**options)(each), {}))


@pytest.mark.parametrize("error", REFUSALS, ids=repr)
def test_a_deliberate_refusal_goes_to_the_model(error):
    for run in ways_to_raise(error):
        with pytest.raises(ToolError):
            run()


@pytest.mark.parametrize("error", UNKNOWN, ids=lambda error: type(error).__name__)
def test_anything_else_leaves_a_side_effect_unknown_and_is_only_an_error_to_a_reader(error):
    for run in ways_to_raise(error):
        with pytest.raises(OutcomeUnknown):
            run()
    for run in ways_to_raise(error, provider="shop"):
        with pytest.raises((OutcomeUnknown, Fault)):
            run()
    for run in ways_to_raise(error, read_only=True):
        with pytest.raises(ToolError):
            run()


TOOLS = """
import httpx
from reactq.tools import tool

def post(to):
    return httpx.post("URL/" + to).raise_for_status().text

@tool
def pay(to: str):
    if to == "interrupt":
        post(to)
        raise KeyboardInterrupt
    return post(to)

@tool(provider="shop")
async def pay_shop(to: str):
    return post(to)

@tool(read_only=True)
def look(to: str):
    return post(to)

@tool
def pay_soon(to: str):
    return post(to)
"""


@pytest.fixture
def shop(project, model, serve):
    """A question names a tool and its argument."""
    shop = serve()
    project.write("t.py", TOOLS.replace("URL", shop.url))
    tools = [f"t.py:{name}" for name in ("pay", "pay_shop", "look", "pay_soon")]
    project.configure(f"tools = {tools}", more="[providers.shop]\n[tools.pay_soon]\ntimeout = 1")

    def respond(request):
        name, to = request.question.split()
        return says(request.last) if request.turn else calls((name, {"to": to}))

    model.respond = respond
    return shop


def test_a_429_is_sent_again_and_an_unknown_outcome_is_not(project, shop):
    def count(path):
        return sum(request.path == path for request in shop.requests)

    def respond(request):
        is_refused = request.path == "/never" or (request.path != "/interrupt" and count(request.path) == 1)
        return Response("", 429) if is_refused else "done"

    shop.respond = respond
    project.write("q.txt", "pay a\npay_shop b\nlook c\npay interrupt\npay_soon never\n")
    project("run", "q.txt", "-o", "out.csv", code=4)
    rows = project.results()
    assert [row["agent_answer"] for row in rows[:3]] == ["done"] * 3
    assert [count(path) for path in ("/a", "/b", "/c", "/interrupt")] == [2, 2, 2, 1]
    assert project.kinds(4)[-3:] == ["started", "unfinished", "waiting"]
    assert "it was not made" in rows[4]["agent_answer"]


def test_a_side_effect_that_a_bad_key_turned_away_runs_unasked_after_the_pause(project, shop):
    shop.respond = lambda request: Response("", 401)
    project.write("q.txt", "pay_shop a\n")
    project("run", "q.txt", code=4)
    shop.respond = lambda request: "done"
    project("resume", "b1")
    project("run", "q.txt", "-o", "out.csv")
    assert project.results()[0]["agent_answer"] == "done"


def test_a_note_that_the_database_refuses_is_an_error_and_is_not_tried_for_ever(project, model):
    project.sql("ALTER TABLE memories ADD CHECK (false)")
    model.respond = lambda request: says(request.last) if request.turn else calls(("remember", {"text": "refused"}))
    assert project("ask", "q", "--tools", "remember").stdout.startswith("Error: remember failed")


async def nothing():
    pass


@pytest.mark.parametrize("where", ["at once", "after an await", "in a task"])
def test_calls_that_block_are_slow_and_not_out_of_time(monkeypatch, where):
    monkeypatch.setattr(tool_loop, "LOOK_SECONDS", 0.02)
    started, ahead = [], []

    async def block():
        ahead.append(len(started) - len(ahead))
        time.sleep(0.06)

    async def work():
        if where == "after an await":
            await asyncio.sleep(0.1)
        await (asyncio.create_task(block()) if where == "in a task" else block())
        return "done"

    async def start():
        started.append(True)

    async def crowd():
        loop = ToolLoop()
        return await asyncio.gather(*(loop.run(work, 0.6, start) for _ in range(16)))

    assert asyncio.run(crowd()) == ["done"] * 16
    assert where != "at once" or max(ahead) == 1  # no start was recorded for a call that then had to queue


def test_a_call_that_never_lets_go_is_told_from_those_that_never_began(monkeypatch):
    monkeypatch.setattr(tool_loop, "GRACE_SECONDS", 0.1)

    async def hang():
        time.sleep(5)

    async def both():
        loop = ToolLoop()
        return await asyncio.gather(loop.run(hang, 0.1, nothing), loop.run(hang, 60, nothing), return_exceptions=True)

    assert [(type(each), each.had_begun) for each in asyncio.run(both())] == [(LoopStuck, True), (LoopStuck, False)]


def test_the_loop_outlives_a_timeout_and_a_task_that_exits():
    async def leave():
        raise SystemExit

    async def work():
        await asyncio.wait([task := asyncio.create_task(leave())])
        return type(task.exception()).__name__

    async def in_turn():
        loop = ToolLoop()
        with pytest.raises(TimeoutError):
            await loop.run(partial(asyncio.sleep, 60), 0.05, nothing)
        return await loop.run(work, 60, nothing)

    assert asyncio.run(in_turn()) == "SystemExit"


BLOCKING = """
import os, time
from reactq.tools import tool

@tool
async def pay(to: str):
    while os.path.exists("hold"):
        time.sleep(0.02)
"""


@pytest.mark.real_processes
def test_only_the_call_that_blocks_is_recorded_as_started(project, model):
    def count(kind):
        return project.sql("SELECT count(*) FROM steps WHERE kind = %s", kind)[0]["count"]

    project.write("t.py", BLOCKING)
    project.write("hold", "")
    project.configure('tools = ["t.py:pay"]')
    model.respond = lambda request: says("done") if request.turn else calls(("pay", {"to": request.question}))
    run = project.start("run", project.questions(20), "--processes", 1)
    until(lambda: count("action") == 20 and count("started"))
    assert count("started") == 1
    (project.folder / "hold").unlink()
    run.finish()


def test_a_paid_tool_that_breaks_on_its_reply_counts_against_the_budget(project, model):
    model.script(calls(("look", {})), says("Done"))
    source = "from reactq.tools import tool\n@tool(read_only=True, provider='maps')\ndef look():\n    return {}['hits']"
    project.write("t.py", source)
    prices = '[prices."lab:m"]\ninput = 0\noutput = 0\n[prices.maps]\ncall = 1\n[providers.maps]'
    project.configure('tools = ["t.py:look"]', more=prices)
    project("run", project.questions(10), "--max-cost", 3, code=4)
    assert project.sql("SELECT count(*) FROM tool_calls") == [{"count": 3}]
    assert float(project.json("status")["unrecorded_cost"]) == 3
