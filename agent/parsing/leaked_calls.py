"""Find tool calls that a server left in a reply's text, in the markup of the model's own chat template."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..snapshot import ToolSpec
from .arguments import from_json, typed
from .loose_json import BrokenJSON, parse_loose
from .written_calls import INPUT_KEYS, NAME_KEYS, WrittenCall, calls_in_json, find_tool, is_finish

_MAX_CANDIDATES = 200  # Each may search the rest of the text for a closing mark, so this keeps the time linear.
_NEARBY = 40  # This many characters before the markup are enough to see an opening fence.
_NAME = r"(?P<name>[\w.-]{1,80}+)"
_DSML = "(?:[|｜]DSML[|｜])?"  # DeepSeek puts this before the names of its tags.
# These tags stand around calls, and say nothing themselves.
_WRAPPER = (
    rf"</?{_DSML}(?:\w{{1,12}}:)?(?:tool_?calls?|function_?calls?|tool_use)>|\[/?TOOL_CALLS\]|<\|python_tag\|>"
    r"|<[|｜]/?tool[▁_]calls?(?:[▁_]section)?(?:[▁_](?:begin|start|end))?[|｜]>"
)
# These are the ways to name a tool before its arguments.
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
# These are the ways to write one argument as tags.
_PARAMETERS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        rf"""\s*+<{_DSML}parameter(?:=| name=)["']?{_NAME}[^>]{{0,40}}>(?P<value>.*?)</{_DSML}parameter>""",
        rf"\s*+<arg_key>{_NAME}</arg_key>\s*+<arg_value>(?P<value>.*?)</arg_value>",
    )
]
_ANY_PARAMETER = re.compile(rf"<{_DSML}parameter|<arg_key>")
_TAG = re.compile(rf"{_WRAPPER}|<{_DSML}(?:function=|(?:function|invoke) name=)|<\|channel\|>\w++ to=")
# A call may begin at a tag, or at a JSON object.
_CANDIDATE = re.compile(rf"""(?P<tag>{_TAG.pattern})|(?:\[\s*+)?\{{(?=\s*+["']?\w++["']?\s*+:)""")
# This may stand between calls, and around them.
_FILLER = re.compile(rf"(?:\s++|[,;]|```\w*+|{_WRAPPER}|</{_DSML}(?:function|invoke)>|<\|(?:call|eom_id)\|>)*")
_JSON_START = re.compile(r"\s*+(?:```\w*+\s*+)?(?=[{\[])")
_CLOSING_TAG = re.compile(r"\s*+(?:</|<[|｜]tool[▁_]call[▁_]end)")
# This is the start of a call in JSON, which shows what was meant even if the rest is broken.
_CALL_HEAD = re.compile(
    rf"""[\[\s]*+\{{\s*+["']?(?:{"|".join(NAME_KEYS)})["']?\s*+:\s*+["']{_NAME}["'],?\s*+["']?(?:{"|".join(INPUT_KEYS)})"""
)
_INVENTED_RESULT = re.compile(r"tool[_▁](?:response|result|output)|function_result|Observation|观察|Final Answer", re.I)
_STANDS_APART = re.compile(r"(?:\A|[\n.!?:。！？：])[ \t]*+\Z")
# This follows a tag that opens a call, and not a tag that a sentence mentions.
_PAYLOAD = re.compile(r"""[ \t\r]*+(?:\Z|[\n{\[<]|[\w.-]++(?:[>(\[{<\n]|\Z))|["']|[^<]*+</\w++>\Z""")
_OPENING_FENCE = re.compile(r"(?:```\w*+|<\|start\|>assistant)\s*+\Z")


@dataclass(frozen=True)
class Leak:
    """A stretch of call markup in a reply's text."""

    start: int
    end: int
    calls: list[WrittenCall]  # empty if the markup is broken
    tagged: bool  # It has tags, and is not bare JSON.


