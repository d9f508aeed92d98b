"""Costs, and budgets that hold."""

import threading
from decimal import Decimal

import pytest
import redis
from project import until
from simulated import Response, calls, error, says

from reactq.agent.dialects import DIALECTS
from reactq.agent.dialects.usage import Usage
from reactq.agent.snapshot import ModelSpec
from reactq.config.settings import Settings
from reactq.operations.agent_setup.snapshots import build_snapshot
from reactq.trail.redaction import Redactor
from reactq.upstream.providers.prices import Prices
from reactq.worker.budgeting.output_caps import thrifty_cap

PRICES = '[prices."lab:m"]\ninput = 10\noutput = 50'  # a call of 100 + 20 tokens costs 0.002


def test_prices_come_from_the_user_then_the_library_and_are_never_guessed():
    usage, luna, qwen = (
        Usage(2000, 1000, cached=1000),
        ModelSpec("openai", "gpt-6-luna"),
        ModelSpec("dashscope", "qwen-plus"),
    )
    assert Prices(Settings()).of_model(luna, usage) > Prices(Settings()).of_model(luna, Usage(2000, 1000, 2000)) > 0
    assert Prices(Settings()).of_model(qwen, usage) is None
    yuan = Prices(
        Settings(currency="CNY", prices={"dashscope:qwen-plus": {"input": 0.8, "output": 2, "cached_input": 0.16}})
    )
    assert (yuan.of_model(qwen, usage), yuan.of_model(luna, usage)) == (Decimal("0.00296"), None)
    assert (yuan.of_service("tavily"), yuan.of_service("wikipedia")) == (None, 0)
    assert DIALECTS["chat"].read(
        {"usage": {"prompt_tokens": 35, "completion_tokens": 12, "total_tokens": 109}}
    ).usage() == Usage(35, 74)
    assert DIALECTS["chat"].read({"usage": None}).usage() is None


def test_cost_adds_up_from_steps_with_paid_search(project, model, serve):
    search = serve(lambda request: {"results": []})
    project.env["TAVILY_API_KEY"] = "tavily-key-1"
    tavily = f'[providers.tavily]\nbase_url = "{search.url}"\n[tools.search]\nprovider = "tavily"'
    project.configure('tools = ["search"]', more=f"{PRICES}\n{tavily}")
    assert "[prices.tavily]\ncall = " in project("submit", project.questions(5), "--max-cost", 1, code=2).stderr

    project.configure('tools = ["search"]', more=f"{PRICES}\n{tavily}\n[prices.tavily]\ncall = 0.008")
    model.script(calls(("search", {"query": "the same"})), says("ok"))
    batch = project.json("run", "q.csv", "-o", "out.csv", "--max-cost", 5)
    assert sorted(float(row["agent_cost"]) for row in project.results()) == [0.004] * 4 + [0.012]
    assert (batch["cost"], batch["tokens"], len(search.requests)) == (0.028, 1200, 1)
    stats = project.json("stats")
    assert [(row["name"], row["calls"], row["cached"], row["cost"]) for row in stats["models"] + stats["tools"]] == [
        ("lab:m", 10, 0, 0.02),
        ("search", 5, 4, 0.008),
    ]


@pytest.mark.parametrize(("flag", "low", "high"), [("--max-cost", 0.5, 5), ("--token-budget", 30_000, 300_000)])
def test_a_budget_pauses_the_batch_and_resume_raises_it(project, model, flag, low, high):
    project.configure(more=PRICES)
    done = project("run", project.questions(150), "-o", "out.csv", flag, low, "--processes", 2, code=4)
    assert flag in done.stderr
    assert 235 <= len(model.requests) <= 250
    assert project.count("answered") > 50
    project("run", "q.csv", "-o", "out.csv", code=4)
    assert len(model.requests) <= 250

    project.start_worker()
    project("resume", "b1", flag, high)
    project("wait", "b1")
    assert len(model.requests) == 450


def test_a_budget_holds_when_every_reply_is_the_longest_allowed_and_some_are_lost(project, model, servers):
    billed, hold = [], threading.Event()

    def respond(request):
        billed.append(100 + request.body["max_tokens"])
        if len(billed) > 10 and not hold.is_set():
            hold.wait()
        return Response(says("ok", tokens=(100, request.body["max_tokens"])), cut=len(billed) % 7 == 0)

    model.respond = respond
    run = project.start("run", project.questions(500), "--token-budget", 300_000, "--processes", 2)
    until(lambda: len(billed) > 14)  # each long reply raises the next cap, so few more may fit
    run.crash()
    redis.Redis.from_url(servers.redis_url).flushall()
    hold.set()
    project("run", "q.csv", "--processes", 2, code=4)
    batch = project.json("status")
    assert 150_000 < sum(billed) <= batch["tokens"] + batch["unrecorded_tokens"] <= 300_000


