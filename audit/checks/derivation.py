"""Whether the numbers in an answer were given, or follow from given ones by simple arithmetic.

Enough operands can be combined into any number. So only those that the agent plainly had in hand are combined.
"""

import contextlib
import re
from bisect import insort
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement

from ...tools.builtin.calculator.arithmetic import evaluate
from .numbers import Number, mentioned, stated

LARGEST_COUNT = 10  # numbers up to this are counts and ranks, which an agent works out for itself
A_RESULT, A_SNIPPET = 3, 12  # the most numbers in each
MOST_OPERANDS = 30
MOST_CLAIMS = 200
COMMON_KNOWLEDGE = (12, 24, 30, 52, 60, 100, 365, 1000, 3600)
# What a unit, named anywhere in the text, lets a number be multiplied or divided by.
FACTORS = {
    r"%|percent|cent|\$|百分": (100,),
    r"hour|minute|second|小时|分钟|秒": (60, 3600),
    r"day|week|天|周": (7, 24, 30, 365),
    r"month|year|annual|dozen|inch|月": (12, 52),
    r"\bk[mg]|kilo|gram|lit(er|re)|公里|千克|公斤": (1000,),
    r"mile|mph|英里": (1.609344,),
    r"feet|foot|\bft|英尺": (3.28084, 3),
    r"inch|英寸": (2.54,),
    r"pound|\blb|ounce|磅": (2.20462, 16),
}
_EQUATION = re.compile(r"([\d(.][\d.,()+\-*/^x×÷%$ ]{2,120})= ?\$?(?=[\d.])")
_UNIT = re.compile(r"(?<=\d) ?(?!x\b)[a-z]{1,20}(?:[ /](?!x\b)[a-z]{1,20}){0,3}(?= ?[-+*/x×÷=)])")  # 3 red apples + 2
_LIST_MARKER = re.compile(r"^[ *#]{0,6}(?:[Ss]tep )?\d{1,3}(?:[.):]\** |、)", re.MULTILINE)
_NOT_A_CLAIM = re.compile(
    rf"{_LIST_MARKER.pattern}|\[\d+\]"  # and citations
    r"|\d\d?(?:st|nd|rd|th)[ -]century|\d\d? ?世纪|\b\d\d?:\d\d(?::\d\d)?"  # these depend on a calendar or a time zone
    r"|\b(?!x\d)[a-z]+-?\d[\w.]*",  # part of a name, such as B12
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)


def unsupported_numbers(answer: str, questions: list[str], sources: list[str], workings: list[str]) -> list[str]:
    """`workings` are the agent's thoughts. They support nothing, but show which numbers it combined."""
    if all(map(_is_trivial, _claims(answer))):
        return []
    context = " ".join([answer, *questions, *workings, *(source[:500] for source in sources)]).lower()
    support = _Support(questions, sources, context)
    doubtful: list[Number] = []
    for text in (*workings, answer):
        for result in _results(text):
            insort(support.known, result)
        doubtful = _claims(text)
        for _ in range(2):  # a result may come before the numbers that lead to it
            doubtful = [number for number in doubtful if not support.accept(number)]
    return list(dict.fromkeys(number.written for number in doubtful))


class _Support:
    def __init__(self, questions: list[str], sources: list[str], context: str) -> None:
        given = [mentioned(_LIST_MARKER.sub(" ", source)) for source in sources]
        # Numbers in hand may be combined in any way. Those that were only seen may be added, compared or converted.
        self.in_hand = [value for values in given if len(values) <= A_RESULT for value in values]
        self.in_hand += [value for question in questions for value in mentioned(question)]
        self.seen = [value for values in given if len(values) <= A_SNIPPET for value in values]
        known = {*self.in_hand, *(value for values in given for value in values)}
        self.factors = {factor for unit, each in FACTORS.items() if re.search(unit, context) for factor in each}
        for values in given:
            if 2 < len(values) <= A_SNIPPET:
                known |= {sum(values), sum(values) / len(values)}
        if re.search(r"\b(aged?|old|years?)\b|岁|多少年", context):
            years = sorted(_latest([value for value in known if 1000 <= value <= 2100 and value.is_integer()]))
            known |= {late - early - birthday for early, late in combinations(years, 2) for birthday in (0, 1)}
        if re.search(r"°|fahrenheit|celsius|华氏", context):
            known |= {each for t in self.seen for each in (t * 1.8 + 32, 32 - t * 1.8, (t - 32) / 1.8)}
        self.known = sorted(map(abs, known))
        self._one_step_away: list[float] | None = None  # kept until another number is in hand

    def accept(self, number: Number) -> bool:
        """Whether it is supported. If so, it is in hand from here on."""
        if not (_is_trivial(number) or number.rounds_one_of(self.known) or self._follows(number)):
            return False
        insort(self.known, number.value)
        self.in_hand.append(number.value)
        self._one_step_away = None
        return True

    def _follows(self, number: Number) -> bool:
        if self._one_step_away is None:
            self._one_step_away = sorted(map(abs, self._derived()))
        return number.rounds_one_of(self._one_step_away)

    def _derived(self) -> Iterator[float]:
        """All that one step of arithmetic gives."""
        percent = 100 in self.factors
        near = sorted(_latest(self.seen + self.in_hand))
        for value in near:
            yield from (each for factor in self.factors for each in (value * factor, value / factor))
            if percent and value < 100:
                yield 100 - value
        for a, b in combinations(near, 2):
            if b < 100 * a:  # amounts of one kind are of like size
                yield from (a + b, b - a)
        for a, b in combinations_with_replacement(sorted(_latest(self.in_hand)), 2):
            yield from (a + b, b - a, a * b, a / b, b / a)
            if percent:
                yield from (100 * a / b, 100 * (b - a) / a, 100 * (b - a) / b, a * b / 100)


def _latest(values: list[float]) -> list[float]:
    return list(dict.fromkeys(filter(None, reversed(values))))[:MOST_OPERANDS]


def _claims(text: str) -> list[Number]:
    return stated(_NOT_A_CLAIM.sub(" ", text))[:MOST_CLAIMS]


def _is_trivial(number: Number) -> bool:
    return number.value in COMMON_KNOWLEDGE or (number.value <= LARGEST_COUNT and number.value.is_integer())


def _results(text: str) -> Iterator[float]:
    """The true values of the sums that a text writes out."""
    for sum_ in _EQUATION.findall(_UNIT.sub("", text))[:MOST_CLAIMS]:
        if re.search(r"[\d)%] ?[-+*/^x×÷]", sum_):
            with contextlib.suppress(ValueError):
                yield from mentioned(evaluate(re.sub("[$,]", "", sum_).replace("x", "*")))
