"""A typed answer never presses the model to guess, and says so when a correction changed a value."""

import json

import pytest
import written_trails
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_replies import ACT, REPROMPT, outcome, read
from simulated import says

from reactq.agent.typed_answers.agreement import differs
from reactq.agent.typed_answers.answers import Misfit, UnknownAnswer, fit
from reactq.audit.checks.findings import check

INTEGER, TEXT = {"type": "integer"}, {"type": "string"}


def record(required=None, **fields):
    return {"type": "object", "properties": fields, "required": list(fields) if required is None else required}


def nullable(schema):
    return {"anyOf": [schema, {"type": "null"}]}


FIRM = record(sector={"enum": ["retail", "energy"]}, staff=INTEGER)
TYPES = [INTEGER, {"type": "number"}, {"type": "boolean"}, TEXT, {"enum": ["red", "blue"]}, {"type": "array"}, FIRM]
PLAINLY_UNKNOWN = ["unknown", "**Unknown.**", "null", "N/A", "未知"]
UNKNOWN = [*PLAINLY_UNKNOWN, "not found", "未找到", "I couldn't find that information."]


def failure(kind, text, schema, question=""):
    with pytest.raises(kind) as raised:
        fit(text, schema, question)
    return raised.value


@pytest.mark.parametrize("schema", TYPES)
def test_unknown_is_null_where_there_is_room_and_otherwise_not_found(schema):
    for words in PLAINLY_UNKNOWN if schema == TEXT else UNKNOWN:
        assert failure(UnknownAnswer, words, schema).found is None
        assert fit(words, nullable(schema)) == ("null", None)
        text = json.dumps({"name": "Acme", "other": words})
        assert failure(UnknownAnswer, text, record(name=TEXT, other=schema)).found == {"name": "Acme", "other": None}
        assert fit(text, record(name=TEXT, other=nullable(schema)))[1] == {"name": "Acme", "other": None}
        assert fit(text, record(["name"], name=TEXT, other=schema))[1] == {"name": "Acme"}


@pytest.mark.parametrize(
    "text",
    [
        "I searched for Firm 17, but could not find how many people it employed in 2024.",
        "The number of staff is not publicly available.",
        "I was unable to verify it. My best guess is 250.",
        "Unknown: the filings do not say.",
        "抱歉，没有找到该公司的员工人数。",
        '{"answer": null}',
        '{"answer": "not found"}',
        "none",
        "The search returned nothing useful, so I cannot give a number.",
    ],
)
def test_a_sentence_may_say_that_nothing_was_found(text):
    failure(UnknownAnswer, text, INTEGER, "How many staff has Firm 17?")


@pytest.mark.parametrize(
    ("schema", "text"),
    [
        (INTEGER, "The unknown x is 5."),
        (INTEGER, "I could not find it on their site, but the annual report says 250."),
        ({"type": "boolean"}, "No, it is not available."),
        ({"type": "boolean"}, "It is not listed on any exchange."),
        (FIRM, '{"sector": null, "staff": 14}\nSorry, I meant 140.'),
        (FIRM, "It is in retail, but I could not find its size."),
        (FIRM, '{"sector": "retail", "employees": 250}'),
        (FIRM, '{"firm": {"sector": "retail", "staff": 250}}'),
    ],
)
def test_a_value_in_the_wrong_form_still_goes_back(schema, text):
    failure(Misfit, text, schema)


@pytest.mark.parametrize(
    "text",
    [
        '{"sector": "retail", "staff": null}',
        '{"sector": "retail"}',
        '{"sector": "retail", "staff": unknown}',
        '{"sector": "retail", "note": "The staff count is not published."}',
        'I could not find its staff.\n```json\n{"sector": "retail", "staff": null}\n```',
        '{"sector": "retail", "staff": "unknown"}\n\nSorry, its size is not given anywhere.',
    ],
)
def test_the_fields_that_were_found_are_kept(text):
    gap = failure(UnknownAnswer, text, FIRM)
    assert str(gap) == "The model did not find staff."
    assert gap.found["sector"] == "retail"


