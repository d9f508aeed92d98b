"""One real record with a bit of everything in it, made once. Each test gets a copy of it.

b1: seven rows, of which one was rated, one failed and was retried, one delegated, one kept a note and one waits.
b2: two rows, which were shown that rated case and that note.   b3: a chat of three turns.   b4: an `ask`.
"""

import contextlib
import os
import shutil
from unittest import mock

import pytest
from databases import new_database
from project import Project, clean_environment, until
from psycopg.conninfo import make_conninfo
from simulated import Model, calls, error, says
from thread_workers import workers_on_threads

from reactq.client import Client, load_settings

TOOLS = """
from reactq.tools import tool

@tool
def book(what: str) -> str:
    return "booked"

@tool(read_only=True, from_row=["who"])
def customer(who: str) -> str:
    return f"customer {who}"
"""
AGENT = """
tools = ["t.py:book", "t.py:customer", "remember", "recall", "agent:helper"]
approval = ["book"]
learn = 1
cache_seconds = 600
"""
MORE = """
[agents.helper]
model = "lab:m"
description = "Helps."
[agents.plain]
model = "lab:m"
[agents.counter]
model = "lab:m"
answer_type = "integer"
[prices."lab:m"]
input = 1.5
output = 7
"""
ROWS = [
    {"question": question, "who": f"{question.split()[1]}-mail"}
    for question in ("look Alice", "fail Bruno", "delegate Carla", "remember Dmitri", "book Elif", "say Farid")
] + [{"question": "say 你好 \0 \ud800", "who": "nobody"}]
RATED, FAILED, PARENT, NOTED, WAITING, PLAIN, ODD, CHILD, RETRY, LEARNER, RECALLER, *TURNS, ASKED = range(1, 16)


def respond(request, failing):
    if request.messages[-1]["role"] == "tool":
        return says("Done." if "(job " in request.last else f"Done: {request.last}")
    verb, _, name = request.last.split("\n")[0].partition(" ")
    if verb == "fail" and failing:
        return error(400, f"No such person: {name}")
    call = {
        "look": ("customer", {}),
        "delegate": ("helper", {"question": f"say {name}"}),
        "remember": ("remember", {"text": f"{name} likes tea"}),
        "recall": ("recall", {"query": "tea"}),
        "book": ("book", {"what": name}),
    }.get(verb)
    return calls(call, thought=f"About {name}.") if call else says("7" if verb == "count" else f"Hello {name}")


@contextlib.contextmanager
def opened(folder, model, servers, name):
    """A project, with a client on it."""
    env = {"REACTQ_DATABASE_URL": make_conninfo(servers.database_url, dbname=name), "REACTQ_HOME": str(folder / "home")}
    env["REACTQ_REDIS_URL"] = servers.redis_url
    project = Project(folder, model, clean_environment() | env, in_process=True)
    project.write("t.py", TOOLS)
    project.configure(AGENT, more=MORE)
    project.said = []
    with (
        mock.patch.dict(os.environ, project.env, clear=True),
        contextlib.chdir(folder),
        contextlib.closing(project),
        Client(load_settings(), say=project.said.append) as project.client,
    ):
        yield project


def live_through(client, failing):
    with client.workers(processes=1):
        client.submit(ROWS, name="people")
        until(lambda: client.is_sealed("b1"))  # by the worker: nothing here waits for the batch
        failing.clear()
        client.retry(FAILED, reason="Bruno phoned")
        client.wait("b1")
        client.feedback(RATED, correction="Alice is away", reason="Alice said so")
        client.run([{"question": q, "who": "x"} for q in ("look again", "recall it")], fleet=True)
        with client.chat(agent="plain", fleet=True) as chat:
            for person in ("Gita", "Hugo", "Ines"):
                chat.say(f"say {person}")
        client.ask("count Jorge", agent="counter", fleet=True)


@pytest.fixture(scope="session")
def original(servers, tmp_path_factory):
    failing = [True]
    with new_database(servers) as name, contextlib.closing(Model(lambda request: respond(request, failing))) as model:
        with opened(tmp_path_factory.mktemp("original"), model, servers, name) as project:
            live_through(project.client, failing)
        yield {"name": name, "home": project.folder / "home", "model": model}


@pytest.fixture
def world(original, servers, tmp_path):
    shutil.copytree(original["home"] / "keys", tmp_path / "home" / "keys")
    with (
        new_database(servers, original["name"]) as name,
        opened(tmp_path, original["model"], servers, name) as project,
        workers_on_threads(),
    ):
        yield project


def states(client):
    return [verdict.state for verdict in client.verify_all()]


def unguard(execute):
    """What the database's owner can do."""
    for table in ("steps", "batch_steps", "seals"):
        execute(f"ALTER TABLE {table} DISABLE TRIGGER USER")
