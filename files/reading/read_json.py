"""Questions from JSON and JSONL."""

import contextlib
import json
from collections.abc import Iterator
from typing import Any, BinaryIO

from ..limits import MAX_JSON_CHARACTERS
from ..rows import BadRow, QuestionRow
from ..values import TOO_DEEP, LongNumber, fits_a_float
from .chat_messages import holds_chat
from .columns import simplify, unique_names, wanted_names
from .json_arrays import items, skip_space
from .read_pass import ReadPass
from .records import read_records
from .text import first_lines, lines, open_text

JSON_ERRORS = (ValueError, RecursionError, BadRow)
PEEK_CHARACTERS = 4096  # Only the first character is wanted, but white space may come before it.


def read_json(file: BinaryIO, reading: ReadPass) -> Iterator[QuestionRow]:
    # Each of the two formats is often saved under the other's extension.
    if _first_character(file, reading) == "[":
        return read_records(enumerate(_read_array(file, reading), 1), reading, "item")
    if reading.layout["format"] == "json" or first_lines(file, reading, 1) == ["{"]:
        return read_records(enumerate(_read_document(file, reading), 1), reading, "item")
    return read_records(_read_lines(file, reading), reading, "line")


def _first_character(file: BinaryIO, reading: ReadPass) -> str:
    """Return the first character that is not white space, or "" if there is none."""
    with open_text(file, reading) as stream:
        while block := stream.read(PEEK_CHARACTERS):
            if not block.isspace():
                return block.lstrip()[0]
    return ""


def _decoder(reading: ReadPass) -> json.JSONDecoder:
    """Return a decoder that loses nothing: neither a repeated key's value, nor a long number's digits."""
    long_number_keys: dict[str, bool] = reading.layout.setdefault("long_number_keys", {})
    saw_a_long_number = False

    def number(literal: str) -> float | LongNumber:
        nonlocal saw_a_long_number
        if fits_a_float(literal):
            return float(literal)
        saw_a_long_number = True
        return LongNumber(literal)

    def fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = dict(pairs)
        if len(found) < len(pairs):
            keys, values = zip(*pairs, strict=True)
            found = dict(zip(unique_names(keys), values, strict=True))
        if saw_a_long_number:
            long_number_keys.update((key, True) for key, value in found.items() if _has_a_long_number(value))
        return found

    return json.JSONDecoder(parse_float=number, object_pairs_hook=fields, strict=False)


def _has_a_long_number(value: Any) -> bool:
    return isinstance(value, LongNumber) or (isinstance(value, list) and any(map(_has_a_long_number, value)))


def _describe_error(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"this is not valid JSON ({error.msg.removesuffix(' at')} at character {error.colno})."
    if isinstance(error, RecursionError):
        return TOO_DEEP
    if isinstance(error, BadRow):
        return str(error)
    # The decoder's only other ValueError is Python's limit on the length of an integer.
    return "a number has thousands of digits. Put it in quotes."


def _read_lines(file: BinaryIO, reading: ReadPass) -> Iterator[tuple[int, Any]]:
    decode = _decoder(reading).decode
    for number, line in enumerate(lines(file, reading), 1):
        if line := line.lstrip("\ufeff").strip():  # Files that were joined with cat keep their byte-order marks.
            try:
                yield number, decode(line)
            except JSON_ERRORS as error:
                raise reading.error(_describe_error(error), f"line {number}") from None


@contextlib.contextmanager
def _explaining_errors(reading: ReadPass) -> Iterator[None]:
    try:
        yield
    except JSON_ERRORS as error:
        place = f"line {error.lineno}" if isinstance(error, json.JSONDecodeError) else None
        raise reading.error(_describe_error(error), place) from None


def _read_array(file: BinaryIO, reading: ReadPass) -> Iterator[Any]:
    with _explaining_errors(reading), open_text(file, reading) as stream:
        yield from items(stream, _decoder(reading).raw_decode)


def _read_document(file: BinaryIO, reading: ReadPass) -> list[Any]:
    with open_text(file, reading) as stream:
        text = stream.read(MAX_JSON_CHARACTERS + 1)
    if len(text) > MAX_JSON_CHARACTERS:
        raise reading.error(
            f"a JSON object takes up to {MAX_JSON_CHARACTERS:,} characters. Save a bare array, or JSONL."
        )
    decode = _decoder(reading).raw_decode
    values = []
    position = skip_space(text, 0)
    with _explaining_errors(reading):
        while position < len(text):
            value, end = decode(text, position)
            values.append(value)
            position = skip_space(text, end)
    if len(values) == 1 and isinstance(values[0], dict):
        return _rows_within(values[0], reading)
    return values


def _rows_within(whole: dict[str, Any], reading: ReadPass) -> list[Any]:
    """Return the rows of a lone object, which either wraps the array of rows or is the only row."""
    wanted = wanted_names(reading.options)
    arrays = {key: value for key, value in whole.items() if _may_be_rows(key, value, wanted)}
    likely = [key for key, rows in arrays.items() if simplify(key) in wanted or _has_question(rows[0], wanted)]
    if not arrays or (not likely and _has_question(whole, wanted)):
        return [whole]
    keys = likely or list(arrays)
    if len(keys) > 1:
        raise reading.error(f"the questions could be in {', '.join(map(repr, keys))}. Save one array on its own.")
    if len(whole) > 1:
        reading.notes.append(f"Read the array {keys[0]!r} of {reading.name}, and skipped the keys beside it.")
    return arrays[keys[0]]


def _may_be_rows(key: str, value: Any, wanted: frozenset[str]) -> bool:
    """Any array may be the rows, except one question's chat messages."""
    if not isinstance(value, list) or not value:
        return False
    return _has_question(value[0], wanted) or not holds_chat(key, value)


def _has_question(row: Any, wanted: frozenset[str]) -> bool:
    if not isinstance(row, dict):
        return False
    return any(
        (simplify(key) in wanted and isinstance(value, str)) or holds_chat(key, value) for key, value in row.items()
    )
