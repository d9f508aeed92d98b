"""Naming a file's columns, and finding the one that holds the question."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from ...config.suggestions import suggest
from ...trail.encoding import encode_text
from ..limits import MAX_COLUMNS
from ..rows import BadRow, Fields
from ..values import as_text
from .chat_messages import MESSAGES_NAMES, REQUEST_NAMES, holds_chat
from .read_options import ReadOptions
from .templates import template_parts

# These names can only mean the question.
QUESTION_NAMES = frozenset(
    {"question", "questions", "问题", "問題", "提问", "题目", "質問", "질문", "frage", "pregunta", "pergunta", "вопрос"}
)
# These usually mean it.
USUAL_NAMES = QUESTION_NAMES | {
    *("query", "queries", "prompt", "prompts", "input", "inputs", "text", "q", "problem", "instruction", "task"),
    *("message", "questiontext", "userquestion", "userquery", "userinput", "查询", "输入", "文本", "提示词"),
}
SHOWN_NAME_CHARACTERS = 60  # Where a file has no header, a whole paragraph may be taken for a name.


def simplify(name: str) -> str:
    """Remove the differences between names that people overlook: case, width, spaces and punctuation."""
    name = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[\W_]+", "", name) or name.strip()


def unique_names(headers: Sequence[str]) -> list[str]:
    """Return a name for each header. Blank and repeated ones are numbered, so that no value is lost."""
    if len(headers) > MAX_COLUMNS:
        raise BadRow(f"there are over {MAX_COLUMNS:,} columns.")
    reserved = set(headers)
    names: dict[str, None] = {}  # an ordered set
    for position, header in enumerate(headers, 1):
        name = header
        if not name or name in names:
            name = f"{header or 'column'}_{position}"
            while name in reserved or name in names:
                name += "_"
        names[name] = None
    return list(names)


def wanted_names(options: ReadOptions) -> frozenset[str]:
    """Return the simplified names by which a header can be recognised."""
    if options.template is not None:
        return frozenset(simplify(part.column) for part in template_parts(options.template) if part.column)
    if options.column is not None:
        return frozenset({simplify(options.column)})
    return USUAL_NAMES


def guess_question_column(headers: Sequence[str], columns: Sequence[str], first_row: Fields | None) -> str:
    """Choose the question's column by its name. The tests go from the surest to the least sure."""
    tests: list[Callable[[str], bool]] = [
        lambda header: header == "question",
        lambda header: simplify(header) == "question",
        lambda header: simplify(header) in QUESTION_NAMES,
        lambda header: simplify(header) in USUAL_NAMES or _holds_a_chat_of_its_own(header, first_row),
    ]
    for test in tests:
        found = [column for header, column in zip(headers, columns, strict=True) if test(header)]
        if len(found) > 1:
            raise BadRow(f"the question could be in {_listed(found)}. Choose one with --column.")
        if found:
            return found[0]
    advice = f"Choose one with --column: {_listed(columns)}. Or build it from several with --template."
    raise BadRow(f"no column has a usual name for the question. {advice}")


def _holds_a_chat_of_its_own(column: str, row: Fields | None) -> bool:
    """Whether the column holds chat messages, and no column of a usual name repeats one of them as plain text."""
    if not row or column not in (*MESSAGES_NAMES, *REQUEST_NAMES) or not holds_chat(column, row[column]):
        return False
    chat = as_text(row[column])
    usual_texts = (value for name, value in row.items() if simplify(name) in USUAL_NAMES and isinstance(value, str))
    return not any(encode_text(text) in chat for text in usual_texts)


def find_column(name: str, headers: Sequence[str], columns: Sequence[str]) -> str:
    """Return the column that the user means by `name`."""
    if name in columns:
        return name
    found = [column for header, column in zip(headers, columns, strict=True) if simplify(header) == simplify(name)]
    if len(found) > 1:
        raise BadRow(f"{name!r} could be {_listed(found)}. Spell it as one of those.")
    if not found:
        known = [column[:SHOWN_NAME_CHARACTERS] for column in columns]
        raise BadRow(f"there is no column {name!r}. {suggest(name, known)}")
    return found[0]


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(repr(column[:SHOWN_NAME_CHARACTERS]) for column in columns)
