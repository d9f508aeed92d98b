"""Questions from an Excel workbook."""

import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, BinaryIO

from openpyxl import load_workbook

from ...config.suggestions import suggest
from ...errors import InputError
from ..limits import HEADER_SEARCH_ROWS, MAX_XLSX_CELLS, MAX_XLSX_UNPACKED_BYTES
from ..rows import BadRow, QuestionRow
from ..values import as_text
from ..xlsx_cells import ColumnFormats, cell_value
from .columns import SHOWN_NAME_CHARACTERS, wanted_names
from .header import adopt_header, count_filled, find_header, guess_header
from .read_pass import ReadPass
from .xlsx_merges import MergedCells

# These are openpyxl's codes for a cell's type.
ERROR = "e"
FORMULA = "f"
FORMULA_TEXT = "str"  # a formula's result, if that is text


def read_xlsx(file: BinaryIO, reading: ReadPass) -> Iterator[QuestionRow]:
    with _explaining_errors(reading):
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MAX_XLSX_UNPACKED_BYTES:
            raise reading.error(f"it unpacks to over {MAX_XLSX_UNPACKED_BYTES:,} bytes. Save it as CSV.")
        sheet = _choose_sheet(_open(file, formulas=True), reading)
        yield from _read_sheet(sheet, file, reading)


def _read_sheet(sheet: Any, file: BinaryIO, reading: ReadPass) -> Iterator[QuestionRow]:
    first_rows = _first_rows(sheet)
    header, body_start = _find_header(first_rows, reading)
    titles = first_rows[: max(body_start - 1, 0)]
    columns, make_question = adopt_header(header, titles, reading, f"row {body_start}")
    column_count = len(columns)
    formats = ColumnFormats(reading.layout)
    merged = MergedCells(sheet)
    reading.unit = "row"
    numbered_rows = enumerate(_calculated_rows(sheet, file, reading), 1)
    for number, cells in islice(numbered_rows, body_start, None):
        try:
            values = [cell_value(cell) for cell in cells]
            values += [None] * (column_count - len(values))
            texts = [as_text(value) for value in values]
            # The header is repeated where sheets were joined.
            if not count_filled(texts) or texts[:column_count] == header:
                continue
            if count_filled(texts[column_count:]):
                raise BadRow("a cell lies to the right of the last column. Give its column a header.")
            fields = dict(zip(columns, values, strict=False))
            shown = dict(zip(columns, merged.fill(number, values), strict=False))
            question = make_question(shown)
            for column, cell in zip(columns, cells, strict=False):
                formats.record(column, cell, fields[column])
                # #N/A in another column is data. The question uses this cell only if it changes with the cell.
                if cell.data_type == ERROR and question != make_question(shown | {column: "other"}):
                    raise BadRow(f"{column!r} holds the error {cell.value}. Fix its formula, or delete the row.")
            reading.number = number
            yield question, fields
        except BadRow as problem:
            raise reading.error(problem, f"row {number}") from None


def _find_header(first_rows: list[list[str]], reading: ReadPass) -> tuple[list[str], int]:
    """Return the header, and the index of the first row below it. A sheet that has no header is given one."""
    index = find_header(first_rows, reading.options)
    if index is None:
        index = guess_header(first_rows, reading)
    if index is None:
        first_filled_row = next(filter(count_filled, first_rows))
        header = ["question" if cell.strip() else "" for cell in first_filled_row]
        body_start = 0
    else:
        header = first_rows[index]
        body_start = index + 1
    # A row ends at its last cell, so data may reach further to the right than the header does.
    column_count = max(number for row in first_rows[index:] for number, cell in enumerate(row, 1) if cell.strip())
    padding = [""] * (column_count - len(header))
    return header[:column_count] + padding, body_start


@contextmanager
def _explaining_errors(reading: ReadPass) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # A damaged workbook fails anywhere in zipfile, the XML parser or openpyxl.
        advice = "Save it from Excel as .xlsx, without a password."
        raise reading.error(f"this is not a readable XLSX file ({error}). {advice}") from None


