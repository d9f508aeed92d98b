"""Reads an arithmetic expression and works it out, quickly whatever it is given."""

import decimal
import re
from decimal import Decimal
from fractions import Fraction
from operator import add, neg, sub

from .functions import CONSTANTS, FUNCTIONS, ONE, ONE_OR_TWO
from .notation import is_number, plain_notation, tokenize
from .numeric import (
    CONTEXT,
    IMPRECISE,
    MAX_DIGITS,
    OUT_OF_RANGE,
    Percent,
    Value,
    apply,
    divide,
    exact_if_short,
    floor_divide,
    modulo,
    multiply,
    show,
)

# The calculator runs on the event loop. With MAX_DIGITS, these limits hold any expression to a few milliseconds.
MAX_LENGTH = 1000
MAX_NESTING = 40
MAX_CALLS = 40  # of functions, powers and factorials
LONGEST_QUOTE = 20  # An error quotes only this much of a token.

_END = ""  # This is the token after the last one.
_PRODUCT_OPERATORS = {"*": multiply, "/": divide, "//": floor_divide, "mod": modulo}
_STARTS_OF_A_FACTOR = {"(", "√", *CONSTANTS, *FUNCTIONS}  # Each may follow a number with no "*", as in "2 pi".


def evaluate(expression: str) -> str:
    """The value of an arithmetic expression. Raises ValueError with a sentence that says what to change."""
    if len(expression) > MAX_LENGTH:
        raise ValueError(f"The expression is too long: the limit is {MAX_LENGTH} characters.")
    try:
        with decimal.localcontext(CONTEXT):
            parser = _Parser(plain_notation(expression))
            return show(parser.expression()) + parser.note
    except ZeroDivisionError:
        raise ValueError("Division by zero is undefined.") from None
    except (decimal.Overflow, decimal.Underflow):
        raise ValueError(OUT_OF_RANGE) from None
    except decimal.InvalidOperation:
        raise ValueError(IMPRECISE) from None


