"""What is left of an erased step: a payload of the same shape with no one's text, so that every reader copes."""

import hashlib
import json
from dataclasses import MISSING, fields
from typing import Any, get_origin

from .encoding import encode, encode_text
from .steps import KINDS

ERASED = "[erased]"
# Only what is listed survives, so a field that is added later is erased by default.
# Verifying an old erasure runs `stand_in` again, so nothing may be taken off these lists.
_KEPT_FIELDS = {
    "about",
    "agent",
    "by",
    "call",
    "calls",
    "child",
    "date",
    "depth",
    "dialect",
    "discards_reply",
    "failed",
    "format",
    "has_own_answer",
    "jobs",
    "left_out",
    "limit",
    "model",
    "parent",
    "repaired",
    "service",
    "snapshot",
    "tools",
    "tries",
}
_KEPT_DETAILS = {
    "added",
    "after",
    "dropped",
    "follows",
    "head",
    "ids",
    "job",
    "jobs",
    "left",
    "max_cost",
    "priority",
    "rating",
    "rows",
    "seq",
    "servers",
    "snapshot",
    "steps",
    "token_budget",
    "version",
    "whole",
}


def stand_in(kind: str, payload: str) -> str:
    """The payload that takes the place of an erased one."""
    old = json.loads(payload)
    new: dict[str, Any] = {}
    for field in fields(KINDS[kind]):  # pyright: ignore[reportArgumentType]
        name = field.name
        is_required = field.default is MISSING and field.default_factory is MISSING
        if name in old and _is_kept(kind, name):
            new[name] = old[name]
        elif name in old and name == "details":
            new[name] = {key: value for key, value in old[name].items() if key in _KEPT_DETAILS}
        elif is_required:
            new[name] = {} if get_origin(field.type) is dict else ERASED
    return encode_text(new)


def _is_kept(kind: str, name: str) -> bool:
    if name == "tool":
        return kind != "correction"  # A correction's tool is whatever the model wrote.
    return name in _KEPT_FIELDS


def digest_of_stand_ins(payloads: list[str]) -> str:
    """The `erased` step holds this, which puts the stand-ins under the chain too."""
    return hashlib.sha256(encode(payloads)).hexdigest()
