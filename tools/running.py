"""Runs a tool's function to its end. It gives text, or raises a ToolError, a Fault or OutcomeUnknown."""

import asyncio
import contextlib
import inspect
from collections.abc import AsyncIterator, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import InputError
from . import streams
from .definition import Tool, ToolError
from .loading import load_tool
from .outcomes import meaning_of
from .results import Writer, as_text


async def run_async(tool: Tool, arguments: dict[str, Any]) -> str:
    with _explained(tool):
        return await _awaited(tool, tool.function(**arguments))


def run_sync(tool: Tool, arguments: dict[str, Any]) -> str:
    with _explained(tool):
        result = tool.function(**arguments)
        # A plain decorator around an async function hides that it is one.
        if inspect.isawaitable(result) or isinstance(result, AsyncIterator):
            return asyncio.run(_awaited(tool, result))
        return _finished(tool, result)


def run_alone(
    reference: str,
    folder: Path,
    digests: tuple[str | None, str | None],
    args: dict[str, Any],
    row: dict[str, Any],
    supplied: dict[str, Any],
) -> str:
    """The entry point in a separate process. `digests` are those of the tool's source and of its imports."""
    try:
        loaded = load_tool(reference, folder)
    except InputError as error:
        raise ToolError(f"This call was not made. {error}") from None
    if (loaded.source_digest, loaded.imports_digest) != digests:
        raise ToolError(f"{reference} was edited while its batch was running, so this call was not made.")
    arguments = loaded.tool.check(args, row) | supplied
    if loaded.tool.is_async:
        return _lasting_loop().run_until_complete(run_async(loaded.tool, arguments))
    return run_sync(loaded.tool, arguments)


@cache
def _lasting_loop() -> asyncio.AbstractEventLoop:
    """The process is used again, and a tool's module may keep connections that belong to a loop."""
    return asyncio.new_event_loop()


async def _awaited(tool: Tool, result: Any) -> str:
    while inspect.isawaitable(result):
        result = await result
    if streams.is_stream(result) and streams.is_read_by_awaiting(result):
        streams.raise_for_status(result)
        with contextlib.suppress(Exception):  # the tool has done its work, so this must not look like its failure
            return as_text(await result.text())
    if not isinstance(result, AsyncIterator):
        return _finished(tool, result)
    items = _Items(tool)
    async for item in result:
        if not items.add(item):
            break
    return items.text()


def _finished(tool: Tool, result: Any) -> str:
    """A generator does its work only as it is read, so what it raises meanwhile is the tool's own exception."""
    if type(result) is str:
        return as_text(result)
    if streams.is_stream(result):
        streams.raise_for_status(result)
        return as_text(result)
    if not isinstance(result, Iterator):
        return as_text(result)
    items = _Items(tool)
    try:
        while items.add(next(result)):
            pass
    except StopIteration as end:
        if end.value is not None:  # what the generator returned
            items.add(end.value)
    return items.text()


class _Items:
    """What a generator yields, as a JSON array."""

    def __init__(self, tool: Tool) -> None:
        self._tool = tool
        self._writer = Writer()
        self._written: list[str] = []

    def add(self, item: Any) -> bool:
        """Returns whether there is room for more."""
        self._written.append(self._writer.write(item))
        if self._writer.is_full and not self._tool.read_only:
            raise OverflowError("it was stopped part of the way, as it had yielded more than can be kept")
        return not self._writer.is_full

    def text(self) -> str:
        return self._writer.finish(f"[{', '.join(self._written)}]")


@contextlib.contextmanager
def _explained(tool: Tool) -> Iterator[None]:
    try:
        yield
    except BaseException as error:  # even KeyboardInterrupt is the tool's own, as a worker ignores Ctrl-C
        if isinstance(error, asyncio.CancelledError) and _is_being_cancelled():
            raise
        raise meaning_of(error, tool) from None


def _is_being_cancelled() -> bool:
    """By its time cap, and not by something that the tool itself awaited."""
    with contextlib.suppress(RuntimeError):  # in a thread
        return bool((task := asyncio.current_task()) and task.cancelling())
    return False
