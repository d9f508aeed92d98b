"""Writes a state as the messages that a model is shown, once for all dialects.

The messages always alternate between the assistant and its user or tools, every call has its result, and no message
is empty. Some provider refuses each of the alternatives.
"""

import json
import re
from typing import Any

from ..trail.steps import Action, Correction, Thought
from . import long_results
from .dialects import DIALECTS, dialect_of, reply_of
from .dialects.base import ModelInput
from .dialects.messages import function_call
from .json_values import Json
from .prompts import fill
from .snapshot import ModelSpec, Snapshot
from .state import Cycle, State

# Providers check the name of a tool even in a call that the model got wrong.
_NOT_IN_A_TOOL_NAME = re.compile(r"[^A-Za-z0-9_-]")
_LONGEST_TOOL_NAME = 64

_strict_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def model_input(agent: Snapshot, state: State, model: ModelSpec) -> ModelInput:
    messages: list[Json] = [
        {"role": "system", "content": state.system_prompt(agent)},
        *agent.examples,
        *state.earlier_messages,
        {"role": "user", "content": "\n\n".join([state.question.text, *state.opening_notices])},
    ]
    own_replies: dict[int, Thought] = {}
    for cycle in state.cycles:
        if _is_own_reply(agent, cycle.thought, model):
            own_replies[len(messages)] = cycle.thought
        messages += _cycle_messages(agent, state, cycle)
    tools = state.tools(agent) if agent.protocol == "native" else []
    return ModelInput(messages, tools, may_call=not state.on_last_step, own_replies=own_replies)


def tool_call(call_id: str | None, name: str, args: dict[str, Any]) -> Json:
    """A native call, as an assistant's message holds it."""
    try:
        arguments = _strict_json(args)
    except ValueError:  # The arguments hold NaN, which providers refuse.
        arguments = "{}"
    return function_call(call_id, name, arguments)


def _is_own_reply(agent: Snapshot, thought: Thought, model: ModelSpec) -> bool:
    """Whether this model's provider wrote the reply in the same dialect, and so can take its own fields back."""
    provider = thought.model.partition(":")[0]
    return provider == model.provider and dialect_of(thought, agent.models) is DIALECTS[model.dialect]


def _cycle_messages(agent: Snapshot, state: State, cycle: Cycle) -> list[Json]:
    """The model's reply, and then what it was told in return."""
    said = cycle.thought.said
    if said is None:
        said = reply_of(cycle.thought, agent.models).message.get("content") or ""
    assistant: Json = {"role": "assistant", "content": said}
    if agent.protocol == "native" and cycle.calls:
        assistant["tool_calls"] = [_recorded_call(agent, call) for call in cycle.calls]
        results = [
            {"role": "tool", "tool_call_id": call.call, "content": _result(agent, state, call)} for call in cycle.calls
        ]
    else:
        if not said.strip():
            assistant["content"] = agent.wording["empty"]
        results = [{"role": "user", "content": _results_as_text(agent, state, cycle)}]
    if cycle.notices:
        results[-1]["content"] = "\n\n".join([results[-1]["content"], *cycle.notices])
    return [assistant, *results]


def _recorded_call(agent: Snapshot, call: Action | Correction) -> Json:
    if tool := agent.tools_by_name.get(call.tool or ""):
        name = tool.wire_name
    else:
        name = _NOT_IN_A_TOOL_NAME.sub("_", call.tool or "unnamed")[:_LONGEST_TOOL_NAME]
    return tool_call(call.call, name, call.args)


def _results_as_text(agent: Snapshot, state: State, cycle: Cycle) -> str:
    texts = [cycle.correction.text] if cycle.correction else []
    for call in cycle.calls:
        text = _result(agent, state, call)
        if isinstance(call, Action):
            text = fill(agent.wording["observation"], text=text)
        texts.append(text)
    return "\n\n".join(texts)


def _result(agent: Snapshot, state: State, call: Action | Correction) -> str:
    """What the model is shown of a call's outcome."""
    if isinstance(call, Correction):
        return call.text
    result = state.observations[call.call]
    text = result.text
    limit = state.limits.get(call.call)
    if limit == 0:
        return agent.wording["withheld"]
    if limit is None and agent.is_cut(result):
        return long_results.part(agent, result, 0)
    if limit and len(text) > limit:
        return text[:limit] + fill(agent.wording["cut"], shown=limit, total=len(text))
    return text if text.strip() else agent.wording["empty"]
