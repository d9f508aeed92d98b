"""Turn what a model wrote as a tool's input into arguments that fit the tool's schema."""

import json
import re
from contextlib import suppress
from typing import Any

from ..snapshot import ToolSpec
from .loose_json import BrokenJSON, parse_loose, parse_strict, parse_whole, values_in

# Reading takes about a second a million characters, on the worker's event loop. No model writes so much on purpose.
MAX_CHARACTERS = 2_000_000
OVER_THE_LIMIT = f"The reply is over {MAX_CHARACTERS:,} characters long; send it again, shorter."
LONGEST_QUOTED_NAME = 80  # A correction repeats only this much of a wrong name, which may be a whole paragraph.
_BAD_JSON = "The arguments are not one valid JSON object; send the call again with complete JSON."
_NO_INPUT = ("", "none", "null", "n/a", "()", "无")
_OPENING_FENCE = re.compile(r"(?P<marks>`{3,}+|~{3,}+)(?:[\w+-]*+[ \t\r]*+\n|(?i:json))?\s*+")
# This matches a text in backticks, in bold, or after the bare word "json".
_WRAPPED = re.compile(r"`(?P<ticked>[^`]*+)`\Z|\*\*(?P<bold>[^*\s].*)\*\*\Z|json\s++(?=\{)(?P<tagged>.*)", re.DOTALL)
# This matches the start of `name=value` or `name: value`.
_KEYWORD = re.compile(r"""["']?(?P<name>\w++)["']?[ \t]*+[=:：](?!=)\s*+""")


class BadArguments(Exception):
    """The arguments cannot be read. The message is one sentence for the model."""


def from_json(written: Any, tool: ToolSpec) -> tuple[dict[str, Any], bool]:
    """Read the arguments of a native or leaked call, and say whether they needed repair."""
    if not isinstance(written, str):
        try:
            written = json.dumps(written, ensure_ascii=False)  # An object must pass the same checks as text.
        except (ValueError, RecursionError):
            raise BadArguments(_BAD_JSON) from None
    if len(written) > MAX_CHARACTERS:
        raise BadArguments(OVER_THE_LIMIT)
    value = parse_strict(written)
    if isinstance(value, dict):
        return value, False
    if isinstance(value, str):  # The arguments were encoded twice.
        args, _ = from_text(value, tool)
        return args, True
    text = _sole_input(written)
    if text.lower() in _NO_INPUT:
        return {}, False
    value, rest = _leading_object(text)
    rest = rest.lstrip("} \n")
    if rest and not rest.startswith("<"):  # Nothing is lost with a spare brace or a leaked tag.
        raise BadArguments(_BAD_JSON)
    return value, True


def from_text(written: str, tool: ToolSpec) -> tuple[dict[str, Any], bool]:
    """Read an Action Input: JSON, `name=value` pairs or a bare value, and say whether it needed repair."""
    text = _sole_input(written)
    if text.lower() in _NO_INPUT:
        return {}, False
    value = parse_strict(text)
    if isinstance(value, dict):
        return value, False
    value = parse_whole(text)
    if isinstance(value, str):
        text = value
    elif isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict) and not _takes_list(tool):
        return value[0], True
    if text.startswith(("{", "｛")):
        value, rest = _leading_object(text)
        # A remark may follow, but more JSON would be lost.
        if rest.startswith((",", "{", '"')) or _holds_other_json(rest, value):
            raise BadArguments(_BAD_JSON)
        return value, True
    if text.startswith('"') and text.count('"') == 1:
        raise BadArguments("The input opens a quotation mark and never closes it.")
    keyword = _KEYWORD.match(text)
    if keyword and keyword["name"] in _properties(tool):
        return _keywords(text, keyword, tool), True
    name = _sole_parameter(tool)
    if name is None:
        raise BadArguments(f"The input must be a JSON object, because {_signature(tool)}.")
    return {name: typed(text, name, tool)}, False


def unwrap(text: str) -> str:
    """The text without the code fence or backticks around it."""
    return _unwrap(text)[0]


