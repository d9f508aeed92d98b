"""Helpers for messages in the form of chat completions, which every dialect translates from and to."""

import hashlib
import re
from typing import Any

from ...trail.encoding import encode_text
from ...trail.redaction import MARK
from ..json_values import Json
from .reply import ModelReply

_PORTABLE_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")  # Every provider accepts these.


def function_call(call_id: Any, name: Any, arguments: Any) -> Json:
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


def portable_id(call_id: str) -> str:
    """After a fallback, a history may hold ids that another provider made and this one would refuse."""
    if _PORTABLE_ID.fullmatch(call_id):
        return call_id
    return "call_" + hashlib.sha256(ascii(call_id).encode()).hexdigest()[:16]


def is_unedited(message: Json, reply: ModelReply) -> bool:
    """Whether a message of the history is still the whole reply that it came from, and so can go back as it came.

    Signed reasoning is accepted only together with the rest of its reply.
    """
    ids = [portable_id(call["id"]) for call in message.get("tool_calls", [])]
    original_ids = [call["id"] for call in reply.message.get("tool_calls", [])]
    has_same_text = message["content"].strip() == reply.message["content"].strip()
    return has_same_text and ids == original_ids and MARK not in encode_text(reply.raw)
