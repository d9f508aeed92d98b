"""A state as a conversation, written once for all dialects.

The history only ever alternates between the assistant and its user or tools, every call has its result, and no
message is empty. Some provider refuses each of the alternatives.
"""

import json
import re
from typing import Any

from ..trail.steps import Action, Correction
from . import long_results
from .dialects import as_chat, dialect_of
from .dialects.common import Conversation, as_object, function_call
from .prompts import fill
from .snapshot import ModelSpec, Snapshot
from .state import State, Turn

Message = dict[str, Any]


def conversation(agent: Snapshot, state: State, model: ModelSpec) -> Conversation:
    messages: list[Message] = [
        {"role": "system", "content": state.system_prompt(agent)},
        *agent.examples,
        *state.earlier_messages,
        {"role": "user", "content": "\n\n".join([state.question.text, *state.opening_notices])},
    ]
    own_replies = {}
    for turn in state.turns:
        thought = turn.thought
        if thought.model.partition(":")[0] == model.provider and dialect_of(thought.raw) == model.dialect:
            own_replies[len(messages)] = thought
        messages += _turn_messages(agent, state, turn)
    tools = state.tools(agent) if agent.protocol == "native" else []
    return Conversation(messages, tools, not state.on_last_step, own_replies)


def reply_message(reply: dict[str, Any]) -> Message:
    return as_object(as_chat(reply)["choices"][0].get("message"))


def _turn_messages(agent: Snapshot, state: State, turn: Turn) -> list[Message]:
    said = reply_message(turn.thought.raw).get("content") if turn.thought.said is None else turn.thought.said
    assistant: Message = {"role": "assistant", "content": said or ""}
    if agent.protocol == "native" and turn.calls:
        assistant["tool_calls"] = [_tool_call(agent, call) for call in turn.calls]
        results = [
            {"role": "tool", "tool_call_id": call.call, "content": _result(agent, state, call)} for call in turn.calls
        ]
    else:
        if not assistant["content"].strip():
            assistant["content"] = agent.wording["empty"]
        texts = [turn.correction.text] if turn.correction else []
        for call in turn.calls:
            text = _result(agent, state, call)
            texts.append(fill(agent.wording["observation"], text=text) if isinstance(call, Action) else text)
        results = [{"role": "user", "content": "\n\n".join(texts)}]
    if turn.notices:
        results[-1]["content"] = "\n\n".join([results[-1]["content"], *turn.notices])
    return [assistant, *results]


def _tool_call(agent: Snapshot, call: Action | Correction) -> dict[str, Any]:
    tool = agent.tools_by_name.get(call.tool or "")
    name = tool.wire_name if tool else re.sub(r"[^A-Za-z0-9_-]", "_", call.tool or "unnamed")[:64]
    return written_call(call.call, name, call.args)


_strict_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def written_call(call_id: str | None, name: str, args: dict[str, Any]) -> dict[str, Any]:
    try:
        arguments = _strict_json(args)
    except ValueError:  # NaN
        arguments = "{}"
    return function_call(call_id, name, arguments)


def _result(agent: Snapshot, state: State, call: Action | Correction) -> str:
    if isinstance(call, Correction):
        return call.text
    result = state.observations[call.call]
    text, limit = result.text, state.limits.get(call.call)
    if limit == 0:
        return agent.wording["withheld"]
    if limit is None and agent.is_cut(result):
        return long_results.part(agent, result, 0)
    if limit and len(text) > limit:
        return text[:limit] + fill(agent.wording["cut"], shown=limit, total=len(text))
    return text if text.strip() else agent.wording["empty"]
