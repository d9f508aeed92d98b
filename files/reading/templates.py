"""`--template`, which builds a question from several columns."""

from string import Formatter
from typing import NamedTuple

from ...errors import InputError
from ..limits import MAX_CELL_CHARACTERS
from ..rows import BadRow, Fields
from ..values import as_text

ADVICE = 'Put column names in braces, as in "Translate: {text}". Write {{ and }} for literal braces.'


class TemplatePart(NamedTuple):
    text: str
    column: str | None  # the column whose value follows the text


def template_parts(template: str) -> list[TemplatePart]:
    """Parse a template. Unlike in `str.format`, `{a.b}` is just a column's name."""
    try:
        parsed = list(Formatter().parse(template))
    except ValueError as error:
        raise InputError(f"--template: {error}. {ADVICE}") from None
    parts = []
    for text, name, format_spec, conversion in parsed:
        if name == "" or format_spec or conversion:
            raise InputError(f"--template has braces that hold more or less than a name. {ADVICE}")
        parts.append(TemplatePart(text, name))
    if not any(part.column for part in parts):
        raise InputError(f"--template names no column. {ADVICE}")
    return parts


def fill_template(parts: list[TemplatePart], fields: Fields) -> str:
    values = {}
    for _, column in parts:
        if not column:
            continue
        if column not in fields:
            raise BadRow(f"{column!r}, which the template uses, is missing.")
        values[column] = as_text(fields[column]).strip()
    if not any(values.values()):
        raise BadRow("every column that the template uses is empty. Fill them in, or delete the row.")
    question = "".join(text + values.get(column, "") for text, column in parts)
    if len(question) > MAX_CELL_CHARACTERS:
        raise BadRow(f"the question is over {MAX_CELL_CHARACTERS:,} characters long.")
    return question.strip()
