"""JSON as models write it: single or curly quotes, bare keys, trailing commas, comments, Python's constants.

Only spelling is forgiven. An open bracket is never closed and a missing value is never supplied.
"""

import json
import math
import re
from contextlib import suppress
from typing import Any

MAX_DEPTH = 32  # Real arguments stay far below this, and the code that stores them could take far more.

_TOKEN = re.compile(
    r"""\s*+(?:
        (?P<string> "[^"\\]*+(?:\\.[^"\\]*+)*" | '[^'\\]*+(?:\\.[^'\\]*+)*' | “[^”]*+” | ‘[^’]*+’ )
      | (?P<key> [^\W\d]\w*+ (?=\s*+[:=：]) )
      | (?P<comment> (?://|\#)[^\n]*+ )
      | (?P<other> [\w.+-]++ | [][{}:,=：，｛｝] )
    )""",
    re.VERBOSE | re.DOTALL,
)
_SPELLINGS = {"True": "true", "False": "false", "None": "null", "=": ":", "：": ":", "，": ",", "｛": "{", "｝": "}"}
_QUOTE_OR_ESCAPE = re.compile(r'"|\\.', re.DOTALL)
# This matches the start of an object, or of a list that opens a line and is no citation such as "[1] Smith".
_OPENING = re.compile(r"""\{(?=\s*+["'“]?\w)|(?:^|(?<=```json)|(?<=: ))[ \t]*+\[(?!\d++\]:? *+\w)""", re.MULTILINE)
_REQUOTED = {'"': '\\"', "\\'": "'"}


class BrokenJSON(ValueError):
    """The text is not JSON, even loosely."""

    def __init__(self, end: int) -> None:
        self.end = end  # how far it was read


def _finite(number: str) -> float:
    value = float(number)
    if not math.isfinite(value):
        raise ValueError("Providers refuse a history that holds NaN or Infinity.")
    return value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs) and any(members[key] != value for key, value in pairs):
        raise ValueError("A key has two values.")
    return members


_DECODER = json.JSONDecoder(strict=False, parse_float=_finite, parse_constant=_finite, object_pairs_hook=_object)


def parse_strict(text: str) -> Any:
    """The value of well-formed JSON, or None. This is the fast path."""
    try:
        value, end = _DECODER.raw_decode(text)
        if text.count("{") + text.count("[") > MAX_DEPTH:
            parse_loose(text)  # It raises if the value is too deep.
    except (ValueError, RecursionError):
        return None
    return None if text[end:].strip() else value


def parse_loose(text: str, position: int = 0) -> tuple[Any, int]:
    """The value that starts at `position`, and where it ends. Raises BrokenJSON."""
    tokens: list[str] = []
    depth = 0
    while match := _TOKEN.match(text, position):
        position = match.end()
        if match["comment"] and tokens and not tokens[-1][-1].isdigit():  # After a digit, // is a division.
            continue
        token = _strict_spelling(match)
        if token in ("{", "["):
            depth += 1
        elif token in ("}", "]"):
            depth -= 1
            if tokens and tokens[-1] == ",":
                tokens.pop()
        tokens.append(token)
        if depth <= 0:
            with suppress(ValueError):
                return _DECODER.decode(" ".join(tokens)), position
        if not 0 < depth <= MAX_DEPTH:
            break
    raise BrokenJSON(position)


def _strict_spelling(match: re.Match[str]) -> str:
    token = match[0].lstrip()
    if match["string"]:
        inside = _QUOTE_OR_ESCAPE.sub(lambda found: _REQUOTED.get(found[0], found[0]), token[1:-1])
        return f'"{inside}"'
    if match["key"]:
        return f'"{token}"'
    return _SPELLINGS.get(token, token)


def parse_whole(text: str) -> Any:
    """The one value that fills the text, or None."""
    try:
        value, end = parse_loose(text)
    except ValueError:
        return None
    return None if text[end:].strip() else value


def values_in(text: str) -> tuple[list[Any], list[str]]:
    """Find the objects, and the lists that open a line, among other text. A broken object is given as None.

    Returns them, and the remarks: the text before, between and after them.
    """
    values: list[Any] = []
    remarks: list[str] = []
    position = 0
    remark_start = 0
    while opening := _OPENING.search(text, position):
        try:
            value, position = parse_loose(text, opening.start())
        except BrokenJSON as error:
            if opening[0].endswith("{"):
                values.append(None)  # It is a value all the same, and equals no other.
            position = max(error.end, opening.end())
            continue
        values.append(value)
        remarks.append(text[remark_start : opening.start()])
        remark_start = position
    return values, [*remarks, text[remark_start:]]
