"""Tools, pieces of replies, and ways to read them, for the tests of parsing."""

import pytest
from hypothesis import settings

from reactq.agent.parsing.reading import read_reply
from reactq.agent.snapshot import ToolSpec


def spec(name, required, optional=None, aliases=()):
    properties = {key: {"type": kind} for key, kind in (required | (optional or {})).items()}
    return ToolSpec(name, "", {"properties": properties, "required": list(required)}, aliases=list(aliases))


TOOLS = [
    spec("calculator", {"expression": "string"}, aliases=["计算器"]),
    spec("search", {"query": "string"}, {"limit": "integer"}),
    spec("move", {"item": "string", "count": "integer"}),
    spec("total", {"numbers": "array"}),
    spec("clock", {}),
    spec("查订单", {"编号": "string"}),
]
MODES = pytest.mark.parametrize("mode", ["text", "native"])
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=200)

ARGS = '{"expression": "2+3"}'
BLOB = f'{{"name": "calculator", "arguments": {ARGS}}}'
ACT = "Action: calculator\nAction Input: "
SUM = [("calculator", {"expression": "2+3"})]
REPROMPT = None


def read(content, mode="text", finish="stop"):
    return read_reply({"content": content}, finish, mode, TOOLS)


def native(arguments, name="calculator", finish="tool_calls", mode="native", **message):
    entry = {"id": "c1", "function": {"name": name, "arguments": arguments}}
    return read_reply({"tool_calls": [entry], **message}, finish, mode, TOOLS)


def outcome(reading):
    """The answer, the calls that would run, or REPROMPT."""
    assert [bool(reading.calls), reading.answer is not None, reading.problem is not None].count(True) == 1
    return reading.answer or [(call.tool, call.args) for call in reading.calls if not call.problem] or REPROMPT
