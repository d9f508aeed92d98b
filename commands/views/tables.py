"""Tables, with one line for each record.

rich is imported only once there is a table to print, since it is too slow to import for `--help`.
"""

import dataclasses
import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

import click

from . import output
from .numbers import amount
from .output import safe

GAP = 2  # Columns are this many spaces apart.
MAX_COLUMN_WIDTH = 80  # One long cell must not push the other columns out of sight.
MIN_CUT_WIDTH = 16  # A column is cut no narrower than this, which just fits a date and time.
MAX_CELL_CHARACTERS = 2000  # This bounds the last column of a piped table, which has no width of its own.
UNLIMITED_WIDTH = 100_000  # rich needs a width even for a pipe, and no row is this long.


@dataclasses.dataclass(frozen=True)
class _TableColumn:
    header: str
    cells: list[str]
    is_numeric: bool


def print_table(headers: list[str], rows: list[list[Any]], empty: str, spare: Sequence[str] = ()) -> None:
    """Print the rows, or say `empty` if there are none. On a terminal, the widest columns are cut to fit.

    If that is not enough, the `spare` columns are left out, one by one. Failing that, each row becomes a paragraph.
    """
    if not rows:
        output.say(empty)
        return
    columns = [_column(header, values) for header, *values in zip(headers, *rows, strict=True)]
    if not sys.stdout.isatty():
        _print_grid(columns, is_terminal=False)
    elif fitting := _columns_that_fit(columns, spare):
        _print_grid(fitting, is_terminal=True)
    else:
        _print_paragraphs(columns)


def _column(header: str, values: list[Any]) -> _TableColumn:
    is_numeric = any(isinstance(value, int | float | Decimal) for value in values)
    return _TableColumn(header, [_cell(value) for value in values], is_numeric)


def _cell(value: Any) -> str:
    """Return a value as one line of safe text."""
    if value is None:
        return ""
    if isinstance(value, Decimal):
        return amount(value)
    text = str(value)
    line = safe(" ".join(text[:MAX_CELL_CHARACTERS].split()))
    return f"{line}…" if len(text) > MAX_CELL_CHARACTERS else line


def _columns_that_fit(columns: list[_TableColumn], spare: Sequence[str]) -> list[_TableColumn]:
    """Leave out as few of the spare columns as will make the table fit. Return no columns if it cannot fit."""
    from rich.cells import cell_len

    for left_out in range(len(spare) + 1):
        kept = [column for column in columns if column.header not in spare[:left_out]]
        widths = [max(map(cell_len, [column.header, *column.cells])) for column in kept]
        narrowest = sum(min(width, MIN_CUT_WIDTH) for width in widths) + GAP * (len(kept) - 1)
        if narrowest <= output.terminal_width():
            return kept
    return []


def _print_grid(columns: list[_TableColumn], *, is_terminal: bool) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def line(text: str, style: str) -> Text:
        # Unlike a string, a Text is never read as markup.
        return Text(text, style, no_wrap=True, overflow="ellipsis")

    table = Table.grid(padding=(0, GAP, 0, 0))
    for column in columns:
        may_run_on = column is columns[-1] and not is_terminal
        table.add_column(
            justify="right" if column.is_numeric else "left", max_width=None if may_run_on else MAX_COLUMN_WIDTH
        )
    table.add_row(*(line(column.header, "bold") for column in columns))
    for row in _rows(columns):
        table.add_row(*(line(text, _colour(header, text)) for header, text in row))

    width = output.terminal_width() if is_terminal else UNLIMITED_WIDTH
    console = Console()
    for segments in console.render_lines(table, console.options.update(width=width), pad=False):
        styled = "".join(style.render(text) if style and is_terminal else text for text, style, _ in segments)
        output.show(styled.rstrip())


def _colour(header: str, text: str) -> str:
    return output.STATUS_COLOURS.get(text, "") if header == "STATUS" else ""


def _print_paragraphs(columns: list[_TableColumn]) -> None:
    for (id_header, id_text), *rest in _rows(columns):
        output.show(f"{id_header.capitalize()} {click.style(id_text, bold=True)}")
        facts = [f"{header.lower()}: {output.shorten(text, MAX_COLUMN_WIDTH)}" for header, text in rest if text]
        output.show_beside("  ", " · ".join(facts))


def _rows(columns: list[_TableColumn]) -> Iterator[list[tuple[str, str]]]:
    """Yield each row, as pairs of a header and a cell."""
    headers = [column.header for column in columns]
    for cells in zip(*(column.cells for column in columns), strict=True):
        yield list(zip(headers, cells, strict=True))
