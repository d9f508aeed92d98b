"""The items of a JSON array, one at a time.

Streaming parsers keep neither repeated keys nor long numbers, so this slides the standard decoder along the file.
"""

import re
from collections.abc import Callable, Iterator
from json import JSONDecodeError
from typing import Any, TextIO

from ..limits import MAX_JSON_CHARACTERS

BLOCK = 2**20
_OPENING = re.compile(r"\s*+\[\s*+(?:(?P<end>\])|(?=\S))")
_AFTER_ITEM = re.compile(r"\s*+(?:(?P<end>\])|,\s*+(?=\S))")
SPACE = re.compile(r"\s*+")


def items(stream: TextIO, decode: Callable[[str, int], tuple[Any, int]]) -> Iterator[Any]:
    """`decode` is a decoder's `raw_decode`. Raises JSONDecodeError, with its place in the whole file."""
    text, at, mark = "", 0, None
    lines = column = 0  # before `text`

    def complain(message: str, position: int) -> JSONDecodeError:
        fault = JSONDecodeError(message, text, position)
        fault.colno += column * (fault.lineno == 1)
        fault.lineno += lines
        return fault

    def read_more() -> bool:
        nonlocal text, at, lines, column
        if len(text) - at > MAX_JSON_CHARACTERS or not (more := stream.read(max(BLOCK, len(text) - at))):
            return False
        last_break = text.rfind("\n", 0, at)
        lines, column = lines + text.count("\n", 0, at), at - last_break - 1 + column * (last_break < 0)
        text, at = text[at:] + more, 0
        return True

    while not (mark and mark["end"]):
        try:
            value, end = decode(text, at) if mark else (None, at)
            if not (following := (_AFTER_ITEM if mark else _OPENING).match(text, end)):
                raise JSONDecodeError("Expecting ',' and an item, or ']'", text, end)
        except JSONDecodeError as fault:  # the item may merely go on past the text in hand
            if read_more():
                continue
            raise complain(fault.msg, fault.pos) from None
        if mark:
            yield value
        at, mark = following.end(), following
    while (space := SPACE.match(text, at)) and (at := space.end()) == len(text):
        if not read_more():
            return
    raise complain("Extra data", at)
