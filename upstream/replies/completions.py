"""Finds the errors in a model's reply that came with an HTTP 200."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any

from ...agent.dialects import as_chat
from ...agent.dialects.common import as_object
from ...trail.redaction import Redactor
from ..providers.prices import read_usage
from ..retries.error_words import RATE
from ..retries.faults import Fault, classify

# An error inside a stream or an HTTP 200 has a name in place of a status.
_STATUSES = {
    "invalid_request_error": 400,
    "invalid_prompt": 400,
    "bio_policy": 400,
    "misalignment_policy_violation": 400,
    "1301": 400,  # Zhipu's content filter
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "data_residency_mismatch": 403,
    "not_found_error": 404,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "rate_limit_exceeded": 429,
}
# MiniMax's codes in `base_resp`, by the status that others would send.
_BASE_RESP_STATUSES = {
    **dict.fromkeys(("1000", "1001", "1013", "1024", "1033"), 500),
    **dict.fromkeys(("1002", "1039", "1041", "2045"), 429),
    **dict.fromkeys(("1004", "2049"), 401),
    **dict.fromkeys(("1008", "2056"), 402),
    **dict.fromkeys(("1026", "1027", "1042", "2013"), 400),
}
_BASE_RESP_FILTERS = ("1026", "1027")
_BROKEN_ENDINGS = ("insufficient_system_resource", "aborted", "error", "network_error")


@dataclass
class ReplyChecker:
    family: str
    redactor: Redactor
    request: bytes = b""

    def check(self, reply: dict[str, Any]) -> dict[str, Any]:
        """Returns the reply, or raises the fault that it holds."""
        if fault := self.reported_in(reply) or self._malformed(reply):
            raise with_usage(fault, reply)
        return reply

    def reported_in(self, reply: dict[str, Any]) -> Fault | None:
        """The error in a whole reply, or in one event of a stream."""
        if error := reply.get("error"):
            return self.reported(error)
        outcome = as_object(reply.get("base_resp"))
        if (code := str(outcome.get("status_code") or 0)) == "0":
            return None
        explanation = str(outcome.get("status_msg") or "an error")
        # An unknown code counts as a 403, for which another request shows whether this one is at fault.
        status = _BASE_RESP_STATUSES.get(code, 429 if RATE.search(explanation) else 403)
        fault = self._classified(status, {"message": explanation})
        kind = "filtered" if code in _BASE_RESP_FILTERS else fault.kind
        return replace(fault, kind=kind, message=f"error {code}: {fault.message.partition(': ')[2]}")

    def reported(self, error: Any) -> Fault:
        code, kind = (str(as_object(error).get(name)) for name in ("code", "type"))
        status = int(code) if re.fullmatch("[45][0-9][0-9]", code) else _STATUSES.get(code) or _STATUSES.get(kind, 500)
        fault = self._classified(status, error)
        return replace(fault, maybe_paid=fault.kind == "transient")

    def _malformed(self, reply: dict[str, Any]) -> Fault | None:
        choices = as_chat(reply).get("choices")
        if not (isinstance(choices, list) and choices and isinstance(choices[0], dict)):
            if reply.get("msg") or isinstance(reply.get("message"), str):  # a gateway's own form of error
                return self.reported(reply)
            return Fault("transient", "the reply is not a chat completion", maybe_paid=True, maybe_wrong_address=True)
        if error := choices[0].get("error"):
            return replace(self.reported(error), maybe_paid=True)
        if (reason := choices[0].get("finish_reason")) in _BROKEN_ENDINGS:
            return Fault("transient", f"the reply ended with {reason!r}", maybe_paid=True)
        return None

    def _classified(self, status: int, error: Any) -> Fault:
        body = json.dumps({"error": self.redactor.value(error)})
        return classify(status, {}, body, self.family, self.request.decode(errors="replace"))


def with_usage(fault: Fault, reply: dict[str, Any]) -> Fault:
    """A reply that states its usage is billed, whether or not it can be used."""
    usage = read_usage(reply)
    return replace(fault, maybe_paid=True, paid=True, usage=usage) if usage else fault
