"""Compares an answer with the expected value by its type, as HotpotQA's normal form loses signs and decimal points."""

import re
from typing import Any

from ...agent.parsing.loose_json import parse_whole
from ...agent.typed_answers.answers import TRUTH
from ...agent.typed_answers.unknowns import NOT_TEXT, bare, means_unknown
from ...trail.encoding import encode_text
from .final_numbers import final_number, is_numeric, numbers_in
from .metrics import exact_match, expected_texts

# A file of expected values may also write truth as a spreadsheet or a data frame does.
_EXPECTED_TRUTH = TRUTH | dict.fromkeys(("y", "t", "1", "1.0"), True) | dict.fromkeys(("n", "f", "0", "0.0"), False)
# This punctuation changes a word's meaning, as in A-, C#, A* and <18.
_SIGNS = re.compile(r"(?<=\w)[-+#]+(?!\w)|(?<=\b[a-z])\*(?!\*)|[<>]")


def same_value(answer: str, value: Any, expected: Any) -> bool:
    """Whether an answer is right. `value` is the answer as its type, or None if it has no type."""
    if isinstance(value, dict | list):
        return _same_structure(answer, value, expected)
    if isinstance(expected, list):  # Any one of a list is right.
        return any(same_value(answer, value, each) for each in expected)
    # A value is compared as a word, unless the file itself says that a number or a truth value is expected.
    if isinstance(value, str) and isinstance(expected, str):
        return bare(value) == bare(expected)
    return any(_same_scalar(answer, value, text) for text in expected_texts(expected))


def same_text(answer: str, expected: str) -> bool:
    """Whether two texts are an exact match that also agrees in its numbers and signs."""
    if not exact_match(answer, expected) or numbers_in(answer) != numbers_in(expected):
        return False
    return _SIGNS.findall(bare(answer)) == _SIGNS.findall(bare(expected))


def _same_structure(answer: str, value: dict[str, Any] | list[Any], expected: Any) -> bool:
    wanted = parse_whole(expected) if isinstance(expected, str) else expected
    if not isinstance(wanted, dict | list):
        return any(same_text(answer, text) for text in expected_texts(expected))
    is_one_of_several = isinstance(wanted, list) and value in wanted
    return is_one_of_several or _same_part(value, wanted)


def _same_scalar(answer: str, value: Any, expected: str) -> bool:
    truth = value if isinstance(value, bool) else TRUTH.get(bare(answer))
    if truth is not None and bare(expected) in _EXPECTED_TRUTH:
        return truth == _EXPECTED_TRUTH[bare(expected)]
    wanted = final_number(expected) if is_numeric(expected) else None
    if wanted is not None:
        return final_number(answer) == wanted
    if value is None and answer == "null":
        return means_unknown(expected, NOT_TEXT)
    return same_text(answer, expected)


def _same_part(value: Any, expected: Any) -> bool:
    """Compare structures field by field and item by item. A missing field is the same as a null one."""
    if isinstance(value, dict) and isinstance(expected, dict):
        return all(_same_part(value.get(name), expected.get(name)) for name in value | expected)
    if isinstance(value, list) and isinstance(expected, list):
        return len(value) == len(expected) and all(map(_same_part, value, expected))
    if isinstance(value, dict | list) or isinstance(expected, dict | list):
        return False
    text = value if isinstance(value, str) else encode_text(value)
    return value == expected or same_value(text, value, expected)
