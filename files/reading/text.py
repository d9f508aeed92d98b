"""Bytes into lines of text."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import BinaryIO, TextIO

from ..limits import MAX_LINE_CHARACTERS
from ..options import Reading

ENCODING_ADVICE = "Name its encoding, as in --encoding gb18030, cp1252 or utf-16, or save it as UTF-8."


@contextmanager
def open_text(file: BinaryIO, reading: Reading, errors: str = "strict") -> Iterator[TextIO]:
    """The file's text from its start, with line ends as they are. The file stays open afterwards."""
    encoding = codecs.lookup(reading.options.encoding or "utf-8").name
    file.seek(0)
    text = io.TextIOWrapper(file, "utf-8-sig" if encoding == "utf-8" else encoding, errors, newline="")
    try:
        yield text
    except UnicodeError as error:
        place = (
            _undecodable_line(file, reading) if isinstance(error, UnicodeDecodeError) and errors == "strict" else None
        )
        raise reading.error(f"this is not {encoding.upper()} text. {ENCODING_ADVICE}", place) from None
    finally:
        if not file.closed:
            text.detach()


def lines(file: BinaryIO, reading: Reading) -> Iterator[str]:
    with open_text(file, reading) as text:
        number = 0
        while line := text.readline(MAX_LINE_CHARACTERS + 1):
            number += 1
            if len(line) > MAX_LINE_CHARACTERS:
                raise reading.error(f"the line is over {MAX_LINE_CHARACTERS:,} characters long.", f"line {number}")
            # UTF-16 can pass for UTF-8, and PowerShell's >> adds it to the end of any file.
            if "\0" in line and line.count("\0") > max(2, len(line) // 3):
                raise reading.error(f"this does not read as text. {ENCODING_ADVICE}", f"line {number}")
            yield line


def first_lines(file: BinaryIO, reading: Reading, count: int) -> list[str]:
    """The first lines that are not blank."""
    return list(islice(filter(None, map(str.strip, lines(file, reading))), count))


def _undecodable_line(file: BinaryIO, reading: Reading) -> str | None:
    """Text is decoded in blocks, so the error itself does not know its line."""
    with open_text(file, reading, errors="replace") as text:
        bounded_lines = iter(lambda: text.readline(MAX_LINE_CHARACTERS), "")
        return next((f"line {number}" for number, line in enumerate(bounded_lines, 1) if "\ufffd" in line), None)
