"""The numbers in a text, however they are written, and how exactly each is meant."""

import math
import re
from bisect import bisect
from dataclasses import dataclass

_SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12, "bn": 1e9, "mn": 1e6}
_SCALES |= {"k": 1e3, "m": 1e6, "b": 1e9, "万亿": 1e12, "千万": 1e7, "百万": 1e6, "千": 1e3, "万": 1e4, "亿": 1e8}
_SCALES |= {"萬": 1e4, "億": 1e8}
_NUMBER = re.compile(
    r"(?P<digits>\d{1,3}(?:[, ]\d{3}){1,9}(?!\d)(?:\.\d{1,30})?|\d{1,30}(?:\.\d{1,30})?|(?<![\w.])\.\d{1,30})"
    r"(?:(?:e| ?[x×*] ?10\^)(?P<power>[-+−]?\d{1,2}))?"
    r"(?: ?(?P<scale>(?:hundred|thousand|[mb]illion|trillion|bn|mn|[kmb])(?![a-z])|万亿|[千百]万|[千万亿萬億]))?",
    re.IGNORECASE | re.ASCII,
)
_CONTINENTAL = re.compile(r"\d{1,3}(?:\.\d{3}){1,9}(?:,\d{1,9})?(?!\d)|\d{1,30},\d{1,2}(?!\d)", re.ASCII)
_HEDGE = re.compile(r"(about|around|roughly|approx\S*|nearly|almost|over|under|than|some|[~≈约近超过])\W{0,3}$", re.I)

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_WORDS = {word: n for n, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_WORDS |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
_WORDS |= {"half": 2, "twice": 2, "double": 2, "triple": 3, "thrice": 3, "third": 3, "quarter": 4, "dozen": 12}
_WORD = "|".join([*_WORDS, "hundred", "thousand", "million", "billion"])
_SPELLED = re.compile(rf"\b(?:{_WORD})(?:(?:[ -]| and )(?:{_WORD})){{0,12}}\b")

_HAN_DIGITS = {digit: n for n, digit in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2, "兩": 2}
_HAN_UNITS = {"十": 10, "百": 100, "千": 1e3, "万": 1e4, "萬": 1e4, "亿": 1e8, "億": 1e8}
_HAN = re.compile(f"[{''.join(_HAN_DIGITS)}十][{''.join(_HAN_DIGITS | _HAN_UNITS)}]{{0,30}}")


@dataclass(frozen=True)
class Number:
    written: str
    readings: tuple[tuple[float, float], ...]  # each value that it may stand for, and by how much that may be rounded

    @property
    def value(self) -> float:
        return self.readings[0][0]

    def rounds_one_of(self, ordered: list[float]) -> bool:
        """`ordered` is sorted and has no signs, so only the neighbours of each reading need a look."""
        for value, slack in self.readings:
            at = bisect(ordered, value)
            if any(abs(exact - value) <= slack for exact in ordered[max(at - 1, 0) : at + 1]):
                return True
        return False


def stated(text: str) -> list[Number]:
    """The numbers that a text plainly states. Signs are ignored: a dash is too often something else."""
    found = [_read(match) for match in _NUMBER.finditer(text)]
    # Shorter runs of numerals, and those without a unit, are mostly idioms.
    runs = [run for run in _HAN.findall(text) if len(run) > 3 and any(unit in run for unit in _HAN_UNITS)]
    return found + [Number(run, ((value := _han_value(run), _slack(f"{value:.0f}", True)),)) for run in runs]


def mentioned(text: str) -> list[float]:
    """Every value that a text can be read as giving, in digits or in words."""
    found: list[float] = []
    for match in _NUMBER.finditer(text):
        found += [value for value, _ in _read(match).readings]
        if " " in match["digits"] or re.search(r"\d,$", text[max(match.start() - 2, 0) : match.start()]):
            found += map(float, re.split("[ ,]", match["digits"]))  # it may be a list
    for phrase in _SPELLED.findall(text.lower()):
        words = [word for word in re.split("[ -]", phrase) if word != "and"]
        found += [_total([_SCALES.get(word) or _WORDS[word] for word in words], smallest_unit=100)]
        found += [_WORDS[word] for word in words if word in _WORDS]
    return list(dict.fromkeys(found + [_han_value(run) for run in _HAN.findall(text)]))


def _read(match: re.Match[str]) -> Number:
    text, start = match.string, match.start()
    digits = re.sub("[, ]", "", match["digits"])
    hedged = bool(_HEDGE.search(text[max(start - 20, 0) : start]))
    is_year = re.fullmatch(r"1\d{3}|20\d\d", match[0]) and not hedged and not text.startswith("s", match.end())
    value, slack = float(digits), 0 if is_year else _slack(digits, hedged)
    power = 10.0 ** int((match["power"] or "0").replace("−", "-"))
    readings = [(value * power, slack * power)]
    if scale := _SCALES.get((match["scale"] or "").lower()):
        # A lone letter may be a unit: 5 m is more often a length than five million.
        is_letter = match["scale"].lower() in ("k", "m", "b")
        readings.insert(len(readings) if is_letter else 0, (value * scale, slack * scale))
    if other := _CONTINENTAL.match(text, start):
        digits = other[0].replace(".", "").replace(",", ".")
        readings.append((float(digits), _slack(digits, hedged)))
    return Number(match[0], tuple(readings))


def _slack(digits: str, hedged: bool) -> float:
    """Half of the last digit that counts. Zeros at the end of a whole number may be rounding, up to a point."""
    whole, _, decimals = digits.partition(".")
    if decimals:
        return 0.999 * 10.0 ** -len(decimals)  # models also cut digits off
    unit = 10.0 ** (len(whole) - len(whole.rstrip("0")))
    return max(min(unit, float(whole) * 0.15), 0.999) if hedged else max(min(unit / 2, float(whole) * 0.02), 0.5)


def _han_value(run: str) -> float:
    if all(character in _HAN_DIGITS for character in run):  # a year, digit by digit
        return float("".join(str(_HAN_DIGITS[character]) for character in run))
    return _total([_HAN_UNITS.get(each) or _HAN_DIGITS[each] for each in run], smallest_unit=10)


def _total(parts: list[float], smallest_unit: int) -> float:
    """A unit multiplies all the smaller terms just before it: 2, 100, 5, 1000 is 205,000."""
    terms: list[float] = []
    for part in parts:
        count = 0.0
        while part >= smallest_unit and terms and terms[-1] < part:
            count += terms.pop()
        terms.append(part * (count or 1))
    return math.fsum(terms)
