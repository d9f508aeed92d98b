"""The calculator's numbers and functions: exact where they can be, and marked as rounded where they cannot.

A number is an exact Fraction, or a Range that is known to hold the true value. A digit is shown only if both ends of
the range agree on it, so lost precision ends in a refusal and never in a wrong result.
"""

import decimal
import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from itertools import product
from operator import add, mul, neg, sub, truediv
from typing import Any, NamedTuple

MAX_DIGITS = 1000
SHOWN_DIGITS = 20

_TRAPS = [decimal.Overflow, decimal.Underflow, decimal.InvalidOperation, decimal.DivisionByZero]
CONTEXT = decimal.Context(prec=50, Emax=MAX_DIGITS - 1, Emin=-MAX_DIGITS, traps=_TRAPS)
_SLACK = Decimal("1e-45")  # covers the rounding within one operation
_PI = Decimal("3.1415926535897932384626433832795028841971693993751")
_TOO_LARGE = 10**MAX_DIGITS
OUT_OF_RANGE = f"A number is too large or too small: the limit is {MAX_DIGITS} digits."
IMPRECISE = "The result cannot be worked out precisely enough; simplify the expression."


class Range(NamedTuple):
    low: Decimal
    high: Decimal


class Percent(Fraction):
    """A number written with %, until an operation uses it."""


Number = Fraction | Range


def show(number: Number) -> str:
    if isinstance(number, Fraction) and number.denominator == 1:
        return str(number.numerator)
    low, high = _bounds(number)
    if low == high and isinstance(number, Fraction):
        return format(low.normalize(), "f" if low.adjusted() > -SHOWN_DIGITS else "e")
    if low <= 0 <= high and high - low < Decimal("1e-31"):
        return "0 (rounded to 30 decimal places)"
    for digits in range(SHOWN_DIGITS, 9, -1):
        shorten = decimal.Context(prec=digits).normalize
        if (value := shorten(low)) == shorten(high):
            return format(value, "f" if -7 < value.adjusted() < digits else "e") + " (rounded)"
    raise ValueError(IMPRECISE)


def _bounds(number: Number) -> Range:
    if isinstance(number, Range):
        return number
    flags = decimal.getcontext().flags
    flags[decimal.Inexact] = False
    value = Decimal(number.numerator) / number.denominator
    return Range(value.next_minus(), value.next_plus()) if flags[decimal.Inexact] else Range(value, value)


def _estimate(function: Callable[..., Decimal], *numbers: Number) -> Range:
    """The range of a function whose extremes lie at the ends of its arguments' ranges, or at zero."""
    points = [{low, high, Decimal(0)} if low < 0 < high else {low, high} for low, high in map(_bounds, numbers)]
    values = [function(*corner) for corner in product(*points)]
    low, high = min(values), max(values)
    return Range(low * (1 - _SLACK.copy_sign(low)), high * (1 + _SLACK.copy_sign(high)))


def apply(function: Callable[..., Any], *numbers: Number) -> Number:
    """Exact if the numbers are exact and the result stays short enough."""
    if any(isinstance(number, Range) for number in numbers):
        return _estimate(function, *numbers)
    result = function(*numbers)
    return result if max(abs(result.numerator), result.denominator) < _TOO_LARGE else _bounds(result)


def divide(left: Number, right: Number) -> Number:
    if isinstance(right, Range) and right.low <= 0 <= right.high:
        raise ValueError("Division by zero, or by a number too close to zero to tell, is undefined.")
    if right == 0:
        raise ZeroDivisionError
    return apply(truediv, left, right)


def snap(function: Callable[[Fraction], Fraction | int], number: Number) -> Number:
    """Apply a step function such as floor, which must give one value over the whole range."""
    values = {function(Fraction(end)) for end in (number if isinstance(number, Range) else [number])}
    if len(values) > 1:
        raise ValueError(IMPRECISE)
    return apply(Fraction, Fraction(values.pop()))


def _round(number: Number, places: Number = Fraction(0)) -> Number:
    scale = Fraction(10) ** _whole(places, -MAX_DIGITS, MAX_DIGITS, "The number of decimal places")
    return snap(lambda x: (1 if x > 0 else -1) * math.floor(abs(x) * scale + Fraction(1, 2)) / scale, number)


