"""Claude refuses a whole request if an argument has a name such as 城市 or $top, so it is shown a stand-in."""

import hashlib
import json
import re
from dataclasses import replace
from typing import Any

from .dialects.base import ModelInput
from .history import tool_call
from .json_values import Json, as_object
from .snapshot import ToolSpec

_ACCEPTED_NAME = re.compile(r"[a-zA-Z0-9_.-]{1,64}")  # Only the top level of a schema is checked.


def with_stand_ins(shown: ModelInput) -> ModelInput:
    """The model's input, with stand-ins in its tools' schemas and in its earlier calls."""
    by_tool = {tool.wire_name: _stand_ins(tool) for tool in shown.tools}
    if not any(by_tool.values()):
        return shown
    messages = [_shown_message(message, by_tool) for message in shown.messages]
    return replace(shown, messages=messages, tools=[_shown_tool(tool) for tool in shown.tools])


def with_own_names(args: dict[str, Any], tool: ToolSpec) -> dict[str, Any]:
    """The arguments that a model wrote, with the tool's own names in place of stand-ins."""
    return _renamed(args, {stand_in: name for name, stand_in in _stand_ins(tool).items()})


def _stand_ins(tool: ToolSpec) -> dict[str, str]:
    refused = (name for name in tool.parameters.get("properties", ()) if not _ACCEPTED_NAME.fullmatch(name))
    return {name: "arg_" + hashlib.sha256(ascii(name).encode()).hexdigest()[:8] for name in refused}


def _renamed(args: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    return {names.get(name, name): value for name, value in args.items()}


def _shown_message(message: Json, by_tool: dict[str, dict[str, str]]) -> Json:
    if "tool_calls" not in message:
        return message
    calls: list[Json] = []
    for call in message["tool_calls"]:
        name = call["function"]["name"]
        args = json.loads(call["function"]["arguments"])
        calls.append(tool_call(call["id"], name, _renamed(args, by_tool.get(name, {}))))
    return message | {"tool_calls": calls}


def _shown_tool(tool: ToolSpec) -> ToolSpec:
    """A stand-in says nothing, so the argument's description gives its real name."""
    names = _stand_ins(tool)
    properties = dict(tool.parameters.get("properties", {}))
    for name in names:
        schema = as_object(properties[name])
        properties[name] = schema | {"description": f"The argument {name}. {schema.get('description', '')}".strip()}
    required = [names.get(name, name) for name in tool.parameters.get("required", ())]
    return replace(tool, parameters=tool.parameters | {"properties": _renamed(properties, names), "required": required})
