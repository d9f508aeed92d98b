"""The `python` tool, and the processes that keep heavy work away from the worker."""

import asyncio
import os
import time

import pytest
from toolbench import observe_together, use

from reactq.tools import apart
from reactq.tools.definition import ToolError
from reactq.tools.sandbox import run_code
from reactq.tools.standalone import standalone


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
    assert secret.read_text() == "swordfish" and not server.requests


def test_code_meets_its_caps():
    for code, seconds, reason in [
        ("print('so far')\nwhile True: pass", 0.2, r"(?s)so far.*TimeoutError|ran for over"),
        ("x = 'a' * 10**9", 10, "MemoryError"),
        ("x = []\nwhile True: x.append([0] * 9999)", 10, "MemoryError"),
        ("def f(): f()\nf()", 10, "RecursionError"),
        ("def (", 10, "SyntaxError"),
    ]:
        with pytest.raises(ToolError, match=reason):
            run_code(code, seconds, 32)
    assert run_code("for _ in range(999): print('x' * 999)", 10, 32).endswith("[Cut at 100,000 characters.]")


def test_work_that_hangs_or_crashes_fails_only_its_call(monkeypatch):
    @standalone(read_only=True)
    async def risky(hang: bool, call):
        return await apart.run_apart(call, *((time.sleep, 99) if hang else (os._exit, 1)))

    assert asyncio.run(use(risky, hang=False)) == "Error: The process that worked on it crashed."
    monkeypatch.setattr(apart, "START_SECONDS", 0)
    assert asyncio.run(use(risky, timeout=1, hang=True)) == "Error: It was stopped after 1 s without a result."


def test_an_agent_runs_code(project):
    project.configure(more="[tools.python]\nmemory_mb = 16")
    programs = ["import math\nprint('武汉')\nmath.comb(52, 5)", "x = 1", "len('a' * 50_000_000)"]
    seen = observe_together(project, *(("python", {"code": code}) for code in programs))
    assert seen[:2] == ["武汉\n2598960", "The code ran and printed nothing."] and "MemoryError" in seen[2]
