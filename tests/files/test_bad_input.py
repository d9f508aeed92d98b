"""Damaged, oversized and misleading input. The long inputs would take many minutes if reading them were quadratic."""

import contextlib
import io
import json
import random
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reactq.agent.parsing.arguments import MAX_CHARACTERS
from reactq.agent.parsing.reading import read_reply
from reactq.agent.snapshot import ToolSpec
from reactq.agent.typed_answers.answers import NUMBER, Misfit, NotFound, fit
from reactq.audit.checks.derivation import unsupported_numbers
from reactq.audit.checks.numbers import stated
from reactq.errors import InputError
from reactq.files import read_questions
from reactq.operations.answer_types import answer_schema

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=100)
TOOLS = [ToolSpec("search", "", {"properties": {"query": {"type": "string"}}})]


def parquet(table, **options):
    file = io.BytesIO()
    pq.write_table(table, file, **options)
    return file.getvalue()


@pytest.mark.parametrize("format", ["csv", "json", "jsonl", "txt", "parquet"])
def test_a_damaged_file_gives_questions_or_an_error_that_names_it(tmp_path, format):
    rows = [{"id": "007", "question": 'What is 1,5 + "2"?'}, {"id": "8", "question": "Où est 北京?"}]
    good = {
        "csv": 'id,question\n007,"What is 1,5 + ""2""?"\n8,Où est 北京?\n'.encode(),
        "json": json.dumps(rows).encode(),
        "jsonl": "\n".join(map(json.dumps, rows)).encode(),
        "txt": "Why, then?\nOù est 北京?\n".encode(),
        "parquet": parquet(pa.Table.from_pylist(rows)),
    }[format]
    path, chance = tmp_path / f"q.{format}", random.Random(0)
    for _ in range(200):
        damaged, at = bytearray(good), chance.randrange(len(good))
        junk = chance.choice([chance.randbytes(1), b"", b'"', b"\r", b"\0", b"[" * 2000, b"9" * 5000, rb"\ud83d"])
        damaged[at : at + chance.choice([0, 1, len(good)])] = junk
        path.write_bytes(damaged)
        try:
            assert all(question.strip() for question, _ in read_questions(path))
        except InputError as error:
            assert path.name in str(error)


def test_utf16_at_the_end_of_a_file_is_not_asked(tmp_path):
    (tmp_path / "q.txt").write_bytes(b"Why?\r\n" + "And how?\r\n".encode("utf-16-le"))
    with pytest.raises(InputError, match="line 2: this does not read as text"):
        list(read_questions(tmp_path / "q.txt"))


def test_parquet_rows_that_are_too_large_are_refused_before_they_are_unpacked(tmp_path):
    table = pa.table({"question": ["q"], "film": [bytes(60_000_000)]})
    (tmp_path / "q.parquet").write_bytes(parquet(table, write_statistics=False))
    with pytest.raises(InputError, match="rows unpack to over"):
        list(read_questions(tmp_path / "q.parquet"))


def test_a_value_that_parquet_stores_once_is_not_unpacked_for_all_rows_at_once(tmp_path):
    column = pa.DictionaryArray.from_arrays([0] * 1000, ["a" * 200_000])
    (tmp_path / "q.parquet").write_bytes(parquet(pa.table({"question": column}), store_schema=False))
    before, rows = pa.total_allocated_bytes(), iter(read_questions(tmp_path / "q.parquet"))
    assert len(next(rows)[0]) == 200_000
    assert pa.total_allocated_bytes() - before < 50_000_000


def test_a_reply_over_the_limit_goes_back_to_the_model_and_stays_out_of_the_history():
    text = "a" * (MAX_CHARACTERS + 1)
    reading = read_reply({"content": text}, "stop", "native", TOOLS)
    assert (reading.answer, reading.said) == (None, "") and "2,000,000" in reading.fault
    call = {"function": {"name": "search", "arguments": {"query": text}}}
    assert "2,000,000" in read_reply({"tool_calls": [call]}, "stop", "native", TOOLS).calls[0].fault


def test_a_long_fence_is_read():
    answer = "`" * 500_000 + "a" + "`" * 499_999
    assert read_reply({"content": f"Final Answer: {answer}"}, "stop", "text", TOOLS).answer == answer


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
    with contextlib.suppress(Misfit, NotFound):
        plain, value = fit(text, NUMBER)
        assert float(plain) == float(value) and not {"²", "٣"} & set(text)


@SEEDED
@given(st.from_regex(r"(about )?[0-9]{1,3}([.,][0-9]{1,3})?k?", fullmatch=True), st.lists(st.floats(0, 2000)))
def test_a_number_is_found_among_its_neighbours_as_among_all(text, values):
    for number in stated(text):
        expected = any(abs(each - value) <= slack for each in values for value, slack in number.readings)
        assert number.rounds_one_of(sorted(values)) == expected


def test_numbers_are_checked_against_a_long_source():
    source = " ".join(f"n {n}.5" for n in range(100_000, 120_000))
    assert unsupported_numbers("110000.5 and 7777.25", ["How many?"], [source], []) == ["7777.25"]


def test_where_matches_a_column_and_not_a_key_nested_in_another(client):
    odd = "\0\ud83d\\u0000 NaN"
    rows = [
        {"id": "1"},
        {"id": 1, "x": float("-inf")},
        {"id": 2, "x": {"id": 1}},
        {"id": odd, "x": [float("nan")], odd: 3},
    ]
    opened = client()
    batch = opened.submit([row | {"question": f"q{number}"} for number, row in enumerate(rows)])

    def found(column, value):
        return [job.question for job in opened.jobs(batch, where={column: value})]

    assert found("id", "1") == ["q0", "q1"]
    assert found("x", "-Infinity") == ["q1"]
    assert found("id", odd) == found(odd, "3") == ["q3"]
    assert found("id", 121) == []
