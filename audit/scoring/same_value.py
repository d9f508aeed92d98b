"""Whether an answer is the expected value, by its type. HotpotQA's normal form would lose signs and decimal points."""

import re
from typing import Any

from ...agent.parsing.loose_json import parse_whole
from ...agent.typed_answers.answers import TRUTH
from ...agent.typed_answers.unknowns import NOT_TEXT, bare, means_unknown
from ...trail.encoding import encode_text
from .final_numbers import final_number, is_numeric, numbers_in
from .metrics import exact_match, expected_texts

_TRUTH = TRUTH | dict.fromkeys(("y", "t", "1", "1.0"), True) | dict.fromkeys(("n", "f", "0", "0.0"), False)
_SIGNS = re.compile(r"(?<=\w)[-+#]+(?!\w)|(?<=\b[a-z])\*(?!\*)|[<>]")  # as in A-, C#, A* and <18


def same_value(answer: str, value: Any, expected: Any) -> bool:
    """`value` is None where the answer has no type."""
    if isinstance(value, dict | list):
        wanted = parse_whole(expected) if isinstance(expected, str) else expected
        if isinstance(wanted, dict | list):
            return _same_part(value, wanted) or (isinstance(wanted, list) and value in wanted)
        return any(same_text(answer, text) for text in expected_texts(expected))
    if isinstance(expected, list):
        return any(same_value(answer, value, each) for each in expected)
    # A value is compared as a word, unless the file itself says that a number or a truth value is expected.
    if isinstance(value, str) and isinstance(expected, str):
        return bare(value) == bare(expected)
    return any(_same_scalar(answer, value, text) for text in expected_texts(expected))


def same_text(answer: str, expected: str) -> bool:
    if not exact_match(answer, expected) or numbers_in(answer) != numbers_in(expected):
        return False
    return _SIGNS.findall(bare(answer)) == _SIGNS.findall(bare(expected))


def _same_scalar(answer: str, value: Any, expected: str) -> bool:
    truth = value if isinstance(value, bool) else TRUTH.get(bare(answer))
    if truth is not None and bare(expected) in _TRUTH:
        return truth == _TRUTH[bare(expected)]
    if is_numeric(expected) and (wanted := final_number(expected)) is not None:
        return final_number(answer) == wanted
    if value is None and answer == "null":
        return means_unknown(expected, NOT_TEXT)
    return same_text(answer, expected)


def _same_part(value: Any, expected: Any) -> bool:
    if isinstance(value, dict) and isinstance(expected, dict):
        return all(_same_part(value.get(name), expected.get(name)) for name in value | expected)
    if isinstance(value, list) and isinstance(expected, list):
        return len(value) == len(expected) and all(map(_same_part, value, expected))
    if isinstance(value, dict | list) or isinstance(expected, dict | list):
        return False
    text = value if isinstance(value, str) else encode_text(value)
    return value == expected or same_value(text, value, expected)
