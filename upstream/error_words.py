"""What a provider itself says in an error, apart from whatever it quotes of the request."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

# An error may be of any size and depth. These limits keep the patterns quick, and the trail's text short.
LONGEST_READ = 20_000
LONGEST_SHOWN = 400
DEEPEST_READ = 8
_HTML_TAG = re.compile(r"<[^<>]*>")
_CODE_FIELDS = {"code", "type", "status", "error_code", "error_type", "reason", "quotaid"}
_MESSAGE_FIELDS = ("error", "message", "detail", "msg", "base_resp", "status_msg", "error_msg", "error_message")
# Only these are looked into. Other fields, such as `input` and `failed_generation`, hold anybody's text.
_NESTING_FIELDS = {"errors", "details", "violations", "innererror", "inner_error", "metadata", "raw"}


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile("|".join(phrases), re.IGNORECASE | re.MULTILINE)


EMPTY_ACCOUNT = _any_of(
    "credit_balance_exhausted",
    "spend_limit_(exceeded|reached)",
    "organization_usage_limit_exceeded",
    "billing_hard_limit",
    "exceeded_current_quota",  # Moonshot's
    "blocked_api_access",  # Groq's spend limit
    "Arrearage",  # DashScope's, as are the next four, which come as 429
    "BillOverdue",
    "CommodityNotPurchased",
    "BudgetLimitExceeded",
    "Free allocated quota exceeded",
    "reached your specified .{0,20}usage limits",
    "insufficient.(account.|user.)?(balance|credit|funds|user_quota)",
    "balance.{0,20}(too.low|insufficient|not.enough|exhausted|depleted)",
    "(account|bill|payment|balance).{0,20}(overdue|in arrears|past due|suspended)",
    "(out of|used all( available)?|no remaining) credits",
    r"^\w*PerDay\w*(-\w+)?$",  # the name of one of Gemini's quotas
    "free-models-per-day",
    "QUOTA_LIMITED",
    "USAGE_LIMIT_EXCEEDED",
    "^111[0-3]$",  # Zhipu's codes for an account that is inactive, unknown, locked or overdue
    "[余餘][额額].{0,8}(不足|不[够夠]|[用耗][完尽盡光]|[为為] ?[零0负負]|[过過]低)",
    "([没沒]有|[无無]).{0,4}[余餘][额額]",
    "欠[费費款]|[账帳賬][单單].{0,8}(逾期|未[付支结結])",
    "[账帳賬][户戶号號].{0,12}([锁鎖]定|[冻凍][结結]|停用|停[机機服]|封禁|逾期)",
)
# These also describe a minute's quota, or how to get a larger one. They count unless the error speaks of a rate.
SPENT_ALLOWANCE = _any_of(
    "充值|[储儲]值|[续續][费費]|[缴繳][费費]",
    "([额額]度|配[额額]|[资資]源包|套餐|[积積]分|[点點][数數]|[资資]金).{0,8}(不足|[用耗][完尽盡光]|[到过過]期)",
)
RATE = _any_of(
    "每分|每秒|[频頻][率繁]|[并並][发發]|速率|限流|稍[后後]",
    "rate.limit|too many requests|per.(min|sec)|(?<![a-z])([RT]PM|QP[SM])(?![a-z])",
)
THROTTLED = _any_of("throttl", "rate.?limit(ed|.exceeded|.reached)", "too many requests")
BAD_SETUP = _any_of(
    "SUBSCRIPTION_TOKEN_INVALID",
    "API.key.(not.valid|invalid|expired)",
    "invalid.api.key",
    "pass a valid API key",  # Gemini's, with a 400
    "User location is not supported",
    "model_not_found",
    "model_decommissioned",
    r"model\b.{0,80}not (exist|found)",
    "not a valid model",
    "invalid model|unknown model",
    "模型不存在",
    "enable-auto-tool-choice",
    "does not support tools",
    "tools with reasoning_effort are not supported",
)
TOO_LONG = _any_of(
    "Range of input length",
    "exceed_context_size_error",
    "context.length.exceeded",
    "exceed(s|ed)? .{0,20}context",
    "context.(window|length|size).{0,30}exceed",
    "max(imum)? (context|prompt|input) length",
    "(longer|greater) than the .{0,20}(model|context) length",
    "(prompt|input) (is )?too long",
    "reduce the length of the (messages|prompt|input)",
    "exceeded model token limit",
    "Request too large",
    "input token count.{0,40}exceeds",
    "^1261$",  # Zhipu's code
)
# With a 429, these are about a minute's tokens.
TOO_MANY_TOKENS = _any_of(
    "(prompt|input|messages?|tokens?|length).{0,40}exceed",
    "exceed.{0,40}(tokens?|length)",
    "too many (input )?tokens",
    "(prompt|tokens?|[输輸]入|上下文|[长長]度).{0,12}(超[长長出过過限]|[过過太][长長])",
    "超[出过過].{0,12}([长長]度|上下文|tokens?)",
)
FILTERED = _any_of(
    "content_filter",
    "content.policy",
    "bio_policy",
    "data_?inspection_?failed",
    "Content Exists Risk",
    "moderation",
    "flagged_input",
    "(new_|content.{0,20})sensitive|(unsafe|sensitive) content",
    "^1301$",  # Zhipu's code
    "敏感|[内內]容.{0,6}([违違][规規]|不安全|[审審]核)",
)
# Groq could not read its own model's reply.
UNREADABLE_GENERATION = _any_of("tool_use_failed", "output_parse_failed")


@dataclass
class ErrorWords:
    shown: str  # the explanation, on one line
    sent: str  # the request, in lower case
    codes: list[str] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)

    def has_code(self, pattern: re.Pattern[str]) -> bool:
        return any(pattern.search(code) for code in self.codes)

    def says(self, pattern: re.Pattern[str]) -> bool:
        """A phrase that the request holds too may be a quotation, and so does not count."""
        return self.has_code(pattern) or any(phrase not in self.sent for phrase in self._phrases(pattern))

    def says_or_quotes(self, pattern: re.Pattern[str]) -> bool:
        return self.has_code(pattern) or bool(self._phrases(pattern))

    def _phrases(self, pattern: re.Pattern[str]) -> list[str]:
        return [found[0].lower() for message in self.messages for found in pattern.finditer(message)]


def read_error(body: str, sent: str) -> ErrorWords:
    try:
        parsed: Any = json.loads(body)
    except (ValueError, RecursionError):
        parsed = _HTML_TAG.sub(" ", body)
    words = ErrorWords(_explanation(parsed), sent.lower())
    _collect(parsed, words, DEEPEST_READ)
    return words


def _collect(value: Any, words: ErrorWords, depth: int) -> None:
    if isinstance(value, str):
        words.messages.append(value[:LONGEST_READ])
    elif isinstance(value, list) and depth:
        for each in value:
            _collect(each, words, depth - 1)
    elif isinstance(value, dict) and depth:
        for name, each in value.items():
            name = name.lower()
            if name in _CODE_FIELDS and isinstance(each, str | int):
                words.codes.append(str(each)[:LONGEST_SHOWN])
            elif name == "flagged_input":  # OpenRouter's only sign of moderation is this field's name.
                words.codes.append(name)
            elif name in _MESSAGE_FIELDS or name in _NESTING_FIELDS:
                _collect(each, words, depth - 1)


def _explanation(found: Any) -> str:
    """The innermost message of an error, on one line."""
    if isinstance(found, list) and found:  # Gemini wraps its error in a list.
        found = found[0]
    while isinstance(found, dict):
        inner = [found[name] for name in _MESSAGE_FIELDS if found.get(name)]
        if not inner:
            break
        found = inner[0]
    return " ".join(str(found).split())[:LONGEST_SHOWN]