def _open(file: BinaryIO, *, formulas: bool) -> Any:
    # openpyxl warns about styles and extensions, which hold no values.
    with warnings.catch_warnings(action="ignore"):
        book = load_workbook(file, read_only=True, data_only=not formulas, keep_links=False)
    for sheet in book.worksheets:
        # Some programs state too small a size, and rows would be lost.
        sheet.reset_dimensions()  # type: ignore
    return book


def _choose_sheet(book: Any, reading: ReadPass) -> Any:
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    name = reading.options.sheet
    if name is None:
        return sheets[_guess_sheet(sheets, reading)]
    for title, sheet in sheets.items():
        if title.strip().casefold() == name.strip().casefold():
            return sheet
    raise reading.error(f"there is no sheet {name!r}. {suggest(name, sheets)}")


def _guess_sheet(sheets: dict[str, Any], reading: ReadPass) -> str:
    """Return the title of the one visible sheet that has a known header, or else of the one that is not empty."""
    visible = {title: _first_rows(sheet) for title, sheet in sheets.items() if sheet.sheet_state == "visible"}
    filled = {title: rows for title, rows in visible.items() if any(map(count_filled, rows))}
    if not filled:
        raise reading.error("there are no questions.")
    with_header = [title for title, rows in filled.items() if find_header(rows, reading.options) is not None]
    if not with_header and len(filled) > 1 and reading.options.names_columns:
        raise _no_such_column(filled.values(), reading)
    likely = with_header or list(filled)
    if len(likely) > 1:
        raise reading.error(f"the questions could be on {', '.join(map(repr, likely))}. Choose one with --sheet.")
    if len(filled) > 1:
        reading.notes.append(f"Read the sheet {likely[0]!r} of {reading.name}. --sheet chooses another.")
    return likely[0]


def _no_such_column(first_rows_of_sheets: Iterable[list[list[str]]], reading: ReadPass) -> InputError:
    known = []
    for rows in first_rows_of_sheets:
        header = rows[guess_header(rows, reading) or 0]
        known += [name[:SHOWN_NAME_CHARACTERS] for name in header if name]
    wanted = min(wanted_names(reading.options))
    return reading.error(f"no sheet has a column like {wanted!r}. {suggest(wanted, known)}")


def _first_rows(sheet: Any) -> list[list[str]]:
    return [[as_text(cell_value(cell)) for cell in row] for row in islice(_rows(sheet), HEADER_SEARCH_ROWS)]


def _rows(sheet: Any) -> Iterator[Any]:
    rows = sheet.iter_rows()
    cell_count = 0
    while True:
        # Warnings are ignored only while a row is read, to leave the caller's own alone.
        with warnings.catch_warnings(action="ignore"):
            row = next(rows, None)
        if row is None:
            return
        cell_count += len(row) or 1
        if cell_count > MAX_XLSX_CELLS:
            raise ValueError(f"a sheet has over {MAX_XLSX_CELLS:,} cells")
        yield row


def _calculated_rows(sheet: Any, file: BinaryIO, reading: ReadPass) -> Iterator[Any]:
    """Yield the rows, with each formula's saved result in its place.

    openpyxl gives either formulas or results, so the first formula starts a second pass alongside this one.
    """
    second_pass = None
    for number, row in enumerate(_rows(sheet), 1):
        if not any(cell.data_type == FORMULA for cell in row):
            yield row
            continue
        if second_pass is None:
            second_pass = enumerate(_rows(_open(file, formulas=False)[sheet.title]), 1)
        calculated = next(cells for position, cells in second_pass if position == number)
        for cell, result in zip(row, calculated, strict=True):
            if cell.data_type == FORMULA and result.value is None and result.data_type != FORMULA_TEXT:
                problem = f"the formula in {cell.coordinate} has no saved result. Open the file in Excel, and save it."
                raise reading.error(problem, f"row {number}")
        yield calculated
