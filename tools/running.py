"""Runs a tool's function, and turns whatever it returns or raises into text, a ToolError or a Fault."""

import asyncio
import contextlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..upstream.faults import Fault, classify
from .definition import Tool, ToolError, as_text
from .loading import load_tool

LARGEST_RESULT = 32 * 2**20
_SERVICE_STATUSES = {401, 402, 408, 429, *range(500, 600)}  # 403 and 404 may be about one record
# By name, so that none of these libraries need be installed.
_NEVER_SENT = {"ConnectError", "ConnectTimeout", "ConnectionRefusedError", "ClientConnectorError"}
_NETWORK_ERRORS = {"TransportError", "ConnectionError", "Timeout", "TimeoutError", "URLError", "ChunkedEncodingError"}
_NETWORK_ERRORS |= {"APIConnectionError", "ClientConnectionError"}


async def run_async(tool: Tool, arguments: dict[str, Any]) -> str:
    with _explained(tool):
        return _bounded(await tool.function(**arguments))


def run_sync(tool: Tool, arguments: dict[str, Any]) -> str:
    with _explained(tool):
        result = tool.function(**arguments)
        # A plain decorator around an async function hides that it is one.
        return _bounded(asyncio.run(result) if asyncio.iscoroutine(result) else result)


def run_alone(
    reference: str,
    folder: Path,
    source_digest: str | None,
    args: dict[str, Any],
    row: dict[str, Any],
    supplied: dict[str, Any],
) -> str:
    """The entry point in a separate process."""
    loaded = load_tool(reference, folder)
    if loaded.source_digest != source_digest:
        raise ToolError(f"{reference} was edited while its batch was running, so this call was not made.")
    return run_sync(loaded.tool, loaded.tool.check(args, row) | supplied)


def _bounded(result: Any) -> str:
    text = as_text(result)
    if len(text) > LARGEST_RESULT:
        raise ToolError(f"The tool ran, but its result is longer than {LARGEST_RESULT:,} characters.")
    return text


@contextlib.contextmanager
def _explained(tool: Tool) -> Iterator[None]:
    try:
        yield
    except ToolError as error:
        raise ToolError(str(error)) from None
    except (Exception, SystemExit, asyncio.CancelledError) as error:
        if isinstance(error, asyncio.CancelledError) and _is_being_cancelled():
            raise
        message = f"{type(error).__name__}: {error}"
        fault = _service_fault(error, message)
        # Without a provider nothing is retried, but a request that went unanswered may still have had its effect.
        if fault and (tool.provider or (fault.maybe_paid and not tool.read_only)):
            raise fault from None
        raise ToolError(message) from None


def _is_being_cancelled() -> bool:
    """By its time cap, and not by something that the tool itself awaited."""
    with contextlib.suppress(RuntimeError):  # in a thread
        return bool((task := asyncio.current_task()) and task.cancelling())
    return False


def _service_fault(error: BaseException, message: str) -> Fault | None:
    """What an exception from httpx, requests, urllib, aiohttp or a vendor's SDK says about the tool's service."""
    response: Any = getattr(error, "response", None)
    response = error if response is None else response
    status = getattr(response, "status_code", None) or getattr(response, "status", None)
    if isinstance(status, int):
        if status not in _SERVICE_STATUSES:
            return None
        fault = classify(status, getattr(response, "headers", None) or {}, "", "")
        return replace(fault, message=message, maybe_paid=status >= 500)
    kinds = {kind.__name__ for kind in type(error).__mro__}
    if not kinds & _NETWORK_ERRORS:
        return None
    never_sent = bool(kinds & _NEVER_SENT)
    return Fault("transient", message, maybe_paid=not never_sent, timed_out=not never_sent and "Timeout" in str(kinds))
