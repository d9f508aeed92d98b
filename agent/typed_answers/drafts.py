"""The typed answers that were sent back: what they had found, and whether a later answer changed it."""

import json
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ..dialects import reply_of
from ..dialects.reply import ModelReply
from ..parsing.arguments import unwrap
from ..parsing.loose_json import parse_whole, values_in
from ..parsing.reading import Reading, read_reply
from ..snapshot import Snapshot
from ..state import State
from . import answers, gaps
from .shapes import Schema, Shape
from .unknowns import bare, means_unknown

_SCALES = {"k": 3, "thousand": 3, "m": 6, "million": 6, "bn": 9, "b": 9, "billion": 9, "万": 4, "亿": 8}
_NUMBER = re.compile(
    r"(?P<digits>(?:(?<!\w)-)?\d{1,30}(?:,\d{3})*+(?:\.\d{1,30})?)"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})(?![a-z]))?(?P<percent> ?%)?"
)
_RANGE = re.compile(r"\d ?(?:[-–~到至或]|to|or) ?\d|between \d|\d\+(?! ?\d)|(?:over|under|than|least|most|[<>]) ?\d")
_ISO_DATE = re.compile(r"(?P<year>\d{4})-\d\d-(?P<day>\d\d)")
_SIGNS = "+-*#"  # as in grades, and in C++
_SMALL_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"


@dataclass(frozen=True)
class Draft:
    text: str
    found: Any  # its parts that fit


def read(agent: Snapshot, state: State, reply: ModelReply) -> Reading:
    is_typed = agent.answer_schema is not None
    return read_reply(
        reply.message, reply.finish_reason, agent.protocol, state.tools(agent), state.question.text, is_typed
    )


def sent_back(agent: Snapshot, state: State) -> list[Draft]:
    drafts: list[Draft] = []
    if agent.answer_schema is None:
        return drafts
    for cycle in state.cycles:
        if cycle.correction and (reading := read(agent, state, reply_of(cycle.thought, agent.models))).answer:
            text = reading.conclusion or reading.answer
            try:
                answers.fit(text, agent.answer_schema, state.question.text)
            except (answers.Misfit, answers.NotFound) as fault:
                drafts.append(Draft(text, fault.found))
    return drafts


def found(agent: Snapshot, state: State) -> Any:
    """What a job that gives no answer has to show."""
    return _last_found(sent_back(agent, state))


def _last_found(drafts: list[Draft]) -> Any:
    return next((draft.found for draft in reversed(drafts) if draft.found), None)


def completed(text: str, drafts: list[Draft], schema: Schema) -> str:
    """Asked about one field, a model may speak only of that. The fields that it gave before still stand."""
    before = _last_found(drafts)
    if not isinstance(before, dict):
        return text
    shape = Shape.of(schema)
    written = parse_whole(unwrap(text))
    if isinstance(written, dict) and written.keys() <= set(shape.names):
        kept = {name: value for name, value in before.items() if name in shape.names}
        return json.dumps(kept | written, ensure_ascii=False)
    return json.dumps(before, ensure_ascii=False) if "{" not in text and means_unknown(text, shape) else text


def differs(draft: str, value: Any) -> bool:
    """Whether a value is other than what a draft said, and not only in another form."""
    written = values_in(draft)[0] if isinstance(value, dict | list) else []
    return not _agrees(written[-1] if written and written[-1] is not None else draft, value)


def _agrees(written: Any, value: Any) -> bool:
    if gaps.is_blank(value):
        return gaps.is_blank(written) or not isinstance(written, dict | list | int | float)
    if isinstance(value, dict | list):
        return _parts_agree(written, value)
    if written is None:
        return False
    text = bare(written if isinstance(written, str) else json.dumps(written, ensure_ascii=False))
    if isinstance(value, bool):
        words = re.findall(r"\w+", text)
        return {answers.TRUTH[word] for word in words if word in answers.TRUTH} == {value}
    if isinstance(value, int | float):
        return Decimal(str(value)) in _numbers(text) and not _RANGE.search(text)
    if date := _ISO_DATE.fullmatch(value):
        return {int(date["year"]), int(date["day"])} <= {int(digits) for digits in re.findall(r"\d{1,4}", text)}
    if text.rstrip(_SIGNS) == bare(value).rstrip(_SIGNS):
        return text == bare(value)
    wanted = _letters(value)
    return wanted in _letters(text) and f"not{wanted}" not in _letters(text)


def _parts_agree(written: Any, value: dict[str, Any] | list[Any]) -> bool:
    if isinstance(value, dict) and isinstance(written, dict):
        renamed = {name: part for name, part in written.items() if name not in value} or None
        return all(_agrees(written.get(name, renamed), part) for name, part in value.items())
    if isinstance(value, list) and isinstance(written, list):
        return len(written) == len(value) and all(map(_agrees, written, value))
    parts = value.values() if isinstance(value, dict) else value
    # Prose does not say which of its words is a field's yes or no.
    return all(_agrees(written, part) for part in parts if not isinstance(part, bool))


def _numbers(text: str) -> set[Decimal]:
    words = re.findall(r"[a-z]+", text)
    numbers = {Decimal(number) for number, word in enumerate(_SMALL_NUMBERS.split()) if word in words}
    for match in _NUMBER.finditer(text.replace("−", "-")):
        number = Decimal(match["digits"].replace(",", ""))
        numbers.add(number.scaleb(_SCALES.get(match["scale"], 0)))
        if match["scale"] == "m":  # metres
            numbers.add(number)
        if match["percent"]:
            numbers.add(number / 100)
    return numbers


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", bare(text))
