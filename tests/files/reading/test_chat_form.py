"""Question files that hold chat messages."""

import json

import pytest
from simulated import says

from reactq.errors import InputError
from reactq.files import ReadOptions, read_questions

ASK = {"role": "user", "content": "How deep?"}
REPLY = {"role": "assistant", "content": "1,642 m"}
BE_BRIEF = {"role": "system", "content": "Be brief."}
IMAGE = {"type": "image_url", "image_url": {"url": "data:,"}}


@pytest.fixture
def jsonl(tmp_path):
    def read(*rows, name="q.jsonl", **options):
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return read_questions(tmp_path / name, ReadOptions(**options))

    return read


def asked(questions):
    return [question for question, _ in questions]


@pytest.mark.parametrize("name", ["q.jsonl", "q.json"])
@pytest.mark.parametrize(
    "row",
    [
        {"custom_id": "q0", "method": "POST", "url": "/v1/chat/completions", "body": {"model": "m", "messages": [ASK]}},
        {"custom_id": "q0", "body": {"model": "m", "input": "How deep?"}},
        {"custom_id": "q0", "body": {"input": [ASK | {"content": [{"type": "input_text", "text": "How deep?"}]}]}},
        {"custom_id": "q0", "params": {"messages": [ASK | {"content": [{"type": "text", "text": "How deep?"}]}]}},
        {"key": "q0", "request": {"contents": [{"parts": [{"text": "How deep?"}]}]}},
        {"messages": [ASK]},
        {"messages": [ASK, REPLY]},
        {"messages": json.dumps([ASK])},
        {"input": [ASK], "ideal": "1642"},
        {"prompt": [ASK], "data_source": "lakes"},
        {"prompt": "How deep?", "messages": [ASK, REPLY, ASK, REPLY]},
        {"conversations": [{"from": "human", "value": "How deep?"}, {"from": "gpt", "value": "Very."}]},
    ],
    ids=range(12),
)
def test_the_users_message_is_the_question_and_the_row_is_kept(jsonl, row, name):
    assert list(jsonl(row, name=name)) == [("How deep?", row)]


def test_messages_in_a_cell_and_in_python_values_are_read(tmp_path):
    (tmp_path / "q.csv").write_text('id,messages\n1,"[{""role"": ""user"", ""content"": ""How deep?""}]"\n')
    assert asked(read_questions(tmp_path / "q.csv", ReadOptions(column="messages"))) == ["How deep?"]
    assert asked(read_questions([[ASK], [ASK, ASK]])) == ["How deep?", "How deep?\n\nHow deep?"]


@pytest.mark.parametrize(
    "row",
    [
        {"messages": [BE_BRIEF, ASK]},
        {"messages": [BE_BRIEF | {"role": "developer"}, ASK, REPLY]},
        {"system": "Be brief.", "messages": [ASK]},
        {"params": {"system": [{"type": "text", "text": "Be brief."}], "messages": [ASK]}},
        {"body": {"instructions": "Be brief.", "input": "How deep?"}},
        {"request": {"systemInstruction": {"parts": [{"text": "Be brief."}]}, "contents": [{"parts": ["How deep?"]}]}},
    ],
    ids=range(6),
)
def test_a_system_message_goes_to_the_agent_or_else_before_the_question(jsonl, row):
    assert asked(jsonl(row, row)) == ["Be brief.\n\nHow deep?"] * 2
    questions = jsonl(row, row)
    assert (questions.take_instructions(), asked(questions)) == ("Be brief.", ["How deep?"] * 2)


@pytest.mark.parametrize("other", [[], [BE_BRIEF | {"content": "Rhyme."}]])
def test_system_messages_that_differ_stay_with_their_questions(jsonl, other):
    questions = jsonl({"messages": [BE_BRIEF, ASK]}, {"messages": [*other, ASK]}, limit=1)
    assert (questions.take_instructions(), asked(questions)) == ("", ["Be brief.\n\nHow deep?"])


def test_looking_for_instructions_uses_up_no_question():
    questions = read_questions(iter([{"messages": [BE_BRIEF, ASK]}]))
    assert (questions.take_instructions(), asked(questions)) == ("", ["Be brief.\n\nHow deep?"])


@pytest.mark.parametrize(
    ("messages", "reason"),
    [
        ([ASK, REPLY, ASK], 'earlier replies.*--template "{messages}"'),
        ([ASK | {"content": [{"type": "text", "text": "What is this?"}, IMAGE]}], "'image_url'"),
        ([ASK | {"images": ["aGk="]}], "'images'"),
        ([ASK, {"role": "tool", "content": "5"}], "'tool' message"),
        ([BE_BRIEF], "no message from the user"),
        ([ASK, "and how cold?"], "no message with a role"),
    ],
)
def test_what_cannot_be_asked_whole_is_refused_by_line_and_name(jsonl, messages, reason):
    with pytest.raises(InputError, match=f"line 2: .*{reason}"):
        list(jsonl({"messages": [ASK]}, {"messages": messages}))


def test_a_label_beside_the_messages_is_not_taken_for_the_question(jsonl):
    row = {"task": "geography", "messages": [ASK]}
    with pytest.raises(InputError, match="could be in 'task', 'messages'"):
        list(jsonl(row))
    assert asked(jsonl(row, column="messages")) == ["How deep?"]


def test_a_shared_system_message_is_sent_as_instructions(project, model):
    model.script(says("Deep"))
    project.write("q.jsonl", json.dumps({"body": {"messages": [BE_BRIEF, ASK]}}))
    project("run", "q.jsonl", "-o", "out.csv")
    system, user = model.requests[0].messages
    assert "Be brief." in system["content"]
    assert user["content"] == "How deep?"
