"""The last look at a would-be answer: does it hold a control token, or a call in markup that nothing has read?

A call in unknown markup is told by what every form must have: a tool's name, then one of its parameters.
"""

import re
from collections.abc import Sequence

from ..snapshot import ToolSpec
from .arguments import unwrap
from .control_tokens import is_about_markup, leaked_tokens, without_code
from .loose_json import parse_whole
from .written_calls import INPUT_KEYS, NAME_KEYS, find_tool

_CALL_FENCE = re.compile(r"(?<!`)```(?:tool|function)(?:[_-]?(?:code|calls?|use|outputs?))?\s")
_LAST_FENCE = re.compile(r"```\w*+\s*+(?P<code>[^`]++)```\Z")
_ASKS_FOR_CODE = re.compile(r"\b(?:code|example|snippet|script|python)\b|代码|示例", re.IGNORECASE)
# Only punctuation, tags and these words may stand between a tool's name and its parameter.
_JOINING_WORDS = "|".join(
    (*INPUT_KEYS, "argument", "parameter", "params", "param", "arg", "name", "key", "json", "with")
)
_TO_PARAMETER = rf"(?:[^\w.]|(?<=[<\[/])[\w:]++|(?:{_JOINING_WORDS})\b){{1,40}}?"
_NAMING_TAG = r"""<(?:tool|function|action|invoke|call)\w*+(?:>\s*+| name=["'])"""
_BARE_THOUGHT = re.compile(r"thought\n[A-Z*]")  # It is Gemma's channel, with no token left to show its end.
_CLOSES_TAG = r"(?:\s*+/>|>\s*+</)"
_LIST_ITEM = re.compile(r"\s*+(?:[-*•|>]|\d++[.)]) ")
_DEFINITION = ("def ", "function ", "func ", "fn ")
_PROSE = re.compile(r"(?:^| )[^\W\d]++ [^\W\d]++ |[\u4e00-\u9fff]{3}")
_SENTENCE_END = re.compile(r"[.!?:]\s|[。！？：]")
_ENDS_IN_MARKUP = re.compile(r"[^\w\s.!?。！？][ \t\r;]*+\Z")
# These limits on what is looked at keep the time linear.
_LONGEST_LINE = 2000
_MOST_CANDIDATES = 200


def find_stray(answer: str, question: str, tools: Sequence[ToolSpec], is_typed: bool) -> int | None:
    """Where the first markup begins that is not quoted or talked about."""
    if _BARE_THOUGHT.match(answer):
        return 0
    places = [token.start() for token in leaked_tokens(answer, question)][:1]
    value = parse_whole(unwrap(answer))
    if isinstance(value, dict | list):
        if not is_typed and _is_call(value, tools):  # A typed answer may well name a tool.
            places.append(0)
    else:
        places += _calls_in_text(without_code(answer), tools)[:1]
    fenced_call = _fenced_call(answer, question, tools)
    if fenced_call is not None:
        places.append(fenced_call)
    return min(places, default=None)


def _is_call(value: dict | list, tools: Sequence[ToolSpec]) -> bool:
    """Whether it is like {"search": {"query": ...}} or {"tool": "search", "query": ...}, perhaps under another key."""
    if isinstance(value, list):
        return bool(value) and isinstance(value[0], dict) and _is_call(value[0], tools)
    if len(value) == 1:
        [(key, inner)] = value.items()
        if isinstance(inner, dict) and (tool := find_tool(key, tools)):
            return inner.keys() <= _parameters(tool)
        is_about_calls = any(word in key for word in ("tool", "function", "call"))
        return is_about_calls and isinstance(inner, dict | list) and _is_call(inner, tools)
    for name in value.values():
        if isinstance(name, str) and (tool := find_tool(name, tools)):
            groups = [value, *(inner for inner in value.values() if isinstance(inner, dict))]
            is_named = len(groups) > 1 or any(value.get(key) == name for key in NAME_KEYS)
            return is_named and any(group.keys() & (_parameters(tool) - set(NAME_KEYS)) for group in groups)
    return False


def _parameters(tool: ToolSpec) -> set[str]:
    return set(tool.parameters.get("properties", ()))


def _calls_in_text(text: str, tools: Sequence[ToolSpec]) -> list[int]:
    """Where calls begin, in order."""
    places: list[int] = []
    for tool in tools:
        if tool.wire_name in text:
            candidates = list(_call_pattern(tool).finditer(text))[:_MOST_CANDIDATES]
            starts = (_statement_start(text, call) for call in candidates)
            places += [start for start in starts if start is not None]
    return sorted(places)


def _call_pattern(tool: ToolSpec) -> re.Pattern[str]:
    """It matches the tool's name in a tag, before a bracket, or before one of its parameters."""
    name = rf"(?<![\w/-]){re.escape(tool.wire_name)}"
    forms = [rf"{_NAMING_TAG}{name}\b.", rf"""{name}\(["'\d]"""]
    if parameters := "|".join(map(re.escape, sorted(_parameters(tool)))):
        forms.append(rf"""{name}{_TO_PARAMETER}(?:{parameters})["']?[ \t]*+[=:><]""")
    else:
        forms.append(rf"{name}(?:\(\)|\s?\{{\}}|{_CLOSES_TAG})")
    return re.compile("|".join(forms))


def _statement_start(text: str, call: re.Match[str]) -> int | None:
    """Where this call begins, unless it is part of a sentence or a list, as when a model tells what it did."""
    line = text[max(0, call.start() - _LONGEST_LINE) : call.start()].rpartition("\n")[2]
    lead = _SENTENCE_END.split(line)[-1]
    rest = text[call.end() - 1 : call.end() + _LONGEST_LINE].partition("\n")[0]
    is_whole_line = "\n" in call[0] or len(rest) > _LONGEST_LINE or _ENDS_IN_MARKUP.search(rest)
    if _LIST_ITEM.match(line) or _PROSE.search(lead) or not is_whole_line:
        return None
    return call.start() - len(lead)


def _fenced_call(answer: str, question: str, tools: Sequence[ToolSpec]) -> int | None:
    """Where Gemini's tool_code block begins, or a last block of code that opens with a call."""
    if "```" not in answer:
        return None
    is_explained = not answer.startswith("```") and is_about_markup(answer, question)
    if is_explained:
        return None
    fence = _CALL_FENCE.search(answer)
    if fence and fence[0].strip("`\n ") not in question:
        is_an_aside = fence.start() > 0 and not answer.endswith("```") and answer.count("```") % 2 == 0
        if not is_an_aside or _calls_in_text(answer[fence.end() :], tools):
            return fence.start()
    block = _LAST_FENCE.search(answer)
    if not block or _ASKS_FOR_CODE.search(question):
        return None
    code = block["code"].strip()
    is_only_markup = block.start() == 0 and code.startswith("<") and not is_about_markup(answer, question)
    if is_only_markup and any(token.start() == 0 for token in leaked_tokens(code, question)):
        return 0
    is_data_or_definition = code.startswith(("{", "[{", *_DEFINITION))
    if not is_data_or_definition and 0 in _calls_in_text(code, tools):
        return block.start()
    return None
