"""Sorts the ways in which an outside call fails by what should happen next."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ..agent.dialects import as_chat
from ..trail.redaction import Redactor
from .headers import retry_after, seconds

Kind = Literal[
    "transient",  # try again; many together are an outage
    "throttled",  # slow the fleet down, and try again
    "account",  # nothing will work until a person acts
    "too_long",  # these three are the fault of the one request
    "filtered",
    "rejected",
]


@dataclass
class Fault(Exception):
    kind: Kind
    message: str
    retry_after: float | None = None
    most_tries: int | None = None  # for a fault that the same request may well meet every time
    maybe_paid: bool = False  # the provider may have done the work
    timed_out: bool = False
    maybe_wrong_address: bool = False
    maybe_this_request: bool = False  # it reads like the account's fault, and may not be

    def __post_init__(self) -> None:
        self.args = self.kind, self.message  # so that it survives pickling

    def __str__(self) -> str:
        return self.message


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile("|".join(phrases), re.IGNORECASE)


_EMPTY_ACCOUNT = _any_of(
    "credit_balance_exhausted",
    "spend_limit_(exceeded|reached)",
    "organization_usage_limit_exceeded",
    "billing_hard_limit",
    "blocked_api_access",  # Groq's spend limit
    "Arrearage",  # DashScope's, as are the next four, which come as 429
    "BillOverdue",
    "CommodityNotPurchased",
    "BudgetLimitExceeded",
    "Free allocated quota exceeded",
    "credit balance is too low",
    "reached your specified .{0,20}usage limits",
    "insufficient balance",
    r"quotaId\W+\w*PerDay",
    "free-models-per-day",
    "QUOTA_LIMITED",
    "USAGE_LIMIT_EXCEEDED",
)
_BAD_SETUP = _any_of(
    "SUBSCRIPTION_TOKEN_INVALID",
    "API.key.(not.valid|invalid|expired)",
    "invalid.api.key",
    "pass a valid API key",  # Gemini's, with a 400
    "User location is not supported",
    "model_not_found",
    "model_decommissioned",
    r"model\b.{0,80}not (exist|found)",
    "not a valid model",
    "invalid model",
    "enable-auto-tool-choice",
    "does not support tools",
    "tools with reasoning_effort are not supported",
)
_TOO_LONG = _any_of(
    "Range of input length",
    "exceed_context_size_error",
    "exceeds the (available )?context",
    "context_length_exceeded",
    "maximum context length",
    "longer than the maximum model length",
    "prompt is too long",
    "exceed context limit",
    "Request too large",
    "input token count.{0,40}exceeds",
)
_FILTERED = _any_of(
    "content_filter",
    "content.policy",
    "bio_policy",
    "data_?inspection_?failed",
    "Content Exists Risk",
    "moderation",
    "flagged_input",
)
# An error inside a stream or an HTTP 200 has a name in place of a status.
_STATUSES = {
    "invalid_request_error": 400,
    "invalid_prompt": 400,
    "bio_policy": 400,
    "misalignment_policy_violation": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "data_residency_mismatch": 403,
    "not_found_error": 404,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "rate_limit_exceeded": 429,
}
_RETRY_DELAY = re.compile(r'"retryDelay":\s*"([^"]+)"')


def classify(status: int, headers: Mapping[str, str], body: str, family: str) -> Fault:
    """The fault in an error reply. The body decides before the status does, as providers disagree on statuses."""
    message = f"HTTP {status}: {_explanation(body)}".rstrip(": ")
    body = body[:20_000]
    wait = retry_after(headers)
    if wait is None and (delay := _RETRY_DELAY.search(body)):
        wait = seconds(delay[1])
    if "tool_use_failed" in body or "output_parse_failed" in body:  # Groq could not read its own model's reply
        return Fault("transient", message, most_tries=3, maybe_paid=True)
    # DashScope uses OpenAI's code for an empty account to mean "too many tokens this minute".
    dashscope = (
        family.startswith("dashscope") or "aliyun" in body or "alibabacloud" in body or "Allocated quota" in body
    )
    if _EMPTY_ACCOUNT.search(body) or ("insufficient_quota" in body and not dashscope):
        return Fault("account", message)
    if status != 401 and _TOO_LONG.search(body):
        return Fault("too_long", message)
    if status == 429 or (status == 402 and wait is not None):
        return Fault("throttled", message, wait)
    if status >= 500 or status in (408, 409, 425, 498):
        return Fault("transient", message, wait)
    if status in (400, 403, 422, 451) and _FILTERED.search(body):
        return Fault("filtered", message)
    if status < 400:
        return Fault("account", f"HTTP {status}: it redirects to {headers.get('location')}")
    if status in (401, 402, 403, 404, 405, 407, 410, 432, 433) or _BAD_SETUP.search(body):
        return Fault("account", message, maybe_this_request=status == 403)
    return Fault("too_long" if status == 413 else "rejected", message)


def _explanation(body: str) -> str:
    """The provider's own words, on one line."""
    try:
        found: Any = json.loads(body)
    except (ValueError, RecursionError):
        found = re.sub(r"<[^<>]*>", " ", body)
    if isinstance(found, list) and found:
        found = found[0]
    while isinstance(found, dict) and (key := next((k for k in ("error", "message", "detail") if found.get(k)), None)):
        found = found[key]
    return " ".join(str(found).split())[:400]


def reported_fault(error: Any, family: str, redactor: Redactor) -> Fault:
    """The fault in an error that came with an HTTP 200."""
    code, kind = (str(error.get(name)) if isinstance(error, dict) else "" for name in ("code", "type"))
    status = int(code) if re.fullmatch("[45][0-9][0-9]", code) else _STATUSES.get(code) or _STATUSES.get(kind, 500)
    return classify(status, {}, json.dumps({"error": redactor.value(error)}), family)


def check_completion(reply: dict[str, Any], family: str, redactor: Redactor) -> dict[str, Any]:
    """Raise if a model's reply holds an error despite its HTTP 200."""
    choices = as_chat(reply).get("choices")
    choice = choices[0] if isinstance(choices, list) and choices and isinstance(choices[0], dict) else None
    if error := (choice or {}).get("error") or reply.get("error"):
        raise reported_fault(error, family, redactor)
    if choice is None:
        raise Fault("transient", "the reply is not a chat completion", maybe_paid=True, maybe_wrong_address=True)
    if (reason := choice.get("finish_reason")) in ("insufficient_system_resource", "aborted", "error"):
        raise Fault("transient", f"the reply ended with {reason!r}", maybe_paid=True)
    return reply
