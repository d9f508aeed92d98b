"""Finding the header among the first rows of a CSV file or a sheet.

Rows above the header are dropped, so a row counts as a title only if it could not be a row of the table.
"""

from collections.abc import Callable, Sequence

from ..options import BadRow, Fields, Reading, ReadOptions
from .columns import QUESTION_NAMES, USUAL_NAMES, question_maker, simplified, unique_names, wanted_names

Cells = Sequence[str]


def width(row: Cells) -> int:
    return sum(1 for cell in row if cell.strip())


def find_header(rows: Sequence[Cells], options: ReadOptions) -> int | None:
    """The index of the row that names the question's column, if one does."""
    wanted = wanted_names(options)
    telling = wanted if options.names_columns else QUESTION_NAMES  # "text" or "input" may well be a cell's value
    lone = None  # a name alone on its row heads one column, or else is a title: "Questions" above "id,prompt"
    for index, row in enumerate(rows):
        names = {simplified(cell) for cell in row if len(cell) < 1000} & wanted
        is_telling = bool(names & telling)
        if not names or not _are_titles(rows[:index], row, is_telling):
            continue
        if lone is None:
            if width(row) > 1:
                return index
            lone = index
        elif width(row) > 1 and heads_a_table(rows, index) and (is_telling or "question" not in rows[lone]):
            return index
    return lone


def _are_titles(above: Sequence[Cells], header: Cells, is_telling: bool) -> bool:
    widest = max(map(width, above), default=0)
    has_a_question = any(_asks(cell) for row in above for cell in row)
    if widest < width(header):
        return is_telling or not has_a_question
    return is_telling and not has_a_question and (widest == 1 or width(above[-1]) == 0)


def heads_a_table(rows: Sequence[Cells], index: int) -> bool:
    """Whether the row is made of names, and most rows below it have several cells too."""
    below = [row for row in rows[index + 1 :] if width(row)]
    return 2 * sum(len(row) > 1 for row in below) > len(below) and not any(map(reads_as_a_question, rows[index]))


def _asks(cell: str) -> bool:
    return cell.rstrip().endswith(("?", "？"))


def reads_as_a_question(cell: str) -> bool:
    """Whether the cell is a sentence, and so no column's name."""
    is_sentence = _asks(cell) or cell.rstrip().endswith((".", "。", "!", "！")) or len(cell.split()) > 4
    return is_sentence and simplified(cell) not in USUAL_NAMES


def likeliest_header(rows: Sequence[Cells], reading: Reading) -> int | None:
    """With no known name to go by: the row whose names the user may choose from. None if every row is a question."""
    filled = [index for index, row in enumerate(rows) if width(row)]
    if not filled:
        raise reading.error("there are no questions.")
    is_one_column = all(width(rows[index]) == 1 for index in filled)
    if is_one_column and not reading.options.names_columns and any(map(reads_as_a_question, rows[filled[0]])):
        reading.notes.append(f"{reading.name} has no header, so its first row is a question too.")
        return None
    return next((index for index in filled if width(rows[index]) > 1 or any(map(_asks, rows[index]))), filled[0])


def adopt_header(
    header: Cells, above: Sequence[Cells], reading: Reading, place: str
) -> tuple[list[str], Callable[[Fields], str]]:
    """Record the header in the layout. Returns the columns' names, and the function from a row to its question."""
    headers = [cell.strip() for cell in header]
    try:
        columns = unique_names(headers)
        question = question_maker(headers, columns, reading)
    except BadRow as problem:
        advice = " If there is no header, add one, or pass --format text for a question a line."
        raise reading.error(f"{problem}{'' if reading.options.names_columns else advice}", place) from None
    reading.layout.update(columns=columns, headers=list(header))
    if titles := sum(1 for row in above if width(row)):
        reading.notes.append(f"Skipped {titles} title row{'s' * (titles > 1)} above the header of {reading.name}.")
    return columns, question
