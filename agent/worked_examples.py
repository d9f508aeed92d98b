"""Writes an agent's worked examples as messages, which small models follow far better than a description."""

from dataclasses import dataclass
from typing import Any

from ..trail.encoding import encode_text
from .history import tool_call
from .json_values import Json
from .prompts import fill
from .snapshot import Protocol, ToolSpec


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
) -> list[Json]:
    """`number` is the example's place among the agent's examples, which keeps the ids of their calls apart."""
    messages: list[Json] = [{"role": "user", "content": question}]
    for index, call in enumerate(calls):
        if protocol == "native":
            messages += _native_call(call, call_id=f"ex{number:03}{index:04}")
        else:
            messages += _text_call(call, wording)
    final = answer if protocol == "native" else _after_thought(thought, f"Final Answer: {answer}")
    return [*messages, {"role": "assistant", "content": final}]


def _native_call(call: WorkedCall, call_id: str) -> list[Json]:
    made = tool_call(call_id, call.tool.wire_name, call.args)
    return [
        {"role": "assistant", "content": call.thought, "tool_calls": [made]},
        {"role": "tool", "tool_call_id": call_id, "content": call.observation},
    ]


def _text_call(call: WorkedCall, wording: dict[str, str]) -> list[Json]:
    action = f"Action: {call.tool.name}\nAction Input: {encode_text(call.args)}"
    return [
        {"role": "assistant", "content": _after_thought(call.thought, action)},
        {"role": "user", "content": fill(wording["observation"], text=call.observation)},
    ]


def _after_thought(thought: str, text: str) -> str:
    return f"Thought: {thought}\n{text}" if thought else text
