"""Anthropic's Messages.

A thinking block is signed along with all that came before it, and is refused once any of that has changed, as it
does when observations are trimmed. So a reply goes back with its thinking only while the messages before it still
hash to the request that it answered. Otherwise its message is written afresh, without the thinking.
"""

import contextlib
import hashlib
import json
import re
from dataclasses import replace
from itertools import groupby

from ...errors import InputError
from ...trail.encoding import encode_strictly
from ..json_values import Json, as_count, as_object, as_text, joined, objects
from ..snapshot import ModelSpec
from .base import Dialect, ModelInput, ModelOptions, Piece, StreamAssembler
from .messages import function_call, is_unedited, portable_id
from .reply import ModelReply
from .thinking import Thinking, effort_level
from .usage import token_counts

API_VERSION = "2023-06-01"
DEFAULT_OUTPUT_CAP = 16_384  # The API requires a cap, and thinking counts against it.
THINKING_BUDGETS = {"low": 2048, "medium": 8192, "high": 12_288}  # Each leaves room for the reply under that cap.
LEAST_THINKING_BUDGET = 1024  # The API refuses a smaller one.
# Claude before 4.6 has no adaptive thinking, and is given a number of tokens to think with.
_TAKES_A_BUDGET = re.compile(r"claude-(3-7|(haiku|sonnet|opus)-4(?!-[6-9]))")
_TAKES_EFFORT_TOO = re.compile(r"claude-opus-4-5")

# These map its stop reasons to the finish reasons of chat completions.
_STOPPED_SHORT = {
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "refusal",
    "pause_turn": "aborted",
    "schema_enforcement_failed": "malformed_function_call",
}
_ENDINGS = _STOPPED_SHORT | {"end_turn": "stop", "stop_sequence": "stop", "tool_use": "tool_calls"}


class AnthropicMessages(Dialect):
    path = "/messages"
    text_fields = ("system", "messages", "content", "text")
    always_states_ending = True
    needs_plain_argument_names = True
    models_query = {"limit": 1000}  # It lists its models in pages, and this is the largest.  # noqa: RUF012

    def headers(self, api_key: str, authorization: dict[str, str]) -> dict[str, str]:
        headers = {"anthropic-version": API_VERSION}
        if api_key:
            headers["x-api-key"] = api_key
        return headers

    def with_parameters(self, model: ModelSpec, options: ModelOptions) -> ModelSpec:
        parameters = _thinking_parameters(model.name, options)
        return replace(model, parameters=parameters, default_output_cap=DEFAULT_OUTPUT_CAP)

    def request(self, shown: ModelInput, model: ModelSpec, output_cap: int | None) -> Json:
        system_prompt = shown.messages[0]["content"]
        settings: Json = {"model": model.name, "max_tokens": model.default_output_cap, "system": system_prompt}
        if shown.tools:
            settings["tools"] = [
                {"name": tool.wire_name, "description": tool.description, "input_schema": tool.parameters}
                for tool in shown.tools
            ]
        settings |= model.parameters
        body = {"messages": self._messages(shown, settings)} | _capped(settings, output_cap)
        if not shown.may_call and "tools" in body:
            body["tool_choice"] = {"type": "none"}  # Taking the tools away would void the signatures.
        return body

    def _messages(self, shown: ModelInput, settings: Json) -> list[Json]:
        """The messages after the system prompt. The API wants tool results and user text in one user message."""
        written: list[Json] = []
        # The messages come first in the body, so one running hash serves to check every earlier request.
        body_so_far = hashlib.sha256(b'{"messages":[')
        positions = range(1, len(shown.messages))
        for role, group in groupby(positions, lambda position: _role(shown.messages[position])):
            blocks: list[Json] = []
            for position in group:
                message = shown.messages[position]
                original_blocks = None
                if thought := shown.own_replies.get(position):
                    rest_of_body = encode_strictly(_capped(settings, thought.output_cap)).removeprefix(b"{")
                    earlier_request = body_so_far.copy()
                    earlier_request.update(b"]," + rest_of_body)
                    if earlier_request.hexdigest() == thought.request_hash:
                        original_blocks = _original_blocks(message, self.read(thought.raw))
                blocks += original_blocks or _fresh_blocks(message)
            if written:
                body_so_far.update(b",")
            written.append({"role": role, "content": blocks})
            body_so_far.update(encode_strictly(written[-1]))
        return written

    def is_reply(self, raw: Json) -> bool:
        return isinstance(raw.get("content"), list)

    def read(self, raw: Json) -> ModelReply:
        blocks = raw.get("content")
        calls = objects(blocks, "tool_use")
        message = {
            "content": joined(objects(blocks, "text"), "text"),
            "reasoning": joined(objects(blocks, "thinking"), "thinking", "\n\n"),
            "tool_calls": [function_call(call.get("id"), call.get("name"), call.get("input")) for call in calls],
            "refusal": as_object(raw.get("stop_details")).get("explanation"),
        }
        reason = raw.get("stop_reason")
        ending = _ENDINGS.get(as_text(reason), reason)
        return ModelReply(raw, message, ending, _token_counts(as_object(raw.get("usage"))), parts=blocks)

    def new_stream(self) -> StreamAssembler:
        return AnthropicStream()


