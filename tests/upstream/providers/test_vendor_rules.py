"""What particular models are sent, and what their replies cost."""

from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from model_specs import spec, with_usage
from simulated import says
from vendors import anthropic_reply, check_request, responses_reply

from reactq.agent.changes import changes
from reactq.agent.dialects import DIALECTS
from reactq.agent.dialects.usage import Usage
from reactq.agent.snapshot import ModelSpec
from reactq.config.settings import Settings
from reactq.errors import InputError
from reactq.operations.agent_setup.snapshots import build_snapshot
from reactq.trail.redaction import Redactor
from reactq.upstream.providers.prices import Prices

LUNA = ModelSpec("openai", "gpt-6-luna")
PRICES = Prices(Settings())


def cost(model, reply, prices=PRICES):
    return prices.of_model(model, DIALECTS[model.dialect].read(reply).usage())


@pytest.mark.parametrize(
    ("name", "thinking", "dialect"),
    [
        ("gpt-5.4", "low", "responses"),
        ("gpt-5.4-mini", True, "responses"),
        ("gpt-5.4", None, "chat"),
        ("gpt-5.4", False, "chat"),
        ("gpt-5.5-pro", None, "responses"),
    ],
)
def test_an_openai_model_gets_the_dialect_that_it_needs(name, thinking, dialect):
    assert spec(f"openai:{name}", thinking=thinking).dialect == dialect


def test_chat_completions_is_refused_where_it_cannot_work():
    with pytest.raises(InputError, match='dialect = "responses"'):
        spec("openai:gpt-5.4", Settings(providers={"openai": {"dialect": "chat"}}), thinking=True)


@pytest.mark.parametrize("name", ["claude-haiku-4-5", "claude-opus-4-5-20251101", "claude-sonnet-4-20250514"])
@pytest.mark.parametrize("cap", [None, 1025, 2000, 50_000])
@pytest.mark.parametrize("thinking", [True, "high"])
def test_an_older_claude_gets_a_thinking_budget_under_its_cap(name, cap, thinking):
    sent = spec(f"anthropic:{name}", thinking=thinking, max_output_tokens=cap).parameters
    check_request("anthropic", sent | {"model": name, "messages": []})
    assert sent["thinking"]["type"] == "enabled"
    assert 1024 <= sent["thinking"]["budget_tokens"] < sent["max_tokens"] == (cap or 16_384)
    assert ("output_config" in sent) == ("opus" in name and thinking == "high")


def test_a_cap_that_leaves_claude_no_room_to_think_is_refused():
    with pytest.raises(InputError, match="Raise max_output_tokens"):
        spec("anthropic:claude-haiku-4-5", thinking=True, max_output_tokens=1024)


@pytest.mark.parametrize(
    ("model", "thinking", "sent"),
    [
        ("anthropic:claude-opus-4-6", True, {"thinking": {"type": "adaptive", "display": "summarized"}}),
        ("groq:qwen/qwen3-32b", "high", {"reasoning_effort": "default"}),
        ("groq:qwen/qwen3.6-27b", True, {"reasoning_effort": "default"}),
        ("groq:qwen/qwen3.6-27b", False, {"reasoning_effort": "none"}),
        ("groq:qwen/qwen3.8-27b", "high", {"reasoning_effort": "high"}),
        ("groq:llama-3.3-70b-versatile", False, {}),
        ("dashscope:qwen3.8-max", "low", {"enable_thinking": True, "reasoning_effort": "low"}),
        ("dashscope-intl:qwen4-max", "medium", {"enable_thinking": True, "reasoning_effort": "medium"}),
        ("dashscope:qwen3.8-max", False, {"enable_thinking": False}),
        ("dashscope:qwen-plus", "low", {"enable_thinking": True}),
    ],
)
def test_thinking_is_spelt_as_the_model_takes_it(model, thinking, sent):
    assert spec(model, thinking=thinking).parameters == sent


def test_qwen_is_not_sent_both_an_effort_and_a_budget():
    sent = spec("dashscope:qwen3.8-max", thinking="low", extra_body={"thinking_budget": 900}).parameters
    assert "reasoning_effort" not in sent


