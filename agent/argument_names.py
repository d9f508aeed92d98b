"""Claude refuses a whole request if an argument has a name such as 城市 or $top, so it is shown a stand-in."""

import hashlib
import json
import re
from dataclasses import replace
from typing import Any

from .dialects.common import Conversation, Json, as_object
from .history import written_call
from .snapshot import ToolSpec

_ACCEPTED = re.compile(r"[a-zA-Z0-9_.-]{1,64}")  # only the schema's top level is checked


def _stand_ins(tool: ToolSpec) -> dict[str, str]:
    refused = (name for name in tool.parameters.get("properties", ()) if not _ACCEPTED.fullmatch(name))
    return {name: "arg_" + hashlib.sha256(ascii(name).encode()).hexdigest()[:8] for name in refused}


def _renamed(args: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    return {names.get(name, name): value for name, value in args.items()}


def with_own_names(args: dict[str, Any], tool: ToolSpec) -> dict[str, Any]:
    return _renamed(args, {stand_in: name for name, stand_in in _stand_ins(tool).items()})


def with_stand_ins(conversation: Conversation) -> Conversation:
    by_tool = {tool.wire_name: names for tool in conversation.tools if (names := _stand_ins(tool))}
    if not by_tool:
        return conversation

    def shown_call(call: Json) -> Json:
        name, args = call["function"]["name"], json.loads(call["function"]["arguments"])
        return written_call(call["id"], name, _renamed(args, by_tool.get(name, {})))

    messages = [
        turn | {"tool_calls": list(map(shown_call, turn["tool_calls"]))} if "tool_calls" in turn else turn
        for turn in conversation.messages
    ]
    return replace(conversation, messages=messages, tools=list(map(_shown_tool, conversation.tools)))


def _shown_tool(tool: ToolSpec) -> ToolSpec:
    names = _stand_ins(tool)
    properties = dict(tool.parameters.get("properties", {}))
    for name in names:
        schema = as_object(properties[name])
        properties[name] = schema | {"description": f"The argument {name}. {schema.get('description', '')}".strip()}
    required = [names.get(name, name) for name in tool.parameters.get("required", ())]
    return replace(tool, parameters=tool.parameters | {"properties": _renamed(properties, names), "required": required})
