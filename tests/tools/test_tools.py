"""`@tool`, and the built-in tools against simulated services."""

import datetime
import subprocess
import sys
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field
from simulated import Response, calls, says

from reactq.config.settings import Settings
from reactq.errors import InputError
from reactq.tools import tool
from reactq.tools.loading import agent_tools, load_tool
from reactq.tools.outcomes import ToolError
from reactq.tools.user.results import as_text


class Address(BaseModel):
    city: str


@tool
def ship(json: str, to: Address, on: datetime.date, size: Literal["s", "m"] = "s", n: Annotated[int, Field(gt=0)] = 1):
    """Ship an order.

    Args:
        json: The order's id.
    """
    return json


def test_a_function_gives_its_schema_and_checks_its_arguments():
    assert ship.description == "Ship an order." and not ship.read_only and ship("a", None, None) == "a"
    assert ship.schema["required"] == ["json", "to", "on"]
    assert ship.schema["properties"]["json"] == {"type": "string", "description": "The order's id."}
    assert ship.schema["properties"]["size"] == {"type": "string", "enum": ["s", "m"]}
    checked = ship.check({"json": 12, "to": {"city": "武汉"}, "on": "2027-01-02"})
    assert checked == {"json": "12", "to": Address(city="武汉"), "on": datetime.date(2027, 1, 2), "size": "s", "n": 1}
    assert as_text(checked["to"]) == '{"city": "武汉"}'
    with pytest.raises(ToolError, match="n: Input should be greater than 0"):
        ship.check({"json": "a", "to": {"city": "x"}, "on": "2027-01-02", "n": 0})


def test_a_tool_can_ask_for_approval_itself(tmp_path):
    (tmp_path / "t.py").write_text("from reactq.tools import tool\n@tool(approval=True)\ndef pay(): ...")
    [spec] = agent_tools(["t.py:pay"], Settings(folder=tmp_path))
    assert spec.needs_approval


@pytest.mark.parametrize(
    ("source", "reference", "message"),
    [
        ("", "calculater", "Did you mean 'calculator'"),
        ("", "absent.py:f", "FileNotFoundError"),
        ("x = 1\nimport absent_library", "t.py:f", r"\(line 2\): ModuleNotFoundError"),
        ("def f(): ...", "t.py:f", "Put @tool above it"),
        ("from reactq.tools import tool\n@tool\ndef find(): ...", "t.py:fnd", "Did you mean 'find'"),
        ("from reactq.tools import tool\n@tool\ndef f(*all): ...", "t.py:f", "by name"),
    ],
)
def test_a_tool_that_cannot_load_says_why(tmp_path, source, reference, message):
    (tmp_path / "t.py").write_text(source)
    with pytest.raises(InputError, match=message):
        load_tool(reference, tmp_path)


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("read_file", {}, r'\[tools.files\]\nfolder = "data"'),
        ("write_file", {"tools": {"files": {"folder": "absent"}}}, "does not exist"),
        ("list_files", {"home": ".", "tools": {"files": {"folder": "."}}}, "inside REACTQ_HOME"),
        ("weather", {"tools": {"weather": {"provider": "tavily"}}}, "one of open-meteo, openweathermap"),
        ("fetch", {"tools": {"fetch": {"provider": "tavily"}}}, "takes no provider"),
        ("python", {}, "pip install pydantic-monty"),
        ("mcp:shp", {"mcp": {"shop": {"command": "x"}}}, "Did you mean 'shop'"),
        ("mcp:shop", {"mcp": {"shop": {}}}, "either command or url"),
        ("mcp:shop", {"mcp": {"shop": {"command": "x", "env": ["UNSET_KEY"]}}}, "needs UNSET_KEY"),
    ],
)
def test_a_tool_that_cannot_run_here_is_refused_with_the_fix(monkeypatch, name, settings, message):
    monkeypatch.setitem(sys.modules, "pydantic_monty", None)
    with pytest.raises(InputError, match=message):
        agent_tools([name], Settings.model_validate(settings))


def test_loading_the_tools_imports_no_heavy_library():
    code = "import sys, reactq.tools.loading; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-P", "-c", code], text=True).split()
    assert not {"httpx", "redis", "aiohttp", "mcp", "trafilatura", "pypdfium2", "pydantic_monty"} & set(imported)


def observe(project, name, arguments):
    """What a model sees when it makes each of these calls, one a step."""
    project.model.script(*(calls((name, each)) for each in arguments), says("done"))
    job = project.json("ask", "q", "--max-steps", 20, "--tools", name)["id"]
    return project.texts("observation", job)


