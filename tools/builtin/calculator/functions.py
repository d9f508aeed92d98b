"""The functions and constants that an expression can name."""

import decimal
import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial, reduce
from operator import add, neg, sub
from typing import Any, NamedTuple

from .numeric import (
    CONTEXT,
    MAX_DIGITS,
    OUT_OF_RANGE,
    ROUNDING_ERROR,
    TOO_LARGE,
    Range,
    Value,
    apply,
    apply_step_function,
    bounds,
    divide,
    estimate,
    exact_if_short,
    modulo,
    multiply,
)

LARGEST_FACTORIAL = 449  # The next one has more than MAX_DIGITS digits.
MOST_FACTORS = 2000  # A `comb` or `perm` with more factors has more than MAX_DIGITS digits, and is slow.
# Higher roots are found with floats and then checked, which is worth trying only for modest numbers.
HIGHEST_EXACT_ROOT = 100
LARGEST_EXACT_RADICAND = 10**100
# With this many terms, each series is right to well within ROUNDING_ERROR.
SINE_TERMS = 30  # for an angle up to pi
ARCTANGENT_TERMS = 25  # for an argument up to SMALL_TANGENT
SMALL_TANGENT = Decimal("0.1")

_PI = Decimal("3.1415926535897932384626433832795028841971693993751")
with decimal.localcontext(CONTEXT):
    _HALF_PI = estimate(lambda: _PI / 2)
    _DEGREE = estimate(lambda: _PI / 180)
    CONSTANTS = {"pi": estimate(lambda: _PI), "e": estimate(Decimal.exp, Fraction(1))}


def _whole_number(number: Value, low: int = 0, high: int = TOO_LARGE, what: str = "Each argument") -> int:
    if isinstance(number, Range) or number.denominator != 1 or not low <= number <= high:
        limits = f"from {low} to {high}" if high < TOO_LARGE else "that is not negative"
        raise ValueError(f"{what} must be a whole number {limits}.")
    return number.numerator


def _round(number: Value, places: Value = Fraction(0)) -> Value:
    """Round halves away from zero, as people do. Python would round them to the even neighbour."""
    scale = Fraction(10) ** _whole_number(places, -MAX_DIGITS, MAX_DIGITS, "The number of decimal places")

    def rounded(exact: Fraction) -> Fraction:
        size = math.floor(abs(exact) * scale + Fraction(1, 2)) / scale
        return size if exact > 0 else -size

    return apply_step_function(rounded, number)


def _fold(function: Callable[..., Any], *numbers: Value) -> Value:
    """Apply a function of two numbers to any number of them, from the left."""
    return reduce(partial(apply, function), numbers)


def _mean(*numbers: Value) -> Value:
    return divide(_fold(add, *numbers), Fraction(len(numbers)))


# Powers, roots and logarithms


def _power(base: Value, exponent: Value) -> Value:
    low, high = bounds(base)
    if low <= 0 <= high and bounds(exponent).low < 0:
        raise ZeroDivisionError
    if low < 0 and (isinstance(exponent, Range) or exponent.denominator != 1):
        raise ValueError("A negative number has no real square root or fractional power; for a cube root use cbrt.")
    if isinstance(base, Fraction) and isinstance(exponent, Fraction):
        exact = _exact_power(base, exponent)
        if exact is not None:
            return exact
    if low > 0:  # Decimal's own power takes several times as long as this.
        return estimate(Decimal.exp, multiply(exponent, _ln(base)))
    is_odd = isinstance(exponent, Fraction) and exponent.numerator % 2 == 1
    if low < 0 and is_odd:
        return estimate(lambda x, y: (abs(x) ** y).copy_sign(x), base, exponent)
    return estimate(lambda x, y: abs(x) ** y, base, exponent)


