"""The calculator: exact where it can be, marked as rounded where it cannot, and quick whatever it is given.

A number is an exact Fraction, or a Range that is known to hold the true value. A digit is shown only if both ends of
the range agree on it, so lost precision ends in a refusal and never in a wrong result.
"""

import decimal
import math
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from itertools import product
from operator import add, mul, neg, sub, truediv
from typing import Any, NamedTuple

# It runs on the event loop. Together these limits hold any expression to a few milliseconds.
MAX_LENGTH = 1000
MAX_NESTING = 40
MAX_CALLS = 40  # of functions, powers and factorials
MAX_DIGITS = 1000
SHOWN_DIGITS = 20

_TRAPS = [decimal.Overflow, decimal.Underflow, decimal.InvalidOperation, decimal.DivisionByZero]
_CONTEXT = decimal.Context(prec=50, Emax=MAX_DIGITS - 1, Emin=-MAX_DIGITS, traps=_TRAPS)
_SLACK = Decimal("1e-45")  # covers the rounding within one operation
_PI = Decimal("3.1415926535897932384626433832795028841971693993751")
_TOO_LARGE = 10**MAX_DIGITS
_OUT_OF_RANGE = f"A number is too large or too small: the limit is {MAX_DIGITS} digits."
_IMPRECISE = "The result cannot be worked out precisely enough; simplify the expression."


class Range(NamedTuple):
    low: Decimal
    high: Decimal


class Percent(Fraction):
    """A number written with %, until an operation uses it."""


Number = Fraction | Range


def evaluate(expression: str) -> str:
    """The value of an arithmetic expression. Raises ValueError with a sentence that says what to change."""
    if len(expression) > MAX_LENGTH:
        raise ValueError(f"The expression is too long: the limit is {MAX_LENGTH} characters.")
    try:
        with decimal.localcontext(_CONTEXT):
            parser = _Parser(expression)
            value = parser.sum()
            parser.expect("")
            return _show(value) + parser.note
    except ZeroDivisionError:
        raise ValueError("Division by zero is undefined.") from None
    except (decimal.Overflow, decimal.Underflow):
        raise ValueError(_OUT_OF_RANGE) from None
    except decimal.InvalidOperation:
        raise ValueError(_IMPRECISE) from None


def _show(number: Number) -> str:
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
    raise ValueError(_IMPRECISE)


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


def _apply(function: Callable[..., Any], *numbers: Number) -> Number:
    """Exact if the numbers are exact and the result stays short enough."""
    if any(isinstance(number, Range) for number in numbers):
        return _estimate(function, *numbers)
    result = function(*numbers)
    return result if max(abs(result.numerator), result.denominator) < _TOO_LARGE else _bounds(result)


def _divide(left: Number, right: Number) -> Number:
    if isinstance(right, Range) and right.low <= 0 <= right.high:
        raise ValueError("Division by zero, or by a number too close to zero to tell, is undefined.")
    if right == 0:
        raise ZeroDivisionError
    return _apply(truediv, left, right)


def _snap(function: Callable[[Fraction], Fraction | int], number: Number) -> Number:
    """Apply a step function such as floor, which must give one value over the whole range."""
    values = {function(Fraction(end)) for end in (number if isinstance(number, Range) else [number])}
    if len(values) > 1:
        raise ValueError(_IMPRECISE)
    return _apply(Fraction, Fraction(values.pop()))


def _round(number: Number, places: Number = Fraction(0)) -> Number:
    scale = Fraction(10) ** _whole(places, -MAX_DIGITS, MAX_DIGITS, "The number of decimal places")
    return _snap(lambda x: (1 if x > 0 else -1) * math.floor(abs(x) * scale + Fraction(1, 2)) / scale, number)