HIT = {"title": "长江", "url": "https://example.org/?a=1&b=2", "content": "6,300 km"}
DUCK_HIT = """<div class="result result--ad"><a class="result__a" href="x">Buy</a></div><div class="result">
<a class="result__a" href="//duckduckgo.com/l/?uddg=https%3A%2F%2Fexample.org%2F%3Fa%3D1%26b%3D2&amp;rut=1">长江</a>
<a class="result__snippet"><b>6,300</b> km</a></div>"""
BRAVE_HIT = {"title": "长江", "url": HIT["url"], "description": "<strong>6,300</strong> km"}
BOCHA_HIT = {"name": "长江", "url": HIT["url"], "snippet": "6,300 km"}


def bocha(hits):
    return {"code": 200, "msg": None, "data": {"webPages": {"value": hits}}}


@pytest.mark.parametrize(
    ("provider", "found", "none", "unclear", "header"),
    [
        (
            "searxng",
            {"results": [HIT]},
            {"results": []},
            {"results": [], "unresponsive_engines": [["g", "timeout"]]},
            None,
        ),
        ("tavily", {"results": [HIT]}, {"results": []}, {}, ("authorization", "Bearer tavily-key-1")),
        ("brave", {"web": {"results": [BRAVE_HIT]}}, {"type": "search"}, {}, ("x-subscription-token", "brave-key-1")),
        ("bocha", bocha([BOCHA_HIT]), bocha([]), {"code": 200, "data": None}, ("authorization", "Bearer bocha-key-1")),
        ("duckduckgo", DUCK_HIT, '<div class="no-results">No results.</div>', "<html>Hello</html>", None),
    ],
    ids=lambda value: value if value in ("searxng", "tavily", "brave", "bocha", "duckduckgo") else "",
)
def test_search_tells_results_from_none_and_from_failure(project, serve, provider, found, none, unclear, header):
    def respond(request):
        asked = request.target + request.raw.decode()
        return none if "none" in asked else unclear if "unclear" in asked else found

    service = serve(respond)
    project.env |= {"TAVILY_API_KEY": "tavily-key-1", "BRAVE_API_KEY": "brave-key-1", "BOCHA_API_KEY": "bocha-key-1"}
    project.configure(
        more=f'[providers.{provider}]\nbase_url = "{service.url}"\nrpm = 6000\n[tools.search]\nprovider = "{provider}"'
    )
    seen = observe(project, "search", [{"query": query} for query in ("长江 & co", "none", "unclear", "x" * 401)])

    assert seen[0] == "1. 长江\nhttps://example.org/?a=1&b=2\n6,300 km"
    assert seen[1] == "No results for 'none'."
    assert "inconclusive" in seen[2] and "no results" not in seen[2].lower()
    assert seen[3].startswith("Error: A query needs")
    assert not header or service.requests[0].headers[header[0]] == header[1]


def test_wikipedia_reads_looks_up_and_searches(project, serve):
    pages = {
        "Ed Wood": {"title": "Ed Wood", "extract": "Edward D. Wood was American. He made films.\n" + "Filler. " * 600},
        "Mercury": {"title": "Mercury", "extract": "Mercury may be:", "pageprops": {"disambiguation": ""}},
    }
    lagged = []

    def respond(request):
        query = request.query
        if not lagged:
            lagged.append(True)
            return Response({"error": {"code": "maxlag", "info": "Waiting"}}, headers={"retry-after": "0.1"})
        if "titles" in query:
            return {"query": {"pages": [pages.get(query["titles"], {"missing": True})]}}
        if query["srsearch"] == "broken":
            return {"error": {"code": "srsearch-error", "info": "Bad syntax"}}
        hits = [{"title": "Mercury (planet)", "snippet": '<span class="x">Mercury</span> &amp; Venus'}]
        return {"query": {"search": hits * (query["srsearch"] == "Mercury")}}

    service = serve(respond)
    project.configure(
        top='contact = "me@example.org"',
        more=f'[providers.wikipedia]\nbase_url = "{service.url}/{{language}}"\nrpm = 6000',
    )
    wood = {"query": "Ed Wood"}
    others = [
        {"query": "Mercury", "language": "zh-CN"},
        {"query": "zzz"},
        {"query": "broken"},
        wood | {"language": "x.org/"},
    ]
    seen = observe(project, "wikipedia", [wood, wood | {"part": 2}, wood | {"keyword": "american"}, *others])

    assert seen[0].startswith("Ed Wood (part 1 of 2)\n\nEdward") and seen[1].startswith("Ed Wood (part 2 of 2)")
    assert seen[2] == "Ed Wood: 1 sentence(s) with 'american'\n- Edward D. Wood was American."
    assert seen[3].endswith("- Mercury (planet): Mercury & Venus") and seen[4] == "No Wikipedia page matches 'zzz'."
    assert "failed" in seen[5] and "Bad syntax" in seen[5] and seen[6].startswith("Error: language")
    assert {request.path for request in service.requests} == {"/en/w/api.php", "/zh/w/api.php"}
    assert "(me@example.org)" in service.requests[0].headers["user-agent"]
