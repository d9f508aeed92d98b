"""Finding the header among the first rows of a CSV file or a sheet.

Rows above the header are dropped, so a row counts as a title only if it could not be a row of the table.
"""

from collections.abc import Sequence

from ..rows import BadRow
from .columns import QUESTION_NAMES, USUAL_NAMES, simplify, unique_names, wanted_names
from .question_maker import QuestionMaker, question_maker
from .read_options import ReadOptions
from .read_pass import ReadPass

Cells = Sequence[str]

QUESTION_MARKS = ("?", "？")
SENTENCE_ENDS = (*QUESTION_MARKS, ".", "。", "!", "！")
MAX_NAME_WORDS = 4  # A cell of more words reads as a sentence.
MAX_NAME_CHARACTERS = 1000  # A longer cell is no name, and would be slow to simplify.


def count_filled(row: Cells) -> int:
    """Count the cells that are not blank."""
    return sum(1 for cell in row if cell.strip())


def find_header(rows: Sequence[Cells], options: ReadOptions) -> int | None:
    """Return the index of the row that names the question's column, if one does."""
    wanted = wanted_names(options)
    # A name such as "text" or "input" is no sure sign of a header, since it may well be a cell's value.
    sure_names = wanted if options.names_columns else QUESTION_NAMES
    # A name that is alone on its row either heads a single column or is a title, like "Questions" above "id,prompt".
    lone_name_at = None
    for index, row in enumerate(rows):
        names = {simplify(cell) for cell in row if len(cell) < MAX_NAME_CHARACTERS} & wanted
        is_sure = bool(names & sure_names)
        if not names or not _are_titles(rows[:index], row, is_sure):
            continue
        has_several_cells = count_filled(row) > 1
        if lone_name_at is None:
            if has_several_cells:
                return index
            lone_name_at = index
        elif has_several_cells and heads_a_table(rows, index):
            lone_name_is_a_title = is_sure or "question" not in rows[lone_name_at]
            if lone_name_is_a_title:
                return index
    return lone_name_at


def _are_titles(above: Sequence[Cells], header: Cells, is_sure: bool) -> bool:
    """Whether the rows above a possible header can be dropped. `is_sure` says that its name leaves no doubt."""
    widest = max(map(count_filled, above), default=0)
    has_a_question = any(_ends_in_question_mark(cell) for row in above for cell in row)
    if widest < count_filled(header):
        return is_sure or not has_a_question
    if not is_sure or has_a_question:
        return False
    # Rows that are as wide as the header are titles only if they are single cells, or a blank row sets them apart.
    return widest == 1 or count_filled(above[-1]) == 0


def heads_a_table(rows: Sequence[Cells], index: int) -> bool:
    """Whether the row is made of names, and most rows below it have several cells too."""
    if any(map(_is_a_sentence, rows[index])):
        return False
    below = [row for row in rows[index + 1 :] if count_filled(row)]
    with_several_cells = [row for row in below if len(row) > 1]
    return len(with_several_cells) > len(below) / 2


def _ends_in_question_mark(cell: str) -> bool:
    return cell.rstrip().endswith(QUESTION_MARKS)


def _is_a_sentence(cell: str) -> bool:
    """Whether the cell reads as a sentence, and so is no column's name."""
    looks_like_one = cell.rstrip().endswith(SENTENCE_ENDS) or len(cell.split()) > MAX_NAME_WORDS
    return looks_like_one and simplify(cell) not in USUAL_NAMES


def guess_header(rows: Sequence[Cells], reading: ReadPass) -> int | None:
    """Return the likeliest header where no known name shows it, or None if every row is a question."""
    filled = [index for index, row in enumerate(rows) if count_filled(row)]
    if not filled:
        raise reading.error("there are no questions.")
    is_one_column = all(count_filled(rows[index]) == 1 for index in filled)
    starts_with_a_sentence = any(map(_is_a_sentence, rows[filled[0]]))
    if is_one_column and starts_with_a_sentence and not reading.options.names_columns:
        reading.notes.append(f"{reading.name} has no header, so its first row is a question too.")
        return None
    # The first row that cannot be a title is taken.
    for index in filled:
        if count_filled(rows[index]) > 1 or any(map(_ends_in_question_mark, rows[index])):
            return index
    return filled[0]


def adopt_header(
    header: Cells, above: Sequence[Cells], reading: ReadPass, place: str
) -> tuple[list[str], QuestionMaker]:
    """Record the header in the layout. Return the columns' names, and the function from a row to its question."""
    headers = [cell.strip() for cell in header]
    try:
        columns = unique_names(headers)
        make_question = question_maker(headers, columns, reading)
    except BadRow as problem:
        message = str(problem)
        if not reading.options.names_columns:
            message += " If there is no header, add one, or pass --format text for a question a line."
        raise reading.error(message, place) from None
    reading.layout.update(columns=columns, headers=list(header))
    if titles := sum(1 for row in above if count_filled(row)):
        noun = "row" if titles == 1 else "rows"
        reading.notes.append(f"Skipped {titles} title {noun} above the header of {reading.name}.")
    return columns, make_question
