"""The calculator's numbers: exact where they can be, and marked as rounded where they cannot.

A number is an exact Fraction, or a Range that is known to hold the true value. A digit is shown only if both ends of
the range agree on it, so lost precision ends in a refusal and never in a wrong result.
"""

import decimal
import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from itertools import product
from operator import mul, sub, truediv
from typing import Any, NamedTuple

MAX_DIGITS = 1000  # Arithmetic on numbers of this length still takes only microseconds.
TOO_LARGE = 10**MAX_DIGITS
WORKING_DIGITS = 50  # This leaves 30 digits to lose before a result shows fewer.
MOST_SHOWN_DIGITS = 20
FEWEST_SHOWN_DIGITS = 10  # A result that is less precise than this is refused.
SMALLEST_PLAIN_EXPONENT = -6  # A smaller rounded result is shown with an exponent, as Python's Decimal does.
ROUNDING_ERROR = Decimal("1e-45")  # As a share of the result, this covers the rounding within one operation.
_ZERO_WIDTH = Decimal("1e-31")  # A range around zero that is narrower than this is zero to 30 decimal places.

CONTEXT = decimal.Context(
    prec=WORKING_DIGITS,
    Emax=MAX_DIGITS - 1,
    Emin=-MAX_DIGITS,
    traps=[decimal.Overflow, decimal.Underflow, decimal.InvalidOperation, decimal.DivisionByZero],
)
OUT_OF_RANGE = f"A number is too large or too small: the limit is {MAX_DIGITS} digits."
IMPRECISE = "The result cannot be worked out precisely enough; simplify the expression."


class Range(NamedTuple):
    low: Decimal
    high: Decimal


class Percent(Fraction):
    """A number that was written with %. It is an ordinary Fraction again once an operation has used it."""


Value = Fraction | Range


def show(number: Value) -> str:
    if isinstance(number, Fraction) and number.denominator == 1:
        return str(number.numerator)
    low, high = bounds(number)
    if isinstance(number, Fraction) and low == high:
        is_tiny = low.adjusted() <= -MOST_SHOWN_DIGITS
        return format(low.normalize(), "e" if is_tiny else "f")
    if low <= 0 <= high and high - low < _ZERO_WIDTH:
        return "0 (rounded to 30 decimal places)"
    for digits in range(MOST_SHOWN_DIGITS, FEWEST_SHOWN_DIGITS - 1, -1):
        rounding = decimal.Context(prec=digits)
        rounded = rounding.normalize(low)
        if rounded == rounding.normalize(high):
            is_plain = SMALLEST_PLAIN_EXPONENT <= rounded.adjusted() < digits
            return format(rounded, "f" if is_plain else "e") + " (rounded)"
    raise ValueError(IMPRECISE)


def bounds(number: Value) -> Range:
    """The narrowest range of decimals that holds a number."""
    if isinstance(number, Range):
        return number
    flags = decimal.getcontext().flags
    flags[decimal.Inexact] = False
    quotient = Decimal(number.numerator) / number.denominator
    if flags[decimal.Inexact]:
        return Range(quotient.next_minus(), quotient.next_plus())
    return Range(quotient, quotient)


def estimate(function: Callable[..., Decimal], *numbers: Value) -> Range:
    """The range of a function whose extremes lie at the ends of its arguments' ranges, or at zero."""
    candidates = [_extreme_points(bounds(number)) for number in numbers]
    results = [function(*arguments) for arguments in product(*candidates)]
    low = min(results)
    high = max(results)
    # Each end moves outwards, whatever its sign.
    return Range(low * (1 - ROUNDING_ERROR.copy_sign(low)), high * (1 + ROUNDING_ERROR.copy_sign(high)))


def _extreme_points(argument: Range) -> set[Decimal]:
    if argument.low < 0 < argument.high:
        return {argument.low, argument.high, Decimal(0)}
    return {argument.low, argument.high}


def exact_if_short(number: Fraction) -> Value:
    """A fraction that has grown too long to work with quickly becomes a range."""
    is_short = max(abs(number.numerator), number.denominator) < TOO_LARGE
    return number if is_short else bounds(number)


def apply(function: Callable[..., Any], *numbers: Value) -> Value:
    """Apply a function that takes both fractions and decimals. The result is exact if the numbers are."""
    if any(isinstance(number, Range) for number in numbers):
        return estimate(function, *numbers)
    return exact_if_short(function(*numbers))


def apply_step_function(function: Callable[[Fraction], Fraction | int], number: Value) -> Value:
    """Apply a function such as floor, which must give one value over the whole of a range."""
    ends = number if isinstance(number, Range) else [number]
    results = {function(Fraction(end)) for end in ends}
    if len(results) > 1:
        raise ValueError(IMPRECISE)
    return exact_if_short(Fraction(results.pop()))


def multiply(left: Value, right: Value) -> Value:
    return apply(mul, left, right)


def divide(left: Value, right: Value) -> Value:
    if isinstance(right, Range) and right.low <= 0 <= right.high:
        raise ValueError("Division by zero, or by a number too close to zero to tell, is undefined.")
    if right == 0:
        raise ZeroDivisionError
    return apply(truediv, left, right)


def floor_divide(left: Value, right: Value) -> Value:
    return apply_step_function(math.floor, divide(left, right))


def modulo(left: Value, right: Value) -> Value:
    return apply(sub, left, multiply(right, floor_divide(left, right)))