def _modulo(left: Number, right: Number) -> Number:
    return _apply(sub, left, _apply(mul, right, _snap(math.floor, _divide(left, right))))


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
                return _apply(pow, root, Fraction(exponent.numerator))
    if low < 0 and isinstance(exponent, Fraction) and exponent.numerator % 2:
        return _estimate(lambda x, y: (abs(x) ** y).copy_sign(x), base, exponent)
    if low > 0:  # Decimal's own power takes several times as long
        return _estimate(Decimal.exp, _apply(mul, exponent, _ln(base)))
    return _estimate(lambda x, y: abs(x) ** y, base, exponent)


def _exact_root(number: Fraction, degree: int) -> Fraction | None:
    if degree > 100 or (degree > 2 and max(number.as_integer_ratio()) > 10**100):
        return None
    top, bottom = (math.isqrt(n) if degree == 2 else round(n ** (1 / degree)) for n in number.as_integer_ratio())
    return Fraction(top, bottom) if (top**degree, bottom**degree) == number.as_integer_ratio() else None


def _cube_root(number: Number) -> Number:
    root = _power(_apply(abs, number), Fraction(1, 3))
    low, high = _bounds(number)
    return (
        root if low >= 0 else _apply(neg, root) if high <= 0 else _estimate(mul, root, Range(Decimal(-1), Decimal(1)))
    )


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
    result = _divide(_ln(number), _ln(base))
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
    return Fraction(1) if angle == 0 else _sin(_apply(add, angle, _HALF_PI))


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
    return lambda *numbers: reduce(lambda left, right: _apply(function, left, right), numbers)


