"""MCP servers' tools, over both transports."""

import asyncio
import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import psutil
import pytest
from mcp.types import CallToolResult, ImageContent, TextContent
from project import until
from simulated import calls, says
from tool_calls import use

from reactq.agent.snapshot import ToolSpec
from reactq.config.settings import Settings
from reactq.errors import InputError, ReactqError
from reactq.tools.loading import agent_tools
from reactq.tools.mcp import calls as mcp_calls
from reactq.tools.mcp.names import is_named
from reactq.tools.mcp.results import LONGEST_RESULT, read_result
from reactq.tools.mcp.tool import McpTool
from reactq.tools.outcomes import OutcomeUnknown
from reactq.upstream.retries.caller import AccountProblem

SHOP = str(Path(__file__).with_name("mcp_shop.py"))


def is_running(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE


def test_a_stdio_server_is_kept_reopened_and_ended_with_the_worker(project):
    project.env |= {"SHOP_REGION": "east", "OTHER_SECRET": "swordfish"}
    server = (
        f"command = '{sys.executable}'\nargs = ['{SHOP}']\nenv = ['SHOP_REGION']\nread_only = ['stock', 'variables']"
    )
    project.configure('tools = ["mcp:shop"]', more=f"[mcp.shop]\n{server}")
    steps = [
        calls(("stock", {"item": "tea"}), ("stock", {"item": "unicorn"}), ("variables", {})),
        calls(("stock", {"item": "rice"})),
        calls(("order", {"item": "tea"})),
        calls(("order", {"item": "poison"})),
        calls(("stock", {"item": "salt"})),
    ]

    def respond(request):
        if request.turn == 2:  # the server dies while it is idle
            os.kill(int(request.last.split()[-1]), signal.SIGKILL)
            until(lambda: not is_running(request.last.split()[-1]))
        if request.turn == 3:
            project.write("linger", "")
        return steps[request.turn] if request.turn < len(steps) else says("done")

    project.model.respond = respond
    worker = project.start_worker()
    project("submit", project.questions(1))
    until(lambda: project.count("waiting"))  # the order may have been placed, so a person decides
    project("deny", 1)
    until(lambda: project.count("answered"))

    seen = [message["content"] for message in project.model.requests[-1].messages if message["role"] == "tool"]
    _, first, _, last = pids = project.read("pids").split()
    assert (seen[0], seen[3], seen[6]) == tuple(
        f"3 {item} in process {pid}" for item, pid in [("tea", first), ("rice", first), ("salt", last)]
    )
    assert seen[1].startswith("Error")
    assert "We sell none." in seen[1]
    assert "SHOP_REGION" in seen[2]
    assert "OTHER_SECRET" not in seen[2]
    assert seen[4] == "Ordered tea."
    assert project.read("orders") == "tea\npoison\n"
    assert project.kinds().count("started") == 2
    snapshot = json.dumps(project.sql("SELECT * FROM snapshots"), default=str)
    assert "How many are in stock." in snapshot
    assert "mcp_shop" not in snapshot
    assert is_running(last)
    worker.crash()
    until(lambda: not any(map(is_running, pids)), 30)


@pytest.fixture
def http_shop(tmp_path, monkeypatch):
    """Settings for a shop over HTTP, and a function that starts it, or starts it again on the same port."""
    started, port = [], 0

    def start():
        nonlocal port
        with socket.create_server(("127.0.0.1", port)) as listener:
            port, number = listener.getsockname()[1], listener.fileno()
            started.append(subprocess.Popen([sys.executable, SHOP, str(number)], pass_fds=[number], cwd=tmp_path))
        return started[-1]

    monkeypatch.setenv("SHOP_KEY", "shop-key-123")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(mcp_calls, "_servers", {})
    first = start()
    server = {"url": f"http://127.0.0.1:{port}/mcp", "api_key_env": "SHOP_KEY", "read_only": ["stock"]}
    yield Settings(mcp={"shop": server}), first, start
    for process in started:
        process.kill()
        process.wait()


def test_an_http_server_is_waited_for_and_a_changed_one_stops_the_batch(http_shop, tmp_path, monkeypatch):
    settings, first, start = http_shop
    specs = agent_tools(["mcp:shop:stock", "mcp:shop:order"], settings)
    assert [(spec.name, spec.read_only) for spec in specs] == [("stock", True), ("order", False)]
    assert specs[0].parameters["required"] == ["item"]
    assert "127.0.0.1" not in str(specs)
    assert "key-123" not in str(specs)
    stock, order = map(McpTool, specs)

    async def work():
        assert await use(stock, settings, item="\ud800") == f"3 ? in process {first.pid}"
        first.kill()
        first.wait()
        waiting = asyncio.gather(use(stock, settings, item="tea"), use(order, settings, item="tea"))
        assert not (await asyncio.wait([waiting], timeout=1))[0]
        second = start()
        assert await waiting == [f"3 tea in process {second.pid}", "Ordered tea."]
        (tmp_path / "refuse-once").write_text("429")
        assert await use(order, settings, item="rice") == "Ordered rice."
        (tmp_path / "refuse-once").write_text("401")
        with pytest.raises(AccountProblem, match="HTTP 401"):
            await use(stock, settings, item="tea")
        with pytest.raises(AccountProblem, match="stock has changed"):
            await use(McpTool(replace(specs[0], source_digest="older")), settings, item="tea")

    asyncio.run(work())
    assert (tmp_path / "orders").read_text() == "tea\nrice\n"
    with pytest.raises(InputError, match="Did you mean 'stock'"):
        agent_tools(["mcp:shop:stok"], settings)
    monkeypatch.setenv("SHOP_KEY", "wrong-key-123")
    with pytest.raises(ReactqError, match="HTTP 401"):
        agent_tools(["mcp:shop"], settings)


def test_a_server_that_cannot_start_says_why(tmp_path):
    with pytest.raises(ReactqError, match="its command cannot be run"):
        agent_tools(["mcp:shop"], Settings(mcp={"shop": {"command": str(tmp_path / "absent")}}))


def test_batches_that_disagree_on_side_effects_each_keep_their_own_view(project, model):
    def submit(read_only):
        server = f"command = '{sys.executable}'\nargs = ['{SHOP}']\nread_only = {read_only}"
        project.configure('tools = ["mcp:shop:order"]', more=f"[mcp.shop]\n{server}")
        project("submit", "-", stdin=f"May repeat: {read_only}")

    submit([]), submit(["order"])
    model.script(calls(("order", {"item": "poison"})), says("Done"))
    project.start_worker()
    for batch, code in (("b1", 4), ("b2", 0)):
        project("wait", batch, code=code)
    assert project.kinds(1).count("started") == 1
    assert "started" not in project.kinds(2)


def test_only_a_refusal_by_the_server_means_that_nothing_happened(http_shop):
    settings, _, _ = http_shop
    [fail] = map(McpTool, agent_tools(["mcp:shop:fail"], settings))

    async def work():
        for how in ("We sell none.", "-32602"):
            assert (await use(fail, settings, how=how)).startswith("Error")
        assert "validation error" in await use(fail, settings, how="x", wait="timed out")
        for how in ("crash", "-32603", "socket hang up", "The request timed out"):
            with pytest.raises(OutcomeUnknown):
                await use(fail, settings, how=how)

    asyncio.run(work())


def test_writes_to_a_stdio_server_take_turns_across_processes_and_a_crash_takes_only_its_own(project, model):
    project.configure('tools = ["mcp:shop:note"]', more=f"[mcp.shop]\ncommand = '{sys.executable}'\nargs = ['{SHOP}']")
    model.respond = lambda request: says("done") if request.turn else calls(("note", {"text": request.question}))
    project.start_worker("--concurrency", 8), project.start_worker("--concurrency", 8)
    project("submit", project.questions(24))
    project("wait", "b1", code=4)
    assert sorted(project.read("notes").split()) == sorted(f"q{n}" for n in range(24))
    assert project.count("waiting") == 1


def test_tools_with_one_name_are_offered_under_their_servers_names(http_shop):
    settings, first, _ = http_shop
    settings.mcp["depot"] = settings.mcp["shop"].model_copy(update={"read_only": []})
    specs = agent_tools(
        ["mcp:shop:stock", "mcp:depot:stock", "mcp:shop:order", "mcp:shop:note", "agent:note"], settings
    )
    assert [spec.name for spec in specs] == ["shop_stock", "depot_stock", "order", "shop_note"]
    assert [spec.read_only for spec in specs[:2]] == [True, False]
    for entry, named in [("stock", [True, True]), ("mcp:depot:stock", [False, True]), ("shop_stock", [True, False])]:
        assert [is_named(spec, entry) for spec in specs[:2]] == named
    assert asyncio.run(use(McpTool(specs[1]), settings, item="tea")) == f"3 tea in process {first.pid}"


def test_a_result_that_is_cut_or_is_not_text_says_so():
    image = ImageContent(type="image", data="", mime_type="image/png")
    text = TextContent(type="text", text="x" * (LONGEST_RESULT + 1))
    result = read_result(CallToolResult(content=[image, text]), ToolSpec("look", "", {}))
    assert result.caveats == ["cut", "not_text"]
