"""Watching a job's replies as they are written."""

import hashlib
import json
import threading

import pytest
import redis
from project import PATIENCE
from simulated import Response, error
from vendors import EVENTS, REPLIES, Vendor, chat_reply, check_request, sse

from reactq.agent import model_requests
from reactq.agent.snapshot import Snapshot
from reactq.agent.state import State
from reactq.trail.steps import decode_step

KEY = "sk-very-secret-key"


def outline(events):
    """Steps by their kind, and runs of pieces joined."""
    found = []
    for event in events:
        if event.text and found and found[-1].startswith(f"{event.kind}: "):
            found[-1] += event.text
        else:
            found.append(
                f"{event.kind}: {event.text}" if event.text else event.step["kind"] if event.step else "restart"
            )
    return found


def submit(project, client, vendor, model, agent="", **options):
    tables = "".join(f'[providers.{name}]\nbase_url = "{vendor.url}/v1"\ndialect = "{name}"\n' for name in REPLIES)
    project.configure(agent, more=tables)
    opened = client()
    batch = opened.submit(["6 * 7?"], model=model, **options)
    project.sql("UPDATE batches SET stream = true")
    return opened, next(iter(list(opened.jobs(batch)))).id


@pytest.fixture
def secret(project):
    project.env["ANTHROPIC_API_KEY"] = KEY


def test_a_job_is_watched_across_a_broken_stream_and_a_fallback(project, secret, client, serve, servers):
    def respond(dialect, request):
        check_request(dialect, request.body)
        match dialect, len(vendor.requests):
            case "anthropic", 1:
                return Response(sse(list(EVENTS[dialect](REPLIES[dialect]("A false start.")))[:-2]))
            case "anthropic", 2:
                return REPLIES[dialect]("Let me see.", "id_1")
            case "anthropic", _:
                return error(400, "Your credit balance is too low")
        return REPLIES[dialect](f"42, says {KEY}. Yes")

    vendor = serve(respond, Vendor)
    opened, job = submit(project, client, vendor, "anthropic:m", 'fallback = "responses:m"', token_budget=10**6)
    project.start_worker()
    events = list(opened.watch(job))
    found = outline(events)
    assert found[:2] == ["question", "thought: Hmm, a sum."]
    assert found[2].startswith("answer: A false start.")
    assert found[3:] == [
        *("restart", "retry", "thought: Hmm, a sum.", "answer: Let me see.", "restart", "thought", "action"),
        *("observation", "fallback", "thought: Hmm, a sum.", "answer: 42, says [redacted]. Yes", "thought", "answer"),
    ]
    assert [event.step for event in events if event.step] == opened.steps(job)
    assert list(opened.watch(job)) == events  # for one who comes late
    assert (vendor.requests[0].headers["x-api-key"], vendor.requests[0].body["max_tokens"]) == (KEY, 16_384)
    assert "signed-id_1" in vendor.requests[2].raw.decode()
    assert "signed" not in vendor.requests[3].raw.decode()

    agent, state = Snapshot.from_json(json.loads(project.sql("SELECT body FROM snapshots")[0]["body"])), State()
    models, sent = {str(model): model for model in agent.models}, [request.body for request in vendor.requests]
    for row in project.sql("SELECT * FROM steps ORDER BY seq"):
        step = decode_step(row["kind"], row["payload"])
        if step.kind == "thought":
            body = model_requests.build_request(agent, state, models[step.model], step.output_cap)
            assert hashlib.sha256(body).hexdigest() == step.request_hash
            assert json.loads(body) | {"stream": True} in sent
            assert (row["input_tokens"], row["output_tokens"]) == (100, 20)
        state.add(step)

    with redis.Redis.from_url(servers.redis_url) as store:
        keys = store.keys("reactq:live:*")
        assert all(store.ttl(key) > 0 for key in keys)
        assert "sk-" not in str([store.xrange(key) for key in keys])
        store.delete(*keys)
    assert outline(opened.watch(job))[-3:] == ["answer: 42, says [redacted]. Yes", "thought", "answer"]


def test_words_are_seen_before_the_reply_has_ended(project, client, serve):
    seen = threading.Event()
    chunks = list(EVENTS["chat"](chat_reply("Final Answer: it is 42")))
    # The server never ends its body: the stream's own ending must do.
    vendor = serve(lambda *_: Response(sse(chunks[:-4]), headers={"content-length": 10**6}), Vendor)

    class Pausing(vendor.server.RequestHandlerClass):
        def write(self, response):
            super().write(response)
            seen.wait(PATIENCE)
            self.wfile.write(sse(chunks[-4:]).encode())

    vendor.server.RequestHandlerClass = Pausing
    opened, job = submit(project, client, vendor, "chat:m", 'protocol = "text"')
    project.start_worker()
    events = []
    for event in opened.watch(job):
        events.append(event)
        if event.kind == "answer" and not seen.is_set():
            assert project.kinds() == ["question"]
            seen.set()
    assert outline(events) == ["question", "thought: Hmm, a sum.", "answer: it is 42", "thought", "answer"]
