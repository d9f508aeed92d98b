"""The number that an answer ends on, and the intervals around scores."""

import json
import random
from collections import Counter
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest
from simulated import says

from reactq.audit.scoring import intervals
from reactq.audit.scoring.final_numbers import final_number, is_numeric
from reactq.audit.scoring.metrics import exact_match, f1, numeric_match
from reactq.audit.scoring.scores import built_in, score
from reactq.operations.auditing.scoring import choose_metrics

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


def jobs_of(*rows):
    """Each row is an answer, its typed value and what is expected."""
    facts = {"id": 1, "row": 1, "question": "q", "status": "answered", "warnings": []}
    return [
        SimpleNamespace(**facts, answer=answer, value=value, fields={"right": right}) for answer, value, right in rows
    ]


def by_default(*rows):
    jobs = jobs_of(*rows)
    found = score(jobs, "right", choose_metrics(None, jobs, "right", Path()))
    return {name: each["mean"] for name, each in found.metrics.items()}


@pytest.mark.parametrize(
    "row",
    [
        *((answer, answer, right) for answer, right in [("A-", "A+"), ("<18", ">18"), ("1.1", "1.10"), ("C", "C#")]),
        *(("3", 3, right) for right in ("3 million", "-3", "0.3", "unknown", "1/3")),
        *(
            (answer, None, right)
            for answer, right in [("-5 °C", "5 °C"), ("3.14 m", "314 m"), ("B-", "B+"), ("A*", "A")]
        ),
        *((answer, None, "5") for answer in ("1/5", "2e5", "It is –5")),
        ("yes", True, "0"),
        ('{"a": -5}', {"a": -5}, {"a": 5}),
        ('{"a": 1, "b": 2}', {"a": 1, "b": 2}, '{"a": 1}'),
        ('["A-"]', ["A-"], ["A+"]),
    ],
)
def test_by_default_a_wrong_answer_scores_nothing(row):
    assert set(by_default(row).values()) == {0}


@pytest.mark.parametrize(
    "row",
    [
        *(("yes", True, right) for right in ("是", "TRUE", "Y", "1", 1, 1.0, True)),
        *(("no", False, right) for right in ("否", "False", "n", 0, False)),
        *(("1250.5", 1250.5, right) for right in ("$1,250.50", "€1250.5", 1250.5, "1.2505e3")),
        ("A+", "A+", ["B", " a+"]),
        ("true", "true", True),
        ("2", "2", 2.0),
        ('{"a": 1, "b": true, "c": null}', {"a": 1, "b": True, "c": None}, '{"b": "yes", "c": null, "a": 1.0}'),
        ('["a", "b"]', ["a", "b"], ["a", "B"]),
        ('["a", "b"]', ["a", "b"], "a, b"),
    ],
)
def test_by_default_a_typed_answer_is_compared_by_its_type(row):
    assert set(by_default(row).values()) == {1}


def test_a_word_in_a_column_of_numbers_changes_no_other_score():
    rows = [("-5", None, "5"), ("3.14", None, "314"), ("So it is 7.", None, "7"), ("null", None, "unknown")]
    assert by_default(*rows) == {"same_value": 0.5}


def test_plain_text_keeps_hotpotqas_metrics():
    assert by_default(("The Beatles.", None, "beatles"), ("1,000 km", None, "1000 km")) == {"exact_match": 1, "f1": 1}
    assert built_in("exact_match")(*jobs_of(("-5", -5, "5")), "5") == 1


def test_bundles_and_diff_compare_by_type_too(project, model):
    project.write("q.csv", "question,right\nq0,B+\nq1,B-\n")
    model.respond = lambda request: says("B+")
    project("run", "q.csv")
    model.respond = lambda request: says("B+" if request.question == "q0" else "B-")
    project("run", "q.csv", "--answer-type", "B+,B-", "--name", "typed")
    project("export", "typed", "-o", "b.bundle")
    assert list(project.json("score", "b.bundle", "--expected", "right")["metrics"]) == ["same_value"]
    change = project.json("diff", "b1", "typed", "--expected", "right")["score"]
    assert (change["metric"], change["a"], change["b"]) == ("same_value", 0.5, 1)


def test_metrics_follow_hotpotqa_and_gsm8k():
    assert exact_match("The Chief of Protocol.", "chief of protocol") == exact_match("《北京》。", "北京") == 1
    assert (f1("Barack H. Obama", "Obama"), f1("yes it is", "yes"), f1("北京市", "北京")) == (0.5, 0, 0.8)
    assert numeric_match("He has 5 boxes, so $1,200.00.", "5 * 240 = 1200\n#### 1,200") == 1
    assert (numeric_match("-3", "#### 3"), numeric_match("pages 1-3", "3"), numeric_match("none", "none")) == (0, 1, 0)


def test_score_counts_failed_jobs_as_wrong(project, model):
    rows = [{"question": f"q{n}", "answer": f"So.\n#### {n}", "word": "a fine cat" if n else ""} for n in range(10)]
    project.write("q.jsonl", "\n".join(map(json.dumps, rows)))
    model.respond = lambda r: says({"q8": "7", "q9": ""}.get(r.question, f"cat {r.question[1:]}"))
    project("run", "q.jsonl", code=3)

    score = project.json("score", "b1", "--expected", "answer")
    assert score["metrics"] == {"numeric": pytest.approx({"mean": 0.8, "low": 0.4902, "high": 0.9433}, abs=1e-4)}
    assert [(miss["job"], miss["status"]) for miss in score["misses"]] == [(9, "answered"), (10, "failed")]
    assert "f1            38.9%" in project("score", "b1", "--expected", "word").stdout
    project.write("m.py", "def mentions(answer, expected): return 'cat' in answer")
    own = project.json("score", "b1", "--expected", "word", "--metric", "m.py:mentions")
    assert (own["metrics"]["mentions"]["mean"], own["skipped"]) == (7 / 9, 1)