def test_unknown_parts_are_found_through_references_and_lists():
    schema = record(firms={"type": "array", "items": {"$ref": "#/$defs/Firm"}}) | {"$defs": {"Firm": FIRM}}
    firms = [{"sector": "retail", "staff": 3}, {"sector": "energy", "staff": "N/A"}]
    gap = failure(UnknownAnswer, json.dumps({"firms": firms}), schema)
    assert gap.found == {"firms": [firms[0], {"sector": "energy", "staff": None}]}
    assert "firms.1.staff" in str(gap)


@pytest.mark.parametrize(
    ("schema", "said", "value"),
    [
        ({"enum": ["yes", "Unknown"]}, "unknown", "Unknown"),
        ({"enum": ["yes", "unknown"]}, "I could not find it.", "unknown"),
        ({"enum": ["mild", "none", "unknown"]}, "none", "none"),
        ({"enum": ["pass", "N/A", "unknown"]}, "n/a", "N/A"),
        *((TEXT, text, text) for text in ("none", "NA", "Unknown Pleasures", "I could not find your order.")),
    ],
)
def test_a_word_that_the_type_means_is_a_value(schema, said, value):
    assert fit(said, schema)[1] == value
    assert fit(json.dumps({"field": said}), record(field=schema))[1] == {"field": value}


@pytest.mark.parametrize(
    "text",
    [
        *("I could not find my parcel.", "I don't know my password.", "Unable to find the reset button"),
        *("Not available", "Null", "NULL", "Unknown (2011 film)", "Unknown in our warehouse", "我不知道密码", "找不到"),
    ],
)
def test_where_any_text_may_stand_a_sentence_is_text(text):
    for schema in (TEXT, nullable(TEXT)):
        assert fit(text, schema)[1] == text
        assert fit(json.dumps({"english": text}), record(english=schema))[1] == {"english": text}
        assert fit(json.dumps([text]), {"type": "array", "items": schema})[1] == [text]


def test_prose_that_is_too_long_goes_back():
    text = json.dumps({"english": "I could not find my parcel, and nobody answers the phone at the depot."})
    failure(Misfit, text, record(english=nullable(TEXT | {"maxLength": 50})))


def test_an_apology_for_text_that_was_not_found_asks_for_nothing():
    assert fit('{"boss": "Not found"}\nSorry, I could not find it.', record(boss=TEXT))[1] == {"boss": "Not found"}


@pytest.mark.parametrize("rule", [{"format": "date"}, {"pattern": r"^\d{4}"}, {"maxLength": 4}])
def test_text_with_rules_may_be_unknown_too(rule):
    failure(UnknownAnswer, '{"since": "The date could not be found."}', record(since=TEXT | rule))


def test_only_fields_that_fit_count_as_found():
    schema = nullable(record(name=TEXT, staff=INTEGER, sites=INTEGER))
    misfit = failure(Misfit, '{"name": "Acme", "staff": "many", "sites": 1.5}', schema)
    assert misfit.found == {"name": "Acme", "staff": None, "sites": None}


def test_a_correction_names_only_the_field_that_is_wrong():
    misfit = failure(Misfit, '{"sector": "shops", "staff": null}', FIRM)
    assert "$.sector" in str(misfit)
    assert "staff" not in str(misfit)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from([*UNKNOWN, "retail", "none", ""]),
    lambda values: st.lists(values, max_size=2) | st.dictionaries(st.sampled_from(["sector", "staff", "x"]), values),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, database=None)
@given(VALUES, st.sampled_from([*TYPES, nullable(FIRM), record(x=nullable({"$ref": "#"}), staff=INTEGER)]))
def test_whatever_is_answered_fits_the_type(value, schema):
    import jsonschema

    try:
        answered = fit(json.dumps(value), schema)[1]
    except (Misfit, UnknownAnswer):
        return
    jsonschema.validate(answered, schema)
    differs(json.dumps(value), answered)


