"""Each vendor's own way of refusing a call, and of stating its limits."""

import json

import pytest

from reactq.upstream.faults import classify
from reactq.upstream.headers import retry_after, stated_rates


@pytest.mark.parametrize(
    ("family", "status", "code", "message", "kind"),
    [
        ("anthropic", 400, None, "You have reached your specified workspace API usage limits.", "account"),
        ("anthropic", 400, None, "input length and `max_tokens` exceed context limit: 9 + 9 > 10", "too_long"),
        ("gemini", 400, 400, "Please pass a valid API key", "account"),
        ("gemini", 400, 400, "User location is not supported for the API use.", "account"),
        ("groq", 400, "blocked_api_access", "", "account"),
        ("groq", 400, "output_parse_failed", "Parsing failed.", "transient"),
        ("groq", 413, "rate_limit_exceeded", "Request too large for model `m`", "too_long"),
        ("groq", 498, None, "", "transient"),
        ("dashscope", 429, "limit_burst_rate", "", "throttled"),
        ("dashscope", 429, "insufficient_quota", "Allocated quota exceeded", "throttled"),
        ("dashscope", 429, "insufficient_quota", "Free allocated quota exceeded.", "account"),
        ("dashscope", 429, "PostpaidBillOverdue", "", "account"),
        ("dashscope", 429, "CommodityNotPurchased", "", "account"),
        ("dashscope", 429, "BudgetLimitExceeded", "", "account"),
        ("openrouter", 429, 429, "Rate limit exceeded: free-models-per-min.", "throttled"),
        ("openrouter", 429, 429, "Rate limit exceeded: free-models-per-day.", "account"),
        ("azure", 400, None, "Function tools with reasoning_effort are not supported for m", "account"),
        ("vllm", 400, 400, "The decoder prompt (length 9) is longer than the maximum model length of 8.", "too_long"),
        ("tavily", 432, None, "", "account"),
        ("tavily", 433, None, "", "account"),
    ],
)
def test_a_refusal_is_read_as_its_vendor_means_it(family, status, code, message, kind):
    assert classify(status, {}, json.dumps({"error": {"code": code, "message": message}}), family).kind == kind


def limit(unit, **fields):
    return {f"x-ratelimit-{name}-{unit}": str(value) for name, value in fields.items()}


def test_groq_counts_requests_by_the_day_and_tokens_by_the_minute():
    headers = limit("requests", limit=1000, remaining=998, reset="2m52.8s")
    assert stated_rates(headers | limit("tokens", limit=6000, remaining=5900, reset="1s")) == {"tokens": 100}


def test_azure_names_the_period_of_each_limit():
    headers = limit("requests", limit=50, renewalperiod=10)
    headers |= limit("tokens", limit=60_000, remaining=30_000, reset=1, renewalperiod=60)
    assert stated_rates(headers) == {"requests": 5, "tokens": 1000}
    assert retry_after({"retry-after-ms": "0", "retry-after": "1"}) == 1