def _choose(function: Callable[[int, int], int], total: Number, chosen: Number) -> Number:
    n, k = _whole(total), _whole(chosen)
    factors = min(k, n - k) if function is math.comb else k
    # The result is at least (n / factors) ** factors.
    if k <= n and factors > 0 and (factors > 2000 or factors * math.log10(n // factors) > MAX_DIGITS):
        raise ValueError(_OUT_OF_RANGE)
    return _apply(Fraction, Fraction(function(n, k)))


def _of_integers(function: Callable[[int, int], int]) -> Callable[..., Number]:
    def step(left: Number, right: Number) -> Number:
        return _apply(Fraction, Fraction(function(_whole(_apply(abs, left)), _whole(_apply(abs, right)))))

    return lambda *numbers: reduce(step, numbers)


with decimal.localcontext(_CONTEXT):
    _HALF_PI = _estimate(lambda: _PI / 2)
    _DEGREE = _estimate(lambda: _PI / 180)
    _CONSTANTS = {"pi": _estimate(lambda: _PI), "e": _estimate(Decimal.exp, Fraction(1))}

_ONE, _ONE_OR_TWO, _TWO, _MANY = range(1, 2), range(1, 3), range(2, 3), range(1, MAX_LENGTH)
_FUNCTIONS: dict[str, tuple[range, Callable[..., Number]]] = {
    "abs": (_ONE, lambda x: _apply(abs, x)),
    "round": (_ONE_OR_TWO, _round),
    "floor": (_ONE, lambda x: _snap(math.floor, x)),
    "ceil": (_ONE, lambda x: _snap(math.ceil, x)),
    "trunc": (_ONE, lambda x: _snap(math.trunc, x)),
    "min": (_MANY, _fold(min)),
    "max": (_MANY, _fold(max)),
    "sum": (_MANY, _fold(add)),
    "mean": (_MANY, lambda *numbers: _divide(_fold(add)(*numbers), Fraction(len(numbers)))),
    "mod": (_TWO, _modulo),
    "pow": (_TWO, _power),
    "sqrt": (_ONE, lambda x: _power(x, Fraction(1, 2))),
    "cbrt": (_ONE, _cube_root),
    "exp": (_ONE, lambda x: Fraction(1) if x == 0 else _estimate(Decimal.exp, x)),
    "ln": (_ONE, _ln),
    "log": (_ONE_OR_TWO, lambda x, base=None: _ln(x) if base is None else _log(x, base)),
    "log10": (_ONE, lambda x: _log(x, Fraction(10))),
    "log2": (_ONE, lambda x: _log(x, Fraction(2))),
    "sin": (_ONE, _sin),
    "cos": (_ONE, _cos),
    "tan": (_ONE, lambda x: _divide(_sin(x), _cos(x))),
    "asin": (_ONE, lambda x: _estimate(_asin, x)),
    "acos": (_ONE, lambda x: _apply(sub, _HALF_PI, _estimate(_asin, x))),
    "atan": (_ONE, lambda x: _estimate(_atan, x)),
    "radians": (_ONE, lambda x: _apply(mul, x, _DEGREE)),
    "degrees": (_ONE, lambda x: _divide(x, _DEGREE)),
    "factorial": (_ONE, lambda x: Fraction(math.factorial(_whole(x, 0, 449, "A factorial's argument")))),
    "comb": (_TWO, lambda n, k: _choose(math.comb, n, k)),
    "perm": (_TWO, lambda n, k: _choose(math.perm, n, k)),
    "gcd": (_MANY, _of_integers(math.gcd)),
    "lcm": (_MANY, _of_integers(math.lcm)),
}
_PRODUCTS: dict[str, Callable[[Number, Number], Number]] = {
    "*": lambda left, right: _apply(mul, left, right),
    "/": _divide,
    "//": lambda left, right: _snap(math.floor, _divide(left, right)),
    "mod": _modulo,
}

# Unicode's own normalisation is not used: it would turn 2³ into 23.
_CHARACTERS = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms
    | str.maketrans("×✕∗÷−–【】", "***/--()")
    | dict.fromkeys(map(ord, "$＄€£¥￥₹"), " ")
    | {ord("π"): " pi "}
)
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"=\s*+\??\s*+\Z|\bmath\.", ""),
    (r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]++(?!\s*+(?:\^|\*\*|!))", lambda power: f"^({power[0].translate(_SUPERSCRIPTS)})"),
    (r"\*\*", "^"),
    (r"(?<=\s)x(?=\s++[0-9(])", "*"),
    (r"\(\s*+\[([^][]*+)\]\s*+\)", r"(\1)"),  # sum([1, 2])
    (r"[\[{]", "("),
    (r"[\]}]", ")"),
    (r"(?<=\s)%(?=\s*+(?!of\b|mod\b)[\w(.]|\s++-\S)|%(?=(?!of\b)[\w(.])", " mod "),
]
_UNCLEAR_PERCENT = re.compile(r"%\s*+-[0-9.]++(?!\s*+%)|%\s++\(")
_TOKEN = re.compile(
    r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]*+)?|[0-9]++\.?[0-9]*+|\.[0-9]++)(?:e[+-]?[0-9]++)?"
    r"|[a-z][a-z0-9]*+|//|\S"
)
_NUMBER = re.compile(r"\.?[0-9]")


