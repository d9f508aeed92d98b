"""The items of a JSON array, one at a time.

Streaming parsers keep neither repeated keys nor long numbers, so this slides the standard decoder along the file.
"""

import re
from collections.abc import Callable, Iterator
from json import JSONDecodeError
from typing import Any, TextIO

from ..limits import MAX_JSON_CHARACTERS

RawDecode = Callable[[str, int], tuple[Any, int]]  # a decoder's `raw_decode`

BLOCK = 2**20  # The file is read this many characters at a time, so that few items span two blocks.
SPACE = re.compile(r"\s*+")
# Each of these needs to see the array's end or the next item's start, so neither matches where a block cuts it short.
_OPENING = re.compile(r"\s*+\[\s*+(?:(?P<end>\])|(?=\S))")
_AFTER_ITEM = re.compile(r"\s*+(?:(?P<end>\])|,\s*+(?=\S))")


def items(stream: TextIO, decode: RawDecode) -> Iterator[Any]:
    """Yield the array's items. A JSONDecodeError gives its place in the whole file."""
    window = _TextWindow(stream)

    def read_opening(text: str, start: int) -> tuple[None, re.Match[str]]:
        return None, _expect(_OPENING, text, start)

    def read_item(text: str, start: int) -> tuple[Any, re.Match[str]]:
        item, end = decode(text, start)
        return item, _expect(_AFTER_ITEM, text, end)

    _, separator = window.consume(read_opening)
    while not separator["end"]:
        item, separator = window.consume(read_item)
        yield item
    window.expect_end()


def skip_space(text: str, start: int) -> int:
    """Return the position of the next character that is not white space, or else the text's length."""
    space = SPACE.match(text, start)
    return space.end() if space else start


def _expect(separator: re.Pattern[str], text: str, start: int) -> re.Match[str]:
    found = separator.match(text, start)
    if not found:
        raise JSONDecodeError("Expecting ',' and an item, or ']'", text, start)
    return found


class _TextWindow:
    """The part of a stream that is in memory. What has been consumed is dropped when more is read."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._text = ""
        self._position = 0
        self._lines_dropped = 0
        self._columns_dropped = 0  # from the line on which the text starts

    def consume(self, read: Callable[[str, int], tuple[Any, re.Match[str]]]) -> tuple[Any, re.Match[str]]:
        """Read a value and the separator after it, and move past both."""
        while True:
            try:
                value, separator = read(self._text, self._position)
            except JSONDecodeError as error:
                # The value may merely go on past the text in hand.
                if not self._read_more():
                    raise self._error(error.msg, error.pos) from None
            else:
                self._position = separator.end()
                return value, separator

    def expect_end(self) -> None:
        while True:
            self._position = skip_space(self._text, self._position)
            if self._position < len(self._text):
                raise self._error("Extra data", self._position)
            if not self._read_more():
                return

    def _read_more(self) -> bool:
        unread = len(self._text) - self._position
        if unread > MAX_JSON_CHARACTERS:
            return False
        # The text at least doubles, so that a huge item is decoded only a few times.
        more = self._stream.read(max(BLOCK, unread))
        if not more:
            return False
        dropped = self._text[: self._position]
        _, newline, last_line = dropped.rpartition("\n")
        if newline:
            self._lines_dropped += dropped.count("\n")
            self._columns_dropped = 0
        self._columns_dropped += len(last_line)
        self._text = self._text[self._position :] + more
        self._position = 0
        return True

    def _error(self, message: str, position: int) -> JSONDecodeError:
        error = JSONDecodeError(message, self._text, position)
        if error.lineno == 1:
            error.colno += self._columns_dropped
        error.lineno += self._lines_dropped
        return error
