"""A successful HTTP reply, read whole."""

import contextlib
import json
from dataclasses import dataclass
from typing import Any

from .faults import Fault

MOST_NESTING = 100  # This is far below what would overflow the stack of the code that redacts or stores a reply.


def parse_json(text: str) -> Any:
    """Raises ValueError unless the text is JSON of a sane depth."""
    try:
        value = json.loads(text)
    except RecursionError:
        raise ValueError("nested too deeply") from None
    # Counting brackets is quick, and settles the matter for nearly every reply.
    if text.count("[") + text.count("{") > MOST_NESTING and _is_too_deep(value):
        raise ValueError("nested too deeply")
    return value


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MOST_NESTING + 1):
        below: list[Any] = []
        for each in level:
            if isinstance(each, dict):
                below += each.values()
            elif isinstance(each, list):
                below += each
        if not below:
            return False
        level = below
    return True


@dataclass
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes

    def json_object(self) -> dict[str, Any]:
        with contextlib.suppress(ValueError):
            value = parse_json(self.body.decode(errors="replace"))
            if isinstance(value, dict):
                return value
        raise Fault("transient", "the reply is not a JSON object", maybe_paid=True, maybe_wrong_address=True)
