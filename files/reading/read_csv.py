"""Questions from CSV and TSV."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, BinaryIO

from ..limits import HEADER_SEARCH_ROWS, MAX_CELL_CHARACTERS
from ..rows import BadRow, QuestionRow
from ..values import TOO_LONG
from .csv_mistakes import QUOTING_ADVICE, are_joined_rows, count_spare_cells, fit_to_columns
from .header import adopt_header, count_filled, find_header, guess_header, heads_a_table
from .read_pass import ReadPass
from .text import lines

DELIMITERS = ",;\t|"
CLOSING_FENCE = ["```"]  # This ends a table that was copied from a chat. The opening fence passes for a title.
EXCEL_HINT = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*\s*', re.IGNORECASE)  # a first line such as sep=;


@dataclass
class FirstRows:
    """A file's first rows, as one delimiter splits them."""

    delimiter: str
    rows: list[list[str]]
    header_index: int | None

    def rank(self) -> tuple[int, int]:
        """Say how well the delimiter fits. The earliest header of several columns is best, then a header of one."""
        if self.header_index is None:
            rows_that_split = sum(len(row) > 1 for row in self.rows)
            return 0, rows_that_split
        header = self.rows[self.header_index]
        if count_filled(header) == 1:
            return 1, len(header)
        return 2, -self.header_index


def has_header(file: BinaryIO, reading: ReadPass) -> bool:
    """Whether text of no stated format is a table. Below other lines, only a header of several columns shows that."""
    first = _first_rows(file, reading)
    index = first.header_index
    if index is None:
        return False
    if not any(map(count_filled, first.rows[:index])):
        return True
    return count_filled(first.rows[index]) > 1 and heads_a_table(first.rows, index)


def read_csv(file: BinaryIO, reading: ReadPass) -> Iterator[QuestionRow]:
    first = _first_rows(file, reading)
    header_index = first.header_index
    if header_index is None:
        header_index = guess_header(first.rows, reading)
    if header_index is None:
        header = ["question"]
        body_start = 0
    else:
        header = first.rows[header_index]
        body_start = header_index + 1
    titles = first.rows[: header_index or 0]
    column_count = len(header)
    spare_cells = count_spare_cells(first.rows[body_start:], column_count)
    is_padded = column_count > 1 and all(cell.startswith(" ") for cell in header[1:])  # as in: id, question, answer

    raw_lines: list[str] = []  # the current row's lines, as they are in the file
    text = _copying_into(raw_lines, _lines_without_hint(file, reading))
    last_line = 0  # The row before ended on this line. A row may span many lines.
    try:
        # The reader of the rows down to the header is lenient, since a title may hold stray quotes.
        reader = _reader(text, first.delimiter, skipinitialspace=is_padded)
        for _ in islice(reader, body_start):
            last_line = reader.line_num
        header_line = last_line
        columns, make_question = adopt_header(header, titles, reading, f"line {header_line}")
        reading.layout["delimiter"] = first.delimiter
        raw_lines.clear()

        reader = _reader(text, first.delimiter, skipinitialspace=is_padded, strict=True)
        for cells in reader:
            end = header_line + reader.line_num
            if len(raw_lines) > 1 and are_joined_rows(raw_lines, first.delimiter, column_count):
                raise BadRow(f"a quote here and one on line {end} would join several rows into one. {QUOTING_ADVICE}")
            if _is_data(cells, header):
                if len(cells) != column_count:
                    cells = fit_to_columns(cells, raw_lines, column_count, spare_cells)
                fields = dict(zip(columns, cells))  # noqa: B905 (the lengths match, and a keyword is slow)
                reading.number = last_line + 1
                yield make_question(fields), fields
            last_line = end
            raw_lines.clear()
    except BadRow as problem:
        raise reading.error(problem, f"line {last_line + 1}") from None
    except csv.Error as error:
        problem = TOO_LONG if "field limit" in str(error) else "a quote is not closed at the end of its cell."
        raise reading.error(f"{problem} {QUOTING_ADVICE}", f"line {last_line + 1}") from None


def _is_data(cells: list[str], header: list[str]) -> bool:
    """A blank row is no data, and nor is the header, which is repeated where files were joined."""
    return any(map(str.strip, cells)) and cells != header and cells != CLOSING_FENCE


def _copying_into(copies: list[str], text: Iterator[str]) -> Iterator[str]:
    for line in text:
        copies.append(line)
        yield line


def _reader(text: Iterable[str], delimiter: str, **dialect: Any) -> Any:
    # The limit is only ever raised, since the caller's own code shares it.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    return csv.reader(text, delimiter=delimiter, **dialect)


def _hinted_delimiter(file: BinaryIO, reading: ReadPass) -> str | None:
    hint = EXCEL_HINT.fullmatch(next(lines(file, reading), ""))
    return hint[1] if hint else None


def _lines_without_hint(file: BinaryIO, reading: ReadPass) -> Iterator[str]:
    """Return the lines, with a `sep=;` line blanked so that the others keep their numbers."""
    if _hinted_delimiter(file, reading):
        return chain(["\n"], islice(lines(file, reading), 1, None))
    return lines(file, reading)


def _first_rows(file: BinaryIO, reading: ReadPass) -> FirstRows:
    """Try each delimiter, and keep the best. csv.Sniffer counts characters, and questions are full of commas."""
    # The format's usual delimiter goes first, so that it wins a tie.
    usual = "\t" if reading.layout.get("format") == "tsv" else ","
    delimiters = _hinted_delimiter(file, reading) or usual + DELIMITERS.replace(usual, "")
    candidates = []
    for delimiter in delimiters:
        rows: list[list[str]] = []
        with suppress(csv.Error):  # The real pass reports the error, with its line.
            reader = _reader(_lines_without_hint(file, reading), delimiter)
            rows.extend(islice(reader, HEADER_SEARCH_ROWS))
        candidates.append(FirstRows(delimiter, rows, find_header(rows, reading.options)))
    return max(candidates, key=FirstRows.rank)
