"""OpenAI's chat completions, as most providers speak it. `chat_vendors.py` has the parameters in which they differ."""

from dataclasses import replace

from ..json_values import Json, as_object, as_text, joined, objects
from ..snapshot import ModelSpec, ToolSpec
from . import chat_vendors
from .base import Dialect, ModelInput, ModelOptions, Piece, StreamAssembler
from .choices import STREAM_WITH_USAGE, first_choice, note_ending
from .messages import function_call
from .reply import ModelReply, is_media

# Google accepts this in place of the signature of a call that Gemini did not write.
_UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}


class ChatCompletions(Dialect):
    path = "/chat/completions"
    text_fields = ("messages", "content", "text")
    stream_fields = STREAM_WITH_USAGE
    stream_ends_with_done = True

    def with_parameters(self, model: ModelSpec, options: ModelOptions) -> ModelSpec:
        model = replace(model, parameters={"temperature": options.temperature, "seed": options.seed})
        return chat_vendors.with_vendor_rules(model, options)

    def request(self, shown: ModelInput, model: ModelSpec, output_cap: int | None) -> Json:
        for position, thought in shown.own_replies.items():
            as_sent = as_object(thought.raw["choices"][0].get("message"))
            _echo_vendor_fields(shown.messages[position], as_sent, model)
        body: Json = {"model": model.name, "messages": shown.messages}
        if shown.tools:
            if model.echoed_fields:
                body["messages"] = [_with_required_fields(message, model) for message in shown.messages]
            body["tools"] = [_tool(tool) for tool in shown.tools]
        body |= model.parameters
        if not shown.may_call and "tools" in body:
            body["tool_choice"] = "none"
        if output_cap:
            body[model.output_cap_field] = output_cap
        return body

    def is_reply(self, raw: Json) -> bool:
        choice = first_choice(raw)
        # A choice with text in place of a message is a plain completion.
        return choice is not None and ("message" in choice or "text" not in choice)

    def read(self, raw: Json) -> ModelReply:
        choice = _whole_choice(raw)
        message = as_object(choice.get("message"))
        return ModelReply(
            raw,
            message,
            ending=choice.get("finish_reason"),
            token_counts=as_object(raw.get("usage")),
            parts=message.get("content"),
            native_ending=choice.get("native_finish_reason"),
            error=choice.get("error"),
        )

    def new_stream(self) -> StreamAssembler:
        return ChatStream()

    def needs_stream(self, model: ModelSpec, family: str) -> bool:
        return chat_vendors.needs_stream(model, family)

    def reasoning_beyond_cap(self, model: ModelSpec, family: str) -> int:
        return chat_vendors.reasoning_beyond_cap(model, family)


