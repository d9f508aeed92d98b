"""Decide what a reply's labelled sections ask for. Whichever comes first, an action or an answer, counts."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ..snapshot import ToolSpec
from .arguments import from_json, unwrap
from .labels import STOP_FRAGMENT, Section, split
from .leaked_calls import find_leak
from .loose_json import parse_loose, parse_whole
from .written_calls import WrittenCall, calls_in_json, find_tool, is_finish

_NO_INTENT = "The reply has neither an action nor an answer; write Action and Action Input, or Final Answer."
_NO_ACTION = "The reply has an Action Input but no Action that names the tool."
_INVENTED = "The reply has an Observation that no tool returned; write an Action and wait for its result."
_ANSWER_AND_ACTION = "The reply gives a Final Answer and then an action; send only one of them."
_TWO_ANSWERS = "The reply gives more than one Final Answer; send only one."

# This matches an action that calls nothing, such as "Action: None".
_DECLINES = re.compile(
    r"""[\s`'"*(\[（]*+(?:\Z|-++\Z|(?:none|null|nil|n/?a|no|not|nothing|(?:answer|respond|reply) directly)\b(?!-)"""
    r"|无(?!\w)|无需|无须|不需|不用|不使用|不调用|没有|直接回答)",
    re.IGNORECASE,
)
_NAME_AND_REST = re.compile(r"(?P<name>[\[(]?[^\n\[({（:：]*+)(?P<rest>.*)", re.DOTALL)
_USE_THE_TOOL = re.compile(r"\A(?:(?:use|call) (?:the )?|使用|调用)|(?: tool|工具)\Z", re.IGNORECASE)
_KEYWORD_ARGUMENT = re.compile(r"\w++ ?= ?['\"]")
_CLOSERS = {"[": "]", "(": ")", "（": "）"}
# A closing fence is tried only where a run of marks begins, or a long run would take quadratic time.
_CODE_BLOCK = re.compile(r"(`{3,}+).*?(?:(?<!`)\1|\Z)|(~{3,}+).*?(?:(?<!~)\2|\Z)", re.DOTALL)
# Models add these after a short answer: an empty action, or the start of an Observation.
_DEBRIS = re.compile(
    r"(?:\s*+(?:Action(?: Input)?|行动(?:输入)?)[:：] ?(?:None|N/A|无|\{\})?){0,2}"
    rf"\s*+(?:(?=Obs|观察){STOP_FRAGMENT}[:：]?)?"
)


@dataclass(frozen=True)
class Intent:
    """What a reply's text asks for, and where. The text before `start` is thought, and that after `end` is dropped."""

    start: int
    end: int
    actions: list[WrittenCall] = field(default_factory=list)
    answer: str | None = None
    problem: str | None = None
    conclusion: str | None = None  # the part of the answer that is labelled as final
    is_missing: bool = False  # The problem is that the text has neither an action nor an answer.
    also_acts: bool = False  # The problem is that an action follows the answer.


def _answer_and_action(start: int, text: str) -> Intent:
    return Intent(start, len(text), problem=_ANSWER_AND_ACTION, also_acts=True)


def read_intent(text: str, sections: list[Section], tools: Sequence[ToolSpec], cut_off: bool) -> Intent:
    declined = False
    for index, section in enumerate(sections):
        if section.kind == "answer":
            return read_answer(text, section, tools)
        if section.kind == "action":
            if not _declines(section, tools):
                return _read_actions(text, sections, index, tools, cut_off)
            declined = True
        elif section.kind == "input" and not declined:
            return Intent(section.start, len(text), problem=_NO_ACTION)
        # An Observation that opens the reply repeats the last real one.
        elif section.kind == "observation" and section.body and section.start > 0 and not declined:
            return Intent(section.start, section.start, problem=_INVENTED)
    return Intent(len(text), len(text), problem=_NO_INTENT, is_missing=True)


def read_answer(text: str, section: Section, tools: Sequence[ToolSpec]) -> Intent:
    answer = section.body
    # Blanking code keeps every position, and hides the labels in it.
    prose = _CODE_BLOCK.sub(lambda block: "." * len(block[0]), answer)
    later = split(prose)
    leak = find_leak(prose, tools)
    if names_tool(later, tools) or (leak and leak.tagged and leak.start > 0):
        return _answer_and_action(section.start, text)
    if later[-1].kind == "answer":
        first = answer[: later[1].start].strip()
        second = answer[len(answer) - len(later[-1].body) :]
        if first and second and first != second:
            return Intent(section.start, len(text), problem=_TWO_ANSWERS)
        answer = first or second
    first_line, _, rest = answer.partition("\n")
    if _DEBRIS.fullmatch(rest):  # After a longer answer, "Action: None" may well be a line of a report.
        answer = first_line.strip()
    return Intent(section.start, len(text), answer=answer)


def names_tool(sections: list[Section], tools: Sequence[ToolSpec]) -> bool:
    """Whether some action calls a known tool, unlike the prose "Action: reorder today"."""
    return any(
        find_tool(action.name, tools)
        for index, section in enumerate(sections)
        if section.kind == "action"
        for action in read_action(section.body, _input_of(sections, index), tools)
    )


def read_action(body: str, given: str | None, tools: Sequence[ToolSpec]) -> list[WrittenCall]:
    """An Action's text, with its Action Input if it has one. Only a JSON list gives several calls."""
    body = unwrap(body) or body
    if body.startswith(("{", "[")):
        with suppress(ValueError):  # It may be a name in brackets, and no JSON.
            value, _ = parse_loose(body)
            if calls := calls_in_json(value):
                return calls if given is None else [WrittenCall(calls[0].name, given)]
    parts = _NAME_AND_REST.match(body)
    assert parts  # The pattern matches any text.
    name = parts["name"].strip()
    rest = parts["rest"].strip()
    if given:
        return [WrittenCall(name if find_tool(name, tools) else _USE_THE_TOOL.sub("", name), given)]
    inside = _bracketed(rest)
    if inside is not None:
        is_python = rest.startswith("(") and _KEYWORD_ARGUMENT.match(inside)
        if is_python and (pairs := parse_whole("{" + inside + "}")):
            return [WrittenCall(name, pairs, from_json)]
        return [WrittenCall(name, inside)]
    if rest.startswith(("{", "```", ":", "：")):
        return [WrittenCall(name, rest.lstrip(":："))]
    return [WrittenCall(body.partition("\n")[0].strip(), "")]


def _read_actions(text: str, sections: list[Section], first: int, tools: Sequence[ToolSpec], cut_off: bool) -> Intent:
    """Actions in a row all run. Whatever follows them was written without seeing their results."""
    actions: list[WrittenCall] = []
    index = first
    while index < len(sections) and sections[index].kind == "action" and not _declines(sections[index], tools):
        given = _input_of(sections, index)
        after = index + 1 if given is None else index + 2
        if cut_off and after == len(sections):  # Only a later label proves that an input is whole.
            break
        found = read_action(sections[index].body, given, tools)
        if is_finish(found[0].name, tools) and not actions:
            if not found[0].input and sections[-1].kind == "answer":  # The answer follows "Action: Finish".
                return read_answer(text, sections[-1], tools)
            if names_tool(sections[after:], tools):
                return _answer_and_action(sections[first].start, text)
        actions += found
        index = after
    end = sections[index].start if index < len(sections) else len(text)
    if not actions:
        return Intent(sections[first].start, end, problem=_NO_INTENT, is_missing=True)
    return Intent(sections[first].start, end, actions)


def _input_of(sections: list[Section], index: int) -> str | None:
    """The Action Input that directly follows the action at this index."""
    following = sections[index + 1 : index + 2]
    return following[0].body if following and following[0].kind == "input" else None


def _declines(section: Section, tools: Sequence[ToolSpec]) -> bool:
    return bool(_DECLINES.match(section.body)) and not names_tool([section], tools)


def _bracketed(text: str) -> str | None:
    """What the bracket that opens the text holds, if it closes at the end of the first line or of the text."""
    opener = text[:1]
    if opener not in _CLOSERS:
        return None
    closer = _CLOSERS[opener]
    first_line = text.partition("\n")[0]
    for extent in (first_line, text):
        candidate = extent.rstrip(" \r.。`*")
        if candidate.endswith(closer) and candidate.count(opener) <= candidate.count(closer):
            return candidate[1:-1]
    return None
