"""The `thinking` setting, and what is known of how OpenAI's models take it in either of its dialects."""

import re

Thinking = bool | str  # a switch, or a level such as "low"
OPENAI_FAMILIES = ("openai", "azure")

# On chat completions, these take tools only if the request switches reasoning off.
TOOLS_NEED_NO_REASONING = re.compile(r"gpt-5\.6|gpt-6-(sol|luna)|gpt-6\.1-terra")
# These take tools there unless they are asked to reason.
_TOOLS_REFUSE_REASONING = re.compile(r"gpt-5\.4")
# These cannot switch reasoning off, and so take tools only through Responses.
_TOOLS_NEED_RESPONSES = re.compile(r"gpt-6[.\d]*-astra|gpt-6\.\d+-sol")
_RESPONSES_ONLY = re.compile(r"gpt-5[.\d]*-(pro|codex)|o[13]-pro")
# These reason unless they are told otherwise. While they do, they refuse a temperature.
_REASONS_BY_DEFAULT = re.compile(r"gpt-5\.[56]|gpt-6|gpt-5[.\d]*-pro|gpt-5(?![.\d]|-chat)|o[134]\b")
# These take the effort "minimal" where later models take "none".
_REASONS_AT_LEAST_A_LITTLE = re.compile(r"gpt-5(?![.\d]|-chat)")
# These refuse any effort.
_NEVER_REASONS = re.compile(r"(ft:)?(gpt-(3\.5|35|4)|chatgpt|gpt-5-chat)")
# These models, of any maker, cannot stop thinking.
ALWAYS_REASONS = re.compile(
    _TOOLS_NEED_RESPONSES.pattern
    + r"|claude-(sonnet|opus)-5-[56]|claude-(fable|mythos)|gemini-(2\.5-pro|3|4)|openai/gpt-oss"
    + r"|gpt-5[.\d]*-pro|gpt-5-codex|o[134]\b"
)


def effort_level(thinking: Thinking) -> str:
    if isinstance(thinking, str):
        return thinking
    return "medium" if thinking else "none"


def nearest_at_openai(name: str, thinking: Thinking | None) -> Thinking | None:
    """The setting nearest to `thinking` that the model takes."""
    if _NEVER_REASONS.match(name):
        return None
    if thinking is False and _REASONS_AT_LEAST_A_LITTLE.match(name):
        return "minimal"
    return thinking


def reasons_at_openai(name: str, thinking: Thinking | None) -> bool:
    if thinking is None:
        return bool(_REASONS_BY_DEFAULT.match(name))
    return bool(thinking)


def cannot_reason_with_chat_tools(name: str) -> bool:
    return bool(TOOLS_NEED_NO_REASONING.match(name) or _TOOLS_REFUSE_REASONING.match(name))


def needs_responses(name: str, thinking: Thinking | None, native_tools: bool) -> bool:
    """Whether one of OpenAI's models can do what is asked of it only through Responses."""
    if _RESPONSES_ONLY.match(name):
        return True
    if not native_tools:
        return False
    return bool(_TOOLS_NEED_RESPONSES.match(name) or (thinking and cannot_reason_with_chat_tools(name)))
