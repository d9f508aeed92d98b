"""A probe tells an outage from a bad question, so that every retry has an end, and all that it costs is shown."""

import asyncio
import json
import socket
import time
import uuid

import pytest
from simulated import Model, Response, calls, error, reply, says, two_sums
from tool_calls import context_for

from reactq.agent.model_requests import probe_request
from reactq.agent.snapshot import ModelSpec
from reactq.config.settings import Settings
from reactq.tools.builtin.web.search import default_provider, search
from reactq.trail.redaction import Redactor
from reactq.upstream.connections import Upstream
from reactq.upstream.faults import Fault
from reactq.upstream.retries import blame, caller
from reactq.upstream.retries.caller import AccountProblem, Caller, Effort, OutsideCall

PRICES = '[prices."lab:m"]\ninput = 10\noutput = 50'
BILLED_ERROR = reply({"content": "half"}, "error", tokens=(100, 2000))
MODEL = ModelSpec("lab", "m")


@pytest.fixture
def together(servers, serve, monkeypatch):
    """Runs calls at once through the real limiter, with short pauses. Gives their outcomes, and the requests."""
    monkeypatch.setattr(caller, "LONGEST_BACKOFF", 0.02)
    monkeypatch.setattr(caller, "PROBE_POLL_SECONDS", 0.01)
    monkeypatch.setattr(blame, "HICCUP_SECONDS", 0.1)
    monkeypatch.setenv("no_proxy", "*")

    async def note(_):
        pass

    async def outcome(call, upstream, question):
        try:
            await call(upstream, Caller(0, 0, note, lambda: True), question)
        except Fault:
            return "failed"
        except AccountProblem as problem:
            return f"paused: {problem}"
        return "answered"

    async def run(call, provider, respond, questions):
        service = serve(respond)
        table = {"base_url": f"{service.url}/{uuid.uuid4().hex}", "rpm": 60_000, "concurrency": 50}
        upstream = Upstream(Settings(providers={provider: table}), servers.redis_url, Redactor({}))
        try:
            async with asyncio.timeout(60):
                return await asyncio.gather(*(outcome(call, upstream, each) for each in questions)), service.requests
        finally:
            await upstream.http.close()
            await upstream.redis.aclose()

    return lambda *arguments: asyncio.run(run(*arguments))


async def ask_model(upstream, asker, question):
    endpoint = upstream.endpoint(MODEL)
    body = json.dumps({"messages": [{"content": "Answer."}, {"content": question}]}).encode()

    def probe():
        return asker.send_probe(
            OutsideCall(endpoint.gate, lambda: endpoint.complete(probe_request(MODEL), 0, None), Effort())
        )

    await asker.call(OutsideCall(endpoint.gate, lambda: endpoint.complete(body, 0, None), Effort()), probe)


async def ask_search(upstream, asker, query):
    gate = upstream.gate(next(iter(upstream.settings.providers)))
    await search.run({"query": query}, context_for(search, caller=asker, gates=[gate], http=upstream.http))


@pytest.mark.parametrize("count", [1, 7])
@pytest.mark.parametrize(
    "trouble",
    [error(500), {"choices": []}, "<html>Blocked</html>", Response(says("x"), cut=True), BILLED_ERROR, error(405)],
    ids=["500", "no choices", "page", "cut", "billed", "firewall"],
)
def test_bad_questions_fail_even_with_no_others_to_compare(together, trouble, count):
    questions = [f"q{n}" for n in range(count)]
    outcomes, requests = together(ask_model, "lab", lambda r: says("OK") if r.is_probe else trouble, questions)
    assert outcomes == ["failed"] * count
    assert sum(request.question == "q0" for request in requests) <= (5 if trouble is BILLED_ERROR else 11)


def test_a_hiccup_sends_no_probe(together):
    troubles = [error(500), BILLED_ERROR, error(503)]
    outcomes, requests = together(ask_model, "lab", lambda _: troubles.pop() if troubles else says("x"), ["q1"])
    assert outcomes == ["answered"]
    assert not any(request.is_probe for request in requests)


def test_in_an_outage_one_job_probes_for_all_and_none_fails(together):
    probes = []

    def respond(request):
        probes.extend([request] if request.is_probe else [])
        return says("x") if len(probes) > 30 else error(503)

    outcomes, requests = together(ask_model, "lab", respond, ["q1", "q2", "q3"])
    assert outcomes == ["answered"] * 3
    assert len(probes) == 31
    assert len(requests) <= 31 + 3 * 5


def test_an_outage_in_which_every_reply_is_billed_pauses(together):
    [outcome], requests = together(ask_model, "lab", lambda _: BILLED_ERROR, ["q1"])
    assert "each try may be billed" in outcome
    assert len(requests) == 5


