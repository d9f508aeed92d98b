"""Telling what a CSV row means when it is not quoted as it should be. No question may be lost or cut short."""

import re
from itertools import pairwise

from ..rows import BadRow
from .header import QUESTION_MARKS, count_filled

QUOTING_ADVICE = "Put quotes around a cell that holds a delimiter or a quote, and double the quotes within."
NUMBERED_ID = re.compile(r"\D{0,20}(\d{1,20})")  # such as 17 or q-17


def are_joined_rows(raw_lines: list[str], delimiter: str, column_count: int) -> bool:
    """Whether the lines of one quoted cell are really whole rows, which two stray quotes have joined."""
    if column_count == 1 or any('""' in line for line in raw_lines):
        return False
    rows = [line.rstrip("\r\n").split(delimiter) for line in raw_lines if line.strip()]
    if any(len(row) != column_count for row in rows):
        return False
    unquoted_columns = [column for column in zip(*rows, strict=True) if not any('"' in cell for cell in column)]
    if any(map(_counts_up, unquoted_columns)):
        return True
    # Prose is full of commas, but a cell's tabs seldom line up with the table's, save in indented code.
    is_indented = not all(row[0] for row in rows)
    return delimiter == "\t" and not is_indented and all(map(_all_or_none_have_digits, unquoted_columns))


def _counts_up(cells: tuple[str, ...]) -> bool:
    numbers = []
    for cell in cells:
        found = NUMBERED_ID.fullmatch(cell)
        if not found:
            return False
        numbers.append(int(found[1]))
    return all(later == earlier + 1 for earlier, later in pairwise(numbers))


def _all_or_none_have_digits(cells: tuple[str, ...]) -> bool:
    have_digits = [any(map(str.isdigit, cell)) for cell in cells if cell]
    return all(have_digits) or not any(have_digits)


def count_spare_cells(rows: list[list[str]], column_count: int) -> int:
    """Return how many cells too many all rows have, as when a program ends each row with a delimiter."""
    shortest = min((len(row) for row in rows if count_filled(row)), default=0)
    return max(0, shortest - column_count)


def fit_to_columns(cells: list[str], raw_lines: list[str], column_count: int, spare_cells: int) -> list[str]:
    """Return a row that has too few or too many cells as one that has a cell for each column, or refuse it."""
    if column_count == 1 and _is_one_question(cells, raw_lines, spare_cells):
        return [raw_lines[0].rstrip("\r\n")]
    # Even an empty cell too many is suspect: an unquoted comma in a question pushes an empty last cell out.
    if len(cells) > column_count + spare_cells or count_filled(cells[column_count:]):
        raise BadRow(f"there are {len(cells)} cells, but the table has {column_count}. {QUOTING_ADVICE}")
    return cells[:column_count] + [""] * (column_count - len(cells))


def _is_one_question(cells: list[str], raw_lines: list[str], spare_cells: int) -> bool:
    """In a file of one column, commas belong to the question, unless they plainly end it: `Capital of Peru?,Lima`."""
    is_quoted = len(raw_lines) > 1 or raw_lines[0].startswith('"')
    has_only_spare_cells = spare_cells > 0 and not count_filled(cells[1:])
    if is_quoted or has_only_spare_cells:
        return False
    return not any(left.endswith(QUESTION_MARKS) and right[:1].strip() for left, right in pairwise(cells))
