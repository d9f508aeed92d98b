"""Talking to a model in any dialect: a state becomes a request, and a reply's parts are picked out."""

from dataclasses import dataclass
from typing import Any

from ..trail.encoding import encode_strictly, encode_text
from .argument_names import with_stand_ins
from .dialects import DIALECTS, as_chat, endings
from .dialects.common import is_media, objects
from .history import Message, conversation, reply_message, written_call
from .prompts import fill
from .snapshot import ModelSpec, Protocol, Snapshot, ToolSpec
from .state import State


def build_request(agent: Snapshot, state: State, model: ModelSpec, output_cap: int | None = None) -> bytes:
    """The same whether or not the reply is streamed, so that watching a job does not change its trail."""
    shown = conversation(agent, state, model)
    if agent.format > 1 and (model.dialect == "anthropic" or "claude" in model.name):
        shown = with_stand_ins(shown)
    return encode_strictly(DIALECTS[model.dialect].request(shown, model, output_cap))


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
            tool_call = written_call(call_id, call.tool.wire_name, call.args)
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


def finish_reason(reply: dict[str, Any]) -> str | None:
    choice = as_chat(reply)["choices"][0]
    reason, native = choice.get("finish_reason"), choice.get("native_finish_reason")
    # OpenRouter passes on the model's own reason, and may call a reply normal that was not.
    if native and (not reason or (endings.is_normal(reason) and endings.is_known_fault(native))):
        reason = native
    return None if reason is None else str(reason)


def holds_media(reply: dict[str, Any]) -> bool:
    message = reply_message(reply)
    parts = objects(reply.get("content") or reply.get("output") or message.get("content"))
    return any(map(is_media, parts)) or any(map(message.get, ("images", "audio", "media")))


def refusal(reply: dict[str, Any]) -> str | None:
    """Why the provider withheld this reply, if it did."""
    if words := reply_message(reply).get("refusal"):
        return f"The model refused: {words}"
    if endings.is_filtered(finish_reason(reply)):
        return "The provider's content filter stopped the reply."
    return None
