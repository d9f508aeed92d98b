"""Plain completions, for instruct models on the text protocol: the conversation is one transcript."""

from ..snapshot import ModelSpec
from .chat_completions import STREAM_FIELDS as STREAM_FIELDS
from .common import Conversation, Json, Piece, as_text, completion, note_ending, objects

PATH = "/completions"
STOPS = ["\nUser:", "\nObservation:"]  # or the model would go on to write the other side's lines


def request(conversation: Conversation, model: ModelSpec, output_cap: int | None) -> Json:
    system, *turns = conversation.messages
    lines = [system["content"], *(f"{turn['role'].capitalize()}: {turn['content'].strip()}" for turn in turns)]
    body = {"model": model.name, "prompt": "\n\n".join([*lines, "Assistant:"])}
    body |= {"max_tokens": model.default_output_cap} | model.parameters
    return body | {"max_tokens": output_cap} if output_cap else body


def as_chat(reply: Json) -> Json:
    choice = reply["choices"][0]
    return completion({"content": as_text(choice.get("text"))}, choice.get("finish_reason"), reply.get("usage"))


class Stream:
    def __init__(self) -> None:
        self.ended = False
        self._choice: Json = {"index": 0, "text": "", "finish_reason": None}
        self.reply: Json = {}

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
