"""The `python` tool. Monty interprets the code, and has no files, network or environment unless it is handed them."""

import ast
import warnings

from ..context import ToolContext
from ..isolation import run_isolated
from ..outcomes import ToolError, weakened
from .kinds import standalone_tool

DEFAULT_MEMORY_MB = 256  # This is ample for a calculation, and many calls may run at once.
GRACE_SECONDS = 2  # Monty gets this long to stop the code by itself, with a traceback, before it is killed.
# These bound what a trail stores of one call.
LONGEST_OUTPUT = 100_000
LONGEST_ERROR_LINE = 500
MOST_ERROR_LINES = 30
# This code gives the repr of the value in `_`. It runs in Monty, under Monty's limits, because a small value can have a
# vast repr, and because objects lose their methods on the way out.
_SHOW_VALUE = f'None if _ is None else f"{{_!r}}"[:{LONGEST_OUTPUT + 1}]'


@standalone_tool(read_only=True, needs=["pydantic-monty"])
async def python(code: str, context: ToolContext) -> str:
    """Run Python code, and return what it prints and the value of its last expression.

    It has no files, network or third-party packages, and only part of the standard library, such as math, re, json
    and datetime. Nothing is kept between calls.
    """
    memory_mb = context.table("python").memory_mb or DEFAULT_MEMORY_MB
    # Monty has a process of its own, but huge output would still be unpacked in the one that asked for it.
    return await run_isolated(context, run_code, code, context.timeout, memory_mb)


class _Output:
    """Collects what the code prints, up to LONGEST_OUTPUT."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0

    @property
    def is_cut(self) -> bool:
        return self._length > LONGEST_OUTPUT

    def write(self, stream: str, text: str) -> None:
        if not self.is_cut:
            self._pieces.append(text)
        self._length += len(text)

    def write_on_new_line(self, text: str) -> None:
        if self._pieces and not self._pieces[-1].endswith("\n"):
            text = f"\n{text}"
        self.write("stdout", text)

    def text(self) -> str:
        text = "".join(self._pieces)[:LONGEST_OUTPUT]
        return f"{text}\n[Cut at {LONGEST_OUTPUT:,} characters.]\n" if self.is_cut else text


def run_code(code: str, seconds: float, memory_mb: int) -> str:
    import pydantic_monty as monty  # It needs the extra `python`.

    output = _Output()
    limits = monty.ResourceLimits(max_feed_duration_secs=seconds, max_memory=memory_mb * 2**20)
    try:
        with (
            monty.Monty(min_processes=0, max_processes=1, request_timeout=seconds + GRACE_SECONDS) as pool,
            pool.checkout(limits=limits, os_policy={"sleep": "zero"}) as session,
        ):
            if keeping_value := _keep_last_value(code):
                session.feed_run(keeping_value, print_callback=output.write)
                last_value = session.feed_run(_SHOW_VALUE, print_callback=output.write)
            else:
                has_value = session.feed_run(code, print_callback=output.write) is not None
                last_value = "[To see the last expression's value, print it.]" if has_value else None
    except (monty.MontyRuntimeError, monty.MontySyntaxError) as error:
        raise _failure(f"The code failed.\n{_shorten(error.display())}", output.text()) from None
    except monty.MontyCrashedError as error:
        cause = f"ran for over {seconds:g} s" if error.timed_out else f"crashed, perhaps by using over {memory_mb} MB"
        raise _failure(f"The code {cause}.", output.text()) from None
    if last_value:
        output.write_on_new_line(last_value)
    text = output.text().rstrip("\n") or "The code ran and printed nothing."
    return weakened(text, "cut") if output.is_cut else text


def _keep_last_value(code: str) -> str | None:
    """Put `_ = ` before the last statement. Returns None if that is no expression, or if this Python cannot tell."""
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # Monty's grammar may be newer, so it is the judge.
        return None
    last = statements[-1] if statements else None
    if not isinstance(last, ast.Expr):
        return None
    source = code.encode()  # `ast` counts columns in bytes.
    lines_before = source.splitlines(keepends=True)[: last.lineno - 1]
    start = sum(len(line) for line in lines_before) + last.col_offset
    return (source[:start] + b"_ = " + source[start:]).decode()


def _shorten(traceback: str) -> str:
    lines = traceback.split("\n")
    if len(lines) > MOST_ERROR_LINES:
        half = MOST_ERROR_LINES // 2
        lines = [*lines[:half], "...", *lines[-half:]]
    return "\n".join(line[:LONGEST_ERROR_LINE] for line in lines)


def _failure(reason: str, output: str) -> ToolError:
    """The reason comes first, because the model is shown only the start of a long observation."""
    if not output:
        return ToolError(reason)
    return ToolError(f"{reason}\n\nIt had printed:\n{output}".rstrip())