def modulo(left: Number, right: Number) -> Number:
    return apply(sub, left, apply(mul, right, snap(math.floor, divide(left, right))))


def _whole(number: Number, low: int = 0, high: int = _TOO_LARGE, what: str = "Each argument") -> int:
    if isinstance(number, Range) or number.denominator != 1 or not low <= number <= high:
        limits = f"from {low} to {high}" if high < _TOO_LARGE else "that is not negative"
        raise ValueError(f"{what} must be a whole number {limits}.")
    return number.numerator


def _power(base: Number, exponent: Number) -> Number:
    low, high = _bounds(base)
    if low <= 0 <= high and _bounds(exponent).low < 0:
        raise ZeroDivisionError
    if low < 0 and (isinstance(exponent, Range) or exponent.denominator != 1):
        raise ValueError("A negative number has no real square root or fractional power; for a cube root use cbrt.")
    if isinstance(base, Fraction) and isinstance(exponent, Fraction):
        root = base if exponent.denominator == 1 else _exact_root(base, exponent.denominator)
        if root is not None:
            size = Fraction(math.log10(max(abs(root.numerator), root.denominator)))
            if size * abs(exponent.numerator) <= MAX_DIGITS:
                return apply(pow, root, Fraction(exponent.numerator))
    if low < 0 and isinstance(exponent, Fraction) and exponent.numerator % 2:
        return _estimate(lambda x, y: (abs(x) ** y).copy_sign(x), base, exponent)
    if low > 0:  # Decimal's own power takes several times as long
        return _estimate(Decimal.exp, apply(mul, exponent, _ln(base)))
    return _estimate(lambda x, y: abs(x) ** y, base, exponent)


def _exact_root(number: Fraction, degree: int) -> Fraction | None:
    if degree > 100 or (degree > 2 and max(number.as_integer_ratio()) > 10**100):
        return None
    top, bottom = (math.isqrt(n) if degree == 2 else round(n ** (1 / degree)) for n in number.as_integer_ratio())
    return Fraction(top, bottom) if (top**degree, bottom**degree) == number.as_integer_ratio() else None


def _cube_root(number: Number) -> Number:
    root = _power(apply(abs, number), Fraction(1, 3))
    low, high = _bounds(number)
    return root if low >= 0 else apply(neg, root) if high <= 0 else _estimate(mul, root, Range(Decimal(-1), Decimal(1)))


def _ln(number: Number) -> Number:
    low, high = _bounds(number)
    if low <= 0:
        raise ValueError("A logarithm needs a number greater than zero.")
    if number == 1:
        return Fraction(0)
    start = _estimate(Decimal.ln, Range(low, low))  # ln is slow, so its slope gives the other end
    return Range(start.low, start.high + (high - low) / low)


def _log(number: Number, base: Number) -> Number:
    if base == 1:
        raise ValueError("The base of a logarithm cannot be 1.")
    result = divide(_ln(number), _ln(base))
    low, high = _bounds(result)
    nearest = Fraction(round(low))
    exact = isinstance(number, Fraction) and low <= nearest <= high and _power(base, nearest) == number
    return nearest if exact else result


def _sin(angle: Number) -> Number:
    low, high = _bounds(angle)
    term = total = x = low.remainder_near(2 * _PI)
    if abs(x) > _SLACK:
        for n in range(2, 60, 2):
            term *= -x * x / (n * (n + 1))
            total += term
    error = high - low + _SLACK * max(abs(low), 1)  # a sine never changes faster than its angle
    return angle if angle == 0 else Range(total - error, total + error)


def _cos(angle: Number) -> Number:
    return Fraction(1) if angle == 0 else _sin(apply(add, angle, _HALF_PI))


def _atan(x: Decimal) -> Decimal:
    if abs(x) < _SLACK:
        return x
    if abs(x) > 1:
        return (_PI / 2).copy_sign(x) - _atan(1 / x)
    if abs(x) > Decimal("0.1"):  # halve the angle, so that the series ends soon
        return 2 * _atan(x / (1 + (1 + x * x).sqrt()))
    return x * reduce(lambda total, n: 1 / Decimal(n) - x * x * total, range(49, 0, -2), Decimal(0))