@pytest.mark.parametrize(
    ("name", "agent", "cap_field", "beyond"),
    [
        ("qwen-plus", {}, "max_tokens", 0),
        ("qwen-plus", {"thinking": True}, "max_tokens", 131_072),
        ("qwen3.6-27b", {"extra_body": {"thinking_budget": 900}}, "max_tokens", 900),
        ("qwen3.6-27b", {"thinking": False}, "max_tokens", 0),
        ("qwen3.5-plus", {}, "max_completion_tokens", 0),
    ],
)
def test_qwens_reasoning_is_under_the_cap_or_set_aside(name, agent, cap_field, beyond):
    settings = Settings(agents={"default": {"model": f"dashscope:{name}", **agent}})
    [model] = build_snapshot(settings, "default", Redactor({})).models
    assert (model.output_cap_field, DIALECTS["chat"].reasoning_beyond_cap(model, "dashscope")) == (cap_field, beyond)


def test_status_forecasts_cost_and_time(project, model):
    project.configure(provider="rpm = 1200", more=PRICES)
    assert "roughly" in project("submit", project.questions(1000)).stderr
    project.start_worker()
    until(lambda: project.count("answered") > 20)
    batch = project.json("status")
    assert 4 < batch["forecast_cost"] < 8
    assert batch["seconds_left"] > 60
    assert batch["waiting_for"] == ["lab:m is at its request limit"]


def test_replies_without_full_usage_count_at_their_most_and_the_cap_can_be_raised(project, model):
    project.configure(more=PRICES)
    model.script(says("ok") | {"usage": {"completion_tokens": 1}})
    project("run", project.questions(10), "--max-cost", 0.5, code=4)
    assert len(model.requests) < 10
    assert project.json("status")["cost"] is None
    project("run", "q.csv", "--max-cost", 5)


def writes(needed, most=None):
    """A model whose answers take so many tokens, and that refuses a cap above `most`."""

    def respond(request):
        cap = request.body.get("max_tokens") or request.body.get("max_completion_tokens")
        if most and cap and cap > most:
            return error(400, f"max_tokens must be at most {most}")
        wanted = needed(request) if callable(needed) else needed
        written = min(wanted, cap or wanted)
        return says("ok", tokens=(100, written), finish_reason="stop" if written == wanted else "length")

    return respond


@pytest.mark.parametrize(("needed", "most"), [(6000, None), (20_000, None), (6000, 7000)])
def test_a_budget_that_suffices_changes_neither_answers_nor_cost(project, model, needed, most):
    project.configure(more=PRICES)
    model.respond = writes(needed, most)
    cost = 10 * (0.001 + needed * 0.00005)
    batch = project.json("run", project.questions(10), "--max-cost", 5 * cost)
    assert (batch["counts"]["answered"], batch["cost"]) == (10, pytest.approx(cost))


def test_a_reply_that_the_budgets_cap_cuts_off_is_asked_for_again(project, model):
    project.configure("max_corrections = 0", more=PRICES)
    model.respond = writes(lambda request: 3000 if request.question == "q40" else 20)
    batch = project.json("run", project.questions(100), "--token-budget", 60_000, "--concurrency", 8)
    assert batch["counts"]["answered"] == 100
    assert sum(request.question == "q40" for request in model.requests) > 1
    project("replay", "b1")


def test_a_rare_long_reply_does_not_raise_the_cap_of_all():
    short, long = Usage(300, 100), Usage(300, 6000)
    assert thrifty_cap([short] * 60 + [long] * 2) == pytest.approx(110)
    assert thrifty_cap([short] * 10 + [long] * 50) == pytest.approx(6600)


def test_a_budget_takes_little_from_a_token_quota_that_counts_the_cap(project, model):
    project.configure(provider='like = "openai"\ntpm = 120_000', more=PRICES)
    model.respond = writes(20)
    project("run", project.questions(20), "--max-cost", 20)
    assert max(request.body.get("max_completion_tokens", 0) for request in model.requests) <= 256
