"""The number that an answer ends on, and the intervals around scores."""

import random
from collections import Counter
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest

from reactq.audit import intervals
from reactq.audit.final_numbers import final_number, is_numeric
from reactq.audit.scoring import built_in
from reactq.client.comparing import choose_metrics

SEPARATORS = [
    ",",
    "{,}",
    "{,} ",
    r"\,",
    r",\!",
    r"{,}\!",
    r"\ ",
    r"\;",
    "~",
    r"{\,}",
    r"\thinspace ",
    r"\text{,}",
    "\u202f",
    "'",
]


@pytest.mark.parametrize("separator", SEPARATORS)
@pytest.mark.parametrize("form", [r"So it takes $\boxed{N}$ dollars.", r"It is \(\$N\).", "9 + 9\n#### N", "**N**"])
def test_digits_are_grouped_in_any_of_latexs_ways(separator, form):
    for number in (4250, 1_234_567, 12_000.5):
        assert final_number(form.replace("N", f"{number:,}".replace(",", separator))) == number


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("#### Step 1\nFour and five make nine.\n\n#### Step 2\nDoubled, that is 18.", 18),
        ("#### 1. Add\nNine.\n#### 2. Double\nThat is 18.", 18),
        ("#### 2) Double it\nThat is 18.", 18),
        ("##### 2\nThat is 18.", 18),
        ("#### Answer\n9 doubled is 18", 18),
        ("4 + 5 = 9\n#### 18\nI checked it 2 times.", 18),
        ("#### 18\n\n#### Note\nIt took 2 steps.", 18),
        ("#### 18 dollars for 2 days", 18),
        ("#### -$1,800", -1800),
        (r"\boxed{18} since 9 \times 2", 18),
        (r"\boxed{18\text{ cm}^2}", 18),
        ("The area is 18 m².", 18),
        (r"-\$18", -18),
        (r"3{,}5", 3.5),
        (r"1{,}00{,}000", 100_000),
        (r"\boxed{\dfrac{3}{4}}", Fraction(3, 4)),
        ("The rows are 4, 250", 250),
        ("From 10-18", 18),
        ("#### Nothing", None),
    ],
)
def test_the_final_number_is_found(text, number):
    assert final_number(text) == number


def test_an_expected_value_in_latex_is_numeric():
    assert [is_numeric(text) for text in ("$4{,}250$", r"\boxed{18}", "9 + 9\n#### 18", "18 cats")] == [True] * 3 + [
        False
    ]


@pytest.mark.parametrize("answer", ["Many say Lyon.\n**Final Answer:** Paris", "Paris"])
def test_only_a_labelled_conclusion_is_scored(answer):
    assert built_in("exact_match")(SimpleNamespace(answer=answer), "Paris") == 1


def test_an_empty_answer_scores_nothing():
    assert built_in("f1")(SimpleNamespace(answer=None), "Paris") == 0


def test_partial_credit_gets_the_interval_of_a_mean():
    assert intervals.of_score(Counter({0.4: 5, 0.6: 5})) == pytest.approx((0.4246, 0.5754), abs=1e-4)
    assert intervals.of_score(Counter({0.5: 1})) == (0, 1)


def test_a_change_in_partial_credit_gets_the_interval_of_a_paired_mean():
    pairs = Counter({(0.5, 0.6): 5, (0.2, 0.4): 5})
    assert intervals.of_change(pairs) == pytest.approx((0.1123, 0.1877), abs=1e-4)


def test_the_interval_of_a_mean_holds_the_truth_95_times_in_100():
    draw = random.Random(1)
    samples = (Counter(draw.betavariate(6, 3) for _ in range(30)) for _ in range(1000))
    assert 930 <= sum(low < 2 / 3 < high for low, high in map(intervals.of_score, samples)) <= 970


def test_several_metrics_are_all_kept():
    chosen = choose_metrics(["f1", lambda *_: 0, "numeric", lambda *_: 1], [], "answer", Path())
    assert list(chosen) == ["f1", "<lambda>", "numeric", "<lambda>_4"]
