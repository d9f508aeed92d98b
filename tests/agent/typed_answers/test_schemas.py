"""Schemas and answers that are misleading, or too large to check in the obvious way."""

import contextlib
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reactq.agent.typed_answers.answers import NUMBER, Misfit, UnknownAnswer, fit
from reactq.errors import InputError
from reactq.operations.agent_setup.answer_types import answer_schema

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=100)


@pytest.mark.parametrize("text", ["2³", "10²", "①②", "1₂"])
def test_raised_and_circled_digits_are_not_run_together(text):
    for schema in (NUMBER, {"enum": ["23", "102", "12"]}):
        with pytest.raises(Misfit):
            fit(text, schema)
    assert fit("￥１，２００", NUMBER) == ("1200", 1200)


def test_an_answer_that_overflows_its_check_goes_back():
    with pytest.raises(Misfit, match="too large"):
        fit(f"[{'9' * 400}]", {"items": {"multipleOf": 0.1}})


def test_unique_items():
    schema, items = {"uniqueItems": True}, [1, True, [1], [True], *({"a": n} for n in range(20_000))]
    assert fit(json.dumps(items), schema)[1] == items
    with pytest.raises(Misfit, match="repeated"):
        fit('[{"a": 1, "b": 2}, {"b": 2.0, "a": 1}]', schema)


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        ({"$ref": "#/$defs/missing"}, "leads to no schema"),
        ({"type": "array", "items": {"$ref": "#/type"}}, "leads to no schema"),
        ({"$ref": "#"}, "back to itself"),
        ({"type": "object", "$dynamicRef": "other.json"}, "another document"),
        ({"type": "object", "$schema": []}, "must be a URL"),
        pytest.param('{"type": "array", "items":' * 400 + "{}" + "}" * 400, "nested over 64", id="deep"),
        ('[{"type": "string"}, {"type": "null"}]', "plain words"),
    ],
)
def test_a_schema_that_would_fail_in_a_worker_is_refused_first(schema, message):
    with pytest.raises(InputError, match=message):
        answer_schema(schema, Path())


def test_a_schema_may_hold_itself():
    assert fit("[[], [[]]]", answer_schema({"type": "array", "items": {"$ref": "#"}}, Path()))[1] == [[], [[]]]


@SEEDED
@given(st.text("0123456789.,e-$ ²３٣\0\ud83d", max_size=8))
def test_a_numeric_answer_reads_as_its_own_value(text):
    with contextlib.suppress(Misfit, UnknownAnswer):
        plain, value = fit(text, NUMBER)
        assert float(plain) == float(value)
        assert not {"²", "٣"} & set(text)
