"""Runs heavy or untrusted work in another process, where it can neither stall nor crash the worker's jobs."""

import math
import os
import signal
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import anyio
import anyio.to_process

from ..errors import InputError
from .definition import ToolError
from .standalone import Call

START_SECONDS = 10  # for a new process and its imports
AT_ONCE = min(max(os.cpu_count() or 1, 4), 8)
# By function, so that endless loops in the sandbox keep no file from being read.
_slots: dict[object, anyio.CapacityLimiter] = defaultdict(lambda: anyio.CapacityLimiter(AT_ONCE))


async def run_apart(call: Call, function: Callable[..., str], *arguments: Any) -> str:
    """Waiting for a free process does not count against the call's time."""
    seconds = call.timeout + START_SECONDS
    async with _slots[function]:
        call.caller.check()
        try:
            with anyio.fail_after(seconds):
                return await anyio.to_process.run_sync(
                    _run, seconds, function, arguments, cancellable=True, limiter=anyio.CapacityLimiter(1)
                )
        except TimeoutError:
            raise ToolError(f"It was stopped after {call.timeout:g} s without a result.") from None
        except anyio.BrokenWorkerProcess:
            call.caller.check()  # a signal to the whole worker is not this input's doing
            raise ToolError("The process that worked on it crashed, or ran out of memory.") from None


def _run(seconds: float, function: Callable[..., str], arguments: tuple[Any, ...]) -> str:
    signal.alarm(math.ceil(seconds) + 1)  # ends this process even if the worker is gone by then
    try:
        return function(*arguments)
    except (ToolError, InputError) as error:
        raise ToolError(str(error)) from None
    except Exception as error:
        raise ToolError(f"{type(error).__name__}: {error}") from None
    finally:
        signal.alarm(0)
