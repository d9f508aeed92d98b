"""Finds the number that a worked answer ends on, however it is marked up in Markdown or LaTeX."""

import re
import unicodedata
from fractions import Fraction

# The bounds keep a runaway number within what Python converts.
_THOUSANDS = r"\d{1,3}(?:,\d{3}){1,300}(?!\d)"
_LAKHS = r"\d{1,2}(?:,\d\d){1,9},\d{3}(?!\d)"  # India writes 12,34,567.
_DIGITS = rf"(?:{_THOUSANDS}|{_LAKHS}|\d{{1,1000}}|(?<![\w.])(?=\.\d))(?:\.\d{{1,1000}})?"
_NUMBER = re.compile(
    rf"(?P<minus>(?<![\w.])[-−–][$€£¥]?)?"
    rf"(?:\\[dt]?frac\{{(?P<above>{_DIGITS})\}}\{{(?P<below>{_DIGITS})\}}"
    rf"|(?P<plain>{_DIGITS})(?:/(?P<under>{_DIGITS})|[eE](?P<exponent>[-+]?\d{{1,3}})\b)?)",
    re.ASCII,
)
# LaTeX has many ways to write the space or the comma between groups of digits.
_SMALL_SPACE = r"(?:\\[,;:! ]|\\thinspace ?|[~\u00a0\u2009\u202f])"
_COMMA = r"(?:\{,\}|\\(?:text|mathord)\{,\})"
_GROUPING = re.compile(
    rf"(?<=\d)(?:(?:{_COMMA}|,){_SMALL_SPACE}+|{_COMMA} ?|\{{?{_SMALL_SPACE}+\}}?|\{{'\}}|['’])(?=\d{{3}}(?!\d))"
)
_INDIAN_GROUPING = re.compile(rf"(?<=\d){_COMMA}(?=\d\d{_COMMA}\d)")
_DECIMAL_MARK = re.compile(r"(?<=\d)\{[.,]\}(?=\d)")
_POWER_OF_A_UNIT = re.compile(r"(?<=[^\W\d])(?:\}?\$?\^\{?[23]\}?|[²³])")  # The 2 in "5 m^2" is no answer.
_BOXED = re.compile(r"\\(?:boxed|fbox)\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")
_GSM8K_MARK = re.compile(r"(?<!#)####(?!#)[\s*$]*(?:\\\()?")
_REST_OF_A_HEADING = re.compile(r"[\w.:]|(?<!\\)\)")


def final_number(text: str) -> Fraction | None:
    """The number after ####, which is GSM8K's convention; or else the last one in a box; or else the last of all."""
    text = _without_markup(text)
    if marked := _number_after_mark(text):
        return _value(marked)
    for place in (*reversed(_BOXED.findall(text)), text):
        if numbers := list(_NUMBER.finditer(place)):
            return _value(numbers[-1])
    return None


def numbers_in(text: str) -> list[Fraction | None]:
    return [_value(number) for number in _NUMBER.finditer(_without_markup(text))]


def is_numeric(expected: str) -> bool:
    """Whether an expected value is one number, or a worked solution that marks one as its result."""
    text = _BOXED.sub(r"\1", _without_markup(expected))
    _, _, result = text.rpartition("####")
    return bool(_NUMBER.fullmatch(result.strip().strip("$€£¥")))


def _without_markup(text: str) -> str:
    """The text with its numbers written plainly."""
    text = _POWER_OF_A_UNIT.sub("", text)
    text = _INDIAN_GROUPING.sub(",", text)
    text = _GROUPING.sub(",", text)
    text = _DECIMAL_MARK.sub(".", text)
    return unicodedata.normalize("NFKC", text.replace("\\$", "$"))


def _number_after_mark(text: str) -> re.Match[str] | None:
    """The last number that follows ####, unless that starts a Markdown heading such as "#### 2. Add the tax"."""
    for mark in reversed(list(_GSM8K_MARK.finditer(text))):
        if number := _NUMBER.match(text, mark.end()):
            rest_of_line, _, below = text[number.end() :].partition("\n")
            is_heading = bool(below.strip() and _REST_OF_A_HEADING.search(rest_of_line))
            if not is_heading:
                return number
    return None


def _value(number: re.Match[str]) -> Fraction | None:
    """Returns None for a fraction over zero."""
    numerator = Fraction((number["plain"] or number["above"]).replace(",", ""))
    denominator = Fraction((number["below"] or number["under"] or "1").replace(",", ""))
    if not denominator:
        return None
    value = numerator / denominator * Fraction(10) ** int(number["exponent"] or 0)
    return -value if number["minus"] else value
