"""What chat completions and plain completions share: a reply is a list of choices, of which the first counts."""

from ..json_values import Json
from . import endings

STREAM_WITH_USAGE: Json = {"stream": True, "stream_options": {"include_usage": True}}
_NOT_ENDED_YET = "null"  # Qwen sends this text where others send JSON's null.


def first_choice(raw: Json) -> Json | None:
    choices = raw.get("choices")
    if isinstance(choices, list) and choices and isinstance(choices[0], dict):
        return choices[0]
    return None


def note_ending(choice: Json, fragment: Json) -> None:
    """Take a choice's ending from a later part of the reply. A bad ending stands, even if a normal one follows it."""
    for name in ("finish_reason", "native_finish_reason"):
        so_far = choice.get(name)
        if fragment.get(name) and (endings.is_normal(so_far) or so_far == _NOT_ENDED_YET):
            choice[name] = fragment[name]
    if fragment.get("error"):
        choice["error"] = fragment["error"]
