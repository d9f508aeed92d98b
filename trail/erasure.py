"""What is left of an erased step: a payload of the same shape with no one's text, so that every reader copes."""

import hashlib
import json
from dataclasses import MISSING, fields
from typing import Any, get_origin

from .encoding import encode, encode_text
from .steps import KINDS

ERASED = "[erased]"
# Only what is listed survives, so a field that is added later is erased by default.
_KEPT = {"call", "date", "snapshot", "parent", "depth", "model", "failed", "agent", "child", "jobs", "tools", "by"}
_KEPT |= {"calls", "limit", "left_out", "about", "service", "tries", "discards_reply", "has_own_answer", "repaired"}
_KEPT |= {"format"}
_KEPT_DETAILS = {"job", "seq", "head", "jobs", "ids", "rating", "after", "follows", "snapshot", "version"}
_KEPT_DETAILS |= {
    "rows",
    "added",
    "dropped",
    "priority",
    "max_cost",
    "token_budget",
    "steps",
    "left",
    "whole",
    "servers",
}


def stand_in(kind: str, payload: str) -> str:
    old, new = json.loads(payload), dict[str, Any]()
    for field in fields(KINDS[kind]):  # pyright: ignore[reportArgumentType]
        name = field.name
        # A correction's tool is whatever the model wrote.
        if name in old and (name in _KEPT or (name == "tool" and kind != "correction")):
            new[name] = old[name]
        elif name == "details" and name in old:
            new[name] = {key: value for key, value in old[name].items() if key in _KEPT_DETAILS}
        elif field.default is MISSING and field.default_factory is MISSING:
            new[name] = {} if get_origin(field.type) is dict else ERASED
    return encode_text(new)


def digest_of_stand_ins(payloads: list[str]) -> str:
    """The `erased` step holds this, which puts the stand-ins under the chain too."""
    return hashlib.sha256(encode(payloads)).hexdigest()
