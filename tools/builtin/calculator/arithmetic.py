"""Reads an arithmetic expression as people and models write it, and works it out quickly whatever it is given."""

import decimal
import math
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from operator import add, mul, neg, sub

from .numeric import (
    CONSTANTS,
    CONTEXT,
    FUNCTIONS,
    IMPRECISE,
    MAX_DIGITS,
    ONE,
    ONE_OR_TWO,
    OUT_OF_RANGE,
    Number,
    Percent,
    apply,
    divide,
    modulo,
    show,
    snap,
)

# It runs on the event loop. Together with MAX_DIGITS, these limits hold any expression to a few milliseconds.
MAX_LENGTH = 1000
MAX_NESTING = 40
MAX_CALLS = 40  # of functions, powers and factorials


def evaluate(expression: str) -> str:
    """The value of an arithmetic expression. Raises ValueError with a sentence that says what to change."""
    if len(expression) > MAX_LENGTH:
        raise ValueError(f"The expression is too long: the limit is {MAX_LENGTH} characters.")
    try:
        with decimal.localcontext(CONTEXT):
            parser = _Parser(expression)
            value = parser.sum()
            parser.expect("")
            return show(value) + parser.note
    except ZeroDivisionError:
        raise ValueError("Division by zero is undefined.") from None
    except (decimal.Overflow, decimal.Underflow):
        raise ValueError(OUT_OF_RANGE) from None
    except decimal.InvalidOperation:
        raise ValueError(IMPRECISE) from None


_PRODUCTS: dict[str, Callable[[Number, Number], Number]] = {
    "*": lambda left, right: apply(mul, left, right),
    "/": divide,
    "//": lambda left, right: snap(math.floor, divide(left, right)),
    "mod": modulo,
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
_COMPILED = [(re.compile(pattern), replacement) for pattern, replacement in _REWRITES]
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
        for pattern, replacement in _COMPILED:
            text = pattern.sub(replacement, text)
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
            return ValueError(f"Cannot read {token[:20]!r} here; use numbers, pi, e and {'(), '.join(FUNCTIONS)}().")
        return ValueError(f"Unexpected {token[:20]!r}; write one expression with + - * / // % ^ and brackets.")

    def call(self, name: str, *numbers: Number) -> Number:
        self.calls += 1
        if self.calls > MAX_CALLS:
            raise ValueError(f"The expression has too many functions and powers: the limit is {MAX_CALLS}.")
        counts, function = FUNCTIONS[name]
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
            value = apply(add if sign == "+" else sub, value, term)
            value = Percent(value) if percents and isinstance(value, Fraction) else value
        return value

    def product(self) -> Number:
        value, operator = self.signed(), "*"
        while True:
            if written := self.take(*_PRODUCTS):
                operator = written
            elif self.tokens[-1] not in ("(", "√", *CONSTANTS, *FUNCTIONS):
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
            value = apply(neg, operand) if sign == "-" else operand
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
        value = divide(value, Fraction(100))
        if self.take("of"):
            return apply(mul, value, self.signed())
        return Percent(value) if isinstance(value, Fraction) else value

    def atom(self) -> Number:
        if _NUMBER.match(self.tokens[-1]):
            return self.number(self.tokens.pop())
        if name := self.take(*CONSTANTS):
            return CONSTANTS[name]
        name = self.take(*FUNCTIONS) or ""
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
        if "," in token and self.function and FUNCTIONS[self.function][0] != ONE:
            if self.spaced_commas or ",0" in token or FUNCTIONS[self.function][0] == ONE_OR_TWO:
                raise ValueError(f"{token[:20]} could be one number or several; leave out thousands separators.")
            token, *rest = re.split("(,)", token)
            self.tokens += reversed(rest)
        if abs(int(token.partition("e")[2] or 0)) > MAX_DIGITS:
            raise ValueError(OUT_OF_RANGE)
        return apply(Fraction, Fraction(Decimal(token.replace(",", ""))))
