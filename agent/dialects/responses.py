"""OpenAI's Responses. Nothing is stored at the provider: its reasoning comes encrypted, and goes back as it came."""

from ..snapshot import ModelSpec
from . import endings
from .common import (
    Conversation,
    Json,
    Piece,
    as_count,
    as_object,
    as_text,
    completion,
    function_call,
    is_unedited,
    joined,
    objects,
    portable_id,
    token_usage,
)

PATH = "/responses"
STREAM_FIELDS = {"stream": True}


def request(conversation: Conversation, model: ModelSpec, output_cap: int | None) -> Json:
    system, *turns = conversation.messages
    items: list[Json] = []
    for position, turn in enumerate(turns, 1):
        thought = conversation.own_replies.get(position)
        # One model cannot read another's encrypted reasoning.
        if thought and thought.model == str(model) and _can_go_back(turn, thought.raw):
            items += objects(thought.raw["output"])
        else:
            items += _items(turn)
    body: Json = {"model": model.name, "instructions": system["content"], "input": items, "store": False}
    if conversation.tools:
        body["tools"] = [
            # Strict is the default here, and would make every optional argument a required one.
            {"type": "function", "name": t.wire_name, "description": t.description, "parameters": t.parameters}
            | {"strict": False}
            for t in conversation.tools
        ]
    body |= model.parameters
    if not conversation.may_call and "tools" in body:
        body["tool_choice"] = "none"
    if output_cap:
        body["max_output_tokens"] = output_cap
    return body


def _can_go_back(turn: Json, raw: Json) -> bool:
    """Reasoning without its content would be looked up by its id, and not found."""
    reasoning = objects(raw["output"], "reasoning")
    has_content = all(item.get("encrypted_content") or item.get("content") for item in reasoning)
    return has_content and raw.get("status") in ("completed", None) and is_unedited(turn, raw, as_chat(raw))


def _items(turn: Json) -> list[Json]:
    if turn["role"] == "tool":
        call_id = portable_id(turn["tool_call_id"])
        return [{"type": "function_call_output", "call_id": call_id, "output": turn["content"]}]
    message = {"type": "message", "role": turn["role"], "content": turn["content"]}  # llama.cpp needs the type
    items: list[Json] = [message] if turn["content"].strip() else []
    calls = turn.get("tool_calls", [])
    return items + [{"type": "function_call", "call_id": portable_id(call["id"]), **call["function"]} for call in calls]


def as_chat(reply: Json) -> Json:
    output = reply["output"]
    items = objects(output, "message")
    said = _parts(items)
    reasoning = [
        part for item in objects(output, "reasoning") for part in objects(item.get("content") or item.get("summary"))
    ]
    calls = objects(output, "function_call")
    message = {
        "content": joined(said, "text"),
        "reasoning": joined(reasoning, "text", "\n\n"),
        "tool_calls": [function_call(call.get("call_id"), call.get("name"), call.get("arguments")) for call in calls],
        "refusal": joined(said, "refusal"),
    }
    commentary = [item for item in items if item.get("phase") == "commentary"]
    if commentary and not calls:  # "I will look that up" is no part of an answer.
        message["commentary"] = joined(_parts(commentary), "text")
        message["final"] = joined(_parts([item for item in items if item not in commentary]), "text")
    reason = _finish_reason(reply)
    usage = as_object(reply.get("usage"))
    cache = as_object(usage.get("input_tokens_details"))
    counts = usage.get("input_tokens"), usage.get("output_tokens"), cache.get("cached_tokens")
    return completion(message, reason, token_usage(*map(as_count, (*counts, cache.get("cache_write_tokens")))))


def _parts(items: list[Json]) -> list[Json]:
    return [part for item in items for part in objects(item.get("content"))]


def _finish_reason(reply: Json) -> str:
    why = as_text(as_object(reply.get("incomplete_details")).get("reason"))
    if endings.is_at_length_limit(why):
        return "length"
    if endings.is_filtered(why):
        return "content_filter"
    if why or not _is_completed(reply):
        return "aborted"
    items = objects(reply["output"], "message") + objects(reply["output"], "function_call")
    return "stop" if all(map(_is_completed, items)) else "incomplete"


def _is_completed(part: Json) -> bool:
    return str(part.get("status") or "completed").lower() == "completed"


class Stream:
    def __init__(self) -> None:
        self.ended = False
        self.reply: Json = {}
        self._items: list[Json] = []

    def add(self, event: Json) -> list[Piece]:
        match event.get("type"):
            case "response.output_text.delta":
                return [("content", as_text(event.get("delta")))]
            case "response.reasoning_summary_text.delta" | "response.reasoning_text.delta":
                return [("reasoning", as_text(event.get("delta")))]
            case "response.reasoning_summary_part.done":
                return [("reasoning", "\n\n")]
            case "response.output_item.added" if as_object(event.get("item")).get("type") == "function_call":
                return [("call", "")]
            case "response.output_item.done":
                self._items.append(as_object(event.get("item")))
            case "response.completed" | "response.incomplete" | "response.failed":
                self.reply = as_object(event.get("response"))
                self.reply["output"] = self.reply.get("output") or self._items  # some servers do not repeat them
                if event["type"] != "response.completed" and _is_completed(self.reply):
                    self.reply["status"] = event["type"].removeprefix("response.")
                self.ended = True
        return []
