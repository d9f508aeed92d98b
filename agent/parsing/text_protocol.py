"""Decide what a reply's labelled sections ask for. Whichever comes first, an action or an answer, is the move."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..snapshot import ToolSpec
from .arguments import from_json, unwrap
from .labels import STOP_FRAGMENT, Section, split
from .leaked_calls import find_leak
from .loose_json import parse_loose, parse_whole
from .written_calls import Written, calls_in_json, find_tool, is_finish

NO_MOVE = "The reply has neither an action nor an answer; write Action and Action Input, or Final Answer."
_NO_ACTION = "The reply has an Action Input but no Action that names the tool."
_INVENTED = "The reply has an Observation that no tool returned; write an Action and wait for its result."
ANSWER_AND_ACTION = "The reply gives a Final Answer and then an action; send only one of them."
_TWO_ANSWERS = "The reply gives more than one Final Answer; send only one."

_DECLINES = re.compile(
    r"""[\s`'"*(\[（]*+(?:\Z|-++\Z|(?:none|null|nil|n/?a|no|not|nothing|(?:answer|respond|reply) directly)\b(?!-)"""
    r"|无(?!\w)|无需|无须|不需|不用|不使用|不调用|没有|直接回答)",
    re.IGNORECASE,
)
_NAME_AND_REST = re.compile(r"(?P<name>[\[(]?[^\n\[({（:：]*+)(?P<rest>.*)", re.DOTALL)
_USE_THE_TOOL = re.compile(r"\A(?:(?:use|call) (?:the )?|使用|调用)|(?: tool|工具)\Z", re.IGNORECASE)
_CLOSERS = {"[": "]", "(": ")", "（": "）"}
# A closing fence is tried only where a run of marks begins, or a long run would take quadratic time.
_CODE_BLOCK = re.compile(r"(`{3,}+).*?(?:(?<!`)\1|\Z)|(~{3,}+).*?(?:(?<!~)\2|\Z)", re.DOTALL)
_DEBRIS = re.compile(
    r"(?:\s*+(?:Action(?: Input)?|行动(?:输入)?)[:：] ?(?:None|N/A|无|\{\})?){0,2}"
    rf"\s*+(?:(?=Obs|观察){STOP_FRAGMENT}[:：]?)?"
)


@dataclass(frozen=True)
class Move:
    start: int  # of the move in the text; what comes before is thought
    end: int  # what comes after is dropped
    actions: list[Written] = field(default_factory=list)
    answer: str | None = None
    fault: str | None = None
    conclusion: str | None = None


def read_move(text: str, sections: list[Section], tools: Sequence[ToolSpec], cut_off: bool) -> Move:
    declined = False
    for index, section in enumerate(sections):
        if section.kind == "answer":
            return read_answer(text, section, tools)
        if section.kind == "action":
            if not _declines(section, tools):
                return _read_actions(text, sections, index, tools, cut_off)
            declined = True
        elif section.kind == "input" and not declined:
            return Move(section.start, len(text), fault=_NO_ACTION)
        # An Observation that opens the reply repeats the last real one.
        elif section.kind == "observation" and section.body and section.start > 0 and not declined:
            return Move(section.start, section.start, fault=_INVENTED)
    return Move(len(text), len(text), fault=NO_MOVE)


def read_answer(text: str, section: Section, tools: Sequence[ToolSpec]) -> Move:
    answer = section.body
    # Blanking code keeps every position, and hides the labels in it.
    prose = _CODE_BLOCK.sub(lambda block: "." * len(block[0]), answer)
    later = split(prose)
    leak = find_leak(prose, tools)
    if names_tool(later, tools) or (leak and leak.tagged and leak.start > 0):
        return Move(section.start, len(text), fault=ANSWER_AND_ACTION)
    if later[-1].kind == "answer":
        first, second = answer[: later[1].start].strip(), answer[len(answer) - len(later[-1].body) :]
        if first and second and first != second:
            return Move(section.start, len(text), fault=_TWO_ANSWERS)
        answer = first or second
    first_line, _, rest = answer.partition("\n")
    if _DEBRIS.fullmatch(rest):  # after a longer answer, "Action: None" may well be a line of a report
        answer = first_line.strip()
    return Move(section.start, len(text), answer=answer)


def names_tool(sections: list[Section], tools: Sequence[ToolSpec]) -> bool:
    """Whether some action calls a known tool, unlike the prose "Action: reorder today"."""
    return any(
        find_tool(action.name, tools)
        for index, section in enumerate(sections)
        if section.kind == "action"
        for action in read_action(section.body, _input_of(sections, index), tools)
    )


def read_action(body: str, given: str | None, tools: Sequence[ToolSpec]) -> list[Written]:
    """An Action's text, with its Action Input if it has one. Only a JSON list gives several calls."""
    body = unwrap(body) or body
    if body.startswith(("{", "[")):
        try:
            if calls := calls_in_json(parse_loose(body)[0]):
                return calls if given is None else [Written(calls[0].name, given)]
        except ValueError:
            pass  # perhaps a name in brackets
    parts = _NAME_AND_REST.match(body)
    assert parts  # it matches any text
    name, rest = parts["name"].strip(), parts["rest"].strip()
    if given:
        return [Written(name if find_tool(name, tools) else _USE_THE_TOOL.sub("", name), given)]
    if rest[:1] in _CLOSERS and (inside := _bracketed(rest)) is not None:
        if rest[0] == "(" and re.match(r"\w++ ?= ?['\"]", inside) and (pairs := parse_whole("{" + inside + "}")):
            return [Written(name, pairs, from_json)]
        return [Written(name, inside)]
    if rest.startswith(("{", "```", ":", "：")):
        return [Written(name, rest.lstrip(":："))]
    return [Written(body.partition("\n")[0].strip(), "")]


def _read_actions(text: str, sections: list[Section], first: int, tools: Sequence[ToolSpec], cut_off: bool) -> Move:
    """Actions in a row all run. Whatever follows them was written without seeing their results."""
    actions: list[Written] = []
    index = first
    while index < len(sections) and sections[index].kind == "action" and not _declines(sections[index], tools):
        given = _input_of(sections, index)
        after = index + (1 if given is None else 2)
        if cut_off and after == len(sections):  # only a later label proves that an input is whole
            break
        found = read_action(sections[index].body, given, tools)
        if is_finish(found[0].name, tools) and not actions:
            if not found[0].input and sections[-1].kind == "answer":  # "Action: Finish", then the answer
                return read_answer(text, sections[-1], tools)
            if names_tool(sections[after:], tools):
                return Move(sections[first].start, len(text), fault=ANSWER_AND_ACTION)
        actions += found
        index = after
    end = sections[index].start if index < len(sections) else len(text)
    return Move(sections[first].start, end, actions, fault=None if actions else NO_MOVE)


def _input_of(sections: list[Section], index: int) -> str | None:
    following = sections[index + 1 : index + 2]
    return following[0].body if following and following[0].kind == "input" else None


def _declines(section: Section, tools: Sequence[ToolSpec]) -> bool:
    return bool(_DECLINES.match(section.body)) and not names_tool([section], tools)


def _bracketed(text: str) -> str | None:
    """What the bracket that opens the text holds, if it closes at the end of the first line or of the text."""
    opener, closer = text[0], _CLOSERS[text[0]]
    for whole in (False, True):
        candidate = (text if whole else text.partition("\n")[0]).rstrip(" \r.。`*")
        if candidate.endswith(closer) and candidate.count(opener) <= candidate.count(closer):
            return candidate[1:-1]
    return None
