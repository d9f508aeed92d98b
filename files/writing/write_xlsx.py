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
from ..xlsx_cells import MAX_CHARACTERS, MAX_COLUMNS, MAX_DIGITS, MAX_ROWS, Styles
from .table import Chunk, Table, spooled


def write_xlsx(out: BinaryIO, table: Table) -> None:
    extra = [0] * len(table.names)  # how many more cells each column's longest text needs

    def measured() -> Iterator[Chunk]:
        for chunk in table.chunks():
            chunk = [[_cell(value, table) for value in values] for values in chunk]
            for index, values in enumerate(chunk):
                extra[index] = max([extra[index], *(len(value) - 1 for value in values if isinstance(value, list))])
            yield chunk

    with spooled(measured()) as chunks, tempfile.TemporaryDirectory() as folder:
        book = Workbook(out, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        sheets = _Sheets(book, table, extra)
        for chunk in chunks:
            for row in zip(*chunk, strict=True):
                sheets.append(row)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError within, such as a full disk


def _cell(value: Any, table: Table) -> bool | int | float | list[str] | None:
    """A value that Excel can hold, or else its text, in pieces that each fit a cell."""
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
    pieces, start = [], 0
    while start < len(text):
        # Excel counts in UTF-16, where an emoji takes two places. Half of one is left for the next piece.
        fitting = text[start : start + MAX_CHARACTERS].encode("utf-16-le")[: 2 * MAX_CHARACTERS]
        pieces.append(fitting.decode("utf-16-le", "ignore"))
        start += len(pieces[-1])
    return pieces


class _Sheets:
    """Rows flow onto further sheets, and long texts into further columns at the right."""

    def __init__(self, book: Workbook, table: Table, extra: list[int]) -> None:
        self.book, self.table, self.styles = book, table, Styles(dict(table.layout))
        self.sources: list[str | None] = [*table.inputs, *[None] * len(table.added)]
        self.format = cache(lambda pattern: book.add_format({"num_format": pattern}) if pattern else None)
        self.bold = book.add_format({"bold": True})
        self.headers: list[str] = list(table.headers)
        self.continued_at = []
        for name, count in zip(table.names, extra, strict=True):
            self.continued_at.append(len(self.headers))
            self.headers += [f"{name} (part {part})" for part in range(2, count + 2)]
            if count:
                table.note(f"A cell holds {MAX_CHARACTERS:,} characters, so {name} goes on in '{name} (part 2)'.")
        self.headers = [table.utf8(header).decode() for header in self.headers]
        if len(self.headers) > MAX_COLUMNS or any(len(_pieces(header)) > 1 for header in self.headers):
            raise ReactqError("These columns do not fit a sheet. Export the results as CSV or JSONL.")
        self._start_sheet()

    def _start_sheet(self) -> None:
        number = len(self.book.worksheets()) + 1
        self.sheet: Any = self.book.add_worksheet("Results" if number == 1 else f"Results {number}")
        self.sheet.freeze_panes(1, 0)
        self.row = 0
        for index, header in enumerate(self.headers):
            self._text(index, header, self.bold)
            self.sheet.set_column(index, index, min(max(len(header) + 2, 12), 40))

    def append(self, values: tuple[Any, ...]) -> None:
        if self.row + 1 == MAX_ROWS:
            self.table.note(f"A sheet holds {MAX_ROWS:,} rows, so the results go on in the sheet 'Results 2'.")
            self._start_sheet()
        self.row += 1
        for index, (source, value) in enumerate(zip(self.sources, values, strict=True)):
            if isinstance(value, bool):
                self.sheet.write_boolean(self.row, index, value)
            elif isinstance(value, int | float):
                self.sheet.write_number(self.row, index, value, self.format(source and self.styles.numbers.get(source)))
            elif value and (date := self.styles.as_date(source, value[0])):
                self.sheet.write_datetime(self.row, index, date[0], self.format(date[1]))
            elif value:
                self._text(index, value[0])
                for column, piece in enumerate(value[1:], self.continued_at[index]):
                    self._text(column, piece)

    def _text(self, column: int, text: str, style: Any = None) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own XML, unescaped
            self.sheet.write_rich_string(self.row, column, text[0], text[1], text[2:])
        else:
            self.sheet.write_string(self.row, column, text, style)
