"""`fetch`. Its guard is tried on addresses as values, and on loopback servers that these tests start."""

import asyncio
import gzip
import os
import socket
import time

import pytest
from project import until
from simulated import Response, calls, says
from tool_calls import context_for, observe_together, pdf, use

from reactq.config.settings import Settings, ToolSettings
from reactq.tools.builtin.web import download
from reactq.tools.builtin.web.addresses import may_reach
from reactq.tools.builtin.web.fetch import fetch

ARTICLE = "长江是亚洲最长的河流，全长约六千三百公里，流经十一个省级行政区。" * 12
HTML = (
    f'<html><head><meta charset="gbk"></head><body><nav><a href="/">Menu</a></nav><article><p>{ARTICLE}</p></article>'
)


@pytest.fixture
def names(monkeypatch):
    """Stands in for DNS, so that every name is unknown or means loopback. Holds the names that were asked."""
    asked = []

    async def resolve(host):
        asked.append(host)
        return [] if host.startswith("unknown") else ["127.0.0.1"]

    monkeypatch.setattr(download, "resolve", resolve)
    monkeypatch.setattr(download, "LONGEST_PAUSE", 0)
    monkeypatch.setattr(download, "SECONDS_BETWEEN_VISITS", 0)
    download._recent.clear()
    download._next_visit.clear()
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return asked


def get(*urls, timeout=60):
    async def together():
        settings = Settings(tools={"fetch": {"allow_hosts": ["site.test"]}})
        return await asyncio.gather(*(use(fetch, settings, timeout, url=url) for url in urls))

    return asyncio.run(together())


