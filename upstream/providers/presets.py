"""What is known of each model provider: its address, its key, its published limits, and how it spells parameters."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...agent.snapshot import DialectName

Thinking = bool | str


def effort_level(thinking: Thinking) -> str:
    return thinking if isinstance(thinking, str) else "medium" if thinking else "none"


def _effort(thinking: Thinking) -> dict[str, Any]:
    return {"reasoning_effort": effort_level(thinking)}


def _deepseek_switch(thinking: Thinking) -> dict[str, Any]:
    level = _effort(thinking) if isinstance(thinking, str) else {}
    return {"thinking": {"type": "enabled" if thinking else "disabled"}} | level


def _dashscope_switch(thinking: Thinking) -> dict[str, Any]:
    return {"enable_thinking": bool(thinking)}


def _template_switch(thinking: Thinking) -> dict[str, Any]:
    return {"chat_template_kwargs": _dashscope_switch(thinking)}


def _openrouter_switch(thinking: Thinking) -> dict[str, Any]:
    return {"reasoning": {"effort": thinking} if isinstance(thinking, str) else {"enabled": thinking}}


@dataclass(frozen=True)
class Preset:
    base_url: str | None = None
    api_key_env: str | None = None
    rpm: float | None = None
    concurrency: int | None = None
    timeout: float = 600
    free: bool = False
    # The rest is for model providers.
    dialect: DialectName = "chat"
    example_model: str | None = None
    price_list: str | None = None  # its id in genai-prices
    states_cost: bool = False  # its replies say what they were charged, in dollars
    output_cap_field: str = "max_tokens"
    quota_counts_output_cap: bool = False
    takes_seed: bool = True
    echoed_fields: tuple[str, ...] = ()
    thinking: Callable[[Thinking], dict[str, Any]] = _effort


def _dashscope(host: str) -> Preset:
    url = f"https://{host}.aliyuncs.com/compatible-mode/v1"
    return Preset(url, "DASHSCOPE_API_KEY", example_model="qwen3.8-flash", thinking=_dashscope_switch)


_OPENAI_RULES: dict[str, Any] = {"output_cap_field": "max_completion_tokens", "quota_counts_output_cap": True}

MODEL_PRESETS = {
    "dashscope": _dashscope("dashscope"),
    "dashscope-intl": _dashscope("dashscope-intl"),
    "deepseek": Preset(
        "https://api.deepseek.com",
        "DEEPSEEK_API_KEY",
        timeout=900,  # it may queue a request for ten minutes
        example_model="deepseek-flash",
        price_list="deepseek",
        echoed_fields=("reasoning_content",),
        thinking=_deepseek_switch,
    ),
    "openai": Preset(
        "https://api.openai.com/v1", "OPENAI_API_KEY", example_model="gpt-6-luna", price_list="openai", **_OPENAI_RULES
    ),
    "anthropic": Preset(
        "https://api.anthropic.com/v1",
        "ANTHROPIC_API_KEY",
        dialect="anthropic",
        example_model="claude-haiku-5-5",
        price_list="anthropic",
    ),
    "azure": Preset(None, "AZURE_OPENAI_API_KEY", example_model="DEPLOYMENT", price_list="azure", **_OPENAI_RULES),
    "gemini": Preset(
        "https://generativelanguage.googleapis.com/v1beta/openai",
        "GEMINI_API_KEY",
        example_model="gemini-3.8-flash",
        price_list="google",
        takes_seed=False,
        echoed_fields=("thought_signature",),
    ),
    "openrouter": Preset(
        "https://openrouter.ai/api/v1",
        "OPENROUTER_API_KEY",
        example_model="VENDOR/MODEL",
        price_list="openrouter",
        states_cost=True,
        echoed_fields=("reasoning_details",),
        thinking=_openrouter_switch,
    ),
    "groq": Preset(
        "https://api.groq.com/openai/v1", "GROQ_API_KEY", example_model="openai/gpt-oss-120b", price_list="groq"
    ),
    "vllm": Preset("http://localhost:8000/v1", example_model="MODEL", thinking=_template_switch),
    "ollama": Preset("http://localhost:11434/v1", concurrency=8, example_model="TAG"),
    "llamacpp": Preset("http://localhost:8080/v1", concurrency=16, example_model="MODEL", thinking=_template_switch),
    "local": Preset(
        "http://localhost/v1", concurrency=2, free=True, example_model="HUB_ID_OR_FOLDER", thinking=_dashscope_switch
    ),
}

# On OpenAI's chat completions, these take tools only with reasoning switched off in so many words.
TOOLS_NEED_NO_REASONING = re.compile(r"gpt-5\.6|gpt-6-(sol|luna)|gpt-6\.1-terra")
# These take tools there unless they are asked to reason.
TOOLS_REFUSE_REASONING = re.compile(r"gpt-5\.4")
# These cannot switch it off, and so take tools only through Responses.
TOOLS_NEED_RESPONSES = re.compile(r"gpt-6[.\d]*-astra|gpt-6\.\d+-sol")
RESPONSES_ONLY = re.compile(r"gpt-5[.\d]*-(pro|codex)|o[13]-pro")
# OpenAI's models that reason unless told otherwise. While they do, they refuse a temperature.
REASONS_BY_DEFAULT = re.compile(r"gpt-5\.[56]|gpt-6|gpt-5[.\d]*-pro|gpt-5(?![.\d]|-chat)|o[134]\b")
ALWAYS_REASONS = re.compile(
    TOOLS_NEED_RESPONSES.pattern
    + r"|claude-(sonnet|opus)-5-[56]|claude-(fable|mythos)|gemini-(2\.5-pro|3|4)|openai/gpt-oss"
    + r"|gpt-5[.\d]*-pro|gpt-5-codex|o[134]\b"
)
# At OpenAI, the first take "minimal" where later models take "none", and the second take no effort at all.
REASONS_AT_LEAST_A_LITTLE = re.compile(r"gpt-5(?![.\d]|-chat)")
NEVER_REASONS = re.compile(r"(ft:)?(gpt-(3\.5|35|4)|chatgpt|gpt-5-chat)")
# Claude before 4.6 has no adaptive thinking, and is given a number of tokens to think with.
CLAUDE_TAKES_A_BUDGET = re.compile(r"claude-(3-7|(haiku|sonnet|opus)-4(?!-[6-9]))")
CLAUDE_TAKES_EFFORT_TOO = re.compile(r"claude-opus-4-5")
# At Groq, these take only "none" or "default" as their effort.
GROQ_HAS_NO_LEVELS = re.compile(r"qwen/qwen3(?!\.8-27b)")
GROQ_TAKES_NO_EFFORT = re.compile(r"(meta-llama/)?llama|groq/compound|moonshotai/|minimaxai/")
# At DashScope, these refuse a request that is not streamed unless it switches their thinking off.
DASHSCOPE_THINKS_IN_STREAMS = re.compile(r"qwen3-[\d.]+b(-a\d+b)?$")
DASHSCOPE_TAKES_EFFORT = re.compile(r"qwen(3\.[89]|[4-9])")
DASHSCOPE_WANTS_REASONING_BACK = re.compile(r"qwen(3\.[5-9]|[4-9])|deepseek-v[4-9]|kimi-k(2\.[5-9]|[3-9])|glm-[5-9]")
# At DashScope, `max_tokens` leaves reasoning out. These take `max_completion_tokens`, which does not.
DASHSCOPE_CAPS_REASONING = re.compile(
    r"qwen(3\.[5-9]-(plus|flash)|3\.[7-9]-max|[4-9])"
    r"|deepseek-v[4-9]|kimi-k(2\.[5-9]|[3-9])|glm-[5-9]|MiniMax-M(2\.[5-9]|[3-9])"
)
DASHSCOPE_REASONS_BY_DEFAULT = re.compile(
    r"^(qwen3\.\d|qwen[4-9]|qwen3-[\d.]+b(?!.*instruct)|qwq|qvq|glm|deepseek-r1)|-thinking"
)
