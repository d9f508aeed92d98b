"""An agent's settings as each dialect spells them.

One agent may fall back across providers, so a setting that a dialect would refuse is left out for that model alone.
"""

from dataclasses import replace
from typing import Any

from ...agent.dialects.completions import STOPS
from ...agent.snapshot import DialectName, ModelSpec
from ...config.settings import AgentSettings
from ...errors import InputError
from . import presets
from .presets import Preset, Thinking, effort_level

ANTHROPIC_OUTPUT_CAP = 16_384  # it requires one, and thinking counts against it
ANTHROPIC_THINKING_BUDGETS = {"low": 2048, "medium": 8192, "high": 12_288}  # each leaves room for the reply
ANTHROPIC_LEAST_THINKING = 1024
COMPLETIONS_OUTPUT_CAP = 1024  # the servers' own default is 16
DASHSCOPE_LONGEST_REASONING = 131_072  # of the models whose output cap leaves it out


def choose_dialect(family: str, preset: Preset, name: str, agent: AgentSettings, native_tools: bool) -> DialectName:
    """For a provider whose settings name none."""
    if family not in ("openai", "azure"):
        return preset.dialect
    reasons = presets.TOOLS_NEED_RESPONSES.match(name) or (agent.thinking and _cannot_reason_with_chat_tools(name))
    return "responses" if presets.RESPONSES_ONLY.match(name) or (native_tools and reasons) else preset.dialect


def spell(model: ModelSpec, family: str, preset: Preset, agent: AgentSettings, native_tools: bool) -> ModelSpec:
    """The model, with its parameters filled in."""
    if agent.thinking is False and presets.ALWAYS_REASONS.match(model.name):
        raise InputError(f'{model.name} cannot stop thinking. Set thinking = "low", or leave it out.')
    parameters: dict[str, Any] = {"temperature": agent.temperature, "seed": agent.seed if preset.takes_seed else None}
    match model.dialect:
        case "chat":
            model = replace(model, output_cap_field=preset.output_cap_field, echoed_fields=list(preset.echoed_fields))
            if family in ("openai", "azure"):
                parameters |= _openai_chat(model.name, agent, native_tools)
            elif family.startswith("dashscope"):
                model = _dashscope_fields(model, agent)
                parameters |= _dashscope(model.name, preset, agent)
            elif family == "groq":
                parameters |= _groq(model.name, agent.thinking)
            elif agent.thinking is not None:
                parameters |= preset.thinking(agent.thinking)
        case "anthropic":
            model = replace(model, default_output_cap=ANTHROPIC_OUTPUT_CAP)
            parameters = _anthropic(model.name, agent)
        case "responses":
            model = replace(model, output_cap_field="max_output_tokens")
            parameters = _responses(model.name, agent)
        case "completions":
            if native_tools:
                raise InputError(f'{model} takes plain completions, which have no tool calls. Set protocol = "text".')
            model = replace(model, default_output_cap=COMPLETIONS_OUTPUT_CAP)
            parameters["stop"] = STOPS
    parameters.setdefault(model.output_cap_field, agent.max_output_tokens)
    given = {key: value for key, value in parameters.items() if value is not None}
    return replace(model, parameters=given | agent.extra_body)


def reasoning_beyond_cap(model: ModelSpec, family: str) -> int:
    """The most tokens that a reply can take besides those under its output cap."""
    if not family.startswith("dashscope") or model.dialect != "chat" or model.output_cap_field != "max_tokens":
        return 0
    reasons = model.parameters.get("enable_thinking", presets.DASHSCOPE_REASONS_BY_DEFAULT.search(model.name))
    return int(model.parameters.get("thinking_budget") or DASHSCOPE_LONGEST_REASONING) if reasons else 0


def needs_stream(model: ModelSpec, family: str) -> bool:
    if not family.startswith("dashscope") or not presets.DASHSCOPE_THINKS_IN_STREAMS.match(model.name):
        return False
    return model.dialect == "chat" and model.parameters.get("enable_thinking") is not False


def _thinking_at_openai(name: str, thinking: Thinking | None) -> Thinking | None:
    """The nearest that the model takes."""
    if presets.NEVER_REASONS.match(name):
        return None
    return "minimal" if thinking is False and presets.REASONS_AT_LEAST_A_LITTLE.match(name) else thinking


