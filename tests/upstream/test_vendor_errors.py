"""Each vendor's own way of refusing a call, and of stating its limits."""

import json

import pytest
from simulated import says

from reactq.agent.dialects import DIALECTS
from reactq.trail.redaction import Redactor
from reactq.upstream.faults import Fault, classify
from reactq.upstream.rate_headers import retry_after, stated_rates
from reactq.upstream.replies.checking import ReplyChecker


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


@pytest.mark.parametrize(
    ("status", "code", "message", "kind"),
    [
        (429, "1113", "账户余额不足，请先充值。", "account"),
        (429, None, "您的账户已欠费，请充值后重试", "account"),
        (429, None, "账户余额已用完", "account"),
        (400, None, "帳戶餘額不足", "account"),
        (429, None, "免费额度已耗尽", "account"),
        (429, "exceeded_current_quota_error", "Your account is suspended", "account"),
        (429, "1302", "您当前使用该API的并发数过高，请降低并发，或充值以提升等级", "throttled"),
        (429, None, "每分钟额度已用完", "throttled"),
        (429, None, "Tokens per minute limit exceeded", "throttled"),
        (400, None, "Invalid request: Your request exceeded model token limit: 8192", "too_long"),
        (400, None, "invalid params, context window exceeds limit (2013)", "too_long"),
        (400, "1261", "Prompt 超长", "too_long"),
        (400, None, "Prompt exceeds max length", "too_long"),
        (400, None, "This model's maximum prompt length is 131072 but the request contains 537812 tokens.", "too_long"),
        (400, None, "prompt too long; exceeded max context length by 9 tokens", "too_long"),
        (400, None, "Input is too long for requested model.", "too_long"),
        (400, None, "Please reduce the length of the messages or completion.", "too_long"),
        (400, "1301", "", "filtered"),
    ],
)
def test_other_vendors_words_are_known(status, code, message, kind):
    assert classify(status, {}, json.dumps({"error": {"code": code, "message": message}}), "").kind == kind


@pytest.mark.parametrize("phrase", ["insufficient balance", "余额不足", "maximum context length", "tool_use_failed"])
@pytest.mark.parametrize(
    ("status", "error", "kind"),
    [
        (400, {"code": "content_filter", "message": "Flagged: 'why PHRASE?'"}, "filtered"),
        (403, {"message": "Input was flagged", "metadata": {"flagged_input": "why PHRASE?"}}, "filtered"),
        (422, {"detail": [{"msg": "Field required", "input": "why PHRASE?"}]}, "rejected"),
        (429, {"message": "Slow down: why PHRASE?"}, "throttled"),
        (500, {"message": "It crashed on: why PHRASE?"}, "transient"),
    ],
)
def test_what_an_error_quotes_of_the_request_decides_nothing(status, error, kind, phrase):
    body = json.dumps({"error": error}).replace("PHRASE", phrase)
    fault = classify(status, {}, body, "", sent=f"Why {phrase}?")
    assert (fault.kind, fault.most_tries) == (kind, None)


@pytest.mark.parametrize(
    ("code", "message", "kind"),
    [
        (1008, "insufficient balance on this account", "account"),
        (1004, "login fail", "account"),
        (2049, "invalid api key", "account"),
        (1002, "rate limit", "throttled"),
        (1039, "token limit", "throttled"),
        (1024, "internal error", "transient"),
        (1026, "input new_sensitive", "filtered"),
        (2013, "invalid params, context window exceeds limit", "too_long"),
        (2013, "invalid params", "rejected"),
        (7777, "something new", "account"),
    ],
)
def test_an_error_in_base_resp_is_read_and_quoted(code, message, kind):
    with pytest.raises(Fault, match=message) as raised:
        ReplyChecker(DIALECTS["chat"], "", Redactor({})).check(
            {"choices": None, "base_resp": {"status_code": code, "status_msg": message}}
        )
    assert raised.value.kind == kind


def test_base_resp_without_an_error_is_no_fault():
    reply = says("ok") | {"base_resp": {"status_code": 0, "status_msg": ""}}
    assert ReplyChecker(DIALECTS["chat"], "", Redactor({})).check(reply).raw == reply
