"""Responses, streams and rows that a tool returns as they are."""

import asyncio
import io
import json
import sqlite3
import threading
import urllib.error
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import aiohttp
import httpx
import pytest
import sqlalchemy
import urllib3

from reactq.tools import ToolError, tool
from reactq.tools.outcomes import OutcomeUnknown
from reactq.tools.user.results import as_text
from reactq.tools.user.running import run_async, run_sync
from reactq.upstream.faults import Fault

PAGE = "Köln has a cathedral.\n" * 20


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, _, charset = self.path[1:].partition("/")
        self.send_response(int(status))
        self.send_header("Content-Type", f"text/plain; charset={charset}" if charset else "text/plain")
        self.end_headers()
        self.wfile.write(PAGE.encode(charset or "utf-8"))

    def log_message(self, format, *args):
        pass


@pytest.fixture(scope="module")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def with_httpx(url):
    return httpx.get(url, trust_env=False)


def with_urllib(url):
    try:
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url)
    except urllib.error.HTTPError as response:
        return response


def with_urllib3(url):
    return urllib3.request("GET", url, retries=False)


def fetched(get, url, **options):
    if get:
        return run_sync(tool(**options)(lambda: get(url)), {})

    async def with_aiohttp():
        async with aiohttp.ClientSession() as session:

            async def fetch():
                return await session.get(url)

            return await run_async(tool(**options)(fetch), {})

    return asyncio.run(with_aiohttp())


LIBRARIES = [with_httpx, with_urllib, with_urllib3, None]


@pytest.mark.parametrize("get", LIBRARIES)
def test_a_response_gives_its_text(site, get):
    assert fetched(get, f"{site}/200") == fetched(get, f"{site}/200/latin-1") == PAGE


@pytest.mark.parametrize("get", LIBRARIES)
def test_an_error_status_means_what_it_does_when_raised(site, get):
    for status, options, meaning in [
        (503, {"read_only": True, "provider": "shop"}, Fault),
        (503, {}, OutcomeUnknown),
        (429, {}, Fault),
        (404, {}, ToolError),
    ]:
        with pytest.raises(meaning, match=str(status)):
            fetched(get, f"{site}/{status}", **options)


def test_a_response_among_others_shows_its_error_status(site):
    responses = [with_httpx(f"{site}/200"), with_urllib(f"{site}/404")]
    assert json.loads(as_text(responses)) == [PAGE, {"status": 404, "text": PAGE}]


def test_a_file_gives_its_text(tmp_path):
    (path := tmp_path / "page").write_text(PAGE, "utf-8")
    (written := io.StringIO()).write(PAGE)
    with path.open(encoding="utf-8") as text, path.open("rb") as binary:
        for stream in (text, binary, written):
            assert run_sync(tool(lambda stream: stream), {"stream": stream}) == PAGE
    assert run_sync(tool(lambda: text), {}).caveats == ["not_text"]  # it is closed, which is no refusal


def test_columns_of_one_name_are_all_kept():
    query = "SELECT 'Ann' AS name, 'Sales' AS name, 3 AS name_2"
    connection = sqlite3.connect(":memory:")
    connection.row_factory = sqlite3.Row
    with sqlalchemy.create_engine("sqlite://").connect() as other:
        for row in (connection.execute(query).fetchone(), other.exec_driver_sql(query).one()):
            assert list(json.loads(as_text(row)).values()) == ["Ann", "Sales", 3]
    connection.close()


def test_a_decimal_is_not_taken_for_text_since_its_digits_are_lost():
    @tool
    def look(code: str):
        return code

    assert look.check({"code": 90210}) == {"code": "90210"}
    with pytest.raises(ToolError, match="as a string"):
        look.check(json.loads('{"code": 1.10}'))