def _reasons_at_openai(name: str, thinking: Thinking | None) -> bool:
    return bool(presets.REASONS_BY_DEFAULT.match(name) if thinking is None else thinking)


def _cannot_reason_with_chat_tools(name: str) -> bool:
    return bool(presets.TOOLS_NEED_NO_REASONING.match(name) or presets.TOOLS_REFUSE_REASONING.match(name))


def _openai_chat(name: str, agent: AgentSettings, native_tools: bool) -> dict[str, Any]:
    thinking = _thinking_at_openai(name, agent.thinking)
    if native_tools and thinking and _cannot_reason_with_chat_tools(name):
        raise InputError(f'{name} can think and take native tools only with dialect = "responses".')
    if native_tools and presets.TOOLS_NEED_NO_REASONING.match(name):
        thinking = False
    return {
        "temperature": None if _reasons_at_openai(name, thinking) else agent.temperature,
        "reasoning_effort": None if thinking is None else effort_level(thinking),
    }


def _dashscope_fields(model: ModelSpec, agent: AgentSettings) -> ModelSpec:
    if presets.DASHSCOPE_CAPS_REASONING.match(model.name):
        model = replace(model, output_cap_field="max_completion_tokens")
    if presets.DASHSCOPE_WANTS_REASONING_BACK.match(model.name) and agent.thinking is not False:
        model = replace(model, echoed_fields=["reasoning_content"])
    return model


def _dashscope(name: str, preset: Preset, agent: AgentSettings) -> dict[str, Any]:
    if agent.thinking is None:
        return preset.thinking(False) if presets.DASHSCOPE_THINKS_IN_STREAMS.match(name) else {}
    parameters = preset.thinking(agent.thinking)
    takes_effort = presets.DASHSCOPE_TAKES_EFFORT.match(name) and "thinking_budget" not in agent.extra_body  # not both
    if takes_effort and isinstance(agent.thinking, str):
        parameters["reasoning_effort"] = agent.thinking
    return parameters


def _groq(name: str, thinking: Thinking | None) -> dict[str, Any]:
    if thinking is None or presets.GROQ_TAKES_NO_EFFORT.match(name):
        return {}
    if thinking and presets.GROQ_HAS_NO_LEVELS.match(name):
        return {"reasoning_effort": "default"}
    return {"reasoning_effort": effort_level(thinking)}


def _anthropic(name: str, agent: AgentSettings) -> dict[str, Any]:
    if not agent.thinking:
        return {} if agent.thinking is None else {"thinking": {"type": "disabled"}}
    effort = {"output_config": {"effort": agent.thinking}} if isinstance(agent.thinking, str) else {}
    if not presets.CLAUDE_TAKES_A_BUDGET.search(name):
        return {"thinking": {"type": "adaptive", "display": "summarized"}} | effort
    return _thinking_budget(name, agent.thinking, agent) | (
        effort if presets.CLAUDE_TAKES_EFFORT_TOO.search(name) else {}
    )


def _thinking_budget(name: str, thinking: Thinking, agent: AgentSettings) -> dict[str, Any]:
    """The output cap is stated too, so that a batch's budget never lowers it below the thinking's."""
    cap = agent.extra_body.get("max_tokens")
    if not isinstance(cap, int):
        cap = agent.max_output_tokens or ANTHROPIC_OUTPUT_CAP
    if cap <= ANTHROPIC_LEAST_THINKING:
        raise InputError(
            f"{name} thinks with at least {ANTHROPIC_LEAST_THINKING:,} tokens. "
            "Raise max_output_tokens above that, or leave thinking out."
        )
    room = max(cap * 3 // 4, ANTHROPIC_LEAST_THINKING)  # the last quarter is for the reply
    budget = min(ANTHROPIC_THINKING_BUDGETS[effort_level(thinking)], room)
    return {"thinking": {"type": "enabled", "budget_tokens": budget}, "max_tokens": cap}


def _responses(name: str, agent: AgentSettings) -> dict[str, Any]:
    thinking = _thinking_at_openai(name, agent.thinking)
    reasons = _reasons_at_openai(name, thinking)
    reasoning = {} if thinking is None else {"effort": effort_level(thinking)}
    return {
        "temperature": None if reasons else agent.temperature,
        "reasoning": (reasoning | {"summary": "auto"} if thinking and agent.thinking else reasoning) or None,
        "include": ["reasoning.encrypted_content"] if reasons else None,
    }
