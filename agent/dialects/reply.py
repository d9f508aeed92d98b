"""A model's reply, in the one form that every dialect reads it into."""

import re
from dataclasses import dataclass
from typing import Any

from ..json_values import Json, as_text, objects
from . import endings
from .usage import Usage, read_usage

_MEDIA_TYPE = re.compile(r"image|audio|video|document|file(?!_search)|inline_?data", re.IGNORECASE)
_MEDIA_FIELDS = ("images", "audio", "media")


@dataclass(slots=True)
class ModelReply:
    raw: Json  # as the provider sent it
    message: Json  # in the form of chat completions
    ending: Any  # the finish reason that the provider gave
    token_counts: Json  # in the form of chat completions' `usage`
    parts: Any = None  # the list of its text, images and so on, if it has one
    native_ending: Any = None  # the model's own finish reason, which OpenRouter passes on
    error: Any = None  # what the provider reported in place of the rest of the reply

    @property
    def finish_reason(self) -> str | None:
        """Why the reply ended. OpenRouter may call an ending normal that the model did not."""
        reason = self.ending
        if self.native_ending:
            hides_a_problem = endings.is_normal(reason) and endings.is_known_problem(self.native_ending)
            if not reason or hides_a_problem:
                reason = self.native_ending
        return None if reason is None else str(reason)

    def usage(self) -> Usage | None:
        has_output = bool(self.message.get("content") or self.message.get("tool_calls"))
        return read_usage(self.token_counts, self.raw, has_output)

    def refusal(self) -> str | None:
        """Why the provider withheld this reply, if it did."""
        if words := self.message.get("refusal"):
            return f"The model refused: {words}"
        if endings.is_filtered(self.finish_reason):
            return "The provider's content filter stopped the reply."
        return None

    def holds_media(self) -> bool:
        return any(map(is_media, objects(self.parts))) or any(map(self.message.get, _MEDIA_FIELDS))


def is_media(part: Json) -> bool:
    """Whether a part of a reply is meant for the reader, and is not text. A part without a type goes by its fields."""
    return bool(_MEDIA_TYPE.search(as_text(part.get("type")) or " ".join(part)))