class _Parser:
    """Parses by recursive descent, from the loosest operators down. Each rule returns the value of what it read."""

    def __init__(self, text: str) -> None:
        self.note = ""  # It is shown after the result.
        self._tokens = [_END, *reversed(tokenize(text))]  # The next token is the last, so that taking it is cheap.
        self._has_spaced_commas = ", " in text
        self._depth = 0
        self._calls = 0
        self._enclosing_function: str | None = None  # the function whose brackets are the innermost ones

    def expression(self) -> Value:
        value = self._sum()
        self._expect(_END)
        return value

    def _sum(self) -> Value:
        value = self._product()
        while sign := self._take("+", "-"):
            value = _add_or_subtract(value, sign, self._product())
        return value

    def _product(self) -> Value:
        value = self._signed()
        operator = "*"
        while True:
            if written := self._take(*_PRODUCT_OPERATORS):
                operator = written
            elif self._tokens[-1] not in _STARTS_OF_A_FACTOR:
                return value
            elif operator != "*":  # People disagree on what "6 / 2(1 + 2)" means.
                raise ValueError("A product without * after a division is ambiguous; add * or brackets.")
            value = _PRODUCT_OPERATORS[operator](value, self._signed())

    def _signed(self) -> Value:
        self._depth += 1  # Every recursion passes through here.
        if self._depth > MAX_NESTING:
            raise ValueError(f"The expression is nested too deeply: the limit is {MAX_NESTING} levels.")
        sign = self._take("+", "-")
        value = self._signed() if sign else self._power()
        self._depth -= 1
        return _negate(value) if sign == "-" else value

    def _power(self) -> Value:
        base = self._call("sqrt", self._atom()) if self._take("√") else self._suffixed()
        if self._take("^"):
            return self._call("pow", base, self._signed())
        return base

    def _suffixed(self) -> Value:
        value = self._atom()
        if self._take("!"):
            return self._call("factorial", value)
        if self._take("°"):
            return self._call("radians", value)
        if not self._take("%"):
            return value
        share = divide(value, Fraction(100))
        if self._take("of"):
            return multiply(share, self._signed())
        return _as_percent(share)

    def _atom(self) -> Value:
        if is_number(self._tokens[-1]):
            return self._number(self._tokens.pop())
        if constant := self._take(*CONSTANTS):
            return CONSTANTS[constant]
        if function := self._take(*FUNCTIONS):
            if self._tokens[-1] != "(":
                raise ValueError(f"Put the argument of {function} in brackets.")
            return self._call(function, *self._bracketed(function))
        [value] = self._bracketed(None)
        return value

    def _bracketed(self, function: str | None) -> list[Value]:
        """Read a function's arguments or, with no function, one expression in brackets."""
        self._expect("(")
        outer_function = self._enclosing_function
        self._enclosing_function = function
        values = [self._sum()]
        while function and self._take(","):
            values.append(self._sum())
        self._expect(")")
        self._enclosing_function = outer_function
        return values

    def _number(self, token: str) -> Value:
        if "," in token and self._enclosing_function:
            token = self._first_argument_in(token, FUNCTIONS[self._enclosing_function].argument_counts)
        _, _, exponent = token.partition("e")
        if exponent and abs(int(exponent)) > MAX_DIGITS:
            raise ValueError(OUT_OF_RANGE)
        return exact_if_short(Fraction(Decimal(token.replace(",", ""))))

    def _first_argument_in(self, token: str, argument_counts: range) -> str:
        """In "max(100,200)" the comma parts two arguments. All but the first are put back, to be read next."""
        if argument_counts == ONE:
            return token
        may_be_one_number = self._has_spaced_commas or ",0" in token or argument_counts == ONE_OR_TWO
        if may_be_one_number:
            raise ValueError(f"{token[:LONGEST_QUOTE]} could be one number or several; leave out thousands separators.")
        first, *rest = re.split("(,)", token)
        self._tokens += reversed(rest)
        return first

    def _call(self, name: str, *arguments: Value) -> Value:
        self._calls += 1
        if self._calls > MAX_CALLS:
            raise ValueError(f"The expression has too many functions and powers: the limit is {MAX_CALLS}.")
        function = FUNCTIONS[name]
        if len(arguments) not in function.argument_counts:
            counts = " or ".join(str(count) for count in function.argument_counts)
            raise ValueError(f"{name} takes {counts} argument(s), not {len(arguments)}.")
        if name == "log" and len(arguments) == 1:
            self.note = " (log is the natural logarithm; for base 10 use log10)"
        return function.compute(*arguments)

    def _take(self, *tokens: str) -> str | None:
        """Take the next token, if it is one of these."""
        return self._tokens.pop() if self._tokens[-1] in tokens else None

    def _expect(self, token: str) -> None:
        if self._take(token) is None:
            raise ValueError(_explain_unexpected(self._tokens[-1]))


def _explain_unexpected(token: str) -> str:
    if token == _END:
        return "The expression is incomplete: a number or a closing bracket is missing."
    quoted = repr(token[:LONGEST_QUOTE])
    if token.isalpha():
        functions = ", ".join(f"{name}()" for name in FUNCTIONS)
        return f"Cannot read {quoted} here; use numbers, pi, e and {functions}."
    return f"Unexpected {quoted}; write one expression with + - * / // % ^ and brackets."


def _add_or_subtract(left: Value, sign: str, right: Value) -> Value:
    operation = add if sign == "+" else sub
    if isinstance(right, Percent):
        if isinstance(left, Percent):
            return _as_percent(apply(operation, left, right))
        # "200 + 10%" may mean 220 or 200.1. The two meanings agree only for 1.
        if left != 1:
            raise ValueError("Adding or subtracting a percentage is ambiguous; write it as in 200 * (1 + 10%).")
    return apply(operation, left, right)


def _negate(value: Value) -> Value:
    return Percent(-value) if isinstance(value, Percent) else apply(neg, value)


def _as_percent(value: Value) -> Value:
    return Percent(value) if isinstance(value, Fraction) else value
