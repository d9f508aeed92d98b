"""Typed answers, and scores."""

import enum
import json
from typing import Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, field_validator
from simulated import says

from reactq.agent.typed_answers.answers import Misfit, NotFound, fit
from reactq.audit.scoring.metrics import exact_match, f1, numeric_match
from reactq.errors import InputError
from reactq.operations.answer_types import answer_schema

MODEL = """
from typing import Literal
from pydantic import BaseModel, Field

class Firm(BaseModel):
    city: str
    staff: int | None = Field(ge=0)
    status: Literal["open", "closed"]
    tags: list[str] = []
"""


@pytest.mark.parametrize(
    ("kind", "text", "plain", "value"),
    [
        ("number", "**$1,250.50**", "1250.50", 1250.5),
        ("number", "−７２。", "-72", -72),
        ("number", ".5", "0.5", 0.5),
        ("integer", "12.0", "12", 12),
        ("number", "3.142", "3.142", 3.142),
        ("A*,A,B", "**a***.", "A*", "A*"),
        ("yes/no", "Yes.", "yes", True),
        ("yes/no", "不是", "no", False),
        ("red|Light blue", '"light blue".', "Light blue", "Light blue"),
        ('{"type": "array"}', "```json\n[1, '中',]\n```", '[1, "中"]', [1, "中"]),
    ],
)
def test_an_answer_that_fits_has_a_plain_form_and_a_value(tmp_path, kind, text, plain, value):
    assert fit(text, answer_schema(kind, tmp_path)) == (plain, value)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        *(("number", text) for text in ("1,25", "0,500", "12 or 13", "5%", "1e999", "$", "3 million", "e5")),
        *(("integer", text) for text in ("1.5", "€12.000", "1.000", '6"', "5'")),
        ("number", "€1.250"),
        ("A,B", "A*"),
        ('{"properties": {"grade": {"enum": ["A", "B"]}}}', '{"grade": "A*"}'),
        ("yes/no", "Yes and no"),
        ("red,blue", "not red"),
        ('{"type": "object"}', '{"a": 1'),
        ('{"type": "string", "format": "date"}', "2027-02-30"),
    ],
)
def test_nothing_is_guessed(tmp_path, kind, text):
    with pytest.raises(Misfit):
        fit(text, answer_schema(kind, tmp_path))


@settings(derandomize=True, deadline=None)
@given(st.integers(-(10**30), 10**30), st.text(max_size=30))
def test_numbers_come_back_exact_and_no_text_crashes(number, noise):
    assert fit(f"{number:,}", {"type": "number"}) == (str(number), number)
    try:
        plain, value = fit(noise, {"type": "number"})
    except (Misfit, NotFound):
        return
    assert float(plain) == float(value)


@pytest.mark.parametrize(
    "kind", ["numbr", "a,a", '{"type": "numbr"}', '{"city": "string"}', '{"$ref": "https://example.org/s"}']
)
def test_a_bad_type_is_refused(tmp_path, kind):
    with pytest.raises(InputError):
        answer_schema(kind, tmp_path)


@pytest.mark.parametrize(
    ("kind", "good", "value", "bad"),
    [
        (list[str], '["a"]', ["a"], "[1]"),
        (Literal["red", "blue"], "Red", "red", "green"),
        (enum.Enum("Colour", {"RED": "red", "BLUE": "blue"}), "red", "red", "green"),
        (int | None, "unknown", None, "1.5"),
        (dict[str, float], '{"a": 1.5}', {"a": 1.5}, '{"a": "b"}'),
    ],
)
def test_pythons_own_types_are_answer_types(tmp_path, kind, good, value, bad):
    schema = answer_schema(kind, tmp_path)
    assert fit(good, schema)[1] == value
    with pytest.raises(Misfit):
        fit(bad, schema)


def test_a_type_that_no_schema_can_hold_is_refused(tmp_path):
    class Checked(BaseModel):
        name: str

        @field_validator("name")
        @classmethod
        def titled(cls, name):
            return name.title()

    for kind, hint in [(list[Checked], "validators"), (Checked, "validators"), (Misfit, "list"), ({"a"}, "list")]:
        with pytest.raises(InputError, match=hint):
            answer_schema(kind, tmp_path)


def test_a_pattern_that_backtracks_cannot_hold_a_worker_up():
    assert fit("two words", {"type": "string", "pattern": r"^(\w+\s?)*$"})[1] == "two words"
    for pattern, fault in [(r"^(\w+\s?)*$", "does not match"), (r"^(\w|\w\w|\s)+$", "too long to check")]:
        with pytest.raises(Misfit, match=fault):
            fit("unquestionably " * 8 + "so!", {"type": "string", "pattern": pattern})


def test_a_misfit_goes_back_and_fields_become_columns(project, model):
    project.write("firm.py", MODEL)
    right = {"city": "=武汉", "staff": 12, "status": "open", "tags": ["a"]}
    model.script(says("It is in Wuhan."), says(json.dumps(right | {"staff": -1})), says(json.dumps(right)))
    project("run", project.questions(1), "-o", "out.csv", "--answer-type", "firm.py:Firm")

    assert "JSON Schema" in model.requests[0].messages[0]["content"] and "$.staff" in model.requests[2].last
    [row] = project.results()
    assert json.loads(row["agent_answer"]) == right == project.json("jobs")[0]["value"]
    assert list(row.items())[-4:] == [
        ("agent_city", "'=武汉"),
        ("agent_staff", "12"),
        ("agent_answer_status", "open"),
        ("agent_tags", '["a"]'),
    ]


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
