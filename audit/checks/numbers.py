"""Reads the numbers in a text, however they are written, and how exactly each is meant."""

import math
import re
from bisect import bisect
from dataclasses import dataclass
from typing import NamedTuple

LOOK_BEHIND = 20  # This many characters before a number hold any word that hedges it.
ALMOST_ONE = 0.999  # A number whose digits were cut off is wrong by less than one in its last place.
# Zeros at the end of a whole number may be rounding, but only by this share: "100" is not a way to say 140.
MOST_ROUNDING = 0.02
MOST_HEDGED_ROUNDING = 0.15  # A word such as "about" allows more.
SHORTEST_HAN_NUMBER = 4  # Shorter runs of Chinese numerals are mostly idioms.

_SCALE_WORDS = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12, "bn": 1e9, "mn": 1e6}
_SCALE_LETTERS = {"k": 1e3, "m": 1e6, "b": 1e9}
_HAN_SCALES = {"万亿": 1e12, "千万": 1e7, "百万": 1e6, "千": 1e3, "万": 1e4, "萬": 1e4, "亿": 1e8, "億": 1e8}
_SCALES = _SCALE_WORDS | _SCALE_LETTERS | _HAN_SCALES
_NUMBER = re.compile(
    r"(?P<digits>\d{1,3}(?:[, ]\d{3}){1,9}(?!\d)(?:\.\d{1,30})?|\d{1,30}(?:\.\d{1,30})?|(?<![\w.])\.\d{1,30})"
    r"(?:(?:e| ?[x×*] ?10\^)(?P<power>[-+−]?\d{1,2}))?"
    r"(?: ?(?P<scale>(?:hundred|thousand|[mb]illion|trillion|bn|mn|[kmb])(?![a-z])|万亿|[千百]万|[千万亿萬億]))?",
    re.IGNORECASE | re.ASCII,
)
# Much of Europe writes 1.234,5 for 1,234.5.
_CONTINENTAL = re.compile(r"\d{1,3}(?:\.\d{3}){1,9}(?:,\d{1,9})?(?!\d)|\d{1,30},\d{1,2}(?!\d)", re.ASCII)
_YEAR = re.compile(r"1\d{3}|20\d\d")
_HEDGE = re.compile(r"(about|around|roughly|approx\S*|nearly|almost|over|under|than|some|[~≈约近超过])\W{0,3}$", re.I)

_UP_TO_NINETEEN = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
# Each of these stands for the number that one multiplies or divides by.
_FACTOR_WORDS = {"half": 2, "twice": 2, "double": 2, "triple": 3, "thrice": 3, "third": 3, "quarter": 4, "dozen": 12}
_WORDS = {word: value for value, word in enumerate(_UP_TO_NINETEEN.split())} | _TENS | _FACTOR_WORDS
_ANY_WORD = "|".join([*_WORDS, "hundred", "thousand", "million", "billion"])
_SPELLED_NUMBER = re.compile(rf"\b(?:{_ANY_WORD})(?:(?:[ -]| and )(?:{_ANY_WORD})){{0,12}}\b")

_HAN_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2, "兩": 2}
_HAN_UNITS = {"十": 10, "百": 100, "千": 1e3, "万": 1e4, "萬": 1e4, "亿": 1e8, "億": 1e8}
_HAN_NUMBER = re.compile(f"[{''.join(_HAN_DIGITS)}十][{''.join(_HAN_DIGITS | _HAN_UNITS)}]{{0,30}}")


class Approximation(NamedTuple):
    value: float
    tolerance: float  # how far the exact value may be from it

    def times(self, factor: float) -> "Approximation":
        return Approximation(self.value * factor, self.tolerance * factor)


@dataclass(frozen=True)
class Number:
    written: str
    meanings: tuple[Approximation, ...]  # all that it may stand for, the likeliest first

    @property
    def value(self) -> float:
        return self.meanings[0].value

    def rounds_one_of(self, ordered: list[float]) -> bool:
        """`ordered` is sorted and has no signs, so only the two neighbours of each meaning need a look."""
        for value, tolerance in self.meanings:
            place = bisect(ordered, value)
            neighbours = ordered[max(place - 1, 0) : place + 1]
            if any(abs(exact - value) <= tolerance for exact in neighbours):
                return True
        return False


