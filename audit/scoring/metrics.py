"""The metrics that compare two texts. Each says how near an answer is to the expected one, from 0 to 1."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Callable
from typing import Any

from ...agent.parsing import labels
from ...trail.encoding import encode_text
from .final_numbers import final_number

_CHINESE = re.compile("([\u3400-\u9fff])")
_ARTICLES = re.compile(r"\b(a|an|the)\b")
_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ALL_OR_NOTHING = (["yes"], ["no"], ["noanswer"])  # HotpotQA gives no partial credit where either side is one of these.


def expected_texts(value: Any) -> list[str]:
    """The texts that count as right for an expected value. A list gives several, and an empty cell gives none."""
    if isinstance(value, list):
        return [text for each in value for text in expected_texts(each)]
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    if value is None or value != value:  # Only NaN differs from itself, and a data frame uses it for "empty".
        return []
    text = value if isinstance(value, str) else encode_text(value)
    return [text] if text.strip() else []


def conclusion(answer: str) -> str:
    """The part that is scored: what follows a closing "Final Answer:", or else all of it."""
    last = labels.split(answer)[-1]
    return last.body if last.kind == "answer" and not last.fenced else answer


def _tokens(text: str) -> list[str]:
    """HotpotQA's normal form: lower case, with no punctuation or articles. Chinese counts by character."""
    if _CHINESE.search(text):
        text = _without_unicode_punctuation(unicodedata.normalize("NFKC", text))
    text = text.lower().translate(_PUNCTUATION)
    text = _ARTICLES.sub(" ", text)
    return _CHINESE.sub(r" \1 ", text).split()


def _without_unicode_punctuation(text: str) -> str:
    return "".join(character for character in text if not unicodedata.category(character).startswith("P"))


def exact_match(answer: str, expected: str) -> float:
    return float(_tokens(answer) == _tokens(expected))


def f1(answer: str, expected: str) -> float:
    given = _tokens(answer)
    wanted = _tokens(expected)
    if given != wanted and (given in _ALL_OR_NOTHING or wanted in _ALL_OR_NOTHING):
        return 0.0
    shared = (Counter(given) & Counter(wanted)).total()
    return 2 * shared / (len(given) + len(wanted)) if shared else 0.0


def numeric_match(answer: str, expected: str) -> float:
    wanted = final_number(expected)
    return float(wanted is not None and final_number(answer) == wanted)


METRICS: dict[str, Callable[[str, str], float]] = {"exact_match": exact_match, "f1": f1, "numeric": numeric_match}
