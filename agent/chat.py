"""The OpenAI chat-completions dialect: a state becomes a request, and a reply's parts are picked out.

The history only ever alternates between the assistant and its user or tools, every call has its result, and no
message is empty. Some provider refuses each of the alternatives.
"""

import json
import re
from dataclasses import dataclass
from typing import Any

from ..trail.encoding import encode_strictly, encode_text
from ..trail.steps import Action, Correction
from .prompts import fill
from .snapshot import ModelSpec, Protocol, Snapshot, ToolSpec
from .state import State, Turn

PATH = "/chat/completions"
Message = dict[str, Any]


def build_request(agent: Snapshot, state: State, model: ModelSpec, output_cap: int | None = None) -> bytes:
    messages: list[Message] = [
        {"role": "system", "content": state.system_prompt(agent)},
        *agent.examples,
        *state.earlier_messages,
        {"role": "user", "content": "\n\n".join([state.question.text, *state.opening_notices])},
    ]
    for turn in state.turns:
        messages += _turn_messages(agent, state, turn, model)
    body: dict[str, Any] = {"model": model.name, "messages": messages}
    if agent.protocol == "native" and agent.tools:
        body["tools"] = [
            {
                "type": "function",
                "function": {"name": tool.wire_name, "description": tool.description, "parameters": tool.parameters},
            }
            for tool in state.tools(agent)
        ]
    body |= model.parameters
    if state.on_last_step and "tools" in body:
        body["tool_choice"] = "none"
    if output_cap:
        body[model.output_cap_field] = output_cap
    return encode_strictly(body)


def _turn_messages(agent: Snapshot, state: State, turn: Turn, model: ModelSpec) -> list[Message]:
    reply = reply_message(turn.thought.raw)
    said = reply.get("content") if turn.thought.said is None else turn.thought.said
    assistant: Message = {"role": "assistant", "content": said or ""}
    same_provider = turn.thought.model.partition(":")[0] == model.provider
    if same_provider:
        assistant |= {name: reply[name] for name in model.echoed_fields if reply.get(name) is not None}

    if agent.protocol == "native" and turn.calls:
        sent = reply.get("tool_calls") if same_provider else None
        sent = sent if isinstance(sent, list) and len(sent) == len(turn.calls) else [None] * len(turn.calls)
        assistant["tool_calls"] = [_tool_call(agent, *pair) for pair in zip(turn.calls, sent, strict=True)]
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


def _tool_call(agent: Snapshot, call: Action | Correction, as_sent: Any) -> dict[str, Any]:
    tool = agent.tools_by_name.get(call.tool or "")
    name = tool.wire_name if tool else re.sub(r"[^A-Za-z0-9_-]", "_", call.tool or "unnamed")[:64]
    message = _function_call(call.call, name, call.args)
    if isinstance(as_sent, dict) and "extra_content" in as_sent:
        message["extra_content"] = as_sent["extra_content"]  # Gemini's thought signature
    return message


_strict_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def _function_call(call_id: str | None, name: str, args: dict[str, Any]) -> dict[str, Any]:
    try:
        arguments = _strict_json(args)
    except ValueError:  # NaN
        arguments = "{}"
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


def _result(agent: Snapshot, state: State, call: Action | Correction) -> str:
    if isinstance(call, Correction):
        return call.text
    text = state.observations[call.call].text
    limit = state.limits.get(call.call, agent.max_observation_chars)
    if limit == 0:
        return agent.wording["withheld"]
    if len(text) > limit:
        return text[:limit] + fill(agent.wording["cut"], shown=limit, total=len(text))
    return text if text.strip() else agent.wording["empty"]


@dataclass
class WorkedCall:
    thought: str
    tool: ToolSpec
    args: dict[str, Any]
    observation: str


def example_messages(
    protocol: Protocol,
    wording: dict[str, str],
    number: int,
    question: str,
    calls: list[WorkedCall],
    thought: str,
    answer: str,
) -> list[Message]:
    """A worked example as chat turns, which small models follow far better than a description."""
    messages: list[Message] = [{"role": "user", "content": question}]
    for index, call in enumerate(calls):
        if protocol == "native":
            call_id = f"ex{number:03}{index:04}"
            tool_call = _function_call(call_id, call.tool.wire_name, call.args)
            messages.append({"role": "assistant", "content": call.thought, "tool_calls": [tool_call]})
            messages.append({"role": "tool", "tool_call_id": call_id, "content": call.observation})
        else:
            action = f"Action: {call.tool.name}\nAction Input: {encode_text(call.args)}"
            messages.append({"role": "assistant", "content": _after_thought(call.thought, action)})
            messages.append({"role": "user", "content": fill(wording["observation"], text=call.observation)})
    final = answer if protocol == "native" else _after_thought(thought, f"Final Answer: {answer}")
    return [*messages, {"role": "assistant", "content": final}]


def _after_thought(thought: str, text: str) -> str:
    return f"Thought: {thought}\n{text}" if thought else text


def reply_message(reply: dict[str, Any]) -> Message:
    message = reply["choices"][0].get("message")
    return message if isinstance(message, dict) else {}


def finish_reason(reply: dict[str, Any]) -> str | None:
    reason = reply["choices"][0].get("finish_reason")
    return reason if isinstance(reason, str) else None


def refusal(reply: dict[str, Any]) -> str | None:
    """Why the provider withheld this reply, if it did."""
    if words := reply_message(reply).get("refusal"):
        return f"The model refused: {words}"
    if (finish_reason(reply) or "").startswith(("content_filter", "refusal")):
        return "The provider's content filter stopped the reply."
    return None
