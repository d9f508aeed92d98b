"""Telling a question file's format, by what the user says, its first bytes, its name or its content."""

import re
from pathlib import Path
from typing import BinaryIO

from ..formats import FORMATS, choose_format
from .read_csv import has_header
from .read_pass import ReadPass
from .text import first_lines

SIGNATURES = {b"PK\x03\x04": "xlsx", b"PAR1\x15": "parquet"}
JSON_LINE = re.compile(r'\{\s*"')
JSON_DOCUMENT = re.compile(r'\[\s*([{"]|\]?$)|\{$')


def detect_format(file: BinaryIO, reading: ReadPass) -> str:
    path = Path(reading.name)
    format = choose_format(path, reading.options.format or _format_by_signature(file))
    if format is None and path.suffix:
        advice = f"Save it as one of these, or say with --format which it is: {', '.join(FORMATS)}."
        raise reading.error(f"reactq does not read {path.suffix} files. {advice}")
    # The extension .txt settles nothing, since Excel also saves tables under it.
    if format is None or (format == "text" and not reading.options.format):
        return _format_by_content(file, reading)
    return format


def _format_by_signature(file: BinaryIO) -> str | None:
    for signature, format in SIGNATURES.items():
        file.seek(0)
        if file.read(len(signature)) == signature:
            return format
    return None


def _format_by_content(file: BinaryIO, reading: ReadPass) -> str:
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
