"""What a reply is read into, and the step from a written name and input to a checked call."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..snapshot import ToolSpec
from .arguments import BadArguments, from_json, from_text, misfit, unwrap
from .loose_json import parse_whole


@dataclass(frozen=True)
class Call:
    tool: str  # ToolSpec.name if known, else the name as written
    args: dict[str, Any]  # {} if unreadable
    id: str = ""  # as the provider gave it, so perhaps blank or repeated
    fault: str | None = None  # why it cannot run, in one sentence for the model


@dataclass(frozen=True)
class Reading:
    """Exactly one of `calls`, `answer` and `fault` is set."""

    thought: str = ""
    calls: tuple[Call, ...] = ()
    answer: str | None = None
    fault: str | None = None  # one sentence for the model
    said: str = ""  # this turn's content in the history of later requests
    repaired: bool = False  # it needed leniency beyond the protocol
    conclusion: str | None = None  # the part of the answer that is labelled as final, where there is more


ArgumentReader = Callable[[Any, ToolSpec], tuple[dict[str, Any], bool]]


@dataclass(frozen=True)
class Written:
    """A call as it stands in a reply's text."""

    name: str
    input: Any
    reader: ArgumentReader = from_text


NAME_KEYS = ("name", "tool", "tool_name", "action", "function")
INPUT_KEYS = ("arguments", "parameters", "args", "input", "tool_input", "action_input")
_CALL_KEYS = {*NAME_KEYS, *INPUT_KEYS, "id", "type", "index", "thought"}
_DECORATION = " \t\r\n`'\"*[]()<>“”‘’「」【】《》.,;。，；"
_NAMESPACE = re.compile(r"\A(?:functions?|tools?|default_api)[.:]|<\|.*", re.DOTALL)
_FINISH = ("finish", "final_answer", "finalanswer", "最终答案", "最终回答", "完成", "结束")


def find_tool(name: str, tools: Sequence[ToolSpec]) -> ToolSpec | None:
    """Forgives case and decoration, but never picks a tool whose name is merely similar."""
    for tool in tools:
        if name == tool.name or name == tool.wire_name:
            return tool
    plain = _plain(name)
    found = [tool for tool in tools if plain in map(_plain, (tool.name, tool.wire_name, *tool.aliases))]
    return found[0] if len(found) == 1 else None


def check_call(
    name: str, written: Any, reader: ArgumentReader, tools: Sequence[ToolSpec], native: bool, call_id: str = ""
) -> tuple[Call, bool]:
    """The call, and whether its arguments needed repair."""
    tool = find_tool(name, tools)
    if tool is None:
        names = ", ".join(tool.wire_name if native else tool.name for tool in tools)
        choices = f"the tools are: {names}" if tools else "answer without tools"
        args = _read_unchecked(written, reader)
        return Call(name, args, call_id, f"There is no tool named {name[:80]!r}; {choices}."), False
    try:
        args, repaired = reader(written, tool)
    except BadArguments as error:
        return Call(tool.name, {}, call_id, str(error)), False
    return Call(tool.name, args, call_id, misfit(args, tool)), repaired


def _read_unchecked(written: Any, reader: ArgumentReader) -> dict[str, Any]:
    """The arguments of a call to an unknown tool, kept for the trail."""
    try:
        return reader(written, ToolSpec("", "", {}))[0]
    except BadArguments:
        return {}


def is_finish(name: str, tools: Sequence[ToolSpec]) -> bool:
    return _plain(name) in _FINISH and find_tool(name, tools) is None


def finish_text(action: Written) -> str:
    """The answer in `Finish[...]`, or in the input of an action named Final Answer."""
    value = parse_whole(unwrap(action.input)) if isinstance(action.input, str) else action.input
    if isinstance(value, dict) and list(value) in (["answer"], ["final_answer"]):
        (value,) = value.values()
    elif isinstance(action.input, str) and not isinstance(value, str) and value != {}:
        return action.input.strip()
    if value is None or value == {}:
        return ""
    return value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def calls_in_json(value: Any, input_needed: bool = False) -> list[Written]:
    """The calls in a value such as {"name": ..., "arguments": ...} or a list of those. Empty if it is other data."""
    if isinstance(value, dict) and "tool_calls" in value:
        value = value["tool_calls"]
    calls = []
    for entry in value if isinstance(value, list) else [value]:
        if isinstance(entry, dict) and isinstance(entry.get("function"), dict):
            entry = entry["function"]
        if not isinstance(entry, dict) or not entry.keys() <= _CALL_KEYS:
            return []
        name = next((entry[key] for key in NAME_KEYS if key in entry), None)
        inputs = [entry[key] for key in INPUT_KEYS if key in entry]
        if not isinstance(name, str) or (input_needed and not inputs):
            return []
        written = inputs[0] if inputs else {}
        calls.append(Written(name, written, from_text if isinstance(written, str) else from_json))
    return calls


def _plain(name: str) -> str:
    name = _NAMESPACE.sub("", name.strip(_DECORATION).casefold())
    return name.replace("\\_", "_").replace(" ", "_").replace("-", "_")