@pytest.mark.parametrize("steps", ["Run:\n```sh\nmake\n```", "Type ``` first", "`a` and ````"])
@pytest.mark.parametrize("fence", ["```json\n%s\n```", "```%s```", "````\n%s\n````\nThat is all.", "~~~json\n%s\n~~~"])
def test_backticks_in_fenced_json_close_nothing(steps, fence):
    text = fence % json.dumps({"query": steps})
    for content, mode in [(text, "native"), (f"Thought: done\nFinal Answer: {text}", "text")]:
        assert fit(read(content, mode).answer, record(query=TEXT))[1] == {"query": steps}
    assert outcome(read(f"Action: search\nAction Input: {text}")) == [("search", {"query": steps})]


@pytest.mark.parametrize(
    "more",
    [
        '```json\n{"staff": 140}\n```',
        'Or rather {"staff": 140}',
        '{"staff": 140',
        "Sorry, a digit is lost.",
        "It is 140.",
    ],
)
def test_json_that_is_taken_back_is_not_the_answer(more):
    failure(Misfit, f'```json\n{{"staff": 14}}\n```\n{more}', record(staff=INTEGER))


def test_an_input_that_is_taken_back_does_not_run():
    assert outcome(read(ACT + '```json\n{"expression": "1"}\n```\nNo:\n```json\n{"expression": "2"}\n```')) is REPROMPT


@pytest.mark.parametrize(
    ("draft", "value", "changed"),
    [
        ("It has 1,250 staff.", 1250, False),
        ("3 million", 3_000_000, False),
        ("Yes, it is.", True, False),
        ("I would say light-blue", "Light blue", False),
        ('{"sector": "Retail", "staff": "250", "since": "3 May 2020"}', {"staff": 250, "since": "2020-05-03"}, False),
        ('{"employees": 250}', {"staff": 250}, False),
        ("3 million", 3, True),
        ("200-300", 300, True),
        ("12.5", 12, True),
        ("Maybe", True, True),
        ("green", "blue", True),
        ("B-", "B", True),
        ('{"sector": "mining", "staff": 5}', {"sector": "energy", "staff": 5}, True),
        ('{"sector": "Retail", "staff": null}', {"sector": "retail", "staff": 250}, True),
        ('{"staff": -5}', {"staff": 5}, True),
    ],
)
def test_a_change_of_value_is_told_from_a_change_of_form(draft, value, changed):
    assert differs(draft, value) == changed


@pytest.mark.parametrize(
    ("answer", "flagged"), [('{"a": null, "b": []}', False), ("null", False), ('{"a": null, "b": 5}', True)]
)
def test_check_takes_an_empty_answer_as_saying_that_nothing_was_found(answer, flagged):
    findings = check(*written_trails.read(f"Q: Size?\nsearch: acme => No results for 'acme'.\nA: {answer}"))
    assert [finding.kind for finding in findings] == (["searches_failed"] if flagged else [])


def test_a_run_keeps_what_was_found_and_asks_for_nothing_unknown(project, model):
    replies = {
        "q0": ['{"sector": "retail", "staff": null}', '{"sector": "retail", "staff": 250}'],
        "q1": ['{"sector": "mining", "staff": 5}', '{"sector": "energy", "staff": 5}'],
        "q2": ['{"sector": "retail", "staff": "many"}', "unknown"],
        "q3": ['Its report says so.\nFinal Answer: {"sector": "retail", "staff": "7"}', '{"staff": 7}'],
    }
    model.respond = lambda request: says(replies[request.question][request.turn])
    project("run", project.questions(4), "-o", "out.csv", "--answer-type", json.dumps(FIRM), code=3)

    columns = ("agent_status", "agent_sector", "agent_staff", "agent_warnings")
    assert [tuple(row[column] for column in columns) for row in project.results()] == [
        ("failed", "retail", "", ""),
        ("answered", "energy", "5", "a value changed after the answer was sent back"),
        ("failed", "retail", "", ""),
        ("answered", "retail", "7", ""),
    ]
    assert len(model.requests) == 7
    assert all('"unknown"' in request.last for request in model.requests if request.turn)
    project("replay", "b1")