def find_leak(text: str, tools: Sequence[ToolSpec]) -> Leak | None:
    """The first call markup that is meant as a call, and not quoted or talked about."""
    position = 0
    for _ in range(_MAX_CANDIDATES):
        candidate = _CANDIDATE.search(text, position)
        if not candidate:
            break
        start = candidate.start()
        before = text[max(0, start - _NEARBY) : start]
        stands_apart = bool(_STANDS_APART.search(before))
        is_fenced = text.count("```", 0, start) % 2 == 1
        if candidate["tag"]:
            is_meant, end = _judge_tag(text, candidate, tools, stands_apart, is_fenced)
        else:
            is_meant, end = _judge_json(text, start, tools, stands_apart)
        is_quoted = before.endswith(("`", '"', "'", "“")) and not before.endswith("```")
        if is_meant and not is_quoted:
            calls, end = _read_calls(text, start, tools)
            if (is_fenced or "<|" in before) and (opening := _OPENING_FENCE.search(before)):
                start -= len(opening[0])
            return Leak(start, end if calls else len(text), calls, tagged=bool(candidate["tag"]))
        position = max(end, candidate.end())  # A call that is nested in other JSON is only data.
    return None


def _judge_tag(
    text: str, tag: re.Match[str], tools: Sequence[ToolSpec], stands_apart: bool, is_fenced: bool
) -> tuple[bool, int]:
    """Whether the markup that begins with this tag is meant as a call, and how far it was read."""
    calls, end = _read_calls(text, tag.start(), tools)
    if _any_known(calls, tools):
        return True, end
    is_example = is_fenced and not text.startswith("```")
    if is_example:
        return False, end
    opens_call = stands_apart and _PAYLOAD.match(text, tag.end())
    is_unfinished = not calls and _starts_known_call(text, tag.end(), tools)
    ends_reply = calls and end == len(text)
    return bool(opens_call or is_unfinished or ends_reply), end


def _judge_json(text: str, start: int, tools: Sequence[ToolSpec], stands_apart: bool) -> tuple[bool, int]:
    """Whether the JSON that begins here is meant as a call, and how far it was read."""
    try:
        value, end = parse_loose(text, start)
    except BrokenJSON as error:
        return stands_apart and _starts_known_call(text, start, tools), error.end
    is_call = _any_known(calls_in_json(value, input_needed=True), tools)
    return is_call and (stands_apart or _skip_filler(text, end) == len(text)), end


def _any_known(calls: list[WrittenCall], tools: Sequence[ToolSpec]) -> bool:
    return any(find_tool(call.name, tools) or is_finish(call.name, tools) for call in calls)


def _starts_known_call(text: str, position: int, tools: Sequence[ToolSpec]) -> bool:
    head = _CALL_HEAD.match(text, position)
    return bool(head and (find_tool(head["name"], tools) or is_finish(head["name"], tools)))


def _read_calls(text: str, position: int, tools: Sequence[ToolSpec]) -> tuple[list[WrittenCall], int]:
    """Every call from here on, and where reading stopped. There are no calls if any of them is broken."""
    calls: list[WrittenCall] = []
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
    """Whether the last tag after a call is an opening one, so that another call must follow."""
    tags = _TAG.findall(filler)
    return bool(tags) and "/" not in tags[-1] and "end" not in tags[-1]


def _skip_filler(text: str, position: int) -> int:
    filler = _FILLER.match(text, position)
    return filler.end() if filler else position


def _read_call(text: str, position: int, tools: Sequence[ToolSpec]) -> tuple[list[WrittenCall], int]:
    matches = (pattern.match(text, position) for pattern in _HEADERS)
    header = next(filter(None, matches), None)
    if header is None:
        value, end = parse_loose(text, position)
        if calls := calls_in_json(value):
            return calls, end
        raise ValueError("This JSON is not a call.")
    if opening := _JSON_START.match(text, header.end()):
        value, end = parse_loose(text, opening.end())
    else:
        value, end = _read_parameters(text, header.end(), find_tool(header["name"], tools))
    return [WrittenCall(header["name"], value, from_json)], end


def _read_parameters(text: str, position: int, tool: ToolSpec | None) -> tuple[dict[str, Any], int]:
    args = {}
    for pattern in _PARAMETERS:
        while match := pattern.match(text, position):
            if _ANY_PARAMETER.search(match["value"]):
                raise ValueError("A parameter was not closed.")
            # Templates put a value on lines of its own. The indentation of a longer one is part of it.
            value = match["value"].strip("\r\n")
            if "\n" not in value:
                value = value.strip()
            args[match["name"]] = typed(value, match["name"], tool) if tool else value
            position = match.end()
    if not _CLOSING_TAG.match(text, position):
        raise ValueError("The call was not closed, so parameters may be missing.")
    return args, position
