"""How vendors differ within chat completions: their switches for thinking, their output caps and their own fields."""

import re
from collections.abc import Callable
from dataclasses import replace

from ...errors import InputError
from ..json_values import Json
from ..snapshot import ModelSpec
from .base import ModelOptions
from .thinking import (
    TOOLS_NEED_NO_REASONING,
    cannot_reason_with_chat_tools,
    effort_level,
    nearest_at_openai,
    reasons_at_openai,
)

# At Groq, these take only "none" or "default" as their effort.
_GROQ_HAS_NO_LEVELS = re.compile(r"qwen/qwen3(?!\.8-27b)")
_GROQ_TAKES_NO_EFFORT = re.compile(r"(meta-llama/)?llama|groq/compound|moonshotai/|minimaxai/")

# At DashScope, these refuse a request that is not streamed unless it switches their thinking off.
_DASHSCOPE_THINKS_IN_STREAMS = re.compile(r"qwen3-[\d.]+b(-a\d+b)?$")
_DASHSCOPE_TAKES_EFFORT = re.compile(r"qwen(3\.[89]|[4-9])")
_DASHSCOPE_WANTS_REASONING_BACK = re.compile(r"qwen(3\.[5-9]|[4-9])|deepseek-v[4-9]|kimi-k(2\.[5-9]|[3-9])|glm-[5-9]")
# At DashScope, `max_tokens` leaves reasoning out. These take `max_completion_tokens`, which does not.
_DASHSCOPE_CAPS_REASONING = re.compile(
    r"qwen(3\.[5-9]-(plus|flash)|3\.[7-9]-max|[4-9])"
    r"|deepseek-v[4-9]|kimi-k(2\.[5-9]|[3-9])|glm-[5-9]|MiniMax-M(2\.[5-9]|[3-9])"
)
_DASHSCOPE_REASONS_BY_DEFAULT = re.compile(
    r"^(qwen3\.\d|qwen[4-9]|qwen3-[\d.]+b(?!.*instruct)|qwq|qvq|glm|deepseek-r1)|-thinking"
)
DASHSCOPE_LONGEST_REASONING = 131_072  # in tokens, among the models whose output cap leaves reasoning out


def _adding(model: ModelSpec, parameters: Json) -> ModelSpec:
    return replace(model, parameters=model.parameters | parameters)


def _standard(model: ModelSpec, options: ModelOptions) -> ModelSpec:
    if options.thinking is None:
        return model
    return _adding(model, {"reasoning_effort": effort_level(options.thinking)})


def _openai(model: ModelSpec, options: ModelOptions) -> ModelSpec:
    name = model.name
    thinking = nearest_at_openai(name, options.thinking)
    if options.native_tools and thinking and cannot_reason_with_chat_tools(name):
        raise InputError(f'{name} can think and take native tools only with dialect = "responses".')
    if options.native_tools and TOOLS_NEED_NO_REASONING.match(name):
        thinking = False
    parameters = {
        "temperature": None if reasons_at_openai(name, thinking) else options.temperature,
        "reasoning_effort": None if thinking is None else effort_level(thinking),
    }
    return replace(_adding(model, parameters), output_cap_field="max_completion_tokens")


def _dashscope(model: ModelSpec, options: ModelOptions) -> ModelSpec:
    name = model.name
    thinking = options.thinking
    if _DASHSCOPE_CAPS_REASONING.match(name):
        model = replace(model, output_cap_field="max_completion_tokens")
    if _DASHSCOPE_WANTS_REASONING_BACK.match(name) and thinking is not False:
        model = replace(model, echoed_fields=["reasoning_content"])
    if thinking is not None or _DASHSCOPE_THINKS_IN_STREAMS.match(name):
        model = _adding(model, {"enable_thinking": bool(thinking)})
    # It refuses an effort together with a budget.
    if (
        isinstance(thinking, str)
        and _DASHSCOPE_TAKES_EFFORT.match(name)
        and "thinking_budget" not in options.extra_body
    ):
        model = _adding(model, {"reasoning_effort": thinking})
    return model


def _deepseek(model: ModelSpec, options: ModelOptions) -> ModelSpec:
    if options.thinking is not None:
        model = _adding(model, {"thinking": {"type": "enabled" if options.thinking else "disabled"}})
    if isinstance(options.thinking, str):
        model = _adding(model, {"reasoning_effort": options.thinking})
    return replace(model, echoed_fields=["reasoning_content"])


def _gemini(model: ModelSpec, options: ModelOptions) -> ModelSpec:
    return replace(_standard(model, options), echoed_fields=["thought_signature"])


def _openrouter(model: ModelSpec, options: ModelOptions) -> ModelSpec:
    if isinstance(options.thinking, str):
        model = _adding(model, {"reasoning": {"effort": options.thinking}})
    elif options.thinking is not None:
        model = _adding(model, {"reasoning": {"enabled": options.thinking}})
    return replace(model, echoed_fields=["reasoning_details"])


def _groq(model: ModelSpec, options: ModelOptions) -> ModelSpec:
    if _GROQ_TAKES_NO_EFFORT.match(model.name):
        return model
    if options.thinking and _GROQ_HAS_NO_LEVELS.match(model.name):
        return _adding(model, {"reasoning_effort": "default"})
    return _standard(model, options)


def _chat_template(model: ModelSpec, options: ModelOptions) -> ModelSpec:
    """These servers hand the switch to the model's chat template."""
    if options.thinking is None:
        return model
    return _adding(model, {"chat_template_kwargs": {"enable_thinking": bool(options.thinking)}})


def _embedded(model: ModelSpec, options: ModelOptions) -> ModelSpec:
    if options.thinking is None:
        return model
    return _adding(model, {"enable_thinking": bool(options.thinking)})


# The keys are the names of presets in `upstream/providers/presets.py`.
_RULES: dict[str, Callable[[ModelSpec, ModelOptions], ModelSpec]] = {
    "openai": _openai,
    "azure": _openai,
    "dashscope": _dashscope,
    "dashscope-intl": _dashscope,
    "deepseek": _deepseek,
    "gemini": _gemini,
    "openrouter": _openrouter,
    "groq": _groq,
    "vllm": _chat_template,
    "llamacpp": _chat_template,
    "local": _embedded,
}


def with_vendor_rules(model: ModelSpec, options: ModelOptions) -> ModelSpec:
    return _RULES.get(options.family, _standard)(model, options)


def needs_stream(model: ModelSpec, family: str) -> bool:
    if not family.startswith("dashscope") or not _DASHSCOPE_THINKS_IN_STREAMS.match(model.name):
        return False
    return model.parameters.get("enable_thinking") is not False


def reasoning_beyond_cap(model: ModelSpec, family: str) -> int:
    if not family.startswith("dashscope") or model.output_cap_field != "max_tokens":
        return 0
    reasons = model.parameters.get("enable_thinking", _DASHSCOPE_REASONS_BY_DEFAULT.search(model.name))
    if not reasons:
        return 0
    return int(model.parameters.get("thinking_budget") or DASHSCOPE_LONGEST_REASONING)
