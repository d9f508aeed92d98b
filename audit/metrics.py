"""How near an answer is to the expected one, from 0 to 1."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Callable
from decimal import Decimal

_CHINESE = re.compile("([\u3400-\u9fff])")
_ARTICLES = re.compile(r"\b(a|an|the)\b")
_PUNCTUATION = str.maketrans("", "", string.punctuation)
_NUMBER = re.compile(r"(?:(?<![\w.])[-−]\$?)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?<![\w.])(?=\.\d))(?:\.\d+)?", re.ASCII)
_ALL_OR_NOTHING = (["yes"], ["no"], ["noanswer"])


def _tokens(text: str) -> list[str]:
    """HotpotQA's normal form: lower case, with no punctuation or articles. Chinese counts by character."""
    if _CHINESE.search(text):
        text = "".join(c for c in unicodedata.normalize("NFKC", text) if not unicodedata.category(c).startswith("P"))
    return _CHINESE.sub(r" \1 ", _ARTICLES.sub(" ", text.lower().translate(_PUNCTUATION))).split()


def exact_match(answer: str, expected: str) -> float:
    return float(_tokens(answer) == _tokens(expected))


def f1(answer: str, expected: str) -> float:
    given, wanted = _tokens(answer), _tokens(expected)
    if given != wanted and (given in _ALL_OR_NOTHING or wanted in _ALL_OR_NOTHING):
        return 0.0
    shared = (Counter(given) & Counter(wanted)).total()
    return 2 * shared / (len(given) + len(wanted)) if shared else 0.0


def final_number(text: str) -> Decimal | None:
    """GSM8K's convention: the number after ####, or else the last one in the text."""
    _, marked, rest = unicodedata.normalize("NFKC", text).rpartition("####")
    numbers = _NUMBER.findall(rest)
    if not numbers:
        return None
    return Decimal(re.sub("[,$]", "", numbers[0 if marked else -1]).replace("−", "-"))


def numeric_match(answer: str, expected: str) -> float:
    wanted = final_number(expected)
    return float(wanted is not None and final_number(answer) == wanted)


def is_numeric(expected: str) -> bool:
    return bool(_NUMBER.fullmatch(expected.rpartition("####")[2].strip().lstrip("$")))


METRICS: dict[str, Callable[[str, str], float]] = {"exact_match": exact_match, "f1": f1, "numeric": numeric_match}
