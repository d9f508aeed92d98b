"""Stores a record made by this version under tests/formats/N, where test_formats.py holds all later versions to it.

python tests/freeze_format.py N

Run it once, when a stored format changes. The folders that exist are never edited.
"""

import contextlib
import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from unittest import mock

sys.path.append(str(Path(__file__).with_name("support")))

import sealed_world as world
from databases import new_database
from simulated import Model, calls, error, says
from vendors import REPLIES, Vendor

from reactq.client import Client
from reactq.local.servers import PrivateServers
from reactq.models.queue import outbox

WAITING_TASK = "frozen-task"
ODD_AGENT = """
[agents.odd]
model = "lab:refuses"
fallback = "lab:m"
tools = ["calculator", "t.py:book", "remember"]
approval = ["book"]
max_tools = 2
max_history_tokens = 1
max_steps = 6
[agents.clumsy]
model = "lab:m"
tools = ["clumsy.py:slip"]
[agents.clumsy.answer_type]
type = "object"
properties = {found = {type = "integer"}, lost = {type = "integer"}}
required = ["found", "lost"]
"""
CLUMSY_TOOL = """
from reactq.tools import tool

@tool
def slip(how: str) -> str:
    if how == "refuse":
        raise ValueError("No.")
    if how == "crash":
        raise RuntimeError("Gone.")
    return {}["reply"]
"""
VENDORS = {
    "messages": 'dialect = "anthropic"',
    "responses": 'dialect = "responses"',
    "completions": 'dialect = "completions"',
    "reasoner": 'like = "deepseek"\napi_key_env = "VENDOR_KEY"',
    "signer": 'like = "gemini"\napi_key_env = "VENDOR_KEY"',
}
ACTION = 'Thought: A sum.\nAction: calculator\nAction Input: {"expression": "6 * 7"}'


def respond_as_vendor(dialect, request):
    in_text = "tools" not in request.body
    if b"A sum." in request.raw:
        return REPLIES[dialect]("Final Answer: 42" if in_text else "42")
    return REPLIES[dialect](ACTION) if in_text else REPLIES[dialect]("A sum.", "id_1")


def respond_oddly(request, hiccups):
    """Leads to the rarer kinds of step."""
    if request.body["model"] == "refuses":
        return error(404, "No such model", code="model_not_found")
    if hiccups:
        return hiccups.pop()
    if len(request.last) > 900:
        return error(400, "This is over the maximum context length")
    long_sum = calls(("calculator", {"expression": "7 ^ 1100"}))
    moves = [says(""), long_sum, calls(("book", {"what": "tea"})), calls(("book", {"what": "cake"})), long_sum]
    return moves[request.turn] if "book a sum" in request.last + request.question and request.turn < 5 else says("Yes")


def slip_in_every_way(client, model):
    slips = [calls(("slip", {"how": how})) for how in ("refuse", "break", "crash")]
    model.script(*slips, says('{"found": 1, "lost": "unknown"}'))
    job = client.ask("Try", agent="clumsy", fleet=True)
    for decide in (client.approve, client.deny):
        assert decide(job)
        client.wait(job.batch)


def leave_a_task_waiting(connection, project, batch):
    """As `reactq.wait` leaves it, with a callback."""
    callback = {"task": "shop.note", "args": [], "kwargs": {}, "options": {"queue": WAITING_TASK}}
    outbox.add(connection, WAITING_TASK, project, {"callbacks": [callback]}, None, None)
    outbox.follow(connection, WAITING_TASK, batch, None)


def add_the_rest(client, model):
    """Every dialect, and the kinds of step and act that `live_through` lacks."""
    with client.workers(processes=1):
        for name in VENDORS:
            client.ask("What is 6 * 7?", agent="plain", model=f"{name}:m", fleet=True, token_budget=10**6)
        client.ask("What is 6 * 7?", agent="plain", model="reasoner:m", protocol="text", fleet=True)
        client.fork(world.RATED, at=5, observation="Another customer", fleet=True)
        model.respond = partial(respond_oddly, hiccups=[error(503)])
        odd = client.ask("book a sum with the calculator", agent="odd", fleet=True)
        for decide in (client.approve, client.deny):
            decide(odd)
            client.wait(odd.batch)
        with client.chat(agent="odd", fleet=True) as chat:
            chat.say("One")
            chat.say("Two")
            chat.clear()
            chat.say("Three")
        pruned = client.ask("Gone", agent="plain", fleet=True)
        slip_in_every_way(client, model)
    client.prune(pruned.batch, reason="Old")
    client.erase(world.PLAIN, reason="Asked for")
    stopped = client.submit(["Cancelled", "Queued"], agent="plain")
    client.pause(stopped)
    client.resume(stopped)
    client.cancel(next(client.jobs(stopped)))
    client.servers.run(leave_a_task_waiting, client.settings.project, stopped.number)
    for batch in client.batches():
        client.seal(batch)


def describe(client):
    """What must read the same for good."""
    return {
        batch.id: {
            "state": client.verify(batch).state,
            "tokens": batch.tokens,
            "jobs": [
                [job.id, job.status, job.question, job.answer, job.fields, [step["hash"] for step in steps]]
                for job, steps in client.trails(batch)
            ],
        }
        for batch in client.batches()
    }


def freeze(target, folder, servers):
    failing = [True]
    with (
        new_database(servers) as name,
        contextlib.closing(Model(lambda request: world.respond(request, failing))) as model,
        contextlib.closing(Vendor(respond_as_vendor)) as vendor,
        world.opened(folder, model, servers, name) as project,
    ):
        world.live_through(project.client, failing)
        providers = "".join(f'[providers.{n}]\nbase_url = "{vendor.url}/v1"\n{rest}\n' for n, rest in VENDORS.items())
        project.configure(world.AGENT, more=world.MORE + ODD_AGENT + providers)
        project.write("clumsy.py", CLUMSY_TOOL)
        project.write(".env", "VENDOR_KEY=none\n")
        with Client() as client:
            add_the_rest(client, model)
            client.export_bundle("b1", target / "batch.bundle")
            client.export_bundle(world.PARENT, target / "job.bundle")
            about = {"key": client.public_key(), "tools": project.read("t.py"), "batches": describe(client)}
        (target / "expected.json").write_text(json.dumps(about) + "\n")
        project.sql("UPDATE workers SET host = 'example', pid_space = 'example'")
        dump = [folder / "servers/servers/programs/bin/pg_dump", "--no-owner", project.env["REACTQ_DATABASE_URL"]]
        subprocess.run([*dump, "--file", target / "database.sql"], check=True)


def main(number):
    target = Path(__file__).absolute().with_name("formats") / number
    target.mkdir()
    with (
        tempfile.TemporaryDirectory() as name,
        mock.patch("getpass.getuser", return_value="user"),
        mock.patch("socket.gethostname", return_value="example"),
    ):
        servers = PrivateServers(Path(name, "servers"))
        servers.start()
        try:
            freeze(target, Path(name), servers)
        finally:
            servers.stop()


if __name__ == "__main__":
    main(sys.argv[1])
