"""Whether an answer says the same as an earlier draft that was sent back, only in another form.

If it does not, the model may have bent a value to fit the type, and the answer carries a warning.
"""

import json
import re
from decimal import Decimal
from typing import Any

from ..parsing.loose_json import values_in
from . import answers, gaps
from .unknowns import bare

# These are powers of ten.
_SCALES = {"k": 3, "thousand": 3, "m": 6, "million": 6, "bn": 9, "b": 9, "billion": 9, "万": 4, "亿": 8}
_NUMBER = re.compile(
    r"(?P<digits>(?:(?<!\w)-)?\d{1,30}(?:,\d{3})*+(?:\.\d{1,30})?)"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})(?![a-z]))?(?P<percent> ?%)?"
)
# A range or a bound does not agree with any one number in it.
_RANGE = re.compile(r"\d ?(?:[-–~到至或]|to|or) ?\d|between \d|\d\+(?! ?\d)|(?:over|under|than|least|most|[<>]) ?\d")
_ISO_DATE = re.compile(r"(?P<year>\d{4})-\d\d-(?P<day>\d\d)")
_SIGNS = "+-*#"  # These change a word's meaning, as in the grade A+ and in C++.
_SMALL_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"


def differs(draft: str, value: Any) -> bool:
    """Whether a value is other than what a draft said, and not only in another form."""
    written: Any = draft
    if isinstance(value, dict | list):
        values, _ = values_in(draft)
        if values and values[-1] is not None:
            written = values[-1]
    return not _agrees(written, value)


def _agrees(written: Any, value: Any) -> bool:
    if gaps.is_blank(value):
        return gaps.is_blank(written) or not isinstance(written, dict | list | int | float)
    if isinstance(value, dict | list):
        return _parts_agree(written, value)
    if written is None:
        return False
    text = bare(written if isinstance(written, str) else json.dumps(written, ensure_ascii=False))
    if isinstance(value, bool):
        words = re.findall(r"\w+", text)
        return {answers.TRUTH[word] for word in words if word in answers.TRUTH} == {value}
    if isinstance(value, int | float):
        return Decimal(str(value)) in _numbers(text) and not _RANGE.search(text)
    if date := _ISO_DATE.fullmatch(value):
        return {int(date["year"]), int(date["day"])} <= {int(digits) for digits in re.findall(r"\d{1,4}", text)}
    if text.rstrip(_SIGNS) == bare(value).rstrip(_SIGNS):
        return text == bare(value)
    wanted = _letters(value)
    return wanted in _letters(text) and f"not{wanted}" not in _letters(text)


def _parts_agree(written: Any, value: dict[str, Any] | list[Any]) -> bool:
    if isinstance(value, dict) and isinstance(written, dict):
        # A field that the draft lacks may have stood there under another name.
        renamed = {name: part for name, part in written.items() if name not in value} or None
        return all(_agrees(written.get(name, renamed), part) for name, part in value.items())
    if isinstance(value, list) and isinstance(written, list):
        return len(written) == len(value) and all(map(_agrees, written, value))
    parts = value.values() if isinstance(value, dict) else value
    # Prose does not say which of its words is a field's yes or no.
    return all(_agrees(written, part) for part in parts if not isinstance(part, bool))


def _numbers(text: str) -> set[Decimal]:
    """Every number that the text can be read to state."""
    words = re.findall(r"[a-z]+", text)
    numbers = {Decimal(number) for number, word in enumerate(_SMALL_NUMBERS.split()) if word in words}
    for match in _NUMBER.finditer(text.replace("−", "-")):
        number = Decimal(match["digits"].replace(",", ""))
        numbers.add(number.scaleb(_SCALES.get(match["scale"], 0)))
        if match["scale"] == "m":  # It may mean metres.
            numbers.add(number)
        if match["percent"]:
            numbers.add(number / 100)
    return numbers


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", bare(text))
