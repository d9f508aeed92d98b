"""Results as CSV and TSV."""

import codecs
import csv
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any, BinaryIO

from ..values import as_text
from .table import Table

# A spreadsheet runs a cell that starts with one of these signs, unless the cell is just a number.
FORMULA = re.compile(r"(?![+-](\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?\Z)[\s\0]*[=+\-@]")
WRITTEN_AS_THEY_ARE = {str, int, float, type(None)}


def write_csv(out: BinaryIO, table: Table, *, is_tsv: bool, is_file: bool) -> None:
    # Whoever saves semicolons has an Excel that expects them.
    delimiter = "\t" if is_tsv else ";" if table.layout.get("delimiter") == ";" else ","
    blocks = (table.utf8(_text(rows, delimiter)) for rows in _blocks_of_rows(table))
    if is_file:
        _write_with_mark(out, blocks)
    else:
        out.writelines(blocks)


def _blocks_of_rows(table: Table) -> Iterator[Iterable[Sequence[Any]]]:
    yield [table.headers]
    is_from_a_model = [column in table.renamed for column in table.inputs] + [True] * len(table.added)
    for chunk in table.chunks():
        yield zip(*map(partial(_cells, table), chunk, is_from_a_model), strict=True)


def _cells(table: Table, values: list[Any], is_from_a_model: bool) -> list[Any]:
    types = set(map(type, values))
    if is_from_a_model and str in types:
        guarded = [f"'{value}" if type(value) is str and FORMULA.match(value) else value for value in values]
        if guarded != values:
            table.note(
                "Text that a spreadsheet would run as a formula starts with an added '. XLSX and JSONL need none."
            )
        values = guarded
    return values if types <= WRITTEN_AS_THEY_ARE else list(map(as_text, values))


def _text(rows: Iterable[Sequence[Any]], delimiter: str) -> str:
    # Lines end in \n, but the writer is told \r\n: otherwise older Pythons leave a cell that holds \r unquoted.
    lines: list[str] = []
    sink: Any = SimpleNamespace(write=lines.append)
    csv.writer(sink, delimiter=delimiter, lineterminator="\r\n").writerows(rows)
    return "\n".join([line[:-2] for line in lines]) + "\n"


def _write_with_mark(out: BinaryIO, blocks: Iterator[bytes]) -> None:
    """Excel needs a byte-order mark to read UTF-8, and scripts trip over one: hold ASCII back until it is known."""
    with tempfile.TemporaryFile() as held:
        for block in blocks:
            held.write(block)
            if not block.isascii():
                out.write(codecs.BOM_UTF8)
                break
        held.seek(0)
        shutil.copyfileobj(held, out)
    out.writelines(blocks)
