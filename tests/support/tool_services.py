"""The services behind the built-in tools, simulated, and a fixture that calls a tool against one."""

import asyncio
import uuid

import pytest
from tool_calls import context_for

from reactq.config.settings import Settings
from reactq.tools.outcomes import ToolError
from reactq.trail.redaction import Redactor
from reactq.upstream.connections import Upstream
from reactq.upstream.faults import Fault
from reactq.upstream.retries import caller
from reactq.upstream.retries.caller import AccountProblem


@pytest.fixture
def ask(servers, serve, monkeypatch):
    """Makes calls in turn, through the real limiter, to a provider that `respond` simulates. Gives their outcomes."""
    monkeypatch.setattr(caller, "LONGEST_BACKOFF", 0)
    monkeypatch.setenv("no_proxy", "*")

    async def outcome(upstream, tool, provider, arguments):
        context = context_for(tool, gates=[upstream.gate(provider)], http=upstream.http)
        try:
            return await tool.run(arguments, context)
        except (ToolError, Fault) as error:
            return f"Error: {error}"
        except AccountProblem as problem:
            return f"Paused: {problem}"

    async def run(tool, provider, respond, *calls):
        monkeypatch.setenv("SIMULATED_KEY", uuid.uuid4().hex)  # a port can recur, and the limiter would remember it
        table = {"base_url": serve(respond).url, "rpm": 60_000, "api_key_env": "SIMULATED_KEY"}
        upstream = Upstream(Settings(providers={provider: table}), servers.redis_url, Redactor({}, [], []))
        try:
            async with asyncio.timeout(60):
                return [await outcome(upstream, tool, provider, each) for each in calls]
        finally:
            await upstream.http.close()
            await upstream.redis.aclose()

    return lambda *arguments: asyncio.run(run(*arguments))


def place(name, population, latitude, admin1, country="中国", code="CN"):
    where = {"latitude": latitude, "longitude": 1, "timezone": "Asia/Shanghai"}
    return {"name": name, "population": population, "admin1": admin1, "country": country, "country_code": code} | where


PLACES = {
    "北京": [place("北京", 0, 30, "重庆市")],
    "北京市": [place("北京市", 18_000_000, 39, "北京市")],
    "武汉": [place("武汉", 10_000_000, 31, "湖北")],
    "paris": [place("Paris", 2_000_000, 48, "", "France", "FR"), place("Paris", 9, 33, "Texas", "United States", "US")],
}


def open_meteo(request):
    query = request.query
    if request.path == "/v1/search":
        found = {"results": PLACES[query["name"]]} if query["name"] in PLACES else {}
        return {} if query["name"] == "broken" else {"generationtime_ms": 0.1} | found
    degrees = float(query["latitude"])
    if "current" in query:
        return {"current": {"time": "2027-01-02T18:00", "weather_code": 3, "temperature_2m": degrees}}
    assert (request.path == "/v1/archive") == (query["start_date"] < "2020")
    days = {
        "weather_code": [61],
        "temperature_2m_min": [-1],
        "temperature_2m_max": [degrees],
        "precipitation_sum": [None],
    }
    return {"daily": {"time": [query["start_date"]]} | ({} if query["start_date"] < "1950" else days)}


def feed(total, entry=""):
    namespaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:o="http://a9.com/-/spec/opensearch/1.1/"'
    return f"<feed {namespaces}><o:totalResults>{total}</o:totalResults>{entry and f'<entry>{entry}</entry>'}</feed>"


PAPER = """<id>http://arxiv.org/abs/2210.03629v3</id><title>ReAct:
  Reasoning</title><summary> We act. </summary><published>2022-10-06T01:00:32Z</published>
<author><name>Yao</name></author>"""
