"""A successful HTTP reply, read whole."""

import contextlib
import json
from dataclasses import dataclass
from itertools import chain
from typing import Any

from .retries.faults import Fault

MOST_NESTING = 100  # far below what would overflow the stack of whatever redacts or stores it


def parse_json(text: str) -> Any:
    """Raises ValueError unless it is JSON of a sane depth."""
    with contextlib.suppress(RecursionError):
        level = [value := json.loads(text)]
        if text.count("[") + text.count("{") <= MOST_NESTING:
            return value
        for _ in range(MOST_NESTING + 1):
            holders = [
                each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)
            ]
            if not (level := list(chain.from_iterable(holders))):
                return value
    raise ValueError("nested too deeply")


@dataclass
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes

    def json_object(self) -> dict[str, Any]:
        with contextlib.suppress(ValueError):
            if isinstance(value := parse_json(self.body.decode(errors="replace")), dict):
                return value
        raise Fault("transient", "the reply is not a JSON object", maybe_paid=True, maybe_wrong_address=True)
