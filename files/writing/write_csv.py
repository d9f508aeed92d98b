"""Results as CSV and TSV."""

import codecs
import csv
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any, BinaryIO

from ..values import as_text
from .table import ResultTable

# A spreadsheet runs a cell that starts with one of these signs, unless the cell is just a number.
FORMULA = re.compile(r"(?![+-](\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?\Z)[\s\0]*[=+\-@]")
WRITTEN_AS_THEY_ARE = {str, int, float, type(None)}


def write_csv(out: BinaryIO, table: ResultTable, *, is_tsv: bool, is_file: bool) -> None:
    if is_tsv:
        delimiter = "\t"
    elif table.layout.get("delimiter") == ";":  # Whoever saves semicolons has an Excel that expects them.
        delimiter = ";"
    else:
        delimiter = ","
    blocks = (table.utf8(_text(rows, delimiter)) for rows in _blocks_of_rows(table))
    if is_file:
        _write_with_bom_if_needed(out, blocks)
    else:
        out.writelines(blocks)


def _blocks_of_rows(table: ResultTable) -> Iterator[Iterable[Sequence[Any]]]:
    yield [table.headers]
    # A renamed input column holds an earlier run's results, so it is a model's text too.
    is_from_a_model = [column in table.renamed for column in table.inputs] + [True] * len(table.added)
    for chunk in table.chunks():
        columns = [_cells(table, values, from_model) for values, from_model in zip(chunk, is_from_a_model, strict=True)]
        yield zip(*columns, strict=True)


def _cells(table: ResultTable, values: list[Any], is_from_a_model: bool) -> list[Any]:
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
    return "\n".join([line.removesuffix("\r\n") for line in lines]) + "\n"


def _write_with_bom_if_needed(out: BinaryIO, blocks: Iterator[bytes]) -> None:
    """Add a byte-order mark only if some text is not ASCII. Excel needs one to read UTF-8, but scripts trip over it."""
    with tempfile.TemporaryFile() as held:
        for block in blocks:
            held.write(block)
            if not block.isascii():
                out.write(codecs.BOM_UTF8)
                break
        held.seek(0)
        shutil.copyfileobj(held, out)
    out.writelines(blocks)