def test_current_qwen_models_get_their_reasoning_back():
    assert spec("dashscope:qwen3.8-flash").echoed_fields == ["reasoning_content"]
    assert spec("dashscope:qwen-plus").echoed_fields == []


@pytest.mark.parametrize(
    ("model", "reply", "tier", "factor"),
    [
        (LUNA, says("."), "priority", "2"),
        (ModelSpec("openai", "gpt-6-luna", dialect="responses"), responses_reply("."), "flex", "0.5"),
        (ModelSpec("azure", "gpt-6-luna"), says("."), "priority", "2"),
        (LUNA, says("."), "default", "1"),
        (ModelSpec("gemini", "gemini-3.8-flash"), says("."), "flex", "0.5"),
        (ModelSpec("groq", "openai/gpt-oss-120b"), says("."), "flex", "1"),
    ],
)
def test_a_call_is_priced_at_the_tier_of_its_reply(model, reply, tier, factor):
    assert cost(model, reply | {"service_tier": tier}) == cost(model, reply) * Decimal(factor)


def test_the_tier_asked_for_counts_only_when_the_reply_names_none():
    flex = ModelSpec("openai", "gpt-6-luna", {"service_tier": "flex"})
    assert cost(flex, says(".")) * 2 == cost(flex, says(".") | {"service_tier": "default"}) == cost(LUNA, says("."))


def test_anthropics_fast_mode_and_long_caching_cost_more():
    opus, reply = ModelSpec("anthropic", "claude-opus-5-6", dialect="anthropic"), anthropic_reply(".")
    assert cost(opus, with_usage(reply, speed="fast")) > cost(opus, reply)
    assert cost(opus, with_usage(reply, cache_creation={"ephemeral_1h_input_tokens": 10})) > cost(opus, reply)


def test_openrouters_own_charge_is_the_cost():
    model = ModelSpec("openrouter", "some/new-model")
    reply = with_usage(says("."), cost=0.25, cost_details={"upstream_inference_cost": 0.5})
    assert cost(model, reply) == Decimal("0.25")
    assert cost(model, with_usage(reply, is_byok=True)) == Decimal("0.75")
    assert cost(model, reply, Prices(Settings(currency="CNY"))) is None
    assert cost(LUNA, reply) == cost(LUNA, says("."))


@pytest.mark.parametrize("name", ["cache_write_tokens", "cache_creation_input_tokens"])
def test_own_prices_have_a_rate_for_cache_writes(name):
    prices = Prices(Settings(prices={str(LUNA): {"input": 1, "output": 0, "cache_write": 3}}))
    reply = {"usage": {"prompt_tokens": 1_000_000, "prompt_tokens_details": {name: 500_000}}}
    assert cost(LUNA, reply, prices) == 2
    assert prices.at_most(LUNA, Usage(1_000_000, 0)) == 3


def test_deepseek_is_off_peak_all_weekend():
    friday, saturday, sunday, monday = (
        PRICES.of_model(
            ModelSpec("deepseek", "deepseek-flash"), Usage(1000, 100), datetime(2027, 1, day, 2, tzinfo=UTC)
        )
        for day in (8, 9, 10, 11)
    )
    assert friday == monday == 2 * saturday == 2 * sunday


@pytest.mark.parametrize("tier", [None, "default", "flex", "priority"])
@pytest.mark.parametrize(("cached", "written"), [(0, 0), (1000, 0), (0, 1000)])
def test_what_is_set_aside_covers_any_reply(tier, cached, written):
    used = Usage(1000, 100, cached, written, tier=tier)
    assert PRICES.of_model(LUNA, used) <= PRICES.at_most(LUNA, Usage(1000, 100))


def test_a_qwen_agent_of_format_1_is_unchanged_by_the_default_not_to_think():
    new = build_snapshot(Settings().with_agent("default", model="dashscope:qwen3-32b"), "default", Redactor({}))
    [model] = new.models
    assert model.parameters["enable_thinking"] is False
    without = {name: value for name, value in model.parameters.items() if name != "enable_thinking"}
    assert changes(replace(new, format=1, models=[replace(model, parameters=without)]), new) == []
