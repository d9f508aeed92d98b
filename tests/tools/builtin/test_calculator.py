import contextlib
import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reactq.tools.builtin.calculator.arithmetic import evaluate

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=200)

EXACT = {
    "0.1 + 0.2": "0.3",
    "1/3*3": "1",
    "2^100": str(2**100),
    "10^999": str(10**999),
    "1.10 * 3": "3.3",
    "1e-30": "1e-30",
    "2^3^2": "512",
    "-2**2": "-4",
    "2^-2": "0.25",
    "(-1)^(10^60 + 1)": "-1",
    "8 - 2 - 1": "5",
    "-7 // 2": "-4",
    "10 % 3": "1",
    "10%3": "1",
    "10 % -3": "-2",
    "15% * 80": "12",
    "15% of 80": "12",
    "50% - 10": "-9.5",
    "200 * (1 + 10%)": "220",
    "200 + 200 * 10%": "220",
    "20%-5% + 1%": "0.16",
    "（１２＋３）×４÷２−１＝": "29",
    "2³ + 10⁻²": "8.01",
    "$1,250.50 * 2 = ?": "2501",
    "max(1,250)": "250",
    "max(100,200,300)": "300",
    "sqrt(1,000,000)": "1000",
    "007 + 08": "15",
    "2(3 + 4) x 2": "28",
    "[1 + 2] * 3": "9",
    "sum([1, 2, 3]) + mean(1, 2)": "7.5",
    "math.sqrt(2.25) + √9": "4.5",
    "27^(2/3) + cbrt(-8)": "7",
    "round(2.5) - round(-0.125, 2)": "3.13",
    "round(1250, -2)": "1300",
    "round(pi, 4)": "3.1416",
    "floor(log10(1000)) + log(8, 2) + log2(0.5)": "5",
    "ceil(sqrt(2)) + abs(-1) + min(3, 4)": "6",
    "5! + comb(5, 2) + perm(5, 2)": "150",
    "gcd(12, -18) + lcm(4, 6) + pow(2, 3)": "26",
    "sin(0) + cos(0) + ln(1) + exp(0)": "2",
}
ROUNDED = {
    "2/3": "0.66666666666666666667",
    "10^30 / 3": "3.3333333333333333333e+29",
    "sqrt(2)": "1.4142135623730950488",
    "sqrt(2)^2": "2",
    "2π": "6.2831853071795864769",
    "e": "2.7182818284590452354",
    "ln(2)": "0.69314718055994530942",
    "sin(30°)": "0.5",
    "degrees(acos(0.5))": "60",
    "4 * atan(1)": "3.1415926535897932385",
    "(-pi)^3": "-31.006276680299820175",
    "(1 + 1e-30)^1e30": "2.7182818284590452354",
}
REFUSED = {
    "Division by zero": ["1/0", "0/0", "1 % 0", "1 // 0", "0^-1", "pi/0", "tan(pi/2)", "1/(sqrt(2)^2 - 2)"],
    "negative number": ["sqrt(-1)", "(-8)^(1/3)"],
    "logarithm": ["ln(0)", "log(-1)", "log(5, 1)"],
    "-1 to 1": ["asin(2)"],
    "too large": ["9^9^9", "10^1000", "1e999999999", "1e-999999999", "exp(1e9)", "10^999 * 10", "comb(10^9, 10^8)"],
    "whole number": ["factorial(10^9)", "2.5!", "(-1)!", "round(1, -10**9)", "gcd(1.5, 2)"],
    "too long": ["1+" * 500 + "1"],
    "too deeply": ["(" * 100 + "1" + ")" * 100, "-" * 100 + "1"],
    "too many": ["+".join(["ln(2)"] * 50)],
    "precisely": ["floor(sqrt(2)^2)", "(1e200 + pi) - 1e200", "sin(1e100)"],
    "ambiguous": ["200 + 10%", "200 + -10%", "6/2(1+2)"],
    "remainder": ["10%-3", "15% (80)"],
    "thousands": ["max(1,250, 3)", "sum(1,000)", "round(1,250 * 1.1)"],
    "incomplete": ["", "1 +", "(1"],
    "argument": ["sqrt(1, 2)", "sqrt 4"],
    "Cannot read": ["5 apples", "open('x')", "2x + 1"],
    "Unexpected": ["1,25", "0,250", "1 000", "1.2.3", "5!!", "1½", "101₂", "0x10", "1 = 1", "15% 80", "2³^2", "1)"],
}


@pytest.mark.parametrize("expression", EXACT)
def test_exact(expression):
    assert evaluate(expression) == EXACT[expression]


@pytest.mark.parametrize("expression", ROUNDED)
def test_rounded_results_say_so(expression):
    assert evaluate(expression) == f"{ROUNDED[expression]} (rounded)"


def test_results_that_need_a_remark():
    assert evaluate("sin(pi)") == "0 (rounded to 30 decimal places)"
    assert evaluate("log(100)").startswith("4.605170185988091368 (rounded) (log is the natural logarithm")


@pytest.mark.parametrize(("reason", "expression"), [(reason, each) for reason in REFUSED for each in REFUSED[reason]])
def test_refusals_say_why(reason, expression):
    with pytest.raises(ValueError, match=reason):
        evaluate(expression)


@SEEDED
@given(st.fractions(), st.fractions(), st.fractions().filter(bool))
def test_agrees_with_fractions(a, b, c):
    shown, _, remark = evaluate(f"({a}) - ({b}) / ({c})").partition(" ")
    true = a - b / c
    assert abs(Fraction(shown) - true) <= (abs(true) / 10**19 if remark else 0)


@SEEDED
@given(st.sampled_from(["sin", "cos", "tan", "asin", "acos", "atan", "exp", "cbrt", "log2", "sqrt"]), st.data())
def test_agrees_with_floats(name, data):
    x = data.draw(st.integers(1 if name in ("log2", "sqrt") else -1024, 1024)) / (1024 if name[0] == "a" else 16)
    assert float(evaluate(f"{name}({x})").split()[0]) == pytest.approx(getattr(math, name)(x))


PIECES = [*"0129.,+-*/^%!()²√° ", "pi", "e", "1e999", "1e-999", "sin(", "ln(", "round(", "comb(", "max(", " of "]


@SEEDED
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20))
def test_raises_only_value_errors(expression):
    with contextlib.suppress(ValueError):
        assert evaluate(expression)
