"""Finds the errors in a model's reply that came with an HTTP 200."""

import json
import re
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Any

from ...agent.dialects import endings
from ...agent.dialects.base import Dialect
from ...agent.dialects.reply import ModelReply
from ...agent.json_values import Json, as_object
from ...trail.redaction import Redactor
from ..error_words import RATE
from ..faults import Fault, classify

_ERROR_STATUS = re.compile("[45][0-9][0-9]")
# An error inside a stream or an HTTP 200 has a name in place of a status.
_STATUS_BY_NAME = {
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
# MiniMax puts codes of its own in `base_resp`. These are the statuses that others would send.
_STATUS_BY_MINIMAX_CODE = {
    **dict.fromkeys(("1000", "1001", "1013", "1024", "1033"), 500),
    **dict.fromkeys(("1002", "1039", "1041", "2045"), 429),
    **dict.fromkeys(("1004", "2049"), 401),
    **dict.fromkeys(("1008", "2056"), 402),
    **dict.fromkeys(("1026", "1027", "1042", "2013"), 400),
}
_MINIMAX_FILTER_CODES = ("1026", "1027")


@dataclass
class ReplyChecker:
    dialect: Dialect
    family: str
    redactor: Redactor
    request: bytes = b""  # which an error may quote

    def check(self, raw: Json) -> ModelReply:
        """Read the reply, or raise the fault that it holds."""
        reply = self.dialect.read(raw)
        if fault := self.error_in(raw) or self._flaw_of(reply):
            raise with_usage(fault, reply)
        return reply

    def error_in(self, body: Json) -> Fault | None:
        """The error that the provider reports in a whole reply, or in one event of a stream."""
        if error := body.get("error"):
            return self.as_fault(error)
        outcome = as_object(body.get("base_resp"))
        code = str(outcome.get("status_code") or 0)
        if code == "0":
            return None
        return self._minimax_fault(code, str(outcome.get("status_msg") or "an error"))

    def as_fault(self, error: Any) -> Fault:
        fault = self._classified(_status_of(as_object(error)), error)
        return replace(fault, maybe_paid=fault.kind == "transient")

    def _minimax_fault(self, code: str, explanation: str) -> Fault:
        # An unknown code counts as a 403, for which another request shows whether this one is to blame.
        if_unknown = HTTPStatus.TOO_MANY_REQUESTS if RATE.search(explanation) else HTTPStatus.FORBIDDEN
        fault = self._classified(_STATUS_BY_MINIMAX_CODE.get(code, if_unknown.value), {"message": explanation})
        kind = "filtered" if code in _MINIMAX_FILTER_CODES else fault.kind
        return replace(fault, kind=kind, message=f"error {code}: {fault.explanation}")

    def _flaw_of(self, reply: ModelReply) -> Fault | None:
        raw = reply.raw
        if not self.dialect.is_reply(raw):
            if raw.get("msg") or isinstance(raw.get("message"), str):  # It is a gateway's own form of error.
                return self.as_fault(raw)
            return Fault("transient", "the reply is not a chat completion", maybe_paid=True, maybe_wrong_address=True)
        if reply.error:
            return replace(self.as_fault(reply.error), maybe_paid=True)
        if endings.is_server_failure(reply.ending):
            return Fault("transient", f"the reply ended with {reply.ending!r}", maybe_paid=True)
        return None

    def _classified(self, status: int, error: Any) -> Fault:
        body = json.dumps({"error": self.redactor.value(error)})
        return classify(status, {}, body, self.family, self.request.decode(errors="replace"))


def _status_of(error: Json) -> int:
    code = str(error.get("code"))
    if _ERROR_STATUS.fullmatch(code):
        return int(code)
    by_name = _STATUS_BY_NAME.get(code) or _STATUS_BY_NAME.get(str(error.get("type")))
    return by_name or HTTPStatus.INTERNAL_SERVER_ERROR.value


def with_usage(fault: Fault, reply: ModelReply) -> Fault:
    """A reply that states its usage is billed, whether or not it can be used."""
    usage = reply.usage()
    return replace(fault, maybe_paid=True, paid=True, usage=usage) if usage else fault
