"""Typed answers."""

import enum
import json
from typing import Literal

import pytest
from chains import check_chains
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, field_validator
from simulated import says

from reactq.agent.typed_answers.answers import Misfit, UnknownAnswer, fit
from reactq.errors import InputError
from reactq.operations.agent_setup.answer_types import answer_schema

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
    except (Misfit, UnknownAnswer):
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

    assert "JSON Schema" in model.requests[0].messages[0]["content"]
    assert "$.staff" in model.requests[2].last
    [row] = project.results()
    assert json.loads(row["agent_answer"]) == right == project.json("jobs")[0]["value"]
    assert list(row.items())[-4:] == [
        ("agent_city", "'=武汉"),
        ("agent_staff", "12"),
        ("agent_answer_status", "open"),
        ("agent_tags", '["a"]'),
    ]


def test_a_failure_quotes_the_last_reply_itself(project, model):
    model.script(says("About a dozen, I would say."))
    job = project.json("ask", "q", "--answer-type", "integer", code=3)
    assert 'The last reply: "About a dozen, I would say."' in job["error"]


def test_a_job_that_runs_out_of_corrections_keeps_the_fields_that_fit(project, model):
    model.script(says('{"sector": "retail", "staff": "many"}'))
    fields = {"sector": {"type": "string"}, "staff": {"type": "integer"}}
    schema = json.dumps({"type": "object", "properties": fields, "required": list(fields)})
    project("run", project.questions(1), "--answer-type", schema, "-o", "out.csv", code=3)
    assert [(row["agent_sector"], row["agent_staff"]) for row in project.results()] == [("retail", "")]
    check_chains(project)
