"""The number that a worked answer ends on, however Markdown or LaTeX dresses it."""

import re
import unicodedata
from fractions import Fraction

# The bounds keep a runaway number within what Python converts.
_THOUSANDS = r"\d{1,3}(?:,\d{3}){1,300}(?!\d)"
_LAKHS = r"\d{1,2}(?:,\d\d){1,9},\d{3}(?!\d)"
_DIGITS = rf"(?:{_THOUSANDS}|{_LAKHS}|\d{{1,1000}}|(?<![\w.])(?=\.\d))(?:\.\d{{1,1000}})?"
_NUMBER = re.compile(
    rf"(?P<minus>(?<![\w.])[-−–][$€£¥]?)?"
    rf"(?:\\[dt]?frac\{{(?P<above>{_DIGITS})\}}\{{(?P<below>{_DIGITS})\}}"
    rf"|(?P<plain>{_DIGITS})(?:/(?P<under>{_DIGITS})|[eE](?P<exponent>[-+]?\d{{1,3}})\b)?)",
    re.ASCII,
)
_SMALL_SPACE = r"(?:\\[,;:! ]|\\thinspace ?|[~\u00a0\u2009\u202f])"
_COMMA = r"(?:\{,\}|\\(?:text|mathord)\{,\})"
_GROUPING = re.compile(
    rf"(?<=\d)(?:(?:{_COMMA}|,){_SMALL_SPACE}+|{_COMMA} ?|\{{?{_SMALL_SPACE}+\}}?|\{{'\}}|['’])(?=\d{{3}}(?!\d))"
)
_INDIAN_GROUPING = re.compile(rf"(?<=\d){_COMMA}(?=\d\d{_COMMA}\d)")
_DECIMAL_MARK = re.compile(r"(?<=\d)\{[.,]\}(?=\d)")
_POWER_OF_A_UNIT = re.compile(r"(?<=[^\W\d])(?:\}?\$?\^\{?[23]\}?|[²³])")
_BOXED = re.compile(r"\\(?:boxed|fbox)\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")
_MARK = re.compile(r"(?<!#)####(?!#)[\s*$]*(?:\\\()?")


def final_number(text: str) -> Fraction | None:
    """GSM8K's convention, the number after ####; or else the last one in a box; or else the last one in the text."""
    text = _undressed(text)
    if marked := _marked(text):
        return _value(marked)
    for place in (*reversed(_BOXED.findall(text)), text):
        if numbers := list(_NUMBER.finditer(place)):
            return _value(numbers[-1])
    return None


def numbers_in(text: str) -> list[Fraction | None]:
    return [_value(number) for number in _NUMBER.finditer(_undressed(text))]


def is_numeric(expected: str) -> bool:
    text = _BOXED.sub(r"\1", _undressed(expected))
    return bool(_NUMBER.fullmatch(text.rpartition("####")[2].strip().strip("$€£¥")))


def _undressed(text: str) -> str:
    """With its numbers written plainly."""
    text = _POWER_OF_A_UNIT.sub("", text)
    text = _GROUPING.sub(",", _INDIAN_GROUPING.sub(",", text))
    text = _DECIMAL_MARK.sub(".", text)
    return unicodedata.normalize("NFKC", text.replace("\\$", "$"))


def _marked(text: str) -> re.Match[str] | None:
    """#### also starts a heading in Markdown. A heading has words or a full stop after its number, and text below."""
    for mark in reversed(list(_MARK.finditer(text))):
        if number := _NUMBER.match(text, mark.end()):
            rest_of_line, _, below = text[number.end() :].partition("\n")
            if not below.strip() or not re.search(r"[\w.:]|(?<!\\)\)", rest_of_line):
                return number
    return None


def _value(number: re.Match[str]) -> Fraction | None:
    above = Fraction((number["plain"] or number["above"]).replace(",", ""))
    above *= Fraction(10) ** int(number["exponent"] or 0)
    below = Fraction((number["below"] or number["under"] or "1").replace(",", ""))
    if not below:
        return None
    return -above / below if number["minus"] else above / below
