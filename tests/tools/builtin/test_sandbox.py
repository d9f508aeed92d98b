"""The `python` tool, and the processes that keep heavy work away from the worker."""

import asyncio
import os
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tool_calls import observe_together, use

from reactq.tools import isolation
from reactq.tools.builtin.kinds import standalone_tool
from reactq.tools.builtin.sandbox import run_code
from reactq.tools.outcomes import ToolError


def test_code_reaches_no_file_network_or_environment(tmp_path, serve, monkeypatch):
    (secret := tmp_path / "secret").write_text("swordfish")
    monkeypatch.setenv("HIDDEN", "swordfish")
    server = serve(lambda _: "swordfish")
    for code in (
        f"open('{secret}').read()",
        f"from pathlib import Path\nPath('{secret}').write_text('x')",
        "import os\nos.environ['HIDDEN']",
        f"import urllib.request\nurllib.request.urlopen('{server.url}').read()",
        "import socket",
        "import subprocess",
    ):
        with pytest.raises(ToolError) as refusal:
            run_code(code, 10, 64)
        assert "swordfish" not in str(refusal.value)
    assert secret.read_text() == "swordfish"
    assert not server.requests


def test_code_meets_its_caps():
    for code, seconds, reason in [
        ("print('so far')\nwhile True: pass", 0.2, r"(?s)TimeoutError.*so far|ran for over"),
        ("x = 'a' * 10**9", 10, "MemoryError"),
        ("x = []\nwhile True: x.append([0] * 9999)", 10, "MemoryError"),
        ("def f(): f()\nf()", 10, "RecursionError"),
        ("def (", 10, "SyntaxError"),
        ("['x' * 10**6] * 500", 10, "MemoryError"),  # small, but for its repr
        # The model sees only an observation's start.
        ("print('x' * 99_999)\n1 / 0", 10, "(?s)^.{,300}ZeroDivisionError"),
        ("raise KeyError('x' * 99_999)", 10, "(?s)^.{,300}KeyError: .{,999}$"),
        ("def f(): g()\ndef g(): f()\nf()", 10, "(?s)^.{,2000}RecursionError"),
        ("(" * 5000 + ")" * 5000, 10, "(?s)^.{,2000}SyntaxError"),
    ]:
        with pytest.raises(ToolError, match=reason):
            run_code(code, seconds, 32)
    assert run_code("for _ in range(999): print('x' * 999)", 10, 32).endswith("[Cut at 100,000 characters.]")


def test_the_last_value_is_shown_as_python_would():
    for code, shown in {
        "class A:\n    def __repr__(self): return 'mine'\n[A(), range(3)]": "[mine, range(0, 3)]",
        "a = []\r\na.append(a)\r\na  # itself": "[[...]]",
        "城 = '武汉'; (城,\n 1)": "('武汉', 1)",
        "print = repr = _ = 2\n_ + 1": "3",
        "print('a', end='')\n5": "a\n5",
        "'\0'": "[To see the last expression's value, print it.]",
    }.items():
        assert run_code(code, 10, 32) == shown


PIECES = ["x", "x = [1]", "print(x)", "'长\\d'", "1 / 0", "(", ")", "if 1:", "*", "await ", "#", "\\", '"""', "```"]
PIECES += ["\n", "\r", "\f", "\u2028", "; ", " ", "\0", "\ud800", "\ufeff"]


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.lists(st.sampled_from(PIECES), max_size=5).map("".join))
def test_any_code_gives_a_result_or_its_own_error(code):
    try:
        assert run_code(f"x = 0\n{code}", 10, 32).strip()
    except ToolError as error:
        assert str(error).startswith("The code failed.")
        assert "Error: " in str(error)


def test_work_that_hangs_or_crashes_fails_only_its_call(monkeypatch):
    @standalone_tool(read_only=True)
    async def risky(hang: bool, context):
        return await isolation.run_isolated(context, *((time.sleep, 99) if hang else (os._exit, 1)))

    assert asyncio.run(use(risky, hang=False)) == "Error: The process that worked on it crashed, or ran out of memory."
    monkeypatch.setattr(isolation, "START_SECONDS", 0)
    assert asyncio.run(use(risky, timeout=0.5, hang=True)) == "Error: It was stopped after 0.5 s without a result."


def test_an_agent_runs_code(project):
    project.configure(more="[tools.python]\nmemory_mb = 16")
    programs = ["import math\nprint('武汉')\nmath.comb(52, 5)", "x = 1", "len('a' * 50_000_000)"]
    seen = observe_together(project, *(("python", {"code": code}) for code in programs))
    assert seen[:2] == ["武汉\n2598960", "The code ran and printed nothing."]
    assert "MemoryError" in seen[2]