def _asin(x: Decimal) -> Decimal:
    if abs(x) > 1:
        raise ValueError("asin and acos need a number from -1 to 1.")
    return 2 * _atan(x / (1 + ((1 - x) * (1 + x)).sqrt()))


def _fold(function: Callable[..., Any]) -> Callable[..., Number]:
    return lambda *numbers: reduce(lambda left, right: apply(function, left, right), numbers)


def _choose(function: Callable[[int, int], int], total: Number, chosen: Number) -> Number:
    n, k = _whole(total), _whole(chosen)
    factors = min(k, n - k) if function is math.comb else k
    # The result is at least (n / factors) ** factors.
    if k <= n and factors > 0 and (factors > 2000 or factors * math.log10(n // factors) > MAX_DIGITS):
        raise ValueError(OUT_OF_RANGE)
    return apply(Fraction, Fraction(function(n, k)))


def _of_integers(function: Callable[[int, int], int]) -> Callable[..., Number]:
    def step(left: Number, right: Number) -> Number:
        return apply(Fraction, Fraction(function(_whole(apply(abs, left)), _whole(apply(abs, right)))))

    return lambda *numbers: reduce(step, numbers)


with decimal.localcontext(CONTEXT):
    _HALF_PI = _estimate(lambda: _PI / 2)
    _DEGREE = _estimate(lambda: _PI / 180)
    CONSTANTS = {"pi": _estimate(lambda: _PI), "e": _estimate(Decimal.exp, Fraction(1))}

ONE, ONE_OR_TWO, TWO, MANY = range(1, 2), range(1, 3), range(2, 3), range(1, 1000)
FUNCTIONS: dict[str, tuple[range, Callable[..., Number]]] = {
    "abs": (ONE, lambda x: apply(abs, x)),
    "round": (ONE_OR_TWO, _round),
    "floor": (ONE, lambda x: snap(math.floor, x)),
    "ceil": (ONE, lambda x: snap(math.ceil, x)),
    "trunc": (ONE, lambda x: snap(math.trunc, x)),
    "min": (MANY, _fold(min)),
    "max": (MANY, _fold(max)),
    "sum": (MANY, _fold(add)),
    "mean": (MANY, lambda *numbers: divide(_fold(add)(*numbers), Fraction(len(numbers)))),
    "mod": (TWO, modulo),
    "pow": (TWO, _power),
    "sqrt": (ONE, lambda x: _power(x, Fraction(1, 2))),
    "cbrt": (ONE, _cube_root),
    "exp": (ONE, lambda x: Fraction(1) if x == 0 else _estimate(Decimal.exp, x)),
    "ln": (ONE, _ln),
    "log": (ONE_OR_TWO, lambda x, base=None: _ln(x) if base is None else _log(x, base)),
    "log10": (ONE, lambda x: _log(x, Fraction(10))),
    "log2": (ONE, lambda x: _log(x, Fraction(2))),
    "sin": (ONE, _sin),
    "cos": (ONE, _cos),
    "tan": (ONE, lambda x: divide(_sin(x), _cos(x))),
    "asin": (ONE, lambda x: _estimate(_asin, x)),
    "acos": (ONE, lambda x: apply(sub, _HALF_PI, _estimate(_asin, x))),
    "atan": (ONE, lambda x: _estimate(_atan, x)),
    "radians": (ONE, lambda x: apply(mul, x, _DEGREE)),
    "degrees": (ONE, lambda x: divide(x, _DEGREE)),
    "factorial": (ONE, lambda x: Fraction(math.factorial(_whole(x, 0, 449, "A factorial's argument")))),
    "comb": (TWO, lambda n, k: _choose(math.comb, n, k)),
    "perm": (TWO, lambda n, k: _choose(math.perm, n, k)),
    "gcd": (MANY, _of_integers(math.gcd)),
    "lcm": (MANY, _of_integers(math.lcm)),
}
