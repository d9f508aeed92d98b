"""Turns the many ways in which people and models write arithmetic into one notation, and splits that into tokens."""

import re
from collections.abc import Callable

_FULL_WIDTH_FORMS = range(0xFF01, 0xFF5F)  # They are in the order of ASCII, from "!" on.
# Unicode's own normalisation is not used, because it would turn 2³ into 23.
_PLAIN_CHARACTERS = (
    {code: ascii_code for ascii_code, code in enumerate(_FULL_WIDTH_FORMS, ord("!"))}
    | str.maketrans("×✕∗÷−–【】", "***/--()")
    | {ord(currency): " " for currency in "$＄€£¥￥₹"}
    | {ord("π"): " pi "}
)
_PLAIN_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")


def _as_power(superscript: re.Match[str]) -> str:
    return f"^({superscript[0].translate(_PLAIN_DIGITS)})"


# These are applied in order. Their quantifiers are possessive, so that no input makes them backtrack for long.
_REWRITES: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(r"=\s*+\??\s*+\Z|\bmath\."), ""),  # "2 + 2 = ?" and "math.sqrt(2)"
    (re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]++(?!\s*+(?:\^|\*\*|!))"), _as_power),  # "2³", but not the ambiguous "2³^2"
    (re.compile(r"\*\*"), "^"),
    (re.compile(r"(?<=\s)x(?=\s++[0-9(])"), "*"),  # "3 x 4"
    (re.compile(r"\(\s*+\[([^][]*+)\]\s*+\)"), r"(\1)"),  # "sum([1, 2])"
    (re.compile(r"[\[{]"), "("),
    (re.compile(r"[\]}]"), ")"),
    # A % between two operands is a remainder, as in "7 % 3" and "7%3". Any other is a percentage, as in "7% of 3".
    (re.compile(r"(?<=\s)%(?=\s*+(?!of\b|mod\b)[\w(.]|\s++-\S)|%(?=(?!of\b)[\w(.])"), " mod "),
]
_UNCLEAR_PERCENT = re.compile(r"%\s*+-[0-9.]++(?!\s*+%)|%\s++\(")  # "7%-3" and "7% (3)"
_GROUPED_DIGITS = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]*+)?"
_NUMBER = rf"(?:{_GROUPED_DIGITS}|[0-9]++\.?[0-9]*+|\.[0-9]++)(?:e[+-]?[0-9]++)?"
_TOKEN = re.compile(rf"{_NUMBER}|[a-z][a-z0-9]*+|//|\S")
_START_OF_NUMBER = re.compile(r"\.?[0-9]")


def plain_notation(expression: str) -> str:
    text = expression.translate(_PLAIN_CHARACTERS).lower()
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    if _UNCLEAR_PERCENT.search(text):
        raise ValueError("This % could be a percentage or a remainder; write (a/100) or mod(a, b).")
    return text


def tokenize(text: str) -> list[str]:
    """Split text in the plain notation into numbers, names and signs."""
    return _TOKEN.findall(text)


def is_number(token: str) -> bool:
    return _START_OF_NUMBER.match(token) is not None
