"""What a reply is read into, and the step from a written name and input to a checked call."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..snapshot import ToolSpec
from .arguments import LONGEST_QUOTED_NAME, BadArguments, from_json, from_text, misfit, unwrap
from .loose_json import parse_whole


@dataclass(frozen=True)
class ParsedCall:
    """A call whose tool has been looked up, and whose arguments have been read."""

    tool: str  # ToolSpec.name if known, else the name as written
    args: dict[str, Any]  # {} if unreadable
    id: str = ""  # as the provider gave it, so perhaps blank or repeated
    problem: str | None = None  # why it cannot run, in one sentence for the model


@dataclass(frozen=True)
class ParsedReply:
    """What a reply means. Exactly one of `calls`, `answer` and `problem` is set."""

    thought: str = ""
    calls: tuple[ParsedCall, ...] = ()
    answer: str | None = None
    problem: str | None = None  # one sentence for the model
    said: str = ""  # what later requests repeat of this reply
    repaired: bool = False  # It needed leniency beyond the protocol.
    conclusion: str | None = None  # the part of the answer that is labelled as final, where there is more


# A reader returns the arguments, and whether they needed repair.
ArgumentReader = Callable[[Any, ToolSpec], tuple[dict[str, Any], bool]]


@dataclass(frozen=True)
class WrittenCall:
    """A call as it stands in a reply's text."""

    name: str
    input: Any
    reader: ArgumentReader = from_text


# In a call that is written as JSON, these keys may hold the tool's name and its arguments.
NAME_KEYS = ("name", "tool", "tool_name", "action", "function")
INPUT_KEYS = ("arguments", "parameters", "args", "input", "tool_input", "action_input")
_CALL_KEYS = {*NAME_KEYS, *INPUT_KEYS, "id", "type", "index", "thought"}
# Models put these characters around a tool's name, and a namespace before it or a control token after it.
_DECORATION = " \t\r\n`'\"*[]()<>“”‘’「」【】《》.,;。，；"
_NAMESPACE = re.compile(r"\A(?:functions?|tools?|default_api)[.:]|<\|.*", re.DOTALL)
# An action by one of these names gives the answer.
_FINISH = ("finish", "final_answer", "finalanswer", "最终答案", "最终回答", "完成", "结束")


def find_tool(name: str, tools: Sequence[ToolSpec]) -> ToolSpec | None:
    """The tool of this name. Case and decoration are forgiven, but a name that is merely similar is not."""
    for tool in tools:
        if name == tool.name or name == tool.wire_name:
            return tool
    plain = _plain(name)
    found = [tool for tool in tools if plain in map(_plain, (tool.name, tool.wire_name, *tool.aliases))]
    return found[0] if len(found) == 1 else None


def check_call(
    name: str, written: Any, reader: ArgumentReader, tools: Sequence[ToolSpec], native: bool, call_id: str = ""
) -> tuple[ParsedCall, bool]:
    """The call, and whether its arguments needed repair."""
    tool = find_tool(name, tools)
    if tool is None:
        names = ", ".join(tool.wire_name if native else tool.name for tool in tools)
        choices = f"the tools are: {names}" if tools else "answer without tools"
        args = _read_unchecked(written, reader)
        return ParsedCall(
            name, args, call_id, f"There is no tool named {name[:LONGEST_QUOTED_NAME]!r}; {choices}."
        ), False
    try:
        args, repaired = reader(written, tool)
    except BadArguments as error:
        return ParsedCall(tool.name, {}, call_id, str(error)), False
    return ParsedCall(tool.name, args, call_id, misfit(args, tool)), repaired


def _read_unchecked(written: Any, reader: ArgumentReader) -> dict[str, Any]:
    """The arguments of a call to an unknown tool, kept for the trail."""
    try:
        args, _ = reader(written, ToolSpec("", "", {}))
    except BadArguments:
        return {}
    return args


def is_finish(name: str, tools: Sequence[ToolSpec]) -> bool:
    return _plain(name) in _FINISH and find_tool(name, tools) is None


def finish_text(action: WrittenCall) -> str:
    """The answer in `Finish[...]`, or in the input of an action named Final Answer."""
    is_text = isinstance(action.input, str)
    value = parse_whole(unwrap(action.input)) if is_text else action.input
    if isinstance(value, dict) and list(value) in (["answer"], ["final_answer"]):
        [value] = value.values()
    elif is_text and not isinstance(value, str) and value != {}:
        return action.input.strip()
    if value is None or value == {}:
        return ""
    return value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def calls_in_json(value: Any, input_needed: bool = False) -> list[WrittenCall]:
    """The calls in a value such as {"name": ..., "arguments": ...}, or in a list of those. Other data holds none."""
    if isinstance(value, dict) and "tool_calls" in value:
        value = value["tool_calls"]
    entries = value if isinstance(value, list) else [value]
    calls: list[WrittenCall] = []
    for entry in entries:
        call = _call_in_json(entry, input_needed)
        if call is None:
            return []
        calls.append(call)
    return calls


def _call_in_json(entry: Any, input_needed: bool) -> WrittenCall | None:
    if isinstance(entry, dict) and isinstance(entry.get("function"), dict):
        entry = entry["function"]
    if not isinstance(entry, dict) or not entry.keys() <= _CALL_KEYS:
        return None
    name = next((entry[key] for key in NAME_KEYS if key in entry), None)
    inputs = [entry[key] for key in INPUT_KEYS if key in entry]
    if not isinstance(name, str) or (input_needed and not inputs):
        return None
    written = inputs[0] if inputs else {}
    return WrittenCall(name, written, from_text if isinstance(written, str) else from_json)


def _plain(name: str) -> str:
    name = _NAMESPACE.sub("", name.strip(_DECORATION).casefold())
    return name.replace("\\_", "_").replace(" ", "_").replace("-", "_")
