"""Bytes into lines of text."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import BinaryIO, TextIO

from ..limits import MAX_LINE_CHARACTERS
from .read_pass import ReadPass

ENCODING_ADVICE = "Name its encoding, as in --encoding gb18030, cp1252 or utf-16, or save it as UTF-8."
# UTF-16 can pass for UTF-8, with a NUL for every other character. A few NULs in a line are just data.
UTF16_NUL_SHARE = 1 / 3
MAX_STRAY_NULS = 2
REPLACEMENT_CHARACTER = "\ufffd"


@contextmanager
def open_text(file: BinaryIO, reading: ReadPass, errors: str = "strict") -> Iterator[TextIO]:
    """Give the file's text from its start, with line ends as they are. The file stays open afterwards."""
    encoding = codecs.lookup(reading.options.encoding or "utf-8").name
    file.seek(0)
    text = io.TextIOWrapper(file, "utf-8-sig" if encoding == "utf-8" else encoding, errors, newline="")
    try:
        yield text
    except UnicodeError as error:
        place = None
        if isinstance(error, UnicodeDecodeError) and errors == "strict":
            place = _undecodable_line(file, reading)
        raise reading.error(f"this is not {encoding.upper()} text. {ENCODING_ADVICE}", place) from None
    finally:
        if not file.closed:
            text.detach()


def lines(file: BinaryIO, reading: ReadPass) -> Iterator[str]:
    with open_text(file, reading) as text:
        number = 0
        while line := text.readline(MAX_LINE_CHARACTERS + 1):
            number += 1
            if len(line) > MAX_LINE_CHARACTERS:
                raise reading.error(f"the line is over {MAX_LINE_CHARACTERS:,} characters long.", f"line {number}")
            # Every line is checked, since PowerShell's >> adds UTF-16 to the end of any file.
            if "\0" in line and _looks_like_utf16(line):
                raise reading.error(f"this does not read as text. {ENCODING_ADVICE}", f"line {number}")
            yield line


def _looks_like_utf16(line: str) -> bool:
    nuls = line.count("\0")
    return nuls > MAX_STRAY_NULS and nuls > len(line) * UTF16_NUL_SHARE


def first_lines(file: BinaryIO, reading: ReadPass, count: int) -> list[str]:
    """Return the first lines that are not blank."""
    return list(islice(filter(None, map(str.strip, lines(file, reading))), count))


def _undecodable_line(file: BinaryIO, reading: ReadPass) -> str | None:
    """Text is decoded in blocks, so the error itself does not know its line."""
    with open_text(file, reading, errors="replace") as text:
        number = 0
        while line := text.readline(MAX_LINE_CHARACTERS):
            number += 1
            if REPLACEMENT_CHARACTER in line:
                return f"line {number}"
    return None
