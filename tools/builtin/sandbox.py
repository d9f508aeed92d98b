"""The `python` tool. Monty interprets the code, and has no files, network or environment unless it is handed them."""

import ast
import warnings

from ..context import ToolContext
from ..isolation import run_isolated
from ..outcomes import ToolError, weakened
from .kinds import standalone_tool

DEFAULT_MEMORY_MB = 256
LONGEST_OUTPUT = 100_000
LONGEST_ERROR_LINE = 500
MOST_ERROR_LINES = 30
# Monty does this, under its limits: a small value can have a vast repr, and objects lose their methods on the way out.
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


def run_code(code: str, seconds: float, memory_mb: int) -> str:
    import pydantic_monty as monty

    pieces: list[str] = []
    length = 0

    def keep(stream: str, text: str) -> None:
        nonlocal length
        if length <= LONGEST_OUTPUT:
            pieces.append(text)
        length += len(text)

    def output() -> str:
        text = "".join(pieces)[:LONGEST_OUTPUT]
        return text + (f"\n[Cut at {LONGEST_OUTPUT:,} characters.]\n" if length > LONGEST_OUTPUT else "")

    limits = monty.ResourceLimits(max_feed_duration_secs=seconds, max_memory=memory_mb * 2**20)
    try:
        with (
            monty.Monty(min_processes=0, max_processes=1, request_timeout=seconds + 2) as pool,
            pool.checkout(limits=limits, os_policy={"sleep": "zero"}) as session,
        ):
            if named := _name_last_value(code):
                session.feed_run(named, print_callback=keep)
                shown = session.feed_run(_SHOW_VALUE, print_callback=keep)
            else:
                has_value = session.feed_run(code, print_callback=keep) is not None
                shown = "[To see the last expression's value, print it.]" if has_value else None
    except (monty.MontyRuntimeError, monty.MontySyntaxError) as error:
        raise _failure(f"The code failed.\n{_shorten(error.display())}", output()) from None
    except monty.MontyCrashedError as error:
        cause = f"ran for over {seconds:g} s" if error.timed_out else f"crashed, perhaps by using over {memory_mb} MB"
        raise _failure(f"The code {cause}.", output()) from None
    if shown:
        keep("stdout", f"\n{shown}" if pieces and not pieces[-1].endswith("\n") else shown)
    text = output().rstrip("\n") or "The code ran and printed nothing."
    return weakened(text, "cut") if length > LONGEST_OUTPUT else text


def _name_last_value(code: str) -> str | None:
    """The code with `_ = ` before its last statement. None if that is no expression, or this Python cannot tell."""
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # Monty's grammar may be newer, so it is the judge
        return None
    if not statements or not isinstance(last := statements[-1], ast.Expr):
        return None
    source = code.encode()  # columns are in bytes
    start = sum(map(len, source.splitlines(keepends=True)[: last.lineno - 1])) + last.col_offset
    return (source[:start] + b"_ = " + source[start:]).decode()


def _shorten(traceback: str) -> str:
    lines = traceback.split("\n")
    if len(lines) > MOST_ERROR_LINES:
        lines[MOST_ERROR_LINES // 2 : -MOST_ERROR_LINES // 2] = ["..."]
    return "\n".join(line[:LONGEST_ERROR_LINE] for line in lines)


def _failure(reason: str, output: str) -> ToolError:
    """The reason comes first, because the model is shown only the start of a long observation."""
    return ToolError(f"{reason}\n\nIt had printed:\n{output}".rstrip() if output else reason)
