"""Results files: which format, and which writer."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from ...errors import InputError
from ..formats import FORMATS, choose_format
from ..rows import Layout
from .destination import IsOurs, Remember, WriteOutcome, check_writable, is_stream, write_safely
from .table import ResultRow, ResultTable
from .write_csv import write_csv
from .write_json import write_json, write_jsonl

RESULT_FORMATS = [name for name in FORMATS if name != "text"]  # Plain text has no columns.


def check_destination(path: Path, source: Path | None, format: str | None = None) -> None:
    """Refuse now, before any question is paid for, what `write_results` would refuse at the end."""
    check_writable(path, source)
    _result_format(path, format)


def write_results(
    path: Path | None,
    layout: Layout,
    added: dict[str, str],
    rows: Iterable[ResultRow],
    *,
    format: str | None = None,
    is_ours: IsOurs,
    remember: Remember,
) -> WriteOutcome:
    """Write each row's input fields, then its values for the `added` columns. No path means standard output.

    `added` maps each name to its kind: text, integer, number or boolean.
    """
    chosen = _result_format(path, format)
    table = ResultTable(layout, added, rows)

    def write(out: BinaryIO) -> None:
        if chosen in ("xlsx", "parquet") and out.isatty():
            raise InputError(f"A terminal cannot show {chosen}. Name a file, as in -o results.{chosen}.")
        match chosen:
            case "csv" | "tsv":
                write_csv(out, table, is_tsv=chosen == "tsv", is_file=not is_stream(path))
            case "json":
                write_json(out, table)
            case "jsonl":
                write_jsonl(out, table)
            case "xlsx":
                from .write_xlsx import write_xlsx

                write_xlsx(out, table)
            case _:
                from .write_parquet import write_parquet

                write_parquet(out, table)

    written = write_safely(path, write, is_ours, remember)
    return WriteOutcome(written.path, written.notes + table.notes)


def _result_format(path: Path | None, given: str | None) -> str:
    format = choose_format(path, given)
    if format is None and is_stream(path):
        format = "csv"
    # Excel refuses a workbook without macros that is named as having them.
    is_named_for_macros = path is not None and path.suffix.lower() == ".xlsm"
    if format is None or format not in RESULT_FORMATS or is_named_for_macros:
        extensions = ", ".join(f".{name}" for name in RESULT_FORMATS)
        raise InputError(f"Cannot write results as {given or path}. Use one of {extensions}.")
    return format