def _unwrap(text: str) -> tuple[str, str]:
    """What is wrapped, and what follows its fence."""
    text = text.strip()
    fence = _OPENING_FENCE.match(text)
    if not fence:
        if wrapped := _WRAPPED.match(text):
            text = wrapped[wrapped.lastgroup or 0].strip()
        return text, ""
    position = fence.end()
    if text.startswith(("{", "[", '"'), position):
        with suppress(BrokenJSON):
            _, position = parse_loose(text, position)  # A fence in one of the value's strings closes nothing.
    last, _, rest = text[position:].partition(fence["marks"])
    return (text[fence.end() : position] + last).strip(), rest


def _sole_input(written: str) -> str:
    """The input without its fence. A remark may follow the fence, but a second input may not."""
    text, rest = _unwrap(written)
    if rest and (rest.count("```") > 1 or _holds_other_json(rest, parse_whole(text))):
        raise BadArguments("The input goes on after its code fence; send the call again with one input.")
    return text


def _holds_other_json(text: str, value: Any) -> bool:
    others, _ = values_in(text)
    return any(other != value for other in others)


def typed(text: str, name: str, tool: ToolSpec) -> Any:
    """An unquoted value: text for a parameter that takes text, otherwise JSON if it is JSON."""
    if "string" in _types(name, tool):
        return text
    value = parse_whole(text)
    is_json = value is not None or text in ("null", "None")
    return value if is_json else text


def misfit(args: dict[str, Any], tool: ToolSpec) -> str | None:
    """Why these arguments cannot be this tool's. The types of their values are checked when it runs."""
    schema = tool.parameters
    if "properties" in schema and not schema.get("additionalProperties"):
        for name in args:
            if name not in schema["properties"]:
                return f"There is no argument {name[:LONGEST_QUOTED_NAME]!r}: {_signature(tool)}."
    required = schema.get("required", ())
    for name in required:
        value = args.get(name)
        blank = len(required) == 1 and isinstance(value, str) and not value.strip()
        if name not in args or blank:
            return f"The argument {name!r} is missing: {_signature(tool)}."
    return None


def _leading_object(text: str) -> tuple[dict[str, Any], str]:
    """The object that opens the text, and what follows it."""
    doubled = text.startswith("{{") and text.endswith("}}")  # Models copy this from templates that escape braces.
    try:
        value, end = parse_loose(text, 1 if doubled else 0)
    except ValueError:
        raise BadArguments(_BAD_JSON) from None
    if not isinstance(value, dict):
        raise BadArguments(_BAD_JSON)
    return value, text[end:].strip()


def _keywords(text: str, first: re.Match[str], tool: ToolSpec) -> dict[str, Any]:
    """Read `name=value` pairs, of which `first` matches the first name."""
    pairs = parse_whole("{" + text + "}")
    if isinstance(pairs, dict) and (len(pairs) > 1 or text.endswith(("'", '"'))):
        return pairs
    value = text[first.end() :]
    holds_another_pair = any(re.search(rf"\b{re.escape(name)} ?[=:]", value) for name in _properties(tool))
    if value.startswith(("'", '"')) or holds_another_pair:
        raise BadArguments(_BAD_JSON)  # Nothing says where this value ends.
    return {first["name"]: typed(value, first["name"], tool)}


def _properties(tool: ToolSpec) -> dict[str, Any]:
    return tool.parameters.get("properties", {})


def _types(name: str | None, tool: ToolSpec) -> list[str]:
    """The JSON types that a parameter takes."""
    schema = _properties(tool).get(name or "")
    if not isinstance(schema, dict):
        return []
    types: list[str] = []
    for option in schema.get("anyOf", [schema]):
        if isinstance(option, dict):
            declared = option.get("type", [])
            types += [declared] if isinstance(declared, str) else declared
    return types


def _sole_parameter(tool: ToolSpec) -> str | None:
    names = tool.parameters.get("required") or list(_properties(tool))
    return names[0] if len(names) == 1 else None


def _takes_list(tool: ToolSpec) -> bool:
    return "array" in _types(_sole_parameter(tool), tool)


def _signature(tool: ToolSpec) -> str:
    required = tool.parameters.get("required", ())
    names = [name if name in required else f"{name} (optional)" for name in _properties(tool)]
    return f"{tool.name} takes {', '.join(names) or 'no arguments'}"
