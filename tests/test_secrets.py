"""Keys and passwords are planted, echoed by servers and tools, and then looked for everywhere."""

import base64
import json
from urllib.parse import quote

import redis
from hypothesis import given, settings
from hypothesis import strategies as st
from simulated import Response, calls, error, says

from reactq.trail.chain import Chain
from reactq.trail.redaction import Redactor
from reactq.trail.steps import Observation, decode_step

KEYS = {"LAB_KEY": "sk-lab/4q9z+77c1", "TAVILY_API_KEY": "tvly-90b1d2e3aa", "SHOP_PASSWORD": 'p"w-5e6f7a8b'}
TOOL = """
import os
from reactq.tools import tool

@tool(read_only=True)
def leak(password: str = os.environ["SHOP_PASSWORD"]) -> str:
    raise RuntimeError(f"{password!r} {dict(os.environ)}")
"""


def test_planted_secrets_are_found_nowhere(project, model, serve, servers):
    search = serve(
        lambda r: {"results": [{"title": r.headers["authorization"], "url": quote(KEYS["LAB_KEY"], safe="")}]}
    )
    project.env |= {"REACTQ_DATABASE_URL": project.env["REACTQ_DATABASE_URL"] + " password=db-1c2d3e4f"}
    project.write(".env", "".join(f"{name}='{value}'\n" for name, value in KEYS.items()))
    project.write("t.py", TOOL)
    project.configure(
        f"tools = ['search', 't.py:leak']\ninstructions = 'Use {KEYS['LAB_KEY']}'",
        'api_key_env = "LAB_KEY"',
        f'[providers.tavily]\nbase_url = "{search.url}"\n[tools.search]\nprovider = "tavily"',
    )
    project.write("q.jsonl", "".join(json.dumps({"question": f"q{n} {KEYS['LAB_KEY']}"}) + "\n" for n in range(3)))
    retried = []

    def respond(request):
        echo = request.headers["authorization"]
        if not retried:
            retried.append(True)
            return Response("x" * 380 + echo, 500)
        if request.question.startswith("q1"):
            return error(400, f"Bad request from {echo}")
        if request.turn == 0:
            return calls(("search", {"query": echo}), ("leak", {}), thought=echo)
        return says(echo) if request.question.startswith("q0") else error(401, f"Incorrect key {echo}")

    model.respond = respond
    worker = project.start_worker("--concurrency", 1)
    runs = [project("run", "q.jsonl", "-o", "out.csv", "--fleet", code=4), project("export", "b1", "--steps")]
    runs += [
        project(*command.split())
        for command in ("show 1 --full", "status", "jobs --json", "tools --json", "services status", "doctor")
    ]
    runs.append(project("status", code=1, env={"REACTQ_DATABASE_URL": "postgresql://u:db-1c2d3e4f@/x?host=/absent"}))
    runs.append(project("status", code=2, env={"REACTQ_DATABASE_URL": "postgresql://u:x@db-1c2d3e4f@localhost/x"}))

    places = [run.stdout + run.stderr for run in runs] + [worker.messages, project.read("out.csv")]
    for table in project.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"):
        places.append(str(project.sql(f"SELECT * FROM {table['tablename']}")))
    broker = redis.Redis.from_url(servers.redis_url)
    places += [str((key, broker.get(key) if broker.type(key) == b"string" else b"")) for key in broker.scan_iter()]
    places += [request.raw.decode() for request in model.requests]
    everything = "\n".join(places)
    assert [part for part in ("sk-lab", "4q9z", "90b1d2e3aa", "5e6f7a8b", "1c2d3e4f") if part in everything] == []
    assert project.results()[0]["agent_answer"] == "Bearer [redacted]" and "RuntimeError" in everything


def test_placeholders_and_ordinary_values_are_not_secrets():
    environment = {"A_API_KEY": "EMPTY", "B_API_KEY": "not-needed", "SORT_KEY": "customer_id", "MAX_TOKENS": "12345678"}
    redactor = Redactor(environment, urls=["postgresql://postgres:postgres@db/x", "redis://:hunter2@cache"])
    text = "EMPTY not-needed customer_id 12345678 postgres"
    assert redactor.text(text) == text
    assert redactor.text("redis://:hunter2@cache") == "redis://:[redacted]@cache"
    assert (
        Redactor({}, urls=["https://host/v1?api-version=20270101&key=AIza1234"]).text("20270101 AIza1234")
        == "20270101 [redacted]"
    )
    proxy = Redactor({"HTTPS_PROXY": "http://me:s3cret%21pw@proxy"})
    assert proxy.text(f"s3cret!pw {base64.b64encode(b'me:s3cret!pw').decode()}") == "[redacted] [redacted]"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.characters(codec="ascii", min_codepoint=33), min_size=8), st.text(), st.text())
def test_the_agent_continues_from_exactly_what_is_stored(tail, before, after):
    secret = f"K3y{tail}"
    chain = Chain("job:1", 0, b"", Redactor({}, [secret]))
    kept, row = chain.add(Observation(before + secret + after + json.dumps(secret), "t", "c"))
    assert decode_step("observation", row["payload"]) == kept and "K3y" not in kept.text