def _exact_power(base: Fraction, exponent: Fraction) -> Value | None:
    """Returns None if the power is irrational, or is a fraction with too many digits."""
    root = base if exponent.denominator == 1 else _exact_root(base, exponent.denominator)
    if root is None:
        return None
    # This is a Fraction, because the exponent may be too large for a float.
    root_digits = Fraction(math.log10(max(abs(root.numerator), root.denominator)))
    if root_digits * abs(exponent.numerator) > MAX_DIGITS:
        return None
    return exact_if_short(root**exponent.numerator)


def _exact_root(number: Fraction, degree: int) -> Fraction | None:
    numerator = _whole_root(number.numerator, degree)
    denominator = _whole_root(number.denominator, degree)
    if numerator is None or denominator is None:
        return None
    return Fraction(numerator, denominator)


def _whole_root(number: int, degree: int) -> int | None:
    if degree == 2:
        root = math.isqrt(number)
    elif degree <= HIGHEST_EXACT_ROOT and number <= LARGEST_EXACT_RADICAND:
        root = round(number ** (1 / degree))
    else:
        return None
    return root if root**degree == number else None


def _cube_root(number: Value) -> Value:
    size = _power(apply(abs, number), Fraction(1, 3))
    low, high = bounds(number)
    if low >= 0:
        return size
    if high <= 0:
        return apply(neg, size)
    either_sign = Range(Decimal(-1), Decimal(1))
    return multiply(size, either_sign)


def _exp(number: Value) -> Value:
    return Fraction(1) if number == 0 else estimate(Decimal.exp, number)


def _ln(number: Value) -> Value:
    low, high = bounds(number)
    if low <= 0:
        raise ValueError("A logarithm needs a number greater than zero.")
    if number == 1:
        return Fraction(0)
    # Decimal.ln is slow, so it is called for the low end only. Its slope there, 1 / low, bounds the high end.
    at_low = estimate(Decimal.ln, Range(low, low))
    return Range(at_low.low, at_low.high + (high - low) / low)


def _log(number: Value, base: Value | None = None) -> Value:
    if base is None:
        return _ln(number)
    if base == 1:
        raise ValueError("The base of a logarithm cannot be 1.")
    result = divide(_ln(number), _ln(base))
    low, high = bounds(result)
    whole = Fraction(round(low))
    is_whole = isinstance(number, Fraction) and low <= whole <= high and _power(base, whole) == number
    return whole if is_whole else result


# Trigonometry, which Decimal lacks


def _sin(angle: Value) -> Value:
    """Sum the Taylor series at the low end of the angle's range."""
    if angle == 0:
        return angle
    low, high = bounds(angle)
    x = low.remainder_near(2 * _PI)
    term = x
    total = x
    if abs(x) > ROUNDING_ERROR:  # Otherwise the first term is enough, and the next could underflow.
        for n in range(2, 2 * SINE_TERMS, 2):
            term *= -x * x / (n * (n + 1))
            total += term
    error = high - low + ROUNDING_ERROR * max(abs(low), 1)  # A sine never changes faster than its angle.
    return Range(total - error, total + error)


def _cos(angle: Value) -> Value:
    return Fraction(1) if angle == 0 else _sin(apply(add, angle, _HALF_PI))


def _atan(x: Decimal) -> Decimal:
    if abs(x) < ROUNDING_ERROR:
        return x
    if abs(x) > 1:
        return (_PI / 2).copy_sign(x) - _atan(1 / x)
    if abs(x) > SMALL_TANGENT:  # Halving the angle makes the series end sooner.
        return 2 * _atan(x / (1 + (1 + x * x).sqrt()))
    # The series is x - x^3/3 + x^5/5 - ..., summed from its last term by Horner's rule.
    total = Decimal(0)
    for n in reversed(range(1, 2 * ARCTANGENT_TERMS, 2)):
        total = 1 / Decimal(n) - x * x * total
    return x * total


def _asin(x: Decimal) -> Decimal:
    if abs(x) > 1:
        raise ValueError("asin and acos need a number from -1 to 1.")
    return 2 * _atan(x / (1 + ((1 - x) * (1 + x)).sqrt()))


