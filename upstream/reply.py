"""A successful HTTP reply, read whole."""

import contextlib
import json
from dataclasses import dataclass
from typing import Any

from .faults import Fault


@dataclass
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes

    def json_object(self) -> dict[str, Any]:
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(value := json.loads(self.body.decode(errors="replace")), dict):
                return value
        raise Fault("transient", "the reply is not a JSON object", maybe_paid=True, maybe_wrong_address=True)
