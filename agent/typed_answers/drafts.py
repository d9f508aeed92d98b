"""The typed answers that were sent back: what they had found still counts."""

import json
from dataclasses import dataclass
from typing import Any

from ..dialects import reply_of
from ..dialects.reply import ModelReply
from ..parsing.arguments import unwrap
from ..parsing.loose_json import parse_whole
from ..parsing.reading import read_reply
from ..parsing.written_calls import ParsedReply
from ..snapshot import Snapshot
from ..state import State
from . import answers
from .shapes import Schema, Shape
from .unknowns import means_unknown


@dataclass(frozen=True)
class Draft:
    text: str
    found: Any  # its parts that fit


def read(agent: Snapshot, state: State, reply: ModelReply) -> ParsedReply:
    is_typed = agent.answer_schema is not None
    return read_reply(
        reply.message, reply.finish_reason, agent.protocol, state.tools(agent), state.question.text, is_typed
    )


def sent_back(agent: Snapshot, state: State) -> list[Draft]:
    """The trail holds only their corrections, so their replies are read again."""
    drafts: list[Draft] = []
    if agent.answer_schema is None:
        return drafts
    for cycle in state.cycles:
        if not cycle.correction:
            continue
        parsed = read(agent, state, reply_of(cycle.thought, agent.models))
        if not parsed.answer:
            continue
        text = parsed.conclusion or parsed.answer
        try:
            answers.fit(text, agent.answer_schema, state.question.text)
        except (answers.Misfit, answers.UnknownAnswer) as error:
            drafts.append(Draft(text, error.found))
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
    if "{" not in text and means_unknown(text, shape):
        return json.dumps(before, ensure_ascii=False)
    return text