def _thinking_parameters(name: str, options: ModelOptions) -> Json:
    thinking = options.thinking
    if thinking is None:
        return {}
    if not thinking:
        return {"thinking": {"type": "disabled"}}
    takes_a_budget = _TAKES_A_BUDGET.search(name)
    if takes_a_budget:
        parameters = _thinking_budget(name, thinking, options)
    else:
        parameters: Json = {"thinking": {"type": "adaptive", "display": "summarized"}}
    takes_effort = not takes_a_budget or _TAKES_EFFORT_TOO.search(name)
    if takes_effort and isinstance(thinking, str):
        parameters["output_config"] = {"effort": thinking}
    return parameters


def _thinking_budget(name: str, thinking: Thinking, options: ModelOptions) -> Json:
    """The output cap is stated too, so that a batch's budget never lowers it below the thinking's."""
    cap = options.extra_body.get("max_tokens")
    if not isinstance(cap, int):
        cap = options.max_output_tokens or DEFAULT_OUTPUT_CAP
    if cap <= LEAST_THINKING_BUDGET:
        raise InputError(
            f"{name} thinks with at least {LEAST_THINKING_BUDGET:,} tokens. "
            "Raise max_output_tokens above that, or leave thinking out."
        )
    room = max(cap * 3 // 4, LEAST_THINKING_BUDGET)  # The last quarter is kept for the reply.
    budget = min(THINKING_BUDGETS[effort_level(thinking)], room)
    return {"thinking": {"type": "enabled", "budget_tokens": budget}, "max_tokens": cap}


def _capped(settings: Json, output_cap: int | None) -> Json:
    return settings | {"max_tokens": output_cap} if output_cap else settings


def _role(message: Json) -> str:
    return "assistant" if message["role"] == "assistant" else "user"


def _original_blocks(message: Json, reply: ModelReply) -> list[Json] | None:
    """The blocks of a reply as they came, thinking included, or None if the API would not take them back."""
    blocks = objects(reply.raw["content"])
    has_readable_calls = all(isinstance(call.get("input"), dict) for call in objects(blocks, "tool_use"))
    stopped_short = as_text(reply.raw.get("stop_reason")) in _STOPPED_SHORT
    if stopped_short or not has_readable_calls or not is_unedited(message, reply):
        return None
    # The API sends blank text blocks, but does not take them.
    return [block for block in blocks if block.get("type") != "text" or as_text(block.get("text")).strip()]


def _fresh_blocks(message: Json) -> list[Json]:
    text = message["content"]
    if message["role"] == "tool":
        return [{"type": "tool_result", "tool_use_id": portable_id(message["tool_call_id"]), "content": text}]
    blocks: list[Json] = [{"type": "text", "text": text}] if text.strip() else []
    for call in message.get("tool_calls", []):
        function = call["function"]
        arguments = json.loads(function["arguments"])
        blocks.append({"type": "tool_use", "id": portable_id(call["id"]), "name": function["name"], "input": arguments})
    return blocks


def _token_counts(usage: Json) -> Json:
    """Its count of input tokens leaves out those that were read from the cache or written to it."""
    cached = as_count(usage.get("cache_read_input_tokens"))
    cache_written = as_count(usage.get("cache_creation_input_tokens"))
    prompt = as_count(usage.get("input_tokens")) + cached + cache_written
    output = as_count(usage.get("output_tokens"))
    return token_counts(prompt=prompt, output=output, cached=cached, cache_written=cache_written)


class AnthropicStream(StreamAssembler):
    def __init__(self) -> None:
        super().__init__()
        self._blocks: dict[int, Json] = {}

    def add(self, event: Json) -> list[Piece]:
        delta = as_object(event.get("delta"))
        index = as_count(event.get("index"))
        match event.get("type"):
            case "message_start":
                self.reply = as_object(event.get("message"))
            case "content_block_start":
                block = as_object(event.get("content_block"))
                self._blocks[index] = block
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
                self.reply["content"] = [_with_parsed_input(block) for block in self._blocks.values()]
                self.ended = True
        return []


def _pieces(part: Json) -> list[Piece]:
    return [("reasoning", as_text(part.get("thinking"))), ("content", as_text(part.get("text")))]


def _with_parsed_input(block: Json) -> Json:
    if written := block.pop("partial_json", ""):
        block["input"] = written  # Broken JSON stays as text, so that the model can be told about it.
        with contextlib.suppress(ValueError, RecursionError):
            block["input"] = json.loads(written)
    return block
