"""An agent's settings as each dialect spells them.

One agent may fall back across providers, so a setting that a dialect would refuse is left out for that model alone.
"""

from dataclasses import replace
from typing import Any

from ..agent.dialects.completions import STOPS
from ..agent.snapshot import DialectName, ModelSpec
from ..config import AgentSettings
from ..errors import InputError
from .presets import (
    ALWAYS_REASONS,
    DASHSCOPE_CAPS_REASONING,
    DASHSCOPE_REASONS_BY_DEFAULT,
    REASONS_BY_DEFAULT,
    TOOLS_NEED_NO_REASONING,
    TOOLS_NEED_RESPONSES,
    Preset,
    Thinking,
    effort_level,
)

ANTHROPIC_OUTPUT_CAP = 16_384  # it requires one, and thinking counts against it
COMPLETIONS_OUTPUT_CAP = 1024  # the servers' own default is 16
DASHSCOPE_LONGEST_REASONING = 131_072  # of the models whose output cap leaves it out


def choose_dialect(family: str, preset: Preset, name: str, agent: AgentSettings, native_tools: bool) -> DialectName:
    """For a provider whose settings name none."""
    reasons = TOOLS_NEED_RESPONSES.match(name) or (agent.thinking and TOOLS_NEED_NO_REASONING.match(name))
    return "responses" if family in ("openai", "azure") and native_tools and reasons else preset.dialect


def spell(model: ModelSpec, family: str, preset: Preset, agent: AgentSettings, native_tools: bool) -> ModelSpec:
    """The model, with its parameters filled in."""
    if agent.thinking is False and ALWAYS_REASONS.match(model.name):
        raise InputError(f'{model.name} cannot stop thinking. Set thinking = "low", or leave it out.')
    parameters: dict[str, Any] = {"temperature": agent.temperature, "seed": agent.seed if preset.takes_seed else None}
    match model.dialect:
        case "chat":
            model = replace(model, output_cap_field=preset.output_cap_field, echoed_fields=list(preset.echoed_fields))
            if family.startswith("dashscope") and DASHSCOPE_CAPS_REASONING.match(model.name):
                model = replace(model, output_cap_field="max_completion_tokens")
            if family in ("openai", "azure"):
                parameters |= _openai_chat(model.name, agent, native_tools)
            elif agent.thinking is not None:
                parameters |= preset.thinking(agent.thinking)
        case "anthropic":
            model = replace(model, default_output_cap=ANTHROPIC_OUTPUT_CAP)
            parameters = _anthropic(agent)
        case "responses":
            model = replace(model, output_cap_field="max_output_tokens")
            parameters = _responses(model.name, agent)
        case "completions":
            if native_tools:
                raise InputError(f'{model} takes plain completions, which have no tool calls. Set protocol = "text".')
            model = replace(model, default_output_cap=COMPLETIONS_OUTPUT_CAP)
            parameters["stop"] = STOPS
    parameters[model.output_cap_field] = agent.max_output_tokens
    given = {key: value for key, value in parameters.items() if value is not None}
    return replace(model, parameters=given | agent.extra_body)


def reasoning_beyond_cap(model: ModelSpec, family: str) -> int:
    """The most tokens that a reply can take besides those under its output cap."""
    if not family.startswith("dashscope") or model.dialect != "chat" or model.output_cap_field != "max_tokens":
        return 0
    reasons = model.parameters.get("enable_thinking", DASHSCOPE_REASONS_BY_DEFAULT.search(model.name))
    return int(model.parameters.get("thinking_budget") or DASHSCOPE_LONGEST_REASONING) if reasons else 0


def _reasons_at_openai(name: str, thinking: Thinking | None) -> bool:
    return bool(REASONS_BY_DEFAULT.match(name) if thinking is None else thinking)


def _openai_chat(name: str, agent: AgentSettings, native_tools: bool) -> dict[str, Any]:
    thinking = agent.thinking
    if native_tools and TOOLS_NEED_NO_REASONING.match(name):
        if thinking:
            raise InputError(f'{name} can think and take native tools only with dialect = "responses".')
        thinking = False
    return {
        "temperature": None if _reasons_at_openai(name, thinking) else agent.temperature,
        "reasoning_effort": None if thinking is None else effort_level(thinking),
    }


def _anthropic(agent: AgentSettings) -> dict[str, Any]:
    if agent.thinking is None:
        return {}
    return {
        "thinking": {"type": "adaptive", "display": "summarized"} if agent.thinking else {"type": "disabled"},
        "output_config": {"effort": agent.thinking} if isinstance(agent.thinking, str) else None,
    }


def _responses(name: str, agent: AgentSettings) -> dict[str, Any]:
    reasons = _reasons_at_openai(name, agent.thinking)
    reasoning = {} if agent.thinking is None else {"effort": effort_level(agent.thinking)}
    return {
        "temperature": None if reasons else agent.temperature,
        "reasoning": (reasoning | {"summary": "auto"} if agent.thinking else reasoning) or None,
        "include": ["reasoning.encrypted_content"] if reasons else None,
    }
