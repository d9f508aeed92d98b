"""What the dialects share. A provider may send anything, so its values are read through the helpers here."""

import hashlib
import re
from dataclasses import dataclass
from typing import Any, Literal

from ...trail.encoding import encode_text
from ...trail.redaction import MARK
from ...trail.steps import Thought
from ..snapshot import ToolSpec
from . import endings

Json = dict[str, Any]
Piece = tuple[Literal["reasoning", "content", "call"], str]  # of a streamed reply; a call has no text
_MEDIA = re.compile(r"image|audio|video|document|file(?!_search)|inline_?data", re.IGNORECASE)


@dataclass(slots=True)
class Conversation:
    messages: list[Json]  # as chat completions spells them; the first is the system prompt
    tools: list[ToolSpec]  # for native calls
    may_call: bool
    own_replies: dict[int, Thought]  # by position in `messages`: the turns that this provider wrote in this dialect


def as_object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def as_count(value: Any) -> int:
    return int(value) if isinstance(value, int | float) and 0 <= value < 10**9 else 0


def objects(value: Any, of_type: str | None = None) -> list[Json]:
    found = value if isinstance(value, list) else []
    return [each for each in found if isinstance(each, dict) and of_type in (None, each.get("type"))]


def joined(parts: list[Json], field: str, separator: str = "") -> str:
    return separator.join(filter(None, (as_text(part.get(field)) for part in parts)))


def is_media(part: Json) -> bool:
    """Whether a part of a reply is meant for the reader, and is not text."""
    return bool(_MEDIA.search(as_text(part.get("type")) or " ".join(part)))


def function_call(call_id: Any, name: Any, arguments: Any) -> Json:
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


def completion(message: Json, finish_reason: Any, usage: Any) -> Json:
    return {"choices": [{"message": message, "finish_reason": finish_reason}], "usage": usage}


def note_ending(choice: Json, fragment: Json) -> None:
    """Take a stream's ending from one of its events. A bad ending stands, even if a normal one follows it."""
    for name in ("finish_reason", "native_finish_reason"):
        is_open = endings.is_normal(choice.get(name)) or choice[name] == "null"  # Qwen's word for "not yet"
        if fragment.get(name) and is_open:
            choice[name] = fragment[name]
    if fragment.get("error"):
        choice["error"] = fragment["error"]


def token_usage(prompt: int, output: int, cached: int, cache_written: int) -> Json:
    details = {"cached_tokens": cached, "cache_write_tokens": cache_written}
    return {"prompt_tokens": prompt, "completion_tokens": output, "prompt_tokens_details": details}


def portable_id(call_id: str) -> str:
    """After a fallback, a history may hold ids that another provider made and this one would refuse."""
    if re.fullmatch(r"[A-Za-z0-9_-]{1,64}", call_id):
        return call_id
    return "call_" + hashlib.sha256(ascii(call_id).encode()).hexdigest()[:16]


def is_unedited(turn: Json, raw: Json, as_chat: Json) -> bool:
    """Whether a turn of the history is still the whole reply that it came from, and so can go back as it came.

    Signed reasoning is only accepted in the company of the rest of its reply.
    """
    reply = as_chat["choices"][0]["message"]
    ids, sent_ids = ([call["id"] for call in each.get("tool_calls", [])] for each in (turn, reply))
    return (
        turn["content"].strip() == reply["content"].strip()
        and [portable_id(each) for each in ids] == sent_ids
        and MARK not in encode_text(raw)
    )
