"""Questions from JSON and JSONL."""

import contextlib
import json
from collections.abc import Iterator
from typing import Any, BinaryIO

from ..limits import MAX_JSON_CHARACTERS
from ..options import BadRow, Reading, Row
from ..values import TOO_DEEP, LongNumber, fits_a_float
from .chat_form import holds_chat
from .columns import simplified, unique_names, wanted_names
from .json_arrays import SPACE, items
from .records import read_records
from .text import first_lines, lines, open_text

FAULTS = (ValueError, RecursionError, BadRow)


def read_json(file: BinaryIO, reading: Reading) -> Iterator[Row]:
    # Each of the two formats is often saved under the other's extension.
    with open_text(file, reading) as stream:
        opening = next(filter(None, map(str.lstrip, iter(lambda: stream.read(4096), ""))), "")
    if opening.startswith("["):
        return read_records(enumerate(_array(file, reading), 1), reading, "item")
    if reading.layout["format"] == "json" or first_lines(file, reading, 1) == ["{"]:
        return read_records(enumerate(_document(file, reading), 1), reading, "item")
    return read_records(_each_line(file, reading), reading, "line")


def _decoder(reading: Reading) -> json.JSONDecoder:
    """A decoder that loses nothing: neither a repeated key's value, nor a long number's digits."""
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
            found = dict(zip(unique_names([key for key, _ in pairs]), (value for _, value in pairs), strict=True))
        if saw_a_long_number:
            long_number_keys.update((key, True) for key, value in found.items() if _has_a_long_number(value))
        return found

    return json.JSONDecoder(parse_float=number, object_pairs_hook=fields, strict=False)


def _has_a_long_number(value: Any) -> bool:
    return isinstance(value, LongNumber) or (isinstance(value, list) and any(map(_has_a_long_number, value)))


def _explained(fault: Exception) -> str:
    if isinstance(fault, json.JSONDecodeError):
        return f"this is not valid JSON ({fault.msg.removesuffix(' at')} at character {fault.colno})."
    if isinstance(fault, RecursionError):
        return TOO_DEEP
    return str(fault) if isinstance(fault, BadRow) else "a number has thousands of digits. Put it in quotes."


def _each_line(file: BinaryIO, reading: Reading) -> Iterator[tuple[int, Any]]:
    decode = _decoder(reading).decode
    for number, line in enumerate(lines(file, reading), 1):
        if line := line.lstrip("\ufeff").strip():  # files joined with cat keep their byte-order marks
            try:
                yield number, decode(line)
            except FAULTS as fault:
                raise reading.error(_explained(fault), f"line {number}") from None


@contextlib.contextmanager
def _explaining(reading: Reading) -> Iterator[None]:
    try:
        yield
    except FAULTS as fault:
        place = f"line {fault.lineno}" if isinstance(fault, json.JSONDecodeError) else None
        raise reading.error(_explained(fault), place) from None


def _array(file: BinaryIO, reading: Reading) -> Iterator[Any]:
    with _explaining(reading), open_text(file, reading) as stream:
        yield from items(stream, _decoder(reading).raw_decode)


def _document(file: BinaryIO, reading: Reading) -> list[Any]:
    with open_text(file, reading) as stream:
        text = stream.read(MAX_JSON_CHARACTERS + 1)
    if len(text) > MAX_JSON_CHARACTERS:
        raise reading.error(
            f"a JSON object takes up to {MAX_JSON_CHARACTERS:,} characters. Save a bare array, or JSONL."
        )
    decode, values, position = _decoder(reading).raw_decode, [], 0
    with _explaining(reading):
        while (space := SPACE.match(text, position)) and space.end() < len(text):
            value, position = decode(text, space.end())
            values.append(value)
    return _rows_within(values[0], reading) if len(values) == 1 and isinstance(values[0], dict) else values


def _rows_within(whole: dict[str, Any], reading: Reading) -> list[Any]:
    """A lone object either wraps the array of rows, or is the only row."""
    wanted = wanted_names(reading.options)

    def has_question(row: Any) -> bool:
        if not isinstance(row, dict):
            return False
        return any(
            (simplified(key) in wanted and isinstance(value, str)) or holds_chat(key, value)
            for key, value in row.items()
        )

    arrays = {key: value for key, value in whole.items() if isinstance(value, list) and value}
    arrays = {key: rows for key, rows in arrays.items() if has_question(rows[0]) or not holds_chat(key, rows)}
    likely = [key for key, rows in arrays.items() if simplified(key) in wanted or has_question(rows[0])]
    if has_question(whole) and not likely:
        return [whole]
    keys = likely or list(arrays)
    if len(keys) > 1:
        raise reading.error(f"the questions could be in {', '.join(map(repr, keys))}. Save one array on its own.")
    if keys and len(whole) > 1:
        reading.notes.append(f"Read the array {keys[0]!r} of {reading.name}, and skipped the keys beside it.")
    return arrays[keys[0]] if keys else [whole]
