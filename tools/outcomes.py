"""What an exception from a user's tool means. Only a deliberate refusal shows that nothing happened."""

import dis
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from ..upstream.retries.faults import Fault, classify
from . import callables
from .definition import Tool, ToolError, describe
from .own_modules import is_own_file
from .standalone import OutcomeUnknown

_REFUSALS = (ValueError, LookupError, KeyError, IndexError)
GAVE_UP_WAITING = (408, 499)  # a gateway may say so while the service carries on
_SERVICE_STATUSES = {401, 402, 429, *GAVE_UP_WAITING, *range(500, 600)}  # 403 and 404 may be about one record
# By name, so that none of these libraries need be installed.
_NEVER_SENT = {"ConnectError", "ConnectTimeout", "ConnectionRefusedError", "ClientConnectorError"}
_NETWORK_ERRORS = {"TransportError", "ConnectionError", "Timeout", "TimeoutError", "URLError", "ChunkedEncodingError"}
_NETWORK_ERRORS |= {"APIConnectionError", "ClientConnectionError"}
_CUT_OFF = {"SMTPServerDisconnected", "TimeoutExpired", "OperationalError", "HTTPException"}


class Mishap(ToolError):
    """An error that the model is told of, but that the tool did not raise on purpose. It may have made its request."""

    def is_about(self, arguments: Iterable[Any]) -> bool:
        """Whether it quotes one of them, as when an id is looked up or a date is parsed."""
        values = (str(value).strip() for value in arguments if isinstance(value, str | int | float))
        message = str(self).partition(": ")[2]
        return any(re.search(rf"(?<!\w){re.escape(value)}(?!\w)", message, re.I) for value in values if value)


def meaning_of(error: BaseException, tool: Tool) -> ToolError | Fault | OutcomeUnknown:
    """A ToolError is for the model, a Fault is the service's, and an unknown outcome is for a person."""
    try:
        return ToolError(str(error)) if isinstance(error, ToolError) else _meaning(error, tool)
    except Exception:  # it cannot even be examined
        return Mishap(describe(error)) if tool.read_only else OutcomeUnknown(describe(error))


def _meaning(error: BaseException, tool: Tool) -> ToolError | Fault | OutcomeUnknown:
    message = describe(error)
    fault = _service_fault(error, message)
    # Without a provider there is no service to wait for or to pause on, but a 429 asks to be sent again.
    if fault and (tool.provider or fault.kind == "throttled"):
        return fault
    is_refusal = _is_refusal(error, tool)
    if is_refusal and (_status(error) or _was_raised_on_purpose(error, tool)):
        return ToolError(message)
    if is_refusal or tool.read_only:
        return Mishap(message)
    # That includes a connection that was never made, as it may not have been the tool's first.
    return OutcomeUnknown(message)


def is_refusing_status(status: int) -> bool:
    return 400 <= status < 500 and status not in GAVE_UP_WAITING


def _is_refusal(error: BaseException, tool: Tool) -> bool:
    if status := _status(error):
        return is_refusing_status(status)
    if not isinstance(error, _REFUSALS) or any(map(_is_cut_off, _causes(error))):
        return False
    # A library's own kinds, such as JSONDecodeError and UnicodeError, mostly come from reading a reply.
    kinds = [kind for kind in type(error).__mro__ if issubclass(kind, _REFUSALS)]
    return all(kind in _REFUSALS or _is_the_users(kind.__module__, tool) for kind in kinds)


def _was_raised_on_purpose(error: BaseException, tool: Tool) -> bool:
    """By the user's own `raise`. A library's, or an expression such as `reply["id"]`, may follow the act."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    if not trace or dis.opname[trace.tb_frame.f_code.co_code[trace.tb_lasti]] != "RAISE_VARARGS":
        return False
    return _is_the_users(trace.tb_frame.f_globals.get("__name__", ""), tool)


def _is_the_users(module: str, tool: Tool) -> bool:
    package = str(callables.underlying(tool.function).__module__).partition(".")[0]
    file = getattr(sys.modules.get(module), "__file__", None)
    return module.partition(".")[0] == package or bool(file and is_own_file(file))


def _causes(error: BaseException) -> Iterator[BaseException]:
    """What was being handled when it was raised."""
    seen = {id(error)}
    while (cause := error.__cause__ or error.__context__) and id(cause) not in seen:
        seen.add(id(cause))
        yield cause
        error = cause


def _is_cut_off(error: BaseException) -> bool:
    """Such a failure is no refusal, even if the tool passes it on as a ValueError."""
    if status := _status(error):
        return not is_refusing_status(status)
    return bool(_kinds(error) & (_NETWORK_ERRORS | _CUT_OFF))


def _service_fault(error: BaseException, message: str) -> Fault | None:
    """What an exception from httpx, requests, urllib, aiohttp or a vendor's SDK says about the tool's service."""
    if status := _status(error):
        if status not in _SERVICE_STATUSES:
            return None
        headers = getattr(_response(error), "headers", None) or {}
        fault = classify(408 if status in GAVE_UP_WAITING else status, headers, "", "")
        return replace(fault, message=message, maybe_paid=not is_refusing_status(status))
    kinds = _kinds(error)
    if not kinds & _NETWORK_ERRORS:
        return None
    never_sent = bool(kinds & _NEVER_SENT)
    timed_out = not never_sent and "Timeout" in str(kinds)
    return Fault("transient", message, maybe_paid=not never_sent, timed_out=timed_out, never_sent=never_sent)


def _response(error: BaseException) -> Any:
    response = getattr(error, "response", None)
    return error if response is None else response


def _status(error: BaseException) -> int | None:
    for holder in (_response(error), error):
        for name in ("status_code", "status", "http_status"):
            status = getattr(holder, name, None)
            if isinstance(status, int) and 100 <= status < 600:
                return status
    return None


def _kinds(error: BaseException) -> set[str]:
    return {kind.__name__ for kind in type(error).__mro__}
