"""A source of questions: a file, standard input or Python values."""

import hashlib
import heapq
import os
import random
import re
import shutil
import sys
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, cast

from ...errors import InputError
from ..formats import FORMATS, choose_format
from ..options import Layout, Reading, ReadOptions, Row
from .places import Places
from .read_csv import has_header, read_csv
from .read_json import read_json
from .read_python import read_python
from .records import read_records
from .text import first_lines, lines

SIGNATURES = {b"PK\x03\x04": "xlsx", b"PAR1\x15": "parquet"}
JSON_LINE = re.compile(r'\{\s*"')
JSON_DOCUMENT = re.compile(r'\[\s*([{"]|\]?$)|\{$')


class Questions:
    """Iterate for (question, the row's fields). `layout` and `notes` are complete once that has ended."""

    def __init__(self, name: str, options: ReadOptions, *, file: BinaryIO | None = None, values: Any = None) -> None:
        self.path: Path | None = None
        self.digest: str | None = None
        self.layout: Layout = {}
        self.notes: list[str] = []  # sentences for the user, on what was skipped or assumed
        self._name, self._options, self._file, self._values = name, options, file, values
        self._places = Places()
        self._instructions = ""
        if file:
            weakref.finalize(self, file.close)
            file.seek(0)
            self.digest = hashlib.file_digest(cast(Any, file), "sha256").hexdigest()

    def __iter__(self) -> Iterator[Row]:
        reading = Reading(self._name, self._options, instructions=self._instructions)
        self.layout, self.notes = reading.layout, reading.notes
        numbered = ((reading.number, row) for row in self._rows(reading))
        if self._options.sample:
            numbered = _sampled(numbered, self._options.sample, self._options.seed)
        elif self._options.limit:
            numbered = islice(numbered, self._options.limit)
        places = self._places = Places()
        for number, row in numbered:
            places.add(reading.unit, number)
            yield row
        if not places.count:
            raise reading.error("there are no questions.")

    def place(self, position: int) -> str:
        """Where a question that has been read stands in the source, such as "line 7". The first has position 0."""
        return self._places.of(position)

    @property
    def recipe(self) -> str:
        """A digest of how a row becomes its question. Like the layout, it is complete once the rows have been read."""
        made_of = [self._options.column, self._options.template, sorted(self.layout["columns"])]
        return hashlib.sha256(ascii(made_of).encode()).hexdigest()[:16]

    def take_instructions(self) -> str:
        """The system message that all rows share, if any. The questions then leave it out, for the agent to take."""
        if not self._file and not isinstance(self._values, list | tuple) and not hasattr(self._values, "columns"):
            return ""  # it may be readable only once
        reading = Reading(self._name, self._options)
        shared = ""
        with suppress(InputError):  # the real pass reports it, if it gets that far
            if self._file and _format(self._file, reading) == "xlsx":  # slow to open, and no place for messages
                return ""
            for _ in self._rows(reading):
                shared = shared or reading.system_message
                if not shared or reading.system_message != shared:
                    return ""
        self._instructions = shared
        return shared

    def _rows(self, reading: Reading) -> Iterator[Row]:
        return _read_file(self._file, reading) if self._file else read_python(self._values, reading)


def read_questions(source: Any, options: ReadOptions = ReadOptions()) -> Questions:  # noqa: B008 (it is frozen)
    """`source` is a path, "-" for standard input, an iterable of strings or of dicts, or a data frame."""
    options.check()
    if not isinstance(source, str | os.PathLike):
        return Questions("The questions", options, values=source)
    if str(source) == "-":
        return Questions("Standard input", options, file=_copied(sys.stdin.buffer))
    name = os.fspath(source)
    path = Path(os.path.abspath(os.path.expanduser(name)))
    try:
        file = path.open("rb")
        if not path.is_file() or path.parent == Path("/dev"):  # a pipe or /dev/stdin: no name to know it by next time
            with file:
                return Questions(name, options, file=_copied(file))
        questions = Questions(name, options, file=file)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from None
    questions.path = path
    return questions


def _copied(stream: BinaryIO) -> BinaryIO:
    """A pipe can be read only once, and the readers look at the start more than once."""
    copy = tempfile.TemporaryFile()  # noqa: SIM115 (Questions closes it)
    shutil.copyfileobj(stream, copy)
    return cast(BinaryIO, copy)


def _read_file(file: BinaryIO, reading: Reading) -> Iterator[Row]:
    format = reading.layout["format"] = _format(file, reading)
    if reading.options.sheet is not None and format != "xlsx":
        raise reading.error(f"--sheet is for XLSX files, and this is {format}.")
    match format:
        case "csv" | "tsv":
            return read_csv(file, reading)
        case "json" | "jsonl":
            return read_json(file, reading)
        case "xlsx":
            from .read_xlsx import read_xlsx

            return read_xlsx(file, reading)
        case "parquet":
            from .read_parquet import read_parquet

            return read_parquet(file, reading)
        case _:
            questions = (line.rstrip("\r\n").lstrip("\ufeff") for line in lines(file, reading))
            return read_records(enumerate(questions, 1), reading, "line")


def _format(file: BinaryIO, reading: Reading) -> str:
    file.seek(0)
    start = file.read(8)
    signed = next((format for signature, format in SIGNATURES.items() if start.startswith(signature)), None)
    path = Path(reading.name)
    format = choose_format(path, reading.options.format or signed)
    if format and (format != "text" or reading.options.format):  # Excel also saves tables as .txt
        return format
    if path.suffix and not format:
        advice = f"Save it as one of these, or say with --format which it is: {', '.join(FORMATS)}."
        raise reading.error(f"reactq does not read {path.suffix} files. {advice}")
    return _format_by_content(file, reading)


def _format_by_content(file: BinaryIO, reading: Reading) -> str:
    # The second line counts too: JSON below a comment is to be refused, and not asked line by line.
    for line in first_lines(file, reading, 2):
        if JSON_LINE.match(line):
            return "jsonl"
        if JSON_DOCUMENT.match(line):
            return "json"
    if reading.options.names_columns or has_header(file, reading):
        return "csv"
    if not Path(reading.name).suffix:
        reading.notes.append(f"{reading.name} has no header that names a question, so each whole line is one.")
    return "text"


def _sampled(rows: Iterator[tuple[int, Row]], count: int, seed: int) -> Iterator[tuple[int, Row]]:
    """The rows that draw the lowest lots. A larger sample holds the smaller one, so its answers are reused."""
    draw = random.Random(seed).random
    chosen = heapq.nsmallest(count, enumerate(rows), key=lambda _: draw())
    return (row for _, row in sorted(chosen))
