"""JSON as models write it: single or curly quotes, bare keys, trailing commas, comments, Python's constants.

Only spelling is forgiven. An open bracket is never closed and a missing value is never supplied.
"""

import json
import math
import re
from contextlib import suppress
from typing import Any

MAX_DEPTH = 32  # far beyond real arguments, and far below what would overflow the stack of whatever stores them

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
_OPENING = re.compile(r"""\{(?=\s*+["'“]?\w)|(?:^|(?<=```json)|(?<=: ))[ \t]*+\[(?!\d++\]:? *+\w)""", re.MULTILINE)
_REQUOTED = {'"': '\\"', "\\'": "'"}


class BrokenJSON(ValueError):
    def __init__(self, end: int) -> None:
        self.end = end  # how far it was read


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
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
            parse_loose(text)  # it measures the depth
    except (ValueError, RecursionError):
        return None
    return None if text[end:].strip() else value


def parse_loose(text: str, position: int = 0) -> tuple[Any, int]:
    """The value that starts at `position`, and where it ends. Raises BrokenJSON."""
    tokens: list[str] = []
    depth = 0
    while match := _TOKEN.match(text, position):
        position = match.end()
        token = match[0].lstrip()
        if match["comment"] and tokens and not tokens[-1][-1].isdigit():  # but 7 // 2 is a division
            continue
        if match["string"]:
            token = '"' + _QUOTE_OR_ESCAPE.sub(lambda found: _REQUOTED.get(found[0], found[0]), token[1:-1]) + '"'
        elif match["key"]:
            token = f'"{token}"'
        token = _SPELLINGS.get(token, token)
        if token in ("{", "["):
            depth += 1
        elif token in ("}", "]"):
            depth -= 1
            if tokens[-1:] == [","]:
                tokens.pop()
        tokens.append(token)
        if depth <= 0:
            with suppress(ValueError):
                return _DECODER.decode(" ".join(tokens)), position
        if not 0 < depth <= MAX_DEPTH:
            break
    raise BrokenJSON(position)


def parse_whole(text: str) -> Any:
    """The one value that fills the text, or None."""
    try:
        value, end = parse_loose(text)
    except ValueError:
        return None
    return None if text[end:].strip() else value


def values_in(text: str) -> tuple[list[Any], list[str]]:
    """The objects, and the lists that open a line, among other text. Also the text before, between and after them."""
    values: list[Any] = []
    remarks: list[str] = []
    position = remark_start = 0
    while opening := _OPENING.search(text, position):
        try:
            value, position = parse_loose(text, opening.start())
        except BrokenJSON as error:
            if opening[0].endswith("{"):
                values.append(None)  # it is a value all the same, and equals no other
            position = max(error.end, opening.end())
            continue
        values.append(value)
        remarks.append(text[remark_start : opening.start()])
        remark_start = position
    return values, [*remarks, text[remark_start:]]
