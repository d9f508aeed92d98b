"""Find tool calls that a server left in a reply's text, in the markup of the model's own chat template."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..snapshot import ToolSpec
from .arguments import from_json, typed
from .loose_json import BrokenJSON, parse_loose
from .written_calls import INPUT_KEYS, NAME_KEYS, Written, calls_in_json, find_tool, is_finish

_MAX_CANDIDATES = 200  # each may search the rest of the text for a closing mark, so this keeps the time linear
_NAME = r"(?P<name>[\w.-]{1,80}+)"
_DSML = "(?:[|｜]DSML[|｜])?"
# Tags around calls, which say nothing themselves.
_WRAPPER = (
    rf"</?{_DSML}(?:\w{{1,12}}:)?(?:tool_?calls?|function_?calls?|tool_use)>|\[/?TOOL_CALLS\]|<\|python_tag\|>"
    r"|<[|｜]/?tool[▁_]calls?(?:[▁_]section)?(?:[▁_](?:begin|start|end))?[|｜]>"
)
# The ways to name a tool before its arguments.
_HEADERS = [
    re.compile(pattern)
    for pattern in (
        rf"""<{_DSML}(?:function|invoke)(?:=| name=)["']?{_NAME}["']?>""",  # Qwen, Llama, Claude
        rf"function<[|｜]tool[▁_]sep[|｜]>{_NAME}",  # DeepSeek V3
        rf"{_NAME}(?::\d++)?\s*+<[|｜]tool[▁_](?:sep|call_argument_begin)[|｜]>",  # DeepSeek V3.1, Kimi
        rf"{_NAME}(?:\[CALL_ID\]\w++)?\[ARGS\]",  # Mistral
        rf"<\|channel\|>\w++ to={_NAME}[^{{]{{0,40}}<\|message\|>",  # gpt-oss
        rf"{_NAME}\s*+(?=\{{|<arg_key>|</tool_call>)",  # GLM
    )
]
_PARAMETERS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        rf"""\s*+<{_DSML}parameter(?:=| name=)["']?{_NAME}[^>]{{0,40}}>(?P<value>.*?)</{_DSML}parameter>""",
        rf"\s*+<arg_key>{_NAME}</arg_key>\s*+<arg_value>(?P<value>.*?)</arg_value>",
    )
]
_ANY_PARAMETER = re.compile(rf"<{_DSML}parameter|<arg_key>")
_TAG = re.compile(rf"{_WRAPPER}|<{_DSML}(?:function=|(?:function|invoke) name=)|<\|channel\|>\w++ to=")
_CANDIDATE = re.compile(rf"""(?P<tag>{_TAG.pattern})|(?:\[\s*+)?\{{(?=\s*+["']?\w++["']?\s*+:)""")
_FILLER = re.compile(rf"(?:\s++|[,;]|```\w*+|{_WRAPPER}|</{_DSML}(?:function|invoke)>|<\|(?:call|eom_id)\|>)*")
_JSON_START = re.compile(r"\s*+(?:```\w*+\s*+)?(?=[{\[])")
_CLOSING_TAG = re.compile(r"\s*+(?:</|<[|｜]tool[▁_]call[▁_]end)")
_CALL_HEAD = re.compile(
    rf"""[\[\s]*+\{{\s*+["']?(?:{"|".join(NAME_KEYS)})["']?\s*+:\s*+["']{_NAME}["'],?\s*+["']?(?:{"|".join(INPUT_KEYS)})"""
)
_INVENTED_RESULT = re.compile(r"tool[_▁](?:response|result|output)|function_result|Observation|观察|Final Answer", re.I)
_STANDS_APART = re.compile(r"(?:\A|[\n.!?:。！？：])[ \t]*+\Z")
_PAYLOAD = re.compile(r"""[ \t\r]*+(?:\Z|[\n{\[<]|[\w.-]++(?:[>(\[{<\n]|\Z))|["']|[^<]*+</\w++>\Z""")
_OPENING_FENCE = re.compile(r"(?:```\w*+|<\|start\|>assistant)\s*+\Z")


@dataclass(frozen=True)
class Leak:
    start: int
    end: int
    calls: list[Written]  # empty if the markup is broken
    tagged: bool  # and not bare JSON