# Functions of whole numbers


def _factorial(number: Value) -> Value:
    return Fraction(math.factorial(_whole_number(number, 0, LARGEST_FACTORIAL, "A factorial's argument")))


def _count_choices(count: Callable[[int, int], int], total: Value, chosen: Value) -> Value:
    """`count` is math.comb or math.perm. A result that would be too long is refused before it is worked out."""
    n = _whole_number(total)
    k = _whole_number(chosen)
    factors = min(k, n - k) if count is math.comb else k
    if k <= n and factors > 0:
        if factors > MOST_FACTORS:
            raise ValueError(OUT_OF_RANGE)
        fewest_digits = factors * math.log10(n // factors)  # The result is at least (n / factors) ** factors.
        if fewest_digits > MAX_DIGITS:
            raise ValueError(OUT_OF_RANGE)
    return exact_if_short(Fraction(count(n, k)))


def _fold_whole_numbers(function: Callable[[int, int], int], *numbers: Value) -> Value:
    """Apply math.gcd or math.lcm to any number of whole numbers, whatever their signs."""

    def of_two(left: Value, right: Value) -> Value:
        result = function(_whole_number(apply(abs, left)), _whole_number(apply(abs, right)))
        return exact_if_short(Fraction(result))

    return reduce(of_two, numbers)


class MathFunction(NamedTuple):
    argument_counts: range
    compute: Callable[..., Value]


ONE = range(1, 2)
TWO = range(2, 3)
ONE_OR_TWO = range(1, 3)
MANY = range(1, 1000)  # No expression is long enough to hold more.
FUNCTIONS = {
    "abs": MathFunction(ONE, partial(apply, abs)),
    "round": MathFunction(ONE_OR_TWO, _round),
    "floor": MathFunction(ONE, partial(apply_step_function, math.floor)),
    "ceil": MathFunction(ONE, partial(apply_step_function, math.ceil)),
    "trunc": MathFunction(ONE, partial(apply_step_function, math.trunc)),
    "min": MathFunction(MANY, partial(_fold, min)),
    "max": MathFunction(MANY, partial(_fold, max)),
    "sum": MathFunction(MANY, partial(_fold, add)),
    "mean": MathFunction(MANY, _mean),
    "mod": MathFunction(TWO, modulo),
    "pow": MathFunction(TWO, _power),
    "sqrt": MathFunction(ONE, lambda x: _power(x, Fraction(1, 2))),
    "cbrt": MathFunction(ONE, _cube_root),
    "exp": MathFunction(ONE, _exp),
    "ln": MathFunction(ONE, _ln),
    "log": MathFunction(ONE_OR_TWO, _log),
    "log10": MathFunction(ONE, lambda x: _log(x, Fraction(10))),
    "log2": MathFunction(ONE, lambda x: _log(x, Fraction(2))),
    "sin": MathFunction(ONE, _sin),
    "cos": MathFunction(ONE, _cos),
    "tan": MathFunction(ONE, lambda x: divide(_sin(x), _cos(x))),
    "asin": MathFunction(ONE, lambda x: estimate(_asin, x)),
    "acos": MathFunction(ONE, lambda x: apply(sub, _HALF_PI, estimate(_asin, x))),
    "atan": MathFunction(ONE, lambda x: estimate(_atan, x)),
    "radians": MathFunction(ONE, lambda x: multiply(x, _DEGREE)),
    "degrees": MathFunction(ONE, lambda x: divide(x, _DEGREE)),
    "factorial": MathFunction(ONE, _factorial),
    "comb": MathFunction(TWO, partial(_count_choices, math.comb)),
    "perm": MathFunction(TWO, partial(_count_choices, math.perm)),
    "gcd": MathFunction(MANY, partial(_fold_whole_numbers, math.gcd)),
    "lcm": MathFunction(MANY, partial(_fold_whole_numbers, math.lcm)),
}
