"""OpenAI's chat completions, as most providers speak it."""

from ..snapshot import ModelSpec
from .common import Conversation, Json, Piece, as_object, as_text, function_call, is_media, joined, note_ending, objects

PATH = "/chat/completions"
STREAM_FIELDS = {"stream": True, "stream_options": {"include_usage": True}}
_UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}  # Google's own stand-in


def request(conversation: Conversation, model: ModelSpec, output_cap: int | None) -> Json:
    for position, thought in conversation.own_replies.items():
        _echo(conversation.messages[position], as_object(thought.raw["choices"][0].get("message")), model)
    body: Json = {"model": model.name, "messages": conversation.messages}
    if conversation.tools:
        if model.echoed_fields:
            body["messages"] = [_with_stand_ins(turn, model) for turn in conversation.messages]
        body["tools"] = [
            {
                "type": "function",
                "function": {"name": tool.wire_name, "description": tool.description, "parameters": tool.parameters},
            }
            for tool in conversation.tools
        ]
    body |= model.parameters
    if not conversation.may_call and "tools" in body:
        body["tool_choice"] = "none"
    if output_cap:
        body[model.output_cap_field] = output_cap
    return body


def _echo(turn: Json, reply: Json, model: ModelSpec) -> None:
    """Add the vendor's own fields, which it wants back."""
    for name in model.echoed_fields:
        if reply.get(name) is not None:
            turn[name] = reply[name]
    calls, sent = turn.get("tool_calls"), reply.get("tool_calls")
    if calls and isinstance(sent, list) and len(sent) == len(calls):
        for call, as_sent in zip(calls, sent, strict=True):
            if isinstance(as_sent, dict) and "extra_content" in as_sent:
                call["extra_content"] = as_sent["extra_content"]  # Gemini's thought signature


def _with_stand_ins(turn: Json, model: ModelSpec) -> Json:
    """DeepSeek and Gemini demand their fields even of a turn that they did not write: an example, or a fallback's."""
    if turn["role"] == "assistant" and "reasoning_content" in model.echoed_fields:
        return turn | {"reasoning_content": turn.get("reasoning_content") or " "}  # an empty one may be refused
    if turn.get("tool_calls") and "thought_signature" in model.echoed_fields:
        first, *others = turn["tool_calls"]  # only the first is ever signed
        return turn | {"tool_calls": [{"extra_content": _UNSIGNED} | first, *others]}
    return turn


def as_chat(reply: Json) -> Json:
    """Some gateways put a reply's text in one choice, and its calls in those that follow."""
    choices = reply.get("choices")
    if not isinstance(choices, list) or len(choices) < 2 or _calls_in(choices[0]):
        return reply
    whole, calls = dict(as_object(choices[0])), []
    for choice in filter(_calls_in, choices[1:]):
        made = [call.get("function") for call in calls]  # with `n`, the choices are alternatives
        calls += [call for call in _calls_in(choice) if call.get("function") not in made]
        note_ending(whole, choice)
    whole["message"] = as_object(whole.get("message")) | {"tool_calls": calls}
    return reply | {"choices": [whole]} if calls else reply


def _calls_in(choice: object) -> list[Json]:
    return objects(as_object(as_object(choice).get("message")).get("tool_calls"))


class Stream:
    def __init__(self) -> None:
        self.ended = False
        self._message: Json = {"role": "assistant", "content": None}
        self._choice: Json = {"index": 0, "message": self._message, "finish_reason": None}
        self._calls_by_index: dict[int, Json] = {}
        self._later_choices: dict[str, Stream] = {}
        self.reply: Json = {"object": "chat.completion"}

    def add(self, event: Json) -> list[Piece]:
        self.reply |= {name: value for name, value in event.items() if value and name not in ("choices", "object")}
        pieces: list[Piece] = []
        for choice in objects(event.get("choices")):
            if index := choice.get("index"):
                self._later_choices.setdefault(str(index), Stream()).add({"choices": [choice | {"index": 0}]})
            else:
                note_ending(self._choice, choice)
                pieces += self._add_delta(as_object(choice.get("delta")))
            later = filter(_calls_in, (stream._choice for stream in self._later_choices.values()))
            self.reply["choices"] = [self._choice, *later]
            self.ended = bool(self.reply["choices"][-1]["finish_reason"])
        return pieces

    def _add_delta(self, delta: Json) -> list[Piece]:
        if isinstance(parts := delta.get("content"), list):  # Mistral's form, while it reasons
            thinking = "".join(joined(objects(part.get("thinking")), "text") for part in objects(parts))
            delta = delta | {"content": joined(objects(parts, "text"), "text"), "reasoning_content": thinking}
            if media := [part for part in objects(parts) if is_media(part)]:
                delta["media"] = media
        for name, value in delta.items():
            if name == "tool_calls":
                for fragment in objects(value):
                    self._add_call(fragment)
            elif name == "reasoning_details":
                for fragment in objects(value):
                    self._add_detail(fragment)
            elif name == "function_call" and value:
                _extend(self._message.setdefault(name, {}), as_object(value), ("arguments",))
            elif name != "role":
                _extend(self._message, {name: value}, (name,))
        pieces: list[Piece] = [
            ("reasoning", as_text(delta.get("reasoning_content") or delta.get("reasoning"))),
            ("content", as_text(delta.get("content"))),
        ]
        return [*pieces, ("call", "")] if delta.get("tool_calls") or delta.get("function_call") else pieces

    def _add_call(self, fragment: Json) -> None:
        calls = self._message.setdefault("tool_calls", [])
        index, function = fragment.get("index"), as_object(fragment.get("function"))
        if isinstance(index, int):
            call = self._calls_by_index.get(index)
            # Some servers give every call the index 0, and only the id tells them apart.
            if call and function.get("name") and call["id"] and fragment.get("id") not in (None, "", call["id"]):
                call = None
        else:  # Gemini sends each call whole
            call = calls[-1] if calls and not function.get("name") else None
        if call is None:
            calls.append(call := function_call("", "", ""))
        if isinstance(index, int):
            self._calls_by_index[index] = call
        _extend(call, {name: value for name, value in fragment.items() if name not in ("index", "function")}, ())
        _extend(call["function"], function, ("arguments",))

    def _add_detail(self, fragment: Json) -> None:
        """OpenRouter sends each block of reasoning in fragments, and wants it back whole."""
        details = self._message.setdefault("reasoning_details", [])
        continues = details and all(details[-1].get(name) == fragment.get(name) for name in ("type", "index"))
        if continues and "data" not in fragment:
            _extend(details[-1], fragment, ("text", "summary"))
        else:
            details.append(fragment)


def _extend(whole: Json, fragment: Json, growing: tuple[str, ...]) -> None:
    """Text in the `growing` fields is appended. Other fields are replaced, though never by nothing."""
    for name, value in fragment.items():
        if name in growing and isinstance(value, str):
            whole[name] = as_text(whole.get(name)) + value
        elif value:
            whole[name] = value