def test_private_addresses_are_refused_unless_allowed():
    rules = ToolSettings()
    private = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.192 224.0.0.1 ::1 ::
        fe80::1%lo fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1::"""
    assert not [address for address in private.split() if may_reach("a.org", [address], rules)]
    assert may_reach("a.org", ["8.8.8.8", "2606:4700::1", "64:ff9b::8.8.8.8"], rules)
    assert not may_reach("a.org", ["8.8.8.8", "10.0.0.1"], rules)
    assert not [
        name for name in ("wiki", "db.internal", "x.localhost.", "10.1", "1.0x7f") if may_reach(name, [], rules)
    ]
    some = ToolSettings(allow_hosts=["Wiki.corp", "10.1.0.0/16"])
    assert may_reach("wiki.corp.", ["10.9.9.9"], some)
    assert may_reach("b", ["10.1.2.3"], some)
    assert not may_reach("b", ["10.2.0.1"], some)
    assert may_reach("b", ["10.2.0.1"], ToolSettings(allow_private=True))


def test_each_hop_is_checked_and_goes_to_the_address_that_was_checked(serve, names):
    inner = serve(lambda _: "private")
    moves = {"/a": "/b", "/out": inner.url, "/file": "file:///x", "/loop": "/loop"}
    site = serve(lambda r: Response("", 302, {"location": moves[r.path]}) if r.path in moves else "Hello")
    host = f"site.test:{site.server.server_port}"

    # No real resolver knows site.test, so the page can only have come from the checked address.
    assert get(f"http://{host}/a") == [f"http://{host}/b (page 1 of 1)\n\nHello"]
    assert names == ["site.test"] * 2
    assert site.requests[0].headers["host"] == host
    seen = get(
        *(f"http://{host}{path}" for path in ("/out", "/file", "/loop")), inner.url, "http://unknown.test", "http://["
    )
    reasons = ["private address", "Only http", "redirects more", "private address", "cannot be found", "Error"]
    assert all(reason in text for reason, text in zip(reasons, seen, strict=True)), seen
    assert not inner.requests


def test_a_hostile_site_meets_the_caps(serve, names):
    bomb = Response(gzip.compress(bytes(40 * 2**20), 1), headers={"content-encoding": "gzip"})
    pages = {"/bomb": bomb, "/cut": Response("x" * 99, cut=True), "/drip": Response(drip=True)}
    site = f"http://site.test:{serve(lambda request: pages[request.path]).server.server_port}"
    large, cut = get(f"{site}/bomb", f"{site}/cut")
    assert large == "Error: The page is larger than 32 MB."
    assert cut.startswith("Error: The site failed 3 times")
    assert get(f"{site}/drip", timeout=0.3) == ["Error: The site did not deliver the page in 0.3 s."]


def test_visits_to_one_host_are_spaced_out_and_the_wait_costs_no_time_limit(serve, names, monkeypatch):
    monkeypatch.setattr(download, "SECONDS_BETWEEN_VISITS", 0.6)
    site = serve(lambda _: "Hello")
    pages = [("busy", 1), ("busy", 2), ("busy", 3), ("busy", 1), ("quiet", 4)]

    async def together():
        context = context_for(fetch, Settings(tools={"fetch": {"allow_private": True}}), timeout=1)
        urls = [f"http://{host}.test:{site.server.server_port}/{page}" for host, page in pages]
        return await asyncio.gather(*(download.download(url, context) for url in urls))

    download._tls()  # slow, the first time
    began = time.monotonic()
    assert [document.content for document in asyncio.run(together())] == [b"Hello"] * 5
    paths = [request.path for request in site.requests]
    assert (sorted(paths[:2]), sorted(paths[2:])) == (["/1", "/4"], ["/2", "/3"])
    assert site.requests[2].at - began >= 0.6
    assert site.requests[3].at - began >= 1.2


def test_redirects_and_retries_wait_their_turn_too(serve, names, monkeypatch):
    turns = []

    def every_other(host, _):
        turns.append(host)
        return 0.001 * (len(turns) % 2)

    monkeypatch.setattr(download, "_book_visit", every_other)
    site = serve(lambda _: next(replies))
    port = site.server.server_port
    replies = iter([Response("", 503), Response("", 302, {"location": f"http://other.test:{port}/b"}), "Hello"])
    settings = Settings(tools={"fetch": {"allow_private": True}})
    context = context_for(fetch, settings)
    assert asyncio.run(download.download(f"http://first.test:{port}/a", context)).content == b"Hello"
    assert turns == ["first.test"] * 4 + ["other.test"] * 2


def test_a_proxy_is_used_and_the_guard_still_holds(serve, names, monkeypatch):
    proxy = serve(lambda _: "By proxy")
    monkeypatch.setenv("http_proxy", proxy.url)
    far, near = get("http://unknown.test/x", "http://near.test/")
    assert far.endswith("By proxy")
    assert "private address" in near
    assert [request.target for request in proxy.requests] == ["http://unknown.test/x"]


def test_an_agent_reads_pages_and_outlives_dead_sites(project, serve):
    pages = {
        "/page": Response(gzip.compress(HTML.encode("gbk")), headers={"content-encoding": "gzip"}),
        "/paper": pdf("One", "Two"),
        "/busy": Response("", 503),
        "/locked": Response("", 401),
    }
    site = serve(lambda request: pages[request.path])
    project.configure(more='[tools.fetch]\nallow_hosts = ["127.0.0.1"]')
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        urls = [*(site.url + path for path in pages), f"http://127.0.0.1:{deaf.getsockname()[1]}"]
        seen = observe_together(project, *(("fetch", {"url": url, "page": 1 + ("paper" in url)}) for url in urls))

    assert seen[:2] == [f"{site.url}/page (page 1 of 1)\n\n{ARTICLE}", f"{site.url}/paper (page 2 of 2)\n\nTwo"]
    assert seen[2:4] == ["Error: The site failed 3 times: HTTP 503.", "Error: The site answered HTTP 401 Unauthorized."]
    assert seen[4].startswith("Error: The site failed 3 times")
    assert len(site.requests) == 6


def test_jobs_that_wait_for_one_site_hold_up_no_other_batch(project, model, serve):
    site = serve(lambda _: "Hello")
    project.configure('tools = ["fetch"]', more="[tools.fetch]\nallow_private = true")
    model.respond = lambda request: (
        says("Done")
        if request.turn > 8 or request.question.startswith("q9")
        else calls(("fetch", {"url": f"{site.url}/{request.question}/{request.turn}"}))
    )
    project.start_worker("--concurrency", 8)
    project("submit", project.questions(8))
    until(lambda: "spaces out its visits" in project("status", "b1").stdout)
    project("run", project.questions(range(90, 95), "other.csv"), "--fleet")
    assert project.json("status", "b1")["counts"]["running"] == 8
