"""The `python` tool. Monty interprets the code, and has no files, network or environment unless it is handed them."""

from .apart import run_apart
from .definition import ToolError
from .standalone import Call, standalone

DEFAULT_MEMORY_MB = 256
LONGEST_OUTPUT = 100_000


@standalone(read_only=True, needs=["pydantic-monty"])
async def python(code: str, call: Call) -> str:
    """Run Python code, and return what it prints and the value of its last expression.

    It has no files, network or third-party packages, and only part of the standard library, such as math, re, json
    and datetime. Nothing is kept between calls.
    """
    # Monty has a process of its own, but a huge result would still be unpacked in the one that asked for it.
    return await run_apart(call, run_code, code, call.timeout, call.table("python").memory_mb or DEFAULT_MEMORY_MB)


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
            value = session.feed_run(code, print_callback=keep)
    except (monty.MontyRuntimeError, monty.MontySyntaxError) as error:
        raise ToolError(f"The code failed.\n{output()}{error.display()[-2000:]}") from None
    except monty.MontyCrashedError as error:
        cause = f"ran for over {seconds:g} s" if error.timed_out else f"crashed, perhaps by using over {memory_mb} MB"
        raise ToolError(f"The code {cause}.\n{output()}".strip()) from None
    if value is not None:
        keep("stdout", repr(value))
    return output().rstrip("\n") or "The code ran and printed nothing."
