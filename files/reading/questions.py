"""A source of questions: a file, standard input or Python values."""

import hashlib
import heapq
import os
import random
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
from ..rows import Layout, QuestionRow
from .detection import detect_format
from .places import Places
from .read_csv import read_csv
from .read_json import read_json
from .read_options import ReadOptions
from .read_pass import ReadPass
from .read_python import read_python
from .records import read_records
from .text import lines

RECIPE_DIGITS = 16  # Recipes are stored with batches, so this length must not change.


class Questions:
    """Iterating gives each question with its row's fields. `layout` and `notes` are complete once that has ended."""

    def __init__(self, name: str, options: ReadOptions, *, file: BinaryIO | None = None, values: Any = None) -> None:
        self.path: Path | None = None
        self.digest: str | None = None
        self.layout: Layout = {}
        self.notes: list[str] = []  # sentences for the user, on what was skipped or assumed
        self._name = name
        self._options = options
        self._file = file
        self._values = values
        self._places = Places()
        self._instructions = ""
        if file:
            weakref.finalize(self, file.close)
            file.seek(0)
            self.digest = hashlib.file_digest(cast(Any, file), "sha256").hexdigest()

    def __iter__(self) -> Iterator[QuestionRow]:
        reading = ReadPass(self._name, self._options, instructions=self._instructions)
        self.layout = reading.layout
        self.notes = reading.notes
        numbered = ((reading.number, row) for row in self._rows(reading))
        if self._options.sample:
            numbered = _sample(numbered, self._options.sample, self._options.seed)
        elif self._options.limit:
            numbered = islice(numbered, self._options.limit)
        places = self._places = Places()
        for number, row in numbered:
            places.add(reading.unit, number)
            yield row
        if not places.count:
            raise reading.error("there are no questions.")

    def place(self, position: int) -> str:
        """Return where a question that has been read is, such as "line 7". The first has position 0."""
        return self._places.of(position)

    @property
    def recipe(self) -> str:
        """A digest of how a row becomes its question. Like the layout, it is complete once the rows have been read."""
        made_of = [self._options.column, self._options.template, sorted(self.layout["columns"])]
        return hashlib.sha256(ascii(made_of).encode()).hexdigest()[:RECIPE_DIGITS]

    def take_instructions(self) -> str:
        """Return the system message that all rows share, if any. The questions then leave it to the agent."""
        if self._can_be_read_twice():
            self._instructions = self._shared_system_message()
        return self._instructions

    def _can_be_read_twice(self) -> bool:
        is_data_frame = hasattr(self._values, "columns")
        return self._file is not None or isinstance(self._values, list | tuple) or is_data_frame

    def _shared_system_message(self) -> str:
        reading = ReadPass(self._name, self._options)
        shared = ""
        with suppress(InputError):  # The real pass reports the error, if it gets that far.
            # A workbook is slow to open, and is no place for chat messages.
            if self._file and detect_format(self._file, reading) == "xlsx":
                return ""
            for _ in self._rows(reading):
                shared = shared or reading.system_message
                if not shared or reading.system_message != shared:
                    return ""
        return shared

    def _rows(self, reading: ReadPass) -> Iterator[QuestionRow]:
        return _read_file(self._file, reading) if self._file else read_python(self._values, reading)


def read_questions(source: Any, options: ReadOptions = ReadOptions()) -> Questions:  # noqa: B008 (it is frozen)
    """`source` is a path, "-" for standard input, an iterable of strings or of dicts, or a data frame."""
    options.check()
    if not isinstance(source, str | os.PathLike):
        return Questions("The questions", options, values=source)
    if str(source) == "-":
        return Questions("Standard input", options, file=_copy_to_disk(sys.stdin.buffer))
    name = os.fspath(source)
    path = Path(os.path.abspath(os.path.expanduser(name)))
    try:
        file = path.open("rb")
        # A pipe or /dev/stdin gets no path, since that would not name the same questions next time.
        if not path.is_file() or path.parent == Path("/dev"):
            with file:
                return Questions(name, options, file=_copy_to_disk(file))
        questions = Questions(name, options, file=file)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from None
    questions.path = path
    return questions


def _copy_to_disk(stream: BinaryIO) -> BinaryIO:
    """A pipe can be read only once, and the readers look at the start more than once."""
    copy = tempfile.TemporaryFile()  # noqa: SIM115 (Questions closes it)
    shutil.copyfileobj(stream, copy)
    return cast(BinaryIO, copy)


def _read_file(file: BinaryIO, reading: ReadPass) -> Iterator[QuestionRow]:
    format = detect_format(file, reading)
    reading.layout["format"] = format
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


def _sample(rows: Iterator[tuple[int, QuestionRow]], count: int, seed: int) -> Iterator[tuple[int, QuestionRow]]:
    """Pick the rows that draw the lowest numbers. A larger sample holds the smaller one, so its answers are reused."""
    draw = random.Random(seed).random
    chosen = heapq.nsmallest(count, enumerate(rows), key=lambda _: draw())
    return (row for _, row in sorted(chosen))
