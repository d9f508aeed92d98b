"""Questions from rows that name their own fields, as JSON objects and Python dicts do, or that are bare strings."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..limits import MAX_COLUMNS
from ..rows import BadRow, Fields, QuestionRow
from ..values import to_json_value
from .chat_messages import holds_chat
from .question_maker import QuestionMaker, question_maker
from .read_pass import ReadPass


def read_records(records: Iterable[tuple[int, Any]], reading: ReadPass, unit: str) -> Iterator[QuestionRow]:
    """`records` are numbered in `unit`s, such as lines. The first one decides where the question is."""
    columns: list[str] = reading.layout.setdefault("columns", [])
    known = set(columns)
    make_question: QuestionMaker | None = None
    reading.unit = unit
    for number, record in records:
        try:
            fields = _fields(record)
            if all(map(_is_blank, fields.values())):
                continue
            if not known.issuperset(fields):
                columns.extend(name for name in fields if name not in known)
                known.update(fields)
                if len(columns) > MAX_COLUMNS:
                    raise BadRow(f"there are over {MAX_COLUMNS:,} columns.")
            if make_question is None:
                make_question = question_maker(list(fields), list(fields), reading, first_row=fields)
            reading.number = number
            yield make_question(fields), fields
        except BadRow as problem:
            raise reading.error(problem, f"{unit} {number}") from None


def _is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _fields(record: Any) -> Fields:
    if isinstance(record, Mapping):
        return to_json_value(record)
    if record is None or isinstance(record, str):
        return {"question": to_json_value(record)}
    if isinstance(record, list) and holds_chat("messages", record):
        return {"messages": to_json_value(record)}
    raise BadRow(f"a row must be a question's text or an object with named fields, not {type(record).__name__}.")