def stated(text: str) -> list[Number]:
    """The numbers that a text plainly states. Signs are ignored, because a dash is too often something else."""
    numbers = [_read_digits(match) for match in _NUMBER.finditer(text)]
    for numerals in _HAN_NUMBER.findall(text):
        if len(numerals) >= SHORTEST_HAN_NUMBER and any(unit in numerals for unit in _HAN_UNITS):
            value = _han_value(numerals)
            meaning = Approximation(value, _tolerance(f"{value:.0f}", is_hedged=True))
            numbers.append(Number(numerals, (meaning,)))
    return numbers


def mentioned(text: str) -> list[float]:
    """Every value that a text can be read as giving, in digits or in words."""
    values: list[float] = []
    for match in _NUMBER.finditer(text):
        values += [meaning.value for meaning in _read_digits(match).meanings]
        if _may_be_a_list(match):
            values += [float(part) for part in re.split("[ ,]", match["digits"])]
    for phrase in _SPELLED_NUMBER.findall(text.lower()):
        words = [word for word in re.split("[ -]", phrase) if word != "and"]
        values.append(_total([_SCALES.get(word) or _WORDS[word] for word in words], smallest_unit=100))
        values += [_WORDS[word] for word in words if word in _WORDS]
    values += [_han_value(numerals) for numerals in _HAN_NUMBER.findall(text)]
    return list(dict.fromkeys(values))


def _may_be_a_list(match: re.Match[str]) -> bool:
    """Whether what reads as one number with groups of three digits may be several, as in "120 340" or "5,120,340"."""
    before = match.string[max(match.start() - 2, 0) : match.start()]
    return " " in match["digits"] or bool(re.search(r"\d,$", before))


def _read_digits(match: re.Match[str]) -> Number:
    text = match.string
    before = text[max(match.start() - LOOK_BEHIND, 0) : match.start()]
    is_hedged = bool(_HEDGE.search(before))
    is_decade = text.startswith("s", match.end())
    is_exact_year = bool(_YEAR.fullmatch(match[0])) and not is_hedged and not is_decade
    digits = re.sub("[, ]", "", match["digits"])
    plain = Approximation(float(digits), 0 if is_exact_year else _tolerance(digits, is_hedged))

    exponent = int((match["power"] or "0").replace("−", "-"))
    meanings = [plain.times(10.0**exponent)]
    scale = (match["scale"] or "").lower()
    if scale in _SCALE_LETTERS:  # A lone letter may be a unit: "5 m" is more often a length than five million.
        meanings.append(plain.times(_SCALES[scale]))
    elif scale in _SCALES:
        meanings.insert(0, plain.times(_SCALES[scale]))
    if continental := _CONTINENTAL.match(text, match.start()):
        digits = continental[0].replace(".", "").replace(",", ".")
        meanings.append(Approximation(float(digits), _tolerance(digits, is_hedged)))
    return Number(match[0], tuple(meanings))


def _tolerance(digits: str, is_hedged: bool) -> float:
    """How far from the exact value a number may be, going by its last digit that counts."""
    whole, _, decimals = digits.partition(".")
    if decimals:
        return ALMOST_ONE * 10.0 ** -len(decimals)  # Models cut digits off as well as rounding them.
    trailing_zeros = len(whole) - len(whole.rstrip("0"))
    last_place = 10.0**trailing_zeros
    if is_hedged:
        return max(min(last_place, float(whole) * MOST_HEDGED_ROUNDING), ALMOST_ONE)
    return max(min(last_place / 2, float(whole) * MOST_ROUNDING), 0.5)


def _han_value(numerals: str) -> float:
    if all(numeral in _HAN_DIGITS for numeral in numerals):  # A year is written digit by digit.
        return float("".join(str(_HAN_DIGITS[numeral]) for numeral in numerals))
    return _total([_HAN_UNITS.get(numeral) or _HAN_DIGITS[numeral] for numeral in numerals], smallest_unit=10)


def _total(parts: list[float], smallest_unit: int) -> float:
    """Add up a number in words. A unit multiplies all the smaller terms just before it: 2, 100, 5, 1000 is 205,000."""
    terms: list[float] = []
    for part in parts:
        count = 0.0
        while part >= smallest_unit and terms and terms[-1] < part:
            count += terms.pop()
        terms.append(part * (count or 1))
    return math.fsum(terms)
