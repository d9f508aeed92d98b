"""Naming a file's columns, and making the question out of a row."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from string import Formatter

from ...config.suggestions import suggest
from ...errors import InputError
from ...trail.encoding import encode_text
from ..limits import MAX_CELL_CHARACTERS, MAX_COLUMNS
from ..options import BadRow, Fields, Reading, ReadOptions
from ..values import as_text
from .chat_form import MESSAGES_NAMES, REQUEST_NAMES, holds_chat, read_chat

QUESTION_NAMES = frozenset(
    {"question", "questions", "问题", "問題", "提问", "题目", "質問", "질문", "frage", "pregunta", "pergunta", "вопрос"}
)
USUAL_NAMES = QUESTION_NAMES | {
    *("query", "queries", "prompt", "prompts", "input", "inputs", "text", "q", "problem", "instruction", "task"),
    *("message", "questiontext", "userquestion", "userquery", "userinput", "查询", "输入", "文本", "提示词"),
}


def simplified(name: str) -> str:
    """A name without the differences that people overlook: case, width, spaces and punctuation."""
    name = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[\W_]+", "", name) or name.strip()


def unique_names(headers: Sequence[str]) -> list[str]:
    """A name for each header. Blank and repeated ones are numbered, so that no value is lost."""
    if len(headers) > MAX_COLUMNS:
        raise BadRow(f"there are over {MAX_COLUMNS:,} columns.")
    reserved = set(headers)
    names: dict[str, None] = {}
    for position, header in enumerate(headers, 1):
        name = header
        if not name or name in names:
            name = f"{header or 'column'}_{position}"
            while name in reserved or name in names:
                name += "_"
        names[name] = None
    return list(names)


def wanted_names(options: ReadOptions) -> frozenset[str]:
    """The simplified names by which a header can be recognised."""
    if options.template is not None:
        return frozenset(simplified(name) for _, name in _template_parts(options.template) if name)
    return USUAL_NAMES if options.column is None else frozenset({simplified(options.column)})


def question_maker(
    headers: Sequence[str], columns: Sequence[str], reading: Reading, first: Fields | None = None
) -> Callable[[Fields], str]:
    """The function from a row to its question. `headers` are the file's own names for `columns`, repeats and all.

    `first` is the first row, in formats whose values can be nested.
    """
    options = reading.options
    if options.template is not None:
        parts = [(text, name and _named(name, headers, columns)) for text, name in _template_parts(options.template)]
        return lambda fields: _fill(parts, fields)
    column = _usual(headers, columns, first) if options.column is None else _named(options.column, headers, columns)
    may_be_json = column in MESSAGES_NAMES

    def question(fields: Fields) -> str:
        value = fields.get(column)
        reading.system_message = ""
        if type(value) is not str or may_be_json:
            if holds_chat(column, value):
                value = _from_chat(column, fields, reading)
            elif isinstance(value, list | dict | bool):
                raise BadRow(f"{column!r} is not text. Choose a --column that is, or use --template.")
            value = as_text(value) if value == value else ""  # NaN marks a missing value
        if text := value.strip():
            return _unix_lines(text) if "\r" in text else text
        raise BadRow(f"the question ({column!r}) is empty. Fill it in, or delete the row.")

    return question


def _from_chat(column: str, fields: Fields, reading: Reading) -> str:
    chat = read_chat(column, fields)
    reading.system_message = chat.system
    if chat.has_reply:
        reading.note(f"The assistant's replies in {reading.name} are kept in the results, and are not sent.")
    if isinstance(fields[column], dict):
        reading.note(f"Only the messages of {reading.name} are used. The model and its settings are the agent's.")
    if not chat.system:
        return chat.user
    if chat.system == reading.instructions:
        reading.note(f"The system message of {reading.name} is added to the agent's instructions.")
        return chat.user
    reading.note(f"Each system message of {reading.name} is put before its question.")
    return f"{chat.system}\n\n{chat.user}"


def _usual(headers: Sequence[str], columns: Sequence[str], first: Fields | None) -> str:
    tests: list[Callable[[str], bool]] = [
        lambda header: header == "question",
        lambda header: simplified(header) == "question",
        lambda header: simplified(header) in QUESTION_NAMES,
        lambda header: simplified(header) in USUAL_NAMES or _is_a_rival_chat(header, first),
    ]
    for test in tests:
        if found := [column for header, column in zip(headers, columns, strict=True) if test(header)]:
            if len(found) > 1:
                raise BadRow(f"the question could be in {_listed(found)}. Choose one with --column.")
            return found[0]
    advice = f"Choose one with --column: {_listed(columns)}. Or build it from several with --template."
    raise BadRow(f"no column has a usual name for the question. {advice}")


def _is_a_rival_chat(column: str, row: Fields | None) -> bool:
    """Whether the column holds chat messages, and no column of a usual name repeats one of them as plain text."""
    if not row or column not in (*MESSAGES_NAMES, *REQUEST_NAMES) or not holds_chat(column, row[column]):
        return False
    written = as_text(row[column])
    usual = (value for name, value in row.items() if simplified(name) in USUAL_NAMES and isinstance(value, str))
    return not any(encode_text(text) in written for text in usual)


def _named(name: str, headers: Sequence[str], columns: Sequence[str]) -> str:
    if name in columns:
        return name
    found = [column for header, column in zip(headers, columns, strict=True) if simplified(header) == simplified(name)]
    if len(found) > 1:
        raise BadRow(f"{name!r} could be {_listed(found)}. Spell it as one of those.")
    if not found:
        raise BadRow(f"there is no column {name!r}. {suggest(name, [column[:60] for column in columns])}")
    return found[0]


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(repr(column[:60]) for column in columns)


def _template_parts(template: str) -> list[tuple[str, str | None]]:
    """Pairs of literal text and the column that follows it. Unlike str.format, `{a.b}` is just a column's name."""
    advice = 'Put column names in braces, as in "Translate: {text}". Write {{ and }} for literal braces.'
    try:
        parsed = list(Formatter().parse(template))
    except ValueError as error:
        raise InputError(f"--template: {error}. {advice}") from None
    if any(name == "" or spec or conversion for _, name, spec, conversion in parsed):
        raise InputError(f"--template has braces that hold more or less than a name. {advice}")
    if not any(name for _, name, _, _ in parsed):
        raise InputError(f"--template names no column. {advice}")
    return [(text, name) for text, name, _, _ in parsed]


def _fill(parts: list[tuple[str, str | None]], fields: Fields) -> str:
    values = {}
    for _, column in parts:
        if column:
            if column not in fields:
                raise BadRow(f"{column!r}, which the template uses, is missing.")
            values[column] = as_text(fields[column]).strip()
    if not any(values.values()):
        raise BadRow("every column that the template uses is empty. Fill them in, or delete the row.")
    question = "".join(text + values.get(column, "") for text, column in parts)
    if len(question) > MAX_CELL_CHARACTERS:
        raise BadRow(f"the question is over {MAX_CELL_CHARACTERS:,} characters long.")
    return _unix_lines(question.strip())


def _unix_lines(text: str) -> str:
    """A file saved on Windows asks the same questions, so their answers are reused."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
