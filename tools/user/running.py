"""Runs a tool's function to its end. It gives text, or raises a ToolError, a Fault or OutcomeUnknown."""

import asyncio
import contextlib
import inspect
from collections.abc import AsyncIterator, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from ...errors import InputError
from ..function_tool import FunctionTool
from ..outcomes import ToolError
from . import streams
from .exceptions import meaning_of
from .loading import load_user_tool
from .results import ResultWriter, as_text


async def run_async(tool: FunctionTool, arguments: dict[str, Any]) -> str:
    with _exceptions_explained(tool):
        return await _awaited_text(tool, tool.function(**arguments))


def run_sync(tool: FunctionTool, arguments: dict[str, Any]) -> str:
    with _exceptions_explained(tool):
        result = tool.function(**arguments)
        # A plain decorator around an async function hides that it is one.
        if inspect.isawaitable(result) or isinstance(result, AsyncIterator):
            return asyncio.run(_awaited_text(tool, result))
        return _text(tool, result)


def load_and_run(
    reference: str,
    folder: Path,
    digests: tuple[str | None, str | None],
    args: dict[str, Any],
    row: dict[str, Any],
    supplied: dict[str, Any],
) -> str:
    """The entry point in a separate process. `digests` are those of the tool's source and of its imports.

    The arguments are checked again here, since the user's own types may not survive pickling.
    """
    try:
        loaded = load_user_tool(reference, folder)
    except InputError as error:
        raise ToolError(f"This call was not made. {error}") from None
    if (loaded.source_digest, loaded.imports_digest) != digests:
        raise ToolError(f"{reference} was edited while its batch was running, so this call was not made.")
    tool = loaded.tool
    arguments = tool.check(args, row) | supplied
    if tool.is_async:
        return _lasting_loop().run_until_complete(run_async(tool, arguments))
    return run_sync(tool, arguments)


@cache
def _lasting_loop() -> asyncio.AbstractEventLoop:
    """The process is used again, and a tool's module may keep connections that belong to a loop."""
    return asyncio.new_event_loop()


async def _awaited_text(tool: FunctionTool, result: Any) -> str:
    while inspect.isawaitable(result):
        result = await result
    if streams.is_stream(result) and streams.is_read_by_awaiting(result):
        streams.raise_for_status(result)
        with contextlib.suppress(Exception):  # The tool has done its work, so this must not look like its failure.
            return as_text(await result.text())
    if not isinstance(result, AsyncIterator):
        return _text(tool, result)
    items = _YieldedItems(tool)
    async for item in result:
        items.add(item)
        if items.is_full:
            break
    return items.text()


def _text(tool: FunctionTool, result: Any) -> str:
    """A generator does its work only as it is read, so what it raises meanwhile is the tool's own exception."""
    if type(result) is str:  # This is the usual result, which the checks below would only slow down.
        return as_text(result)
    if streams.is_stream(result):
        streams.raise_for_status(result)
        return as_text(result)
    if not isinstance(result, Iterator):
        return as_text(result)
    items = _YieldedItems(tool)
    try:
        while not items.is_full:
            items.add(next(result))
    except StopIteration as end:
        if end.value is not None:  # The generator has returned a value.
            items.add(end.value)
    return items.text()


class _YieldedItems:
    """What a generator yields, as a JSON array."""

    def __init__(self, tool: FunctionTool) -> None:
        self._may_be_cut_short = tool.read_only
        self._writer = ResultWriter()
        self._written: list[str] = []

    @property
    def is_full(self) -> bool:
        return self._writer.is_full

    def add(self, item: Any) -> None:
        self._written.append(self._writer.write(item))
        if self.is_full and not self._may_be_cut_short:
            raise OverflowError("it was stopped part of the way, as it had yielded more than can be kept")

    def text(self) -> str:
        return self._writer.finish(f"[{', '.join(self._written)}]")


@contextlib.contextmanager
def _exceptions_explained(tool: FunctionTool) -> Iterator[None]:
    try:
        yield
    except BaseException as error:  # Even KeyboardInterrupt is the tool's own, as a worker ignores Ctrl-C.
        if isinstance(error, asyncio.CancelledError) and _is_being_cancelled():
            raise
        raise meaning_of(error, tool) from None


def _is_being_cancelled() -> bool:
    """Whether the call's timeout has cancelled it, as against something that the tool itself awaited."""
    try:
        task = asyncio.current_task()
    except RuntimeError:  # The tool runs on a thread.
        return False
    return task is not None and task.cancelling() > 0
