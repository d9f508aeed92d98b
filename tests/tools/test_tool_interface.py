"""Every kind of tool is called in one way, and one with side effects has its start recorded before it acts."""

import asyncio
import os
from dataclasses import replace

import pytest
from tool_calls import context_for, use

from reactq.config.settings import Settings
from reactq.tools import tool
from reactq.tools.builtin.catalog import BUILT_IN
from reactq.tools.loading import load_tool, tool_spec
from reactq.tools.outcomes import ToolCrashed


@tool(read_only=True)
def on_a_thread(expression: str) -> str:
    return str(sum(map(int, expression.split("+"))))


@tool(read_only=True)
async def on_the_loop(expression: str) -> str:
    return on_a_thread(expression)


@pytest.mark.parametrize("kind", [on_a_thread, on_the_loop, BUILT_IN["calculator"]], ids=lambda kind: kind.name)
def test_tools_of_different_kinds_are_called_alike(kind):
    assert asyncio.run(use(kind, expression="2+3")) == "5"


def test_a_start_is_recorded_before_the_side_effect():
    events = []

    async def record(step):
        events.append(step.kind)

    @tool
    def pay():
        events.append("paid")

    asyncio.run(pay.run({}, context_for(pay, record=record)))
    assert events == ["started", "paid"]


def run_as_suspect(folder, monkeypatch, body):
    (folder / "t.py").write_text(f"import os\nfrom reactq.tools import tool\n@tool\ndef risky():\n    {body}\n")
    monkeypatch.chdir(folder)
    settings = Settings()
    loaded = load_tool(f"{folder}/t.py:risky", settings.folder)
    context = replace(
        context_for(loaded.tool, settings),
        spec=tool_spec(loaded, settings),
        reference=loaded.reference,
        imports_digest=loaded.imports_digest,
        is_suspect=True,
    )
    return asyncio.run(loaded.tool.run({}, context))


def test_a_suspect_call_runs_in_another_process(tmp_path, monkeypatch):
    assert int(run_as_suspect(tmp_path, monkeypatch, "return os.getpid()")) != os.getpid()


def test_a_suspect_call_that_kills_its_process_is_a_crash_and_no_refusal(tmp_path, monkeypatch):
    with pytest.raises(ToolCrashed, match="crashed its process"):
        run_as_suspect(tmp_path, monkeypatch, "os._exit(1)")
