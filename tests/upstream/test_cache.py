"""Identical read-only calls are made once."""

import threading

from project import until
from simulated import Response, calls, says

TOOL = """
import httpx
from reactq.tools import tool

@tool(read_only=True, provider="shop")
def stock(item: str) -> str:
    return httpx.get("URL/" + item, timeout=60).raise_for_status().text
"""


def with_shop(project, shop, settings=""):
    project.write("t.py", TOOL.replace("URL", shop.url))
    project.configure('tools = ["t.py:stock"]', more=f"[providers.shop]\n{settings}")
    project.model.respond = lambda r: says(r.last) if r.turn else calls(("stock", {"item": r.question}))


def test_concurrent_calls_across_workers_are_made_once_and_marked(project, model, serve):
    release = threading.Event()
    shop = serve(lambda request: release.wait() and "7 left")
    with_shop(project, shop)
    project.write("q.txt", "pens\n" * 8)
    run = project.start("run", "q.txt", "-o", "out.csv", "--processes", 2, "--concurrency", 4)
    until(lambda: len(project.model.requests) == 8 and shop.requests)
    release.set()
    run.finish()
    assert len(shop.requests) == 1
    assert {row["agent_answer"] for row in project.results()} == {"7 left"}
    assert sum("cached_at" in project.trail(job)[3] for job in range(1, 9)) == 7
    assert len(model.requests) == 16


def test_a_users_tool_is_retried_and_its_failures_are_not_kept(project, serve):
    replies = [Response("", 429, {"retry-after": "0.1"}), Response("", 404), "7 left", "6 left"]
    with_shop(project, serve(lambda request: replies.pop(0)))
    assert "404" in project("ask", "pens").stdout
    assert [project("ask", "pens").stdout for _ in range(2)] == ["7 left\n"] * 2


def test_model_replies_are_cached_only_when_asked(project, model):
    project.configure("cache_seconds = 600")
    first, second = project.json("ask", "q1"), project.json("ask", "q1")
    assert (first["tokens"], second["tokens"], second["answer"], len(model.requests)) == (360, 0, "3", 3)
