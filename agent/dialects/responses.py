"""OpenAI's Responses. Nothing is stored at the provider: its reasoning comes encrypted, and goes back as it came."""

from dataclasses import replace

from ..json_values import Json, as_count, as_object, as_text, joined, objects
from ..snapshot import ModelSpec, ToolSpec
from . import endings
from .base import Dialect, ModelInput, ModelOptions, Piece, StreamAssembler
from .messages import function_call, is_unedited, portable_id
from .reply import ModelReply
from .thinking import effort_level, nearest_at_openai, reasons_at_openai
from .usage import token_counts


class OpenAIResponses(Dialect):
    path = "/responses"
    text_fields = ("instructions", "input", "content", "text", "output")

    def with_parameters(self, model: ModelSpec, options: ModelOptions) -> ModelSpec:
        thinking = nearest_at_openai(model.name, options.thinking)
        reasons = reasons_at_openai(model.name, thinking)
        reasoning = None
        if thinking is not None:
            reasoning = {"effort": effort_level(thinking)}
            if options.thinking:
                reasoning["summary"] = "auto"
        parameters = {
            "temperature": None if reasons else options.temperature,
            "reasoning": reasoning,
            "include": ["reasoning.encrypted_content"] if reasons else None,
        }
        return replace(model, parameters=parameters, output_cap_field="max_output_tokens")

    def request(self, shown: ModelInput, model: ModelSpec, output_cap: int | None) -> Json:
        system, *messages = shown.messages
        items: list[Json] = []
        for position, message in enumerate(messages, 1):
            thought = shown.own_replies.get(position)
            # One model cannot read another's encrypted reasoning.
            if thought and thought.model == str(model) and _can_go_back(message, self.read(thought.raw)):
                items += objects(thought.raw["output"])
            else:
                items += _fresh_items(message)
        body: Json = {"model": model.name, "instructions": system["content"], "input": items, "store": False}
        if shown.tools:
            body["tools"] = [_tool(tool) for tool in shown.tools]
        body |= model.parameters
        if not shown.may_call and "tools" in body:
            body["tool_choice"] = "none"
        if output_cap:
            body["max_output_tokens"] = output_cap
        return body

    def is_reply(self, raw: Json) -> bool:
        return isinstance(raw.get("output"), list)

    def read(self, raw: Json) -> ModelReply:
        output = objects(raw.get("output"))
        counts = _token_counts(as_object(raw.get("usage")))
        return ModelReply(raw, _message(output), _finish_reason(raw, output), counts, parts=output)

    def new_stream(self) -> StreamAssembler:
        return ResponsesStream()


def _tool(tool: ToolSpec) -> Json:
    return {
        "type": "function",
        "name": tool.wire_name,
        "description": tool.description,
        "parameters": tool.parameters,
        "strict": False,  # Strict is the default here, and would make every optional argument a required one.
    }


def _can_go_back(message: Json, reply: ModelReply) -> bool:
    """Whether the API takes the reply back as it came. It would look up reasoning without content, and not find it."""
    reasoning = objects(reply.raw["output"], "reasoning")
    has_content = all(item.get("encrypted_content") or item.get("content") for item in reasoning)
    return has_content and reply.raw.get("status") in ("completed", None) and is_unedited(message, reply)


def _fresh_items(message: Json) -> list[Json]:
    text = message["content"]
    if message["role"] == "tool":
        return [{"type": "function_call_output", "call_id": portable_id(message["tool_call_id"]), "output": text}]
    items: list[Json] = []
    if text.strip():
        items.append({"type": "message", "role": message["role"], "content": text})  # llama.cpp needs the type.
    for call in message.get("tool_calls", []):
        items.append({"type": "function_call", "call_id": portable_id(call["id"]), **call["function"]})
    return items


def _message(output: list[Json]) -> Json:
    """The items of a reply as one message of chat completions."""
    said = objects(output, "message")
    calls = objects(output, "function_call")
    reasoning: list[Json] = []
    for item in objects(output, "reasoning"):
        reasoning += objects(item.get("content") or item.get("summary"))
    message = {
        "content": joined(_parts(said), "text"),
        "reasoning": joined(reasoning, "text", "\n\n"),
        "tool_calls": [function_call(call.get("call_id"), call.get("name"), call.get("arguments")) for call in calls],
        "refusal": joined(_parts(said), "refusal"),
    }
    # Commentary, such as "I will look that up", is no part of an answer.
    commentary = [item for item in said if item.get("phase") == "commentary"]
    if commentary and not calls:
        message["commentary"] = joined(_parts(commentary), "text")
        message["final"] = joined(_parts([item for item in said if item not in commentary]), "text")
    return message


def _parts(items: list[Json]) -> list[Json]:
    return [part for item in items for part in objects(item.get("content"))]


def _finish_reason(raw: Json, output: list[Json]) -> str:
    why_incomplete = as_text(as_object(raw.get("incomplete_details")).get("reason"))
    if endings.is_at_length_limit(why_incomplete):
        return "length"
    if endings.is_filtered(why_incomplete):
        return "content_filter"
    if why_incomplete or not _is_completed(raw):
        return "aborted"
    items = objects(output, "message") + objects(output, "function_call")
    return "stop" if all(map(_is_completed, items)) else "incomplete"


def _is_completed(part: Json) -> bool:
    return str(part.get("status") or "completed").lower() == "completed"


def _token_counts(usage: Json) -> Json:
    details = as_object(usage.get("input_tokens_details"))
    return token_counts(
        prompt=as_count(usage.get("input_tokens")),
        output=as_count(usage.get("output_tokens")),
        cached=as_count(details.get("cached_tokens")),
        cache_written=as_count(details.get("cache_write_tokens")),
    )


class ResponsesStream(StreamAssembler):
    def __init__(self) -> None:
        super().__init__()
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
                self._end(event)
        return []

    def _end(self, event: Json) -> None:
        self.reply = as_object(event.get("response"))
        if not self.reply.get("output"):  # Some servers do not repeat the items in the last event.
            self.reply["output"] = self._items
        if event["type"] != "response.completed" and _is_completed(self.reply):
            self.reply["status"] = event["type"].removeprefix("response.")
        self.ended = True
