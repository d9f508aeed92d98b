"""What an exception from a user's tool means. Only a deliberate refusal shows that nothing happened."""

import dis
import sys
from collections.abc import Iterator
from dataclasses import replace
from http import HTTPStatus
from typing import Any

from ...upstream.faults import Fault, classify
from ..arguments import callables
from ..function_tool import FunctionTool
from ..http_statuses import ACCOUNT_REFUSED, GAVE_UP_WAITING, SERVER_ERRORS, VALID_STATUSES, is_refusing_status
from ..outcomes import Mishap, OutcomeUnknown, ToolError, describe, words_of
from .own_modules import is_own_file

_REFUSALS = (ValueError, LookupError, KeyError, IndexError)
# These statuses are about the service as a whole, and not about one call.
_SERVICE_STATUSES = {*ACCOUNT_REFUSED, HTTPStatus.TOO_MANY_REQUESTS, *GAVE_UP_WAITING, *SERVER_ERRORS}
# Other libraries' exceptions are known by name, so that none of those libraries need be installed.
_NEVER_SENT = {"ConnectError", "ConnectTimeout", "ConnectionRefusedError", "ClientConnectorError"}
_NETWORK_ERRORS = {
    "TransportError",
    "ConnectionError",
    "Timeout",
    "TimeoutError",
    "URLError",
    "ChunkedEncodingError",
    "APIConnectionError",
    "ClientConnectionError",
}
_CUT_OFF = {"SMTPServerDisconnected", "TimeoutExpired", "OperationalError", "HTTPException"}


def meaning_of(error: BaseException, tool: FunctionTool) -> ToolError | Fault | OutcomeUnknown:
    """A ToolError is for the model, a Fault is the service's, and an unknown outcome is for a person."""
    try:
        return _examine(error, tool)
    except Exception:  # The exception's own attributes raise.
        return _mishap(error) if tool.read_only else OutcomeUnknown(describe(error))


def _examine(error: BaseException, tool: FunctionTool) -> ToolError | Fault | OutcomeUnknown:
    if isinstance(error, ToolError):
        return ToolError(str(error))
    fault = _service_fault(error)
    # Without a provider there is no service to wait for or to pause on, but a 429 asks to be sent again.
    if fault and (tool.provider or fault.kind == "throttled"):
        return fault
    is_refusal = _is_refusal(error, tool)
    if is_refusal and (_status(error) or _was_raised_on_purpose(error, tool)):
        return ToolError(describe(error))
    if is_refusal or tool.read_only:
        return _mishap(error)
    # This includes a connection that was never made, as it may not have been the tool's first.
    return OutcomeUnknown(describe(error))


def _mishap(error: BaseException) -> Mishap:
    return Mishap(describe(error), words_of(error) or "")


def _is_refusal(error: BaseException, tool: FunctionTool) -> bool:
    if status := _status(error):
        return is_refusing_status(status)
    if not isinstance(error, _REFUSALS) or any(map(_is_cut_off, _causes(error))):
        return False
    # A library's own kinds, such as JSONDecodeError and UnicodeError, mostly come from reading a reply.
    kinds = [kind for kind in type(error).__mro__ if issubclass(kind, _REFUSALS)]
    return all(kind in _REFUSALS or _is_users_module(kind.__module__, tool) for kind in kinds)


def _was_raised_on_purpose(error: BaseException, tool: FunctionTool) -> bool:
    """Whether the user's own `raise` statement raised it.

    An error from a library, or from an expression such as `reply["id"]`, may come after the side effect.
    """
    trace = error.__traceback__
    if trace is None:
        return False
    while trace.tb_next:
        trace = trace.tb_next
    frame = trace.tb_frame
    last_instruction = dis.opname[frame.f_code.co_code[trace.tb_lasti]]
    return last_instruction == "RAISE_VARARGS" and _is_users_module(frame.f_globals.get("__name__", ""), tool)


def _is_users_module(module: str, tool: FunctionTool) -> bool:
    tools_module = str(callables.underlying(tool.function).__module__)
    if _top_package(module) == _top_package(tools_module):
        return True
    file = getattr(sys.modules.get(module), "__file__", None)
    return bool(file and is_own_file(file))


def _top_package(module: str) -> str:
    return module.partition(".")[0]


def _causes(error: BaseException) -> Iterator[BaseException]:
    """The exceptions that were being handled when it was raised."""
    seen = {id(error)}
    cause = error.__cause__ or error.__context__
    while cause and id(cause) not in seen:
        seen.add(id(cause))
        yield cause
        cause = cause.__cause__ or cause.__context__


def _is_cut_off(error: BaseException) -> bool:
    """Such a failure is no refusal, even if the tool passes it on as a ValueError."""
    if status := _status(error):
        return not is_refusing_status(status)
    return bool(_class_names(error) & (_NETWORK_ERRORS | _CUT_OFF))


def _service_fault(error: BaseException) -> Fault | None:
    """What an exception from httpx, requests, urllib, aiohttp or a vendor's SDK says about the tool's service."""
    if status := _status(error):
        return _fault_of_status(error, status) if status in _SERVICE_STATUSES else None
    names = _class_names(error)
    if not names & _NETWORK_ERRORS:
        return None
    never_sent = bool(names & _NEVER_SENT)
    timed_out = not never_sent and any("Timeout" in name for name in names)
    return Fault("transient", describe(error), maybe_paid=not never_sent, timed_out=timed_out, never_sent=never_sent)


def _fault_of_status(error: BaseException, status: int) -> Fault:
    headers = getattr(_response(error), "headers", None) or {}
    fault = classify(HTTPStatus.REQUEST_TIMEOUT.value if status in GAVE_UP_WAITING else status, headers, "", "")
    return replace(fault, message=describe(error), maybe_paid=not is_refusing_status(status))


def _response(error: BaseException) -> Any:
    """Some libraries' exceptions hold the response, and others are the response."""
    response = getattr(error, "response", None)
    return error if response is None else response


def _status(error: BaseException) -> int | None:
    for holder in (_response(error), error):
        for name in ("status_code", "status", "http_status"):
            status = getattr(holder, name, None)
            if isinstance(status, int) and status in VALID_STATUSES:
                return status
    return None


def _class_names(error: BaseException) -> set[str]:
    return {kind.__name__ for kind in type(error).__mro__}
