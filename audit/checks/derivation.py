"""Decides whether the numbers in an answer were given, or follow from given ones by simple arithmetic.

Enough operands can be combined into any number. So only those that the agent plainly had in hand are combined.
"""

import contextlib
import re
from bisect import insort
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement

from ...tools.builtin.calculator.arithmetic import evaluate
from .numbers import Number, mentioned, stated

LARGEST_COUNT = 10  # Numbers up to this are counts and ranks, which an agent works out for itself.
MOST_IN_A_RESULT = 3  # A source with so few numbers is a tool's result, and the agent has them all in hand.
MOST_IN_A_SNIPPET = 12  # A source with more numbers than this is a page, whose numbers are only quoted.
MOST_OPERANDS = 30  # The number of pairs grows with the square of this.
MOST_CLAIMS = 200  # Each claim that is accepted makes the pairs be worked out again.
UNITS_WITHIN = 500  # Only a source's first characters are searched for units, since a long page names them all.
LIKE_SIZE = 100  # Amounts of one kind are within this factor of each other.
FIRST_YEAR = 1000
LAST_YEAR = 2100
COMMON_KNOWLEDGE = (12, 24, 30, 52, 60, 100, 365, 1000, 3600)
# A unit that is named anywhere in the text lets a number be multiplied or divided by its factors.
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
_ABOUT_AGES = re.compile(r"\b(aged?|old|years?)\b|岁|多少年")
_ABOUT_TEMPERATURES = re.compile(r"°|fahrenheit|celsius|华氏")
_LEFT_OF_EQUATION = re.compile(r"([\d(.][\d.,()+\-*/^x×÷%$ ]{2,120})= ?\$?(?=[\d.])")
_OPERATION = re.compile(r"[\d)%] ?[-+*/^x×÷]")
# This finds the words between a number and an operator, as in "3 red apples + 2".
_WORDS_IN_A_SUM = re.compile(r"(?<=\d) ?(?!x\b)[a-z]{1,20}(?:[ /](?!x\b)[a-z]{1,20}){0,3}(?= ?[-+*/x×÷=)])")
_LIST_MARKER = re.compile(r"^[ *#]{0,6}(?:[Ss]tep )?\d{1,3}(?:[.):]\** |、)", re.MULTILINE)
_NOT_A_CLAIM = re.compile(
    rf"{_LIST_MARKER.pattern}"
    r"|\[\d+\]"  # a citation
    r"|\d\d?(?:st|nd|rd|th)[ -]century|\d\d? ?世纪"  # a century, which is worked out from a year
    r"|\b\d\d?:\d\d(?::\d\d)?"  # a time of day, which depends on the time zone
    r"|\b(?!x\d)[a-z]+-?\d[\w.]*",  # part of a name, such as B12
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)


def unsupported_numbers(answer: str, questions: list[str], sources: list[str], thoughts: list[str]) -> list[str]:
    """The agent's `thoughts` support nothing, but they show which numbers it combined on the way."""
    if all(_is_trivial(number) for number in _claims(answer)):
        return []
    source_openings = [source[:UNITS_WITHIN] for source in sources]
    context = " ".join([answer, *questions, *thoughts, *source_openings]).lower()
    support = _Support(questions, sources, context)
    for thought in thoughts:
        support.read(thought)
    return list(dict.fromkeys(number.written for number in support.read(answer)))


