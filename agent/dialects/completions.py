"""Plain completions, for instruct models on the text protocol. The messages are written out as one transcript."""

from dataclasses import replace

from ..json_values import Json, as_object, as_text, objects
from ..snapshot import ModelSpec
from .base import Dialect, ModelInput, ModelOptions, Piece, StreamAssembler
from .choices import STREAM_WITH_USAGE, first_choice, note_ending
from .reply import ModelReply

STOPS = ["\nUser:", "\nObservation:"]  # Without these, the model goes on to write the other side's lines.
DEFAULT_OUTPUT_CAP = 1024  # The servers' own default is 16 tokens.


class PlainCompletions(Dialect):
    path = "/completions"
    text_fields = ("prompt",)
    stream_fields = STREAM_WITH_USAGE
    stream_ends_with_done = True
    has_native_tools = False
    telemetry_operation = "text_completion"

    def with_parameters(self, model: ModelSpec, options: ModelOptions) -> ModelSpec:
        parameters = {"temperature": options.temperature, "seed": options.seed, "stop": STOPS}
        return replace(model, parameters=parameters, default_output_cap=DEFAULT_OUTPUT_CAP)

    def request(self, shown: ModelInput, model: ModelSpec, output_cap: int | None) -> Json:
        system, *messages = shown.messages
        lines = [f"{message['role'].capitalize()}: {message['content'].strip()}" for message in messages]
        prompt = "\n\n".join([system["content"], *lines, "Assistant:"])
        body = {"model": model.name, "prompt": prompt, "max_tokens": model.default_output_cap} | model.parameters
        if output_cap:
            body["max_tokens"] = output_cap
        return body

    def is_reply(self, raw: Json) -> bool:
        choice = first_choice(raw)
        # A choice with a message in place of text is a chat completion.
        return choice is not None and ("text" in choice or "message" not in choice)

    def read(self, raw: Json) -> ModelReply:
        choice = first_choice(raw) or {}
        return ModelReply(
            raw,
            {"content": as_text(choice.get("text"))},
            ending=choice.get("finish_reason"),
            token_counts=as_object(raw.get("usage")),
            error=choice.get("error"),
        )

    def new_stream(self) -> StreamAssembler:
        return CompletionsStream()


class CompletionsStream(StreamAssembler):
    def __init__(self) -> None:
        super().__init__()
        self._choice: Json = {"index": 0, "text": "", "finish_reason": None}

    def add(self, event: Json) -> list[Piece]:
        self.reply |= {name: value for name, value in event.items() if value and name != "choices"}
        text = ""
        for choice in objects(event.get("choices")):
            if not choice.get("index"):
                self.reply["choices"] = [self._choice]
                note_ending(self._choice, choice)
                self.ended = bool(self._choice["finish_reason"])
                text += as_text(choice.get("text"))
        self._choice["text"] += text
        return [("content", text)]
