"""Questions from an Excel workbook."""

import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import Any, BinaryIO

from openpyxl import load_workbook

from ...config.suggestions import suggest
from ...errors import InputError
from ..limits import HEADER_SEARCH_ROWS, MAX_XLSX_CELLS, MAX_XLSX_UNPACKED_BYTES
from ..options import BadRow, Fields, Reading, Row
from ..values import as_text
from ..xlsx_cells import Styles, cell_value
from .columns import wanted_names
from .header import adopt_header, find_header, likeliest_header, width
from .xlsx_merges import Merged


def read_xlsx(file: BinaryIO, reading: Reading) -> Iterator[Row]:
    with _faults_explained(reading):
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MAX_XLSX_UNPACKED_BYTES:
            raise reading.error(f"it unpacks to over {MAX_XLSX_UNPACKED_BYTES:,} bytes. Save it as CSV.")
        sheet = _choose_sheet(_open(file, formulas=True), reading)
        header, body, columns, question = _header(_head(sheet), reading)
        count = len(columns)
        styles = Styles(reading.layout)
        merged = Merged(sheet)
        reading.unit = "row"
        for number, cells in islice(enumerate(_calculated_rows(sheet, file, reading), 1), body, None):
            try:
                values = [cell_value(cell) for cell in cells] + [None] * (count - len(cells))
                texts = [as_text(value) for value in values]
                if not width(texts) or texts[:count] == header:  # sheets that were joined repeat their header
                    continue
                if width(texts[count:]):
                    raise BadRow("a cell lies to the right of the last column. Give its column a header.")
                fields = dict(zip(columns, values, strict=False))
                shown = dict(zip(columns, merged.filled(number, values), strict=False))
                asked = question(shown)
                for column, cell in zip(columns, cells, strict=False):
                    styles.notice(column, cell, fields[column])
                    # #N/A in another column is data. The question uses the cell if it changes with it.
                    if cell.data_type == "e" and asked != question(shown | {column: "other"}):
                        raise BadRow(f"{column!r} holds the error {cell.value}. Fix its formula, or delete the row.")
                reading.number = number
                yield asked, fields
            except BadRow as problem:
                raise reading.error(problem, f"row {number}") from None


def _header(head: list[list[str]], reading: Reading) -> tuple[list[str], int, list[str], Callable[[Fields], str]]:
    """The header, the number of rows up to and including it, the columns' names and what makes the question."""
    start = find_header(head, reading.options)
    if start is None:
        start = likeliest_header(head, reading)
    if start is None:
        header, body = ["question" if cell.strip() else "" for cell in next(filter(width, head))], 0
    else:
        header, body = head[start], start + 1
    # A row ends at its last cell, so data may reach further to the right than the header does.
    count = max(index for row in head[start:] for index, cell in enumerate(row, 1) if cell.strip())
    header = (header + [""] * count)[:count]
    return header, body, *adopt_header(header, head[: start or 0], reading, f"row {body}")


@contextmanager
def _faults_explained(reading: Reading) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # a damaged workbook fails anywhere in zipfile, the XML parser or openpyxl
        advice = "Save it from Excel as .xlsx, without a password."
        raise reading.error(f"this is not a readable XLSX file ({error}). {advice}") from None


def _open(file: BinaryIO, *, formulas: bool) -> Any:
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which hold no values
        book = load_workbook(file, read_only=True, data_only=not formulas, keep_links=False)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # type: ignore  # some programs state too small a size, and rows would be lost
    return book


def _choose_sheet(book: Any, reading: Reading) -> Any:
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    if (name := reading.options.sheet) is not None:
        for title, sheet in sheets.items():
            if title.strip().casefold() == name.strip().casefold():
                return sheet
        raise reading.error(f"there is no sheet {name!r}. {suggest(name, sheets)}")
    heads = {title: _head(sheet) for title, sheet in sheets.items() if sheet.sheet_state == "visible"}
    filled = [title for title, head in heads.items() if any(map(width, head))]
    likely = [title for title in filled if find_header(heads[title], reading.options) is not None]
    if not likely and len(filled) > 1 and reading.options.names_columns:
        names = [name[:60] for title in filled for name in heads[title][likeliest_header(heads[title], reading) or 0]]
        wanted = min(wanted_names(reading.options))
        raise reading.error(f"no sheet has a column like {wanted!r}. {suggest(wanted, filter(None, names))}")
    if not (likely := likely or filled):
        raise reading.error("there are no questions.")
    if len(likely) > 1:
        raise reading.error(f"the questions could be on {', '.join(map(repr, likely))}. Choose one with --sheet.")
    if len(filled) > 1:
        reading.notes.append(f"Read the sheet {likely[0]!r} of {reading.name}. --sheet chooses another.")
    return sheets[likely[0]]


def _head(sheet: Any) -> list[list[str]]:
    return [[as_text(cell_value(cell)) for cell in row] for row in islice(_rows(sheet), HEADER_SEARCH_ROWS)]


def _rows(sheet: Any) -> Iterator[Any]:
    rows, cells = sheet.iter_rows(), 0
    while True:
        with warnings.catch_warnings(action="ignore"):  # per row, to leave the caller's own warnings alone
            row = next(rows, None)
        if row is None:
            return
        cells += len(row) or 1
        if cells > MAX_XLSX_CELLS:
            raise ValueError(f"a sheet has over {MAX_XLSX_CELLS:,} cells")
        yield row


def _calculated_rows(sheet: Any, file: BinaryIO, reading: Reading) -> Iterator[Any]:
    """The rows, with each formula's saved result. openpyxl gives one or the other, so a formula takes a second pass."""
    results = cache(lambda: enumerate(_rows(_open(file, formulas=False)[sheet.title]), 1))
    for number, row in enumerate(_rows(sheet), 1):
        if not any(cell.data_type == "f" for cell in row):
            yield row
            continue
        calculated = next(cells for position, cells in results() if position == number)
        for cell, result in zip(row, calculated, strict=True):
            if cell.data_type == "f" and result.value is None and result.data_type != "str":
                problem = f"the formula in {cell.coordinate} has no saved result. Open the file in Excel, and save it."
                raise reading.error(problem, f"row {number}")
        yield calculated