@pytest.mark.parametrize(("is_empty", "expected"), [(False, "failed"), (True, "paused")])
def test_words_of_an_empty_account_that_the_question_holds_are_put_to_the_test(together, is_empty, expected):
    refusal = error(400, "Cannot serve: insufficient balance")
    question = "Why does my bank say insufficient balance?"
    [outcome], _ = together(
        ask_model, "lab", lambda r: says("OK") if r.is_probe and not is_empty else refusal, [question]
    )
    assert outcome.startswith(expected)


def test_a_429_that_never_clears_ends_in_the_providers_words(together, monkeypatch):
    monkeypatch.setattr(blame, "NEVER_CLEARED_SECONDS", 0.1)
    monkeypatch.setattr(blame, "LEAST_THROTTLED_TRIES", 3)
    [outcome], _ = together(ask_model, "lab", lambda _: error(429, "Saldo agotado"), ["q1"])
    assert "HTTP 429: Saldo agotado. Waiting has not helped" in outcome


def test_a_query_that_breaks_a_search_service_fails_alone(together):
    outcomes, _ = together(
        ask_search, "searxng", lambda r: error(500) if "bad" in r.target else {"results": []}, ["bad"]
    )
    assert outcomes == ["failed"]


def test_duckduckgo_that_has_never_served_a_search_pauses_with_advice(together):
    [outcome], requests = together(ask_search, "duckduckgo", lambda _: Response("", 202), ["rivers"])
    assert "Set TAVILY_API_KEY" in outcome
    assert len(requests) == 2


def test_search_defaults_to_a_service_that_is_set_up(monkeypatch):
    for name in ("TAVILY", "BRAVE", "BOCHA"):
        monkeypatch.setenv(f"{name}_API_KEY", "")
    assert default_provider(Settings()) == "duckduckgo"
    assert default_provider(Settings(providers={"searxng": {"base_url": "http://localhost:1"}})) == "searxng"
    monkeypatch.setenv("BRAVE_API_KEY", "brave-key-1")
    assert default_provider(Settings()) == "brave"


@pytest.mark.usefixtures("short_waits")
def test_billed_failures_and_probes_count_alike_everywhere(project, model):
    project.configure(more=PRICES)
    model.respond = lambda request: two_sums(request) if request.is_probe else BILLED_ERROR
    batch = project.json("run", project.questions(1), "-o", "out.csv", code=3)

    assert [request.is_probe for request in model.requests] == [False] * 4 + [True, False]
    cost = pytest.approx(5 * 0.101 + 0.0002)
    assert (batch["cost"], batch["tokens"]) == (cost, 5 * 2100 + 16)
    assert float(project.results()[0]["agent_cost"]) == cost
    assert [(row["name"], row["cost"]) for row in project.json("stats")["models"]] == [("lab:m", cost)]
    assert float(project.sql("SELECT sum(cost) FROM model_calls")[0]["sum"]) == cost
    project("verify", "b1")
    project("replay", "b1")


def test_a_try_that_gave_no_usage_is_shown_as_unrecorded_without_a_budget(project, model):
    project.configure(more=PRICES)
    replies = [says("ok"), Response(says("ok"), cut=True)]
    model.respond = lambda _: replies.pop()
    batch = project.json("run", project.questions(1))
    assert batch["cost"] == 0.002
    assert batch["unrecorded_cost"] >= 0.002


@pytest.mark.usefixtures("short_waits")
def test_an_empty_account_pauses_although_the_fallback_refuses(project, model, serve):
    spare = serve(lambda _: error(400, "Unsupported parameter"), kind=Model)
    project.configure('fallback = ["spare:s"]', more=f'[providers.spare]\nbase_url = "{spare.url}"')
    model.respond = lambda _: error(402, "Insufficient Balance")
    assert "Insufficient Balance" in project("run", project.questions(3), code=4).stderr
    assert project.count("failed") == 0


@pytest.mark.usefixtures("short_waits")
def test_nothing_listening_is_said_plainly_and_soon(project):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        port = unused.getsockname()[1]
        project.write("reactq.toml", f'[providers.lab]\nbase_url = "http://127.0.0.1:{port}/v1"')
        began = time.monotonic()
        said = project("ask", "q1", "--model", "lab:m", code=4).stderr
    assert time.monotonic() - began < blame.FIRST_CONTACT_SECONDS
    assert f"nothing is listening at 127.0.0.1:{port}. Start its server" in said
    assert "ssl" not in said.lower()


def test_a_paid_search_that_is_inconclusive_costs_each_try(project, model, serve):
    service = serve(lambda _: {})
    project.env["TAVILY_API_KEY"] = "tavily-key-1"
    tavily = f'[providers.tavily]\nbase_url = "{service.url}"\nrpm = 6000\n[prices.tavily]\ncall = 1'
    duckduckgo = f'[providers.duckduckgo]\nbase_url = "{service.url}/unused"'
    project.configure('tools = ["search"]', more=f"{PRICES}\n{tavily}\n{duckduckgo}")
    model.script(calls(("search", {"query": "rivers"})), says("ok"))
    assert project.json("run", project.questions(1))["cost"] == 3.004
    assert len(service.requests) == 3
