"""Anthropic's Messages.

A thinking block is signed along with all that came before it, and is refused once any of that has changed, as it
does when observations are trimmed. So a reply goes back with its thinking only while the messages before it still
hash to the request that it answered. Otherwise the turn is written afresh, without.
"""

import contextlib
import hashlib
import json
from itertools import groupby

from ...trail.encoding import encode_strictly
from ..snapshot import ModelSpec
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

PATH = "/messages"
STREAM_FIELDS = {"stream": True}
_STOPPED_SHORT = {
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "refusal",
    "pause_turn": "aborted",
    "schema_enforcement_failed": "malformed_function_call",
}
_ENDINGS = _STOPPED_SHORT | {"end_turn": "stop", "stop_sequence": "stop", "tool_use": "tool_calls"}


def request(conversation: Conversation, model: ModelSpec, output_cap: int | None) -> Json:
    system, *turns = conversation.messages
    settings: Json = {"model": model.name, "max_tokens": model.default_output_cap, "system": system["content"]}
    if conversation.tools:
        settings["tools"] = [
            {"name": tool.wire_name, "description": tool.description, "input_schema": tool.parameters}
            for tool in conversation.tools
        ]
    settings |= model.parameters

    def capped(cap: int | None) -> Json:
        return settings | {"max_tokens": cap} if cap else settings

    # The messages come first in the body, so one running hash serves to check every earlier request.
    messages: list[Json] = []
    so_far = hashlib.sha256(b'{"messages":[')
    for is_assistant, group in groupby(enumerate(turns, 1), lambda pair: pair[1]["role"] == "assistant"):
        blocks: list[Json] = []
        for position, turn in group:
            as_it_came = None
            if thought := conversation.own_replies.get(position):
                earlier_request = so_far.copy()
                earlier_request.update(b"]," + encode_strictly(capped(thought.output_cap)).removeprefix(b"{"))
                if earlier_request.hexdigest() == thought.request_hash:
                    as_it_came = _own_blocks(turn, thought.raw)
            blocks += as_it_came or _blocks(turn)
        message = {"role": "assistant" if is_assistant else "user", "content": blocks}
        so_far.update((b"," if messages else b"") + encode_strictly(message))
        messages.append(message)

    body = {"messages": messages} | capped(output_cap)
    if not conversation.may_call and "tools" in body:
        body["tool_choice"] = {"type": "none"}  # taking the tools away would be a change to the history
    return body


def _own_blocks(turn: Json, raw: Json) -> list[Json] | None:
    readable = all(isinstance(call.get("input"), dict) for call in objects(raw["content"], "tool_use"))
    stopped_short = as_text(raw.get("stop_reason")) in _STOPPED_SHORT
    if stopped_short or not (readable and is_unedited(turn, raw, as_chat(raw))):
        return None
    # It sends blank text blocks, but does not take them.
    return [each for each in objects(raw["content"]) if each.get("type") != "text" or as_text(each.get("text")).strip()]


def _blocks(turn: Json) -> list[Json]:
    if turn["role"] == "tool":
        return [{"type": "tool_result", "tool_use_id": portable_id(turn["tool_call_id"]), "content": turn["content"]}]
    blocks: list[Json] = [{"type": "text", "text": turn["content"]}] if turn["content"].strip() else []
    for call in turn.get("tool_calls", []):
        name, arguments = call["function"]["name"], json.loads(call["function"]["arguments"])
        blocks.append({"type": "tool_use", "id": portable_id(call["id"]), "name": name, "input": arguments})
    return blocks


def as_chat(reply: Json) -> Json:
    blocks = reply["content"]
    message = {
        "content": joined(objects(blocks, "text"), "text"),
        "reasoning": joined(objects(blocks, "thinking"), "thinking", "\n\n"),
        "tool_calls": [function_call(b.get("id"), b.get("name"), b.get("input")) for b in objects(blocks, "tool_use")],
        "refusal": as_object(reply.get("stop_details")).get("explanation"),
    }
    usage = as_object(reply.get("usage"))
    fresh, read, written, output = (
        as_count(usage.get(f"{name}_tokens"))
        for name in ("input", "cache_read_input", "cache_creation_input", "output")
    )
    reason = reply.get("stop_reason")
    reason = _ENDINGS.get(as_text(reason), reason)
    return completion(message, reason, token_usage(fresh + read + written, output, read, written))


class Stream:
    def __init__(self) -> None:
        self.ended = False
        self.reply: Json = {}
        self._blocks: dict[int, Json] = {}

    def add(self, event: Json) -> list[Piece]:
        delta, index = as_object(event.get("delta")), as_count(event.get("index"))
        match event.get("type"):
            case "message_start":
                self.reply = as_object(event.get("message"))
            case "content_block_start":
                block = self._blocks[index] = as_object(event.get("content_block"))
                return [("call", "")] if block.get("type") == "tool_use" else _pieces(block)
            case "content_block_delta":
                block = self._blocks.setdefault(index, {})
                for name in ("text", "thinking", "signature", "partial_json"):
                    if name in delta:
                        block[name] = as_text(block.get(name)) + as_text(delta[name])
                return _pieces(delta)
            case "message_delta":
                totals = {name: value for name, value in as_object(event.get("usage")).items() if value is not None}
                self.reply |= delta | {"usage": as_object(self.reply.get("usage")) | totals}
            case "message_stop":
                self.reply["content"] = [_with_input(block) for block in self._blocks.values()]
                self.ended = True
        return []


def _pieces(part: Json) -> list[Piece]:
    return [("reasoning", as_text(part.get("thinking"))), ("content", as_text(part.get("text")))]


def _with_input(block: Json) -> Json:
    if written := block.pop("partial_json", ""):
        block["input"] = written  # if it is broken, the model is told so
        with contextlib.suppress(ValueError, RecursionError):
            block["input"] = json.loads(written)
    return block
