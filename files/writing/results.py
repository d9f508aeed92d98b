"""Results files: which format, and which writer."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from ...errors import InputError
from ..formats import FORMATS, choose_format
from ..options import Layout
from .destination import IsOurs, Remember, Written, check_writable, is_stream, write_safely
from .table import ResultRow, Table
from .write_csv import write_csv
from .write_json import write_json, write_jsonl


def check_destination(path: Path, source: Path | None, format: str | None = None) -> None:
    """Refuse now, before any question is paid for, what `write_results` would refuse at the end."""
    check_writable(path, source)
    _format(path, format)


def write_results(
    path: Path | None,
    layout: Layout,
    added: dict[str, str],
    rows: Iterable[ResultRow],
    *,
    format: str | None = None,
    is_ours: IsOurs,
    remember: Remember,
) -> Written:
    """Write each row's input fields, then its values for the `added` columns. No path means standard output.

    `added` maps each name to its kind: text, integer, number or boolean.
    """
    chosen = _format(path, format)
    table = Table(layout, added, rows)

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
    return Written(written.path, written.notes + table.notes)


def _format(path: Path | None, given: str | None) -> str:
    format = choose_format(path, given) or ("csv" if is_stream(path) else None)
    # Plain text has no columns, and Excel refuses a workbook without macros that is named as having them.
    if format in (None, "text") or (path and path.suffix.lower() == ".xlsm"):
        extensions = ", ".join(f".{name}" for name in FORMATS if name != "text")
        raise InputError(f"Cannot write results as {given or path}. Use one of {extensions}.")
    return format
