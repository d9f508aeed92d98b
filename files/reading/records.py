"""Questions from rows that name their own fields, as JSON objects and Python dicts do, or that are bare strings."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from ..limits import MAX_COLUMNS
from ..options import BadRow, Fields, Reading, Row
from ..values import plain
from .chat_form import holds_chat
from .columns import question_maker


def read_records(records: Iterable[tuple[int, Any]], reading: Reading, unit: str) -> Iterator[Row]:
    """`records` are numbered in `unit`s, such as lines. The first one decides where the question is."""
    columns: list[str] = reading.layout.setdefault("columns", [])
    known = set(columns)
    question: Callable[[Fields], str] | None = None
    reading.unit = unit
    for number, record in records:
        try:
            fields = _fields(record)
            if all(value is None or (isinstance(value, str) and not value.strip()) for value in fields.values()):
                continue
            if not known.issuperset(fields):
                columns.extend(name for name in fields if name not in known)
                known.update(fields)
                if len(columns) > MAX_COLUMNS:
                    raise BadRow(f"there are over {MAX_COLUMNS:,} columns.")
            question = question or question_maker(list(fields), list(fields), reading, fields)
            reading.number = number
            yield question(fields), fields
        except BadRow as problem:
            raise reading.error(problem, f"{unit} {number}") from None


def _fields(record: Any) -> Fields:
    if isinstance(record, Mapping):
        return plain(record)
    if record is None or isinstance(record, str):
        return {"question": plain(record)}
    if isinstance(record, list) and holds_chat("messages", record):
        return {"messages": plain(record)}
    raise BadRow(f"a row must be a question's text or an object with named fields, not {type(record).__name__}.")