def _tool(tool: ToolSpec) -> Json:
    function = {"name": tool.wire_name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", "function": function}


def _echo_vendor_fields(message: Json, as_sent: Json, model: ModelSpec) -> None:
    """Add to a message of the history the fields of its original that the vendor wants back."""
    for name in model.echoed_fields:
        if as_sent.get(name) is not None:
            message[name] = as_sent[name]
    calls = message.get("tool_calls")
    sent_calls = as_sent.get("tool_calls")
    if calls and isinstance(sent_calls, list) and len(sent_calls) == len(calls):
        for call, sent_call in zip(calls, sent_calls, strict=True):
            if isinstance(sent_call, dict) and "extra_content" in sent_call:
                call["extra_content"] = sent_call["extra_content"]  # It holds Gemini's thought signature.


def _with_required_fields(message: Json, model: ModelSpec) -> Json:
    """DeepSeek and Gemini demand their fields even of a message that they did not write, such as an example."""
    if message["role"] == "assistant" and "reasoning_content" in model.echoed_fields:
        # An empty text may be refused, and a blank is not.
        return message | {"reasoning_content": message.get("reasoning_content") or " "}
    if message.get("tool_calls") and "thought_signature" in model.echoed_fields:
        first, *others = message["tool_calls"]  # Only the first call is ever signed.
        return message | {"tool_calls": [{"extra_content": _UNSIGNED} | first, *others]}
    return message


def _whole_choice(raw: Json) -> Json:
    """The first choice. Some gateways put only the text in it, so the calls of the later choices are added."""
    first = first_choice(raw)
    if first is None:
        return {}
    if len(raw["choices"]) == 1 or _calls_in(first):
        return first
    whole = dict(first)
    calls: list[Json] = []
    for choice in objects(raw["choices"][1:]):
        if not _calls_in(choice):
            continue
        # With the parameter `n` the choices are alternatives, and may repeat a call.
        known = [call.get("function") for call in calls]
        calls += [call for call in _calls_in(choice) if call.get("function") not in known]
        note_ending(whole, choice)
    if calls:
        whole["message"] = as_object(whole.get("message")) | {"tool_calls": calls}
    return whole


def _calls_in(choice: Json) -> list[Json]:
    return objects(as_object(choice.get("message")).get("tool_calls"))


class ChatStream(StreamAssembler):
    def __init__(self) -> None:
        super().__init__()
        self.reply["object"] = "chat.completion"
        self._message: Json = {"role": "assistant", "content": None}
        self._choice: Json = {"index": 0, "message": self._message, "finish_reason": None}
        self._calls_by_index: dict[int, Json] = {}
        self._later_choices: dict[str, ChatStream] = {}

    def add(self, event: Json) -> list[Piece]:
        self.reply |= {name: value for name, value in event.items() if value and name not in ("choices", "object")}
        pieces: list[Piece] = []
        for choice in objects(event.get("choices")):
            if index := choice.get("index"):
                stream = self._later_choices.setdefault(str(index), ChatStream())
                stream.add({"choices": [choice | {"index": 0}]})
            else:
                note_ending(self._choice, choice)
                pieces += self._add_delta(as_object(choice.get("delta")))
            with_calls = [stream._choice for stream in self._later_choices.values() if _calls_in(stream._choice)]
            self.reply["choices"] = [self._choice, *with_calls]
            self.ended = bool(self.reply["choices"][-1]["finish_reason"])
        return pieces

    def _add_delta(self, delta: Json) -> list[Piece]:
        if isinstance(delta.get("content"), list):
            delta = _flattened(delta)
        for name, value in delta.items():
            if name == "tool_calls":
                for fragment in objects(value):
                    self._add_call(fragment)
            elif name == "reasoning_details":
                for fragment in objects(value):
                    self._add_reasoning_detail(fragment)
            elif name == "function_call" and value:
                _extend(self._message.setdefault(name, {}), as_object(value), growing=("arguments",))
            elif name != "role":
                _extend(self._message, {name: value}, growing=(name,))
        pieces: list[Piece] = [
            ("reasoning", as_text(delta.get("reasoning_content") or delta.get("reasoning"))),
            ("content", as_text(delta.get("content"))),
        ]
        if delta.get("tool_calls") or delta.get("function_call"):
            pieces.append(("call", ""))
        return pieces

    def _add_call(self, fragment: Json) -> None:
        calls = self._message.setdefault("tool_calls", [])
        call = self._call_continued_by(fragment, calls)
        if call is None:
            call = function_call("", "", "")
            calls.append(call)
        if isinstance(index := fragment.get("index"), int):
            self._calls_by_index[index] = call
        _extend(call, {name: value for name, value in fragment.items() if name not in ("index", "function")})
        _extend(call["function"], as_object(fragment.get("function")), growing=("arguments",))

    def _call_continued_by(self, fragment: Json, calls: list[Json]) -> Json | None:
        """The call that a fragment belongs to, or None if it begins a new one."""
        names_a_tool = as_object(fragment.get("function")).get("name")
        index = fragment.get("index")
        if not isinstance(index, int):  # Gemini gives no index, and sends each call whole.
            return calls[-1] if calls and not names_a_tool else None
        call = self._calls_by_index.get(index)
        # Some servers give every call the index 0, and only the id tells them apart.
        if call and names_a_tool and call["id"] and fragment.get("id") not in (None, "", call["id"]):
            return None
        return call

    def _add_reasoning_detail(self, fragment: Json) -> None:
        """OpenRouter sends each block of reasoning in fragments, and wants it back whole."""
        details = self._message.setdefault("reasoning_details", [])
        continues = details and all(details[-1].get(name) == fragment.get(name) for name in ("type", "index"))
        if continues and "data" not in fragment:
            _extend(details[-1], fragment, growing=("text", "summary"))
        else:
            details.append(fragment)


def _flattened(delta: Json) -> Json:
    """While it reasons, Mistral sends a list of parts as the content. This gives the usual fields instead."""
    parts = objects(delta["content"])
    thinking = "".join(joined(objects(part.get("thinking")), "text") for part in parts)
    flat = delta | {"content": joined(objects(parts, "text"), "text"), "reasoning_content": thinking}
    if media := [part for part in parts if is_media(part)]:
        flat["media"] = media
    return flat


def _extend(whole: Json, fragment: Json, growing: tuple[str, ...] = ()) -> None:
    """Text in the `growing` fields is appended. Other fields are replaced, though never by an empty value."""
    for name, value in fragment.items():
        if name in growing and isinstance(value, str):
            whole[name] = as_text(whole.get(name)) + value
        elif value:
            whole[name] = value
