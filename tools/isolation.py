"""Runs heavy or untrusted work in another process, where it can neither stall nor crash the worker's jobs."""

import math
import os
import signal
from collections.abc import Callable
from typing import Any

import anyio
import anyio.to_process

from ..errors import InputError
from ..upstream.faults import Fault
from .context import ToolContext
from .outcomes import OutcomeUnknown, ToolError, describe

START_SECONDS = 10  # A new process gets this long for its imports, on top of the call's timeout.
# A few slow calls must not hold up the rest on a small machine, and each process may take much memory on a large one.
FEWEST_PROCESSES = 4
MOST_PROCESSES = 8
PROCESSES = min(max(os.cpu_count() or 1, FEWEST_PROCESSES), MOST_PROCESSES)
# Each function has its own slots, so that endless loops in the sandbox keep no file from being read.
_slots: dict[Callable[..., str], anyio.CapacityLimiter] = {}


class ProcessHung(ToolError):
    """The work ran out of time, and its process was killed."""


class ProcessCrashed(ToolError):
    """The process died, or the work raised something that says nothing of how the call ended."""


async def run_isolated(
    context: ToolContext, function: Callable[..., str], *arguments: Any, processes: int = PROCESSES
) -> str:
    """Call a module-level function. Waiting for one of its `processes` does not count against the call's timeout."""
    if function not in _slots:
        _slots[function] = anyio.CapacityLimiter(processes)
    seconds = context.timeout + START_SECONDS
    async with _slots[function]:
        context.caller.check()
        await context.record_start()
        try:
            with anyio.fail_after(seconds):
                # The limiter of its own keeps anyio from applying its default one as well.
                return await anyio.to_process.run_sync(
                    _run_in_child, seconds, function, arguments, cancellable=True, limiter=anyio.CapacityLimiter(1)
                )
        except TimeoutError:
            raise ProcessHung(f"It was stopped after {context.timeout:g} s without a result.") from None
        except anyio.BrokenWorkerProcess:
            context.caller.check()  # A signal to the whole worker is not this call's doing.
            raise ProcessCrashed("The process that worked on it crashed, or ran out of memory.") from None


def _run_in_child(seconds: float, function: Callable[..., str], arguments: tuple[Any, ...]) -> str:
    """Only reactq's own exceptions are sent back as they are, since others may not survive pickling."""
    signal.alarm(math.ceil(seconds) + 1)  # This ends the process even if the worker is gone by then.
    try:
        return function(*arguments)
    except (ToolError, Fault, OutcomeUnknown):
        raise
    except InputError as error:
        raise ToolError(str(error)) from None
    except Exception as error:
        raise ProcessCrashed(describe(error)) from None
    finally:
        signal.alarm(0)
