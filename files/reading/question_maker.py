"""Making a row's question: from one column, from chat messages, or from a template."""

import math
from collections.abc import Callable, Sequence

from ..rows import BadRow, Fields
from ..values import as_text
from .chat_messages import MESSAGES_NAMES, holds_chat, read_chat
from .columns import find_column, guess_question_column
from .read_pass import ReadPass
from .templates import TemplatePart, fill_template, template_parts

QuestionMaker = Callable[[Fields], str]


def question_maker(
    headers: Sequence[str], columns: Sequence[str], reading: ReadPass, first_row: Fields | None = None
) -> QuestionMaker:
    """Return the function from a row to its question.

    `headers` are the file's own names for `columns`, repeats and all. `first_row` is given by the formats whose values
    can be nested, since their question may be in chat messages.
    """
    options = reading.options
    if options.template is not None:
        return _template_maker(options.template, headers, columns)
    if options.column is not None:
        return _column_maker(find_column(options.column, headers, columns), reading)
    return _column_maker(guess_question_column(headers, columns, first_row), reading)


def _template_maker(template: str, headers: Sequence[str], columns: Sequence[str]) -> QuestionMaker:
    parts = [
        TemplatePart(text, find_column(name, headers, columns) if name else None)
        for text, name in template_parts(template)
    ]
    return lambda fields: _with_unix_line_ends(fill_template(parts, fields))


def _column_maker(column: str, reading: ReadPass) -> QuestionMaker:
    may_be_json = column in MESSAGES_NAMES

    def make_question(fields: Fields) -> str:
        reading.system_message = ""
        value = fields.get(column)
        if type(value) is not str or may_be_json:
            value = _from_other_value(column, fields, reading)
        question = value.strip()
        if not question:
            raise BadRow(f"the question ({column!r}) is empty. Fill it in, or delete the row.")
        return _with_unix_line_ends(question)

    return make_question


def _from_other_value(column: str, fields: Fields, reading: ReadPass) -> str:
    """Return the question's text, from a cell that may hold something other than plain text."""
    value = fields.get(column)
    if holds_chat(column, value):
        return _from_chat(column, fields, reading)
    if isinstance(value, list | dict | bool):
        raise BadRow(f"{column!r} is not text. Choose a --column that is, or use --template.")
    if isinstance(value, float) and math.isnan(value):  # NaN marks a missing value.
        return ""
    return as_text(value)


def _from_chat(column: str, fields: Fields, reading: ReadPass) -> str:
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


def _with_unix_line_ends(text: str) -> str:
    """A file that was saved on Windows must ask the same questions, so that their answers are reused."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
