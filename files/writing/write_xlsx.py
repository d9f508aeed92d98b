"""Results as an Excel workbook. Text is always written as text, so nothing becomes a formula or a link."""

import math
import tempfile
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Any, BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from ...errors import ReactqError
from ..values import as_text
from ..xlsx_cells import MAX_CHARACTERS, MAX_COLUMNS, MAX_DIGITS, MAX_ROWS, ColumnFormats
from .table import Chunk, ResultTable, spooled

# A column is as wide as its header, within these bounds. They are counted in characters.
MIN_COLUMN_WIDTH = 12
MAX_COLUMN_WIDTH = 40
HEADER_PADDING = 2
UTF16_UNIT_BYTES = 2


def write_xlsx(out: BinaryIO, table: ResultTable) -> None:
    extra_cells = [0] * len(table.names)  # how many more cells each column's longest text needs

    def measuring_texts() -> Iterator[Chunk]:
        for chunk in table.chunks():
            columns = [[_cell(value, table) for value in values] for values in chunk]
            for index, cells in enumerate(columns):
                most_pieces = max((len(cell) for cell in cells if isinstance(cell, list)), default=1)
                extra_cells[index] = max(extra_cells[index], most_pieces - 1)
            yield columns

    with spooled(measuring_texts()) as chunks, tempfile.TemporaryDirectory() as folder:
        book = Workbook(out, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        sheets = _SheetWriter(book, table, extra_cells)
        for chunk in chunks:
            for row in zip(*chunk, strict=True):
                sheets.append(row)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # It wraps an OSError, such as a full disk.


def _cell(value: Any, table: ResultTable) -> bool | int | float | list[str] | None:
    """Return a value that Excel can hold, or else its text, in pieces that each fit a cell."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return _AllDigits(value)
    if isinstance(value, int) and abs(value) < 10**MAX_DIGITS:
        return value
    if isinstance(value, Decimal) and Decimal(f"{float(value):.{MAX_DIGITS}g}") == value and value.is_finite():
        return float(value)
    return _pieces(table.utf8(as_text(value)).decode())


class _AllDigits(float):
    """XlsxWriter formats a number to 16 digits, and a float can have 17."""

    def __format__(self, _: str) -> str:
        return repr(self).upper()


def _pieces(text: str) -> list[str]:
    pieces = []
    start = 0
    while start < len(text):
        # Excel counts in UTF-16, where an emoji takes two places. Half of one is left for the next piece.
        fitting = text[start : start + MAX_CHARACTERS].encode("utf-16-le")[: UTF16_UNIT_BYTES * MAX_CHARACTERS]
        pieces.append(fitting.decode("utf-16-le", "ignore"))
        start += len(pieces[-1])
    return pieces


class _SheetWriter:
    """Rows flow onto further sheets, and long texts into further columns at the right."""

    def __init__(self, book: Workbook, table: ResultTable, extra_cells: list[int]) -> None:
        self._book = book
        self._table = table
        self._formats = ColumnFormats(dict(table.layout))
        self._number_format = cache(self._add_number_format)
        self._bold = book.add_format({"bold": True})
        # The input column that each column comes from. The agent's columns have none.
        self._sources: list[str | None] = list(table.inputs)
        self._sources += [None] * len(table.added)

        headers = list(table.headers)
        self._continued_at: list[int] = []  # for each column, the index of its "part 2"
        for name, count in zip(table.names, extra_cells, strict=True):
            self._continued_at.append(len(headers))
            headers += [f"{name} (part {part})" for part in range(2, count + 2)]
            if count:
                table.note(f"A cell holds {MAX_CHARACTERS:,} characters, so {name} goes on in '{name} (part 2)'.")
        self._headers = [table.utf8(header).decode() for header in headers]
        if len(self._headers) > MAX_COLUMNS or any(len(_pieces(header)) > 1 for header in self._headers):
            raise ReactqError("These columns do not fit a sheet. Export the results as CSV or JSONL.")
        self._start_sheet()

    def append(self, values: tuple[Any, ...]) -> None:
        """Write one row, whose values are as `_cell` returns them."""
        if self._row + 1 == MAX_ROWS:
            self._table.note(f"A sheet holds {MAX_ROWS:,} rows, so the results go on in the sheet 'Results 2'.")
            self._start_sheet()
        self._row += 1
        for column, (source, value) in enumerate(zip(self._sources, values, strict=True)):
            if isinstance(value, bool):
                self._sheet.write_boolean(self._row, column, value)
            elif isinstance(value, int | float):
                pattern = self._formats.numbers.get(source) if source else None
                self._sheet.write_number(self._row, column, value, self._number_format(pattern))
            elif value:
                self._write_pieces(column, source, value)

    def _start_sheet(self) -> None:
        number = len(self._book.worksheets()) + 1
        self._sheet: Any = self._book.add_worksheet("Results" if number == 1 else f"Results {number}")
        self._sheet.freeze_panes(1, 0)
        self._row = 0
        for column, header in enumerate(self._headers):
            self._write_text(column, header, self._bold)
            width = min(max(len(header) + HEADER_PADDING, MIN_COLUMN_WIDTH), MAX_COLUMN_WIDTH)
            self._sheet.set_column(column, column, width)

    def _add_number_format(self, pattern: str | None) -> Any:
        return self._book.add_format({"num_format": pattern}) if pattern else None

    def _write_pieces(self, column: int, source: str | None, pieces: list[str]) -> None:
        if date := self._formats.as_date(source, pieces[0]):
            value, pattern = date
            self._sheet.write_datetime(self._row, column, value, self._number_format(pattern))
            return
        self._write_text(column, pieces[0])
        for further_column, piece in enumerate(pieces[1:], self._continued_at[column]):
            self._write_text(further_column, piece)

    def _write_text(self, column: int, text: str, style: Any = None) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own XML, and not escape it. As three runs of rich text, it is escaped.
            self._sheet.write_rich_string(self._row, column, text[0], text[1], text[2:])
        else:
            self._sheet.write_string(self._row, column, text, style)