class _Support:
    """The numbers that are supported so far. They grow as the agent's thoughts are read."""

    def __init__(self, questions: list[str], sources: list[str], context: str) -> None:
        by_source = [mentioned(_LIST_MARKER.sub(" ", source)) for source in sources]
        # Numbers in hand may be combined in any way.
        self._in_hand = [value for values in by_source if len(values) <= MOST_IN_A_RESULT for value in values]
        self._in_hand += [value for question in questions for value in mentioned(question)]
        # Numbers that were only seen may be added, compared or converted.
        self._seen = [value for values in by_source if len(values) <= MOST_IN_A_SNIPPET for value in values]
        self._factors = {factor for unit, factors in FACTORS.items() if re.search(unit, context) for factor in factors}

        known = {*self._in_hand, *(value for values in by_source for value in values)}
        for values in by_source:
            if 2 < len(values) <= MOST_IN_A_SNIPPET:  # The sum of two numbers is one step of arithmetic anyway.
                known |= {sum(values), sum(values) / len(values)}
        if _ABOUT_AGES.search(context):
            known |= _ages(known)
        if _ABOUT_TEMPERATURES.search(context):
            known |= _converted_temperatures(self._seen)
        self._known = sorted(abs(value) for value in known)
        self._one_step_away: list[float] | None = None  # It is kept until another number is in hand.

    def read(self, text: str) -> list[Number]:
        """Take in the supported numbers of a text, and return the others."""
        for result in _results_of_sums(text):
            insort(self._known, result)
        doubtful = [number for number in _claims(text) if not self._accept(number)]
        # A result may come before the numbers that lead to it, so the doubtful ones get a second look.
        return [number for number in doubtful if not self._accept(number)]

    def _accept(self, number: Number) -> bool:
        """Whether a number is supported. If so, it is in hand from here on."""
        if not (_is_trivial(number) or number.rounds_one_of(self._known) or self._is_one_step_away(number)):
            return False
        insort(self._known, number.value)
        self._in_hand.append(number.value)
        self._one_step_away = None
        return True

    def _is_one_step_away(self, number: Number) -> bool:
        if self._one_step_away is None:
            self._one_step_away = sorted(abs(value) for value in self._results_of_one_step())
        return number.rounds_one_of(self._one_step_away)

    def _results_of_one_step(self) -> Iterator[float]:
        has_percentages = 100 in self._factors
        operands = _latest_operands(self._seen + self._in_hand)
        for value in operands:
            for factor in self._factors:
                yield from (value * factor, value / factor)
            if has_percentages and value < 100:
                yield 100 - value
        for small, large in combinations(operands, 2):
            if large < LIKE_SIZE * small:
                yield from (small + large, large - small)
        for small, large in combinations_with_replacement(_latest_operands(self._in_hand), 2):
            gap = large - small
            yield from (small + large, gap, small * large, small / large, large / small)
            if has_percentages:
                yield from (100 * small / large, 100 * gap / small, 100 * gap / large, small * large / 100)


def _ages(values: set[float]) -> set[float]:
    """The ages that any two years give, both before and after the birthday."""
    years = _latest_operands([value for value in values if FIRST_YEAR <= value <= LAST_YEAR and value.is_integer()])
    spans = {late - early for early, late in combinations(years, 2)}
    return spans | {span - 1 for span in spans}


def _converted_temperatures(values: list[float]) -> set[float]:
    """Each value in the other scale. Numbers are read without their signs, so one may be degrees below 0 °C."""
    converted: set[float] = set()
    for degrees in values:
        converted |= {degrees * 1.8 + 32, 32 - degrees * 1.8, (degrees - 32) / 1.8}
    return converted


def _latest_operands(values: list[float]) -> list[float]:
    """The last distinct values, in ascending order. Zero is left out, as nothing can be divided by it."""
    newest_first = dict.fromkeys(value for value in reversed(values) if value)
    return sorted(list(newest_first)[:MOST_OPERANDS])


def _claims(text: str) -> list[Number]:
    return stated(_NOT_A_CLAIM.sub(" ", text))[:MOST_CLAIMS]


def _is_trivial(number: Number) -> bool:
    is_count = number.value <= LARGEST_COUNT and number.value.is_integer()
    return is_count or number.value in COMMON_KNOWLEDGE


def _results_of_sums(text: str) -> Iterator[float]:
    """The true values of the sums that a text writes out."""
    for expression in _LEFT_OF_EQUATION.findall(_WORDS_IN_A_SUM.sub("", text))[:MOST_CLAIMS]:
        if _OPERATION.search(expression):
            plain = re.sub("[$,]", "", expression).replace("x", "*")
            with contextlib.suppress(ValueError):
                yield from mentioned(evaluate(plain))
