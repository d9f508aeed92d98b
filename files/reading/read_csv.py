"""Questions from CSV and TSV."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from typing import Any, BinaryIO

from ..limits import HEADER_SEARCH_ROWS, MAX_CELL_CHARACTERS
from ..options import BadRow, Reading, Row
from ..values import TOO_LONG
from .header import adopt_header, find_header, heads_a_table, likeliest_header, width
from .text import lines

DELIMITERS = ",;\t|"
CLOSING_FENCE = ["```"]  # of a table copied from a chat; the opening one passes for a title
EXCEL_HINT = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*\s*', re.IGNORECASE)
ID = re.compile(r"\D{0,20}(\d{1,20})")
QUOTING_ADVICE = "Put quotes around a cell that holds a delimiter or a quote, and double the quotes within."


@dataclass
class Head:
    """A file's first rows, as one delimiter splits them."""

    delimiter: str
    rows: list[list[str]]
    header: int | None

    def fit(self) -> tuple[int, int]:
        """Best is the earliest header of several columns, then a header of one, then rows that split at all."""
        if self.header is None:
            return 0, sum(len(row) > 1 for row in self.rows)
        header = self.rows[self.header]
        return (2, -self.header) if width(header) > 1 else (1, len(header))


def has_header(file: BinaryIO, reading: Reading) -> bool:
    """Whether text of no stated format is a table. Below other lines, only a header of several columns shows that."""
    head = _head(file, reading)
    if head.header is None:
        return False
    is_first = not any(map(width, head.rows[: head.header]))
    return is_first or (width(head.rows[head.header]) > 1 and heads_a_table(head.rows, head.header))


def read_csv(file: BinaryIO, reading: Reading) -> Iterator[Row]:
    head = _head(file, reading)
    start = likeliest_header(head.rows, reading) if head.header is None else head.header
    header, body = (["question"], 0) if start is None else (head.rows[start], start + 1)
    count, spare = len(header), _spare_cells(head.rows[body:], len(header))
    is_padded = count > 1 and all(cell.startswith(" ") for cell in header[1:])  # id, question, answer
    typed: list[str] = []  # the current row's lines
    text = _recorded(_lines(file, reading), typed)
    reader = _reader(text, head.delimiter, skipinitialspace=is_padded)
    line = 0  # where the row before ended: a row may span many lines
    try:
        for _ in islice(reader, body):
            line = reader.line_num
        columns, question = adopt_header(header, head.rows[: start or 0], reading, f"line {line}")
        reading.layout["delimiter"] = head.delimiter
        typed.clear()
        # Strict only from here on: a title may hold stray quotes.
        reader, above = _reader(text, head.delimiter, skipinitialspace=is_padded, strict=True), line
        for cells in reader:
            if len(typed) > 1 and _are_rows(typed, head.delimiter, count):
                last = above + reader.line_num
                raise BadRow(f"a quote here and one on line {last} would join several rows into one. {QUOTING_ADVICE}")
            # Files that were joined repeat their header.
            if cells and (cells[0].strip() or width(cells)) and cells != header and cells != CLOSING_FENCE:
                if len(cells) != count:
                    is_one_question = count == 1 and _is_one_question(cells, typed, spare)
                    cells = [typed[0].rstrip("\r\n")] if is_one_question else _fitted(cells, count, spare)
                fields = dict(zip(columns, cells))  # noqa: B905 (the lengths match, and a keyword is slow)
                reading.number = line + 1
                yield question(fields), fields
            line = above + reader.line_num
            typed.clear()
    except BadRow as problem:
        raise reading.error(problem, f"line {line + 1}") from None
    except csv.Error as error:
        problem = TOO_LONG if "field limit" in str(error) else "a quote is not closed at the end of its cell."
        raise reading.error(f"{problem} {QUOTING_ADVICE}", f"line {line + 1}") from None


def _recorded(text: Iterator[str], record: list[str]) -> Iterator[str]:
    for line in text:
        record.append(line)
        yield line


def _are_rows(typed: list[str], delimiter: str, count: int) -> bool:
    """Whether the lines of one quoted cell are whole rows, that two stray quotes have joined."""
    rows = [line.rstrip("\r\n").split(delimiter) for line in typed if line.strip()]
    if count == 1 or any(len(row) != count for row in rows) or any('""' in line for line in typed):
        return False
    others = [column for column in zip(*rows, strict=True) if not any('"' in cell for cell in column)]
    if any(map(_counts_up, others)):
        return True
    # Prose is full of commas, but a cell's tabs seldom line up with the table's, save in indented code.
    return delimiter == "\t" and all(row[0] for row in rows) and all(map(_are_alike, others))


def _counts_up(cells: tuple[str, ...]) -> bool:
    numbers = [int(found[1]) for cell in cells if (found := ID.fullmatch(cell))]
    return len(numbers) == len(cells) and all(later == earlier + 1 for earlier, later in pairwise(numbers))


def _are_alike(cells: tuple[str, ...]) -> bool:
    return len({any(map(str.isdigit, cell)) for cell in cells if cell}) < 2


def _is_one_question(cells: list[str], typed: list[str], spare: int) -> bool:
    """In a file of one column, commas belong to the question, unless they plainly end it: `Capital of Peru?,Lima`."""
    if len(typed) > 1 or typed[0].startswith('"') or (spare and not width(cells[1:])):
        return False
    return not any(left.endswith(("?", "？")) and right[:1].strip() for left, right in pairwise(cells))


def _reader(text: Iterable[str], delimiter: str, **dialect: Any) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))  # shared with the caller's own code
    return csv.reader(text, delimiter=delimiter, **dialect)


def _hinted_delimiter(file: BinaryIO, reading: Reading) -> str | None:
    hint = EXCEL_HINT.fullmatch(next(lines(file, reading), ""))
    return hint and hint[1]


def _lines(file: BinaryIO, reading: Reading) -> Iterator[str]:
    """The lines, with a `sep=;` line blanked so that the others keep their numbers."""
    is_hinted = _hinted_delimiter(file, reading)
    text = lines(file, reading)
    return chain(["\n"], islice(text, 1, None)) if is_hinted else text


def _head(file: BinaryIO, reading: Reading) -> Head:
    """Try each delimiter. csv.Sniffer counts characters, and questions are full of commas."""
    usual = "\t" if reading.layout.get("format") == "tsv" else ","
    heads = []
    for delimiter in _hinted_delimiter(file, reading) or dict.fromkeys(usual + DELIMITERS):
        rows: list[list[str]] = []
        with suppress(csv.Error):  # the real pass reports it, with its line
            rows.extend(islice(_reader(_lines(file, reading), delimiter), HEADER_SEARCH_ROWS))
        heads.append(Head(delimiter, rows, find_header(rows, reading.options)))
    return max(heads, key=Head.fit)


def _spare_cells(rows: list[list[str]], count: int) -> int:
    """How many cells too many all rows have, as when a program ends each with a delimiter."""
    return max(0, min((len(row) for row in rows if width(row)), default=0) - count)


def _fitted(cells: list[str], count: int, spare: int) -> list[str]:
    # Even an empty cell too many is suspect: an unquoted comma in a question pushes an empty last cell out.
    if len(cells) > count + spare or width(cells[count:]):
        raise BadRow(f"there are {len(cells)} cells, but the table has {count}. {QUOTING_ADVICE}")
    return cells[:count] + [""] * (count - len(cells))
