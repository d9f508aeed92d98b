"""`@tool`, and loading tools."""

import datetime
import subprocess
import sys
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field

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


def test_a_tool_keeps_its_functions_description_and_can_still_be_called():
    assert ship.description == "Ship an order."
    assert not ship.read_only
    assert ship("a", None, None) == "a"


def test_a_function_gives_its_schema():
    assert ship.schema["required"] == ["json", "to", "on"]
    assert ship.schema["properties"]["json"] == {"type": "string", "description": "The order's id."}
    assert ship.schema["properties"]["size"] == {"type": "string", "enum": ["s", "m"]}


def test_arguments_are_converted_to_their_types():
    checked = ship.check({"json": 12, "to": {"city": "武汉"}, "on": "2027-01-02"})
    assert checked == {"json": "12", "to": Address(city="武汉"), "on": datetime.date(2027, 1, 2), "size": "s", "n": 1}
    assert as_text(checked["to"]) == '{"city": "武汉"}'


def test_an_argument_out_of_range_is_refused():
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