def find_leak(text: str, tools: Sequence[ToolSpec]) -> Leak | None:
    """The first call markup that is meant as a call, and not quoted or talked about."""
    position = 0
    for _ in range(_MAX_CANDIDATES):
        if not (candidate := _CANDIDATE.search(text, position)):
            break
        start = candidate.start()
        before = text[max(0, start - 40) : start]
        apart = bool(_STANDS_APART.search(before))
        fenced = text.count("```", 0, start) % 2 == 1
        if candidate["tag"]:
            calls, end = _read_calls(text, start, tools)
            is_example = fenced and not text.startswith("```")
            opens_call = apart and _PAYLOAD.match(text, candidate.end())
            unfinished = not calls and _starts_known_call(text, candidate.end(), tools)
            ends_reply = calls and end == len(text)
            meant = _any_known(calls, tools) or (not is_example and (opens_call or unfinished or ends_reply))
        else:
            try:
                value, end = parse_loose(text, start)
                is_call = _any_known(calls_in_json(value, input_needed=True), tools)
                meant = is_call and (apart or _skip_filler(text, end) == len(text))
            except BrokenJSON as error:
                meant, end = apart and _starts_known_call(text, start, tools), error.end
        quoted = before.endswith(("`", '"', "'", "“")) and not before.endswith("```")
        if meant and not quoted:
            calls, end = _read_calls(text, start, tools)
            opening = _OPENING_FENCE.search(before) if fenced or "<|" in before else None
            start -= len(opening[0]) if opening else 0
            return Leak(start, end if calls else len(text), calls, bool(candidate["tag"]))
        position = max(end, candidate.end())  # so a call nested in other JSON is only data
    return None


def _any_known(calls: list[Written], tools: Sequence[ToolSpec]) -> bool:
    return any(find_tool(call.name, tools) or is_finish(call.name, tools) for call in calls)


def _starts_known_call(text: str, position: int, tools: Sequence[ToolSpec]) -> bool:
    head = _CALL_HEAD.match(text, position)
    return bool(head and (find_tool(head["name"], tools) or is_finish(head["name"], tools)))


def _read_calls(text: str, position: int, tools: Sequence[ToolSpec]) -> tuple[list[Written], int]:
    """Every call from here on, and where reading stopped. No calls if any of them is broken."""
    calls: list[Written] = []
    while True:
        position = _skip_filler(text, position)
        try:
            found, end = _read_call(text, position, tools)
        except ValueError:
            return [], position
        calls += found
        position = _skip_filler(text, end)
        if _TAG.match(text, position) or text.startswith("{", position) or _opens_call(text[end:position]):
            continue
        following = _TAG.search(text, position)
        if not following or _INVENTED_RESULT.search(text, position, following.start()):
            return calls, position
        position = following.start()


def _opens_call(filler: str) -> bool:
    tags = _TAG.findall(filler)
    return bool(tags) and "/" not in tags[-1] and "end" not in tags[-1]


def _skip_filler(text: str, position: int) -> int:
    filler = _FILLER.match(text, position)
    return filler.end() if filler else position


def _read_call(text: str, position: int, tools: Sequence[ToolSpec]) -> tuple[list[Written], int]:
    header = next((match for pattern in _HEADERS if (match := pattern.match(text, position))), None)
    if header is None:
        value, end = parse_loose(text, position)
        if calls := calls_in_json(value):
            return calls, end
        raise ValueError("This JSON is not a call.")
    if opening := _JSON_START.match(text, header.end()):
        value, end = parse_loose(text, opening.end())
    else:
        value, end = _read_parameters(text, header.end(), find_tool(header["name"], tools))
    return [Written(header["name"], value, from_json)], end


def _read_parameters(text: str, position: int, tool: ToolSpec | None) -> tuple[dict[str, Any], int]:
    args = {}
    for pattern in _PARAMETERS:
        while match := pattern.match(text, position):
            if _ANY_PARAMETER.search(match["value"]):
                raise ValueError("A parameter was not closed.")
            # Templates put a value on lines of its own. The indentation of a longer one is part of it.
            value = match["value"].strip("\r\n")
            value = value if "\n" in value else value.strip()
            args[match["name"]] = typed(value, match["name"], tool) if tool else value
            position = match.end()
    if not _CLOSING_TAG.match(text, position):
        raise ValueError("The call was not closed, so parameters may be missing.")
    return args, position
