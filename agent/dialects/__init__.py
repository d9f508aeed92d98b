"""The ways in which model providers spell the same conversation. Each is one module of the form `Dialect`.

Chat completions is the common tongue: a history is written in it, and every reply is read in it.
"""

from collections.abc import Callable, Mapping
from typing import Protocol

from ..snapshot import DialectName, ModelSpec
from . import anthropic, chat_completions, completions, responses
from .common import Conversation, Json, Piece


class Assembler(Protocol):
    """Joins a stream's events into the reply that would have come unstreamed."""

    reply: Json
    ended: bool  # the provider has said that the reply is whole

    def add(self, event: Json) -> list[Piece]: ...


class Dialect(Protocol):
    @property
    def PATH(self) -> str: ...
    @property
    def STREAM_FIELDS(self) -> Mapping[str, object]: ...
    @property
    def Stream(self) -> Callable[[], Assembler]: ...
    def request(self, conversation: Conversation, model: ModelSpec, output_cap: int | None) -> Json: ...
    def as_chat(self, reply: Json) -> Json: ...


DIALECTS: dict[DialectName, Dialect] = {
    "chat": chat_completions,
    "anthropic": anthropic,
    "responses": responses,
    "completions": completions,
}


def dialect_of(reply: Json) -> DialectName:
    """Told by the reply's shape, since a trail may outlive the settings under which it began."""
    if choices := reply.get("choices"):
        first = choices[0] if isinstance(choices, list) else None
        return "completions" if isinstance(first, dict) and "text" in first and "message" not in first else "chat"
    if isinstance(reply.get("output"), list):
        return "responses"
    return "anthropic" if isinstance(reply.get("content"), list) else "chat"


def as_chat(reply: Json) -> Json:
    """Any dialect's reply as a chat completion: its message, why it ended, any refusal, and its usage."""
    choices = reply.get("choices")
    if type(choices) is list and len(choices) == 1 and type(choices[0]) is dict and "message" in choices[0]:
        return reply  # It is one already, and each reply comes through here about ten times.
    return DIALECTS[dialect_of(reply)].as_chat(reply)
