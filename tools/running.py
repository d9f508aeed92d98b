"""Runs a tool's function, and turns whatever it returns or raises into text, a ToolError or a Fault."""

import asyncio
import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx

from ..upstream.faults import Fault, classify
from .definition import Tool, ToolError, as_text
from .loading import load_tool

LARGEST_RESULT = 32 * 2**20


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
    except (Exception, SystemExit) as error:
        message = f"{type(error).__name__}: {error}"
        raise (tool.provider and _service_fault(error, message)) or ToolError(message) from None


def _service_fault(error: BaseException, message: str) -> Fault | None:
    """What an exception from httpx, requests or a vendor's SDK says about the tool's service."""
    response: Any = getattr(error, "response", None)
    status = getattr(response, "status_code", None)
    if isinstance(status, int) and status in (
        401,
        402,
        408,
        429,
        *range(500, 600),
    ):  # 403 and 404 may be about one record
        fault = classify(status, response.headers, "", "")
        fault.message = message
        return fault
    if isinstance(error, httpx.TransportError | ConnectionError):
        return Fault(
            "transient", message, maybe_paid=not isinstance(error, httpx.ConnectError | ConnectionRefusedError)
        )
    return None