class _Parser:
    """Recursive descent, loosest operators first. Each method returns the value of what it read."""

    def __init__(self, expression: str) -> None:
        text = expression.translate(_CHARACTERS).lower()
        for pattern, replacement in _REWRITES:
            text = re.sub(pattern, replacement, text)
        if _UNCLEAR_PERCENT.search(text):
            raise ValueError("This % could be a percentage or a remainder; write (a/100) or mod(a, b).")
        self.tokens = ["", *reversed(_TOKEN.findall(text))]  # the next one is last, and "" is the end
        self.spaced_commas = ", " in text
        self.depth = self.calls = 0
        self.function = ""  # whose brackets are the innermost
        self.note = ""

    def take(self, *tokens: str) -> str | None:
        return self.tokens.pop() if self.tokens[-1] in tokens else None

    def expect(self, token: str) -> None:
        if self.take(token) is None:
            raise self.unexpected()

    def unexpected(self) -> ValueError:
        token = self.tokens[-1]
        if not token:
            return ValueError("The expression is incomplete: a number or a closing bracket is missing.")
        if token.isalpha():
            return ValueError(f"Cannot read {token[:20]!r} here; use numbers, pi, e and {'(), '.join(_FUNCTIONS)}().")
        return ValueError(f"Unexpected {token[:20]!r}; write one expression with + - * / // % ^ and brackets.")

    def call(self, name: str, *numbers: Number) -> Number:
        self.calls += 1
        if self.calls > MAX_CALLS:
            raise ValueError(f"The expression has too many functions and powers: the limit is {MAX_CALLS}.")
        counts, function = _FUNCTIONS[name]
        if len(numbers) not in counts:
            raise ValueError(f"{name} takes {' or '.join(map(str, counts))} argument(s), not {len(numbers)}.")
        if name == "log" and len(numbers) == 1:
            self.note = " (log is the natural logarithm; for base 10 use log10)"
        return function(*numbers)

    def sum(self) -> Number:
        value = self.product()
        while sign := self.take("+", "-"):
            term = self.product()
            percents = isinstance(value, Percent) and isinstance(term, Percent)
            if isinstance(term, Percent) and not percents and value != 1:  # for 1, both meanings agree
                raise ValueError("Adding or subtracting a percentage is ambiguous; write it as in 200 * (1 + 10%).")
            value = _apply(add if sign == "+" else sub, value, term)
            value = Percent(value) if percents and isinstance(value, Fraction) else value
        return value

    def product(self) -> Number:
        value, operator = self.signed(), "*"
        while True:
            if written := self.take(*_PRODUCTS):
                operator = written
            elif self.tokens[-1] not in ("(", "√", *_CONSTANTS, *_FUNCTIONS):
                return value
            elif operator != "*":
                raise ValueError("A product without * after a division is ambiguous; add * or brackets.")
            value = _PRODUCTS[operator](value, self.signed())

    def signed(self) -> Number:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise ValueError(f"The expression is nested too deeply: the limit is {MAX_NESTING} levels.")
        if sign := self.take("+", "-"):
            operand = self.signed()
            value = _apply(neg, operand) if sign == "-" else operand
            value = Percent(-operand) if sign == "-" and isinstance(operand, Percent) else value
        else:
            value = self.call("sqrt", self.atom()) if self.take("√") else self.suffixed()
            if self.take("^"):
                value = self.call("pow", value, self.signed())
        self.depth -= 1
        return value

    def suffixed(self) -> Number:
        value = self.atom()
        if self.take("!"):
            return self.call("factorial", value)
        if self.take("°"):
            return self.call("radians", value)
        if not self.take("%"):
            return value
        value = _divide(value, Fraction(100))
        if self.take("of"):
            return _apply(mul, value, self.signed())
        return Percent(value) if isinstance(value, Fraction) else value

    def atom(self) -> Number:
        if _NUMBER.match(self.tokens[-1]):
            return self.number(self.tokens.pop())
        if name := self.take(*_CONSTANTS):
            return _CONSTANTS[name]
        name = self.take(*_FUNCTIONS) or ""
        if name and self.tokens[-1] != "(":
            raise ValueError(f"Put the argument of {name} in brackets.")
        self.expect("(")
        outer, self.function = self.function, name
        numbers = [self.sum()]
        while name and self.take(","):
            numbers.append(self.sum())
        self.expect(")")
        self.function = outer
        return self.call(name, *numbers) if name else numbers[0]

    def number(self, token: str) -> Number:
        if "," in token and self.function and _FUNCTIONS[self.function][0] != _ONE:
            if self.spaced_commas or ",0" in token or _FUNCTIONS[self.function][0] == _ONE_OR_TWO:
                raise ValueError(f"{token[:20]} could be one number or several; leave out thousands separators.")
            token, *rest = re.split("(,)", token)
            self.tokens += reversed(rest)
        if abs(int(token.partition("e")[2] or 0)) > MAX_DIGITS:
            raise ValueError(_OUT_OF_RANGE)
        return _apply(Fraction, Fraction(Decimal(token.replace(",", ""))))
