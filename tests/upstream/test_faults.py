"""What a failed call's status, headers and body are taken to mean."""

import time
from email.utils import formatdate

import httpx
import pytest

from reactq.upstream.faults import classify
from reactq.upstream.rate_headers import retry_after, stated_rates


@pytest.mark.parametrize(
    ("status", "body", "family", "kind"),
    [
        (529, '{"error": {"type": "overloaded_error"}}', "", "transient"),
        (502, "<html><h1>Bad Gateway</h1></html>", "", "transient"),
        (400, '{"error": {"code": "tool_use_failed"}}', "groq", "transient"),
        (429, '{"error": {"code": "rate_limit_exceeded"}}', "openai", "throttled"),
        (
            429,
            '{"error": {"message": "You exceeded your current quota", "code": "insufficient_quota"}}',
            "dashscope",
            "throttled",
        ),
        (
            429,
            '{"error": {"message": "You exceeded your current quota", "type": "insufficient_quota"}}',
            "openai",
            "account",
        ),
        (
            429,
            '[{"error": {"message": "exceeded your current quota", "details": [{"quotaId": "RequestsPerMinute"}]}}]',
            "",
            "throttled",
        ),
        (
            429,
            '[{"error": {"details": [{"violations": [{"quotaId": "RequestsPerDayPerProject"}]}]}}]',
            "gemini",
            "account",
        ),
        (429, '{"error": {"details": {"error_code": "enforced_spend_limit_reached"}}}', "", "account"),
        (429, '{"error": {"message": "Request too large for gpt"}}', "openai", "too_long"),
        (500, '{"error": {"type": "exceed_context_size_error"}}', "llamacpp", "too_long"),
        (400, '{"error": {"message": "Range of input length should be [1, 30720]"}}', "dashscope", "too_long"),
        (400, '{"error": {"code": "data_inspection_failed"}}', "dashscope", "filtered"),
        (
            403,
            '{"error": {"message": "Input was flagged", "metadata": {"flagged_input": "x"}}}',
            "openrouter",
            "filtered",
        ),
        (400, '{"error": {"code": "Arrearage"}}', "dashscope", "account"),
        (400, '{"error": {"message": "Model Not Exist"}}', "deepseek", "account"),
        (400, '[{"error": {"message": "API key not valid."}}]', "gemini", "account"),
        (402, '{"error": {"message": "Insufficient Balance"}}', "deepseek", "account"),
        (422, '{"error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}}', "brave", "account"),
        (432, '{"detail": {"error": "Plan limit"}}', "tavily", "account"),
        (400, '{"error": {"message": "Unsupported parameter", "code": null}}', "", "rejected"),
    ],
)
def test_error_replies_are_classified(status, body, family, kind):
    assert classify(status, httpx.Headers(), body, family).kind == kind


def test_headers_give_a_wait():
    assert retry_after(httpx.Headers({"retry-after": "9", "retry-after-ms": "250"})) == 0.25
    assert 3000 < retry_after(httpx.Headers({"retry-after": formatdate(time.time() + 3600, usegmt=True)})) <= 3600
    assert [retry_after(httpx.Headers({"retry-after": text})) for text in ("1.5", "nan", "soon")] == [1.5, None, None]


def test_a_body_may_give_the_wait():
    assert classify(429, httpx.Headers(), '{"details": [{"retryDelay": "1m7s"}]}', "").retry_after == 67


def test_openrouters_402_with_a_wait_is_throttling():
    assert classify(402, httpx.Headers({"retry-after": "1"}), "", "openrouter").kind == "throttled"


def test_headers_give_rates():
    openai = {
        "x-ratelimit-limit-requests": "600",
        "x-ratelimit-remaining-requests": "599",
        "x-ratelimit-reset-requests": "100ms",
    }
    assert stated_rates(openai | {"x-ratelimit-limit-tokens": "-1"}) == {"requests": 10}
    assert stated_rates({"x-ratelimit-limit": "1, 15000"}) == {"requests": 1}
