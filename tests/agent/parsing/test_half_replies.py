"""A reply that is only part of what the model meant is no answer, or else says what it lacks."""

import pytest
from sample_replies import ARGS, REPROMPT, SUM, TOOLS, outcome
from simulated import calls, reply, says

from reactq.agent.dialects import DIALECTS
from reactq.agent.parsing.reading import read_reply
from reactq.upstream.replies.stated_endings import StatedEndings

CALL = calls(("calculator", {"expression": "2+3"}))["choices"][0]
IMAGE = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
TEXT = {"type": "text", "text": "Here it is:"}


def read(raw, dialect="chat"):
    sent = DIALECTS[dialect].read(raw)
    return outcome(read_reply(sent.message, sent.finish_reason, "native", TOOLS))


def assembled(*choices):
    stream = DIALECTS["chat"].new_stream()
    for choice in choices:
        stream.add({"choices": [choice]})
    return stream.reply


@pytest.mark.parametrize("text", ["Let me check.", "First: the sum."])
def test_an_ending_that_announces_a_call_needs_one(text):
    assert read(says(text, finish_reason="tool_calls")) is REPROMPT
    assert read({"content": [{"type": "text", "text": text}], "stop_reason": "tool_use"}, "anthropic") is REPROMPT
    written = f'{text}<tool_call>{{"name": "calculator", "arguments": {ARGS}}}</tool_call>'
    assert read(says(written, finish_reason="tool_calls")) == SUM


def test_a_call_in_a_later_choice_is_part_of_the_reply():
    [text] = says("Let me add.")["choices"]
    assert read({"choices": [text, CALL]}) == SUM
    assert read({"choices": [text, CALL, CALL]}) == SUM
    assert read({"choices": [text, CALL | {"finish_reason": "length"}]}) is REPROMPT
    assert read({"choices": [text, *says("Another.")["choices"]]}) == "Let me add."
    call = {"index": 1, "delta": CALL["message"], "finish_reason": "tool_calls"}
    assert read(assembled({"index": 0, "delta": text["message"], "finish_reason": "stop"}, call)) == SUM


@pytest.mark.parametrize(
    ("dialect", "raw", "expected"),
    [
        ("chat", says([TEXT, IMAGE]), True),
        ("chat", reply({"content": "Here it is:", "images": [IMAGE]}), True),
        ("anthropic", {"content": [TEXT, {"type": "image", "source": {}}]}, True),
        ("responses", {"output": [{"type": "image_generation_call", "result": "AAAA"}]}, True),
        ("chat", assembled({"delta": {"content": [TEXT, IMAGE]}}), True),
        ("chat", says([{"type": "thinking", "thinking": []}, TEXT]), False),
        ("chat", reply({"content": "42", "audio": None, "images": []}), False),
        ("anthropic", {"content": [{"type": "redacted_thinking"}, TEXT]}, False),
    ],
)
def test_parts_that_are_not_text_are_noticed(dialect, raw, expected):
    assert DIALECTS[dialect].read(raw).holds_media() is expected


def test_an_answer_that_lacks_its_image_has_a_warning(project, model):
    model.script(says([TEXT, IMAGE]))
    project("run", project.questions(1), "-o", "out.csv")
    assert "not text" in project.results()[0]["agent_warnings"]


def test_a_server_that_states_endings_has_not_finished_until_it_does(project, model):
    replies = [says("It is forty-two."), says("It is forty", finish_reason=None), says("Yes.")]
    model.respond = lambda _: replies.pop()
    batch = project.json("run", project.questions(2), "-o", "out.csv", "--concurrency", 1, "--processes", 1)
    assert (project.results()[1]["agent_answer"], batch["tokens"]) == ("It is forty-two.", 360)
    project("replay", "b1")


def test_a_server_that_never_states_an_ending_costs_at_most_one_more_call(project, model):
    model.script(says("42", finish_reason=None))
    project("run", project.questions(6), "--processes", 1)
    assert len(model.requests) <= 7


@pytest.mark.parametrize(
    ("earlier", "streamed", "expected"),
    [
        (None, True, [False, False]),
        ("stop", True, [True, True]),
        ("stop", False, [True, False]),
        ("tool_calls", True, [True, False]),
    ],
)
def test_a_stream_without_an_ending_is_judged_by_the_servers_habit(earlier, streamed, expected):
    habit = StatedEndings(is_expected=False)
    cut = DIALECTS["chat"].read(assembled({"delta": {"content": "It is 4"}}))
    habit.is_unfinished(DIALECTS["chat"].read(says("Yes.", finish_reason=earlier)), streamed, has_other_calls=False)
    assert [habit.is_unfinished(cut, True, has_other_calls=False) for _ in expected] == expected


def test_anthropics_dialect_is_expected_to_state_an_ending(project, serve):
    endings = [("It is 42", "end_turn"), ("It is 4", None)]

    def respond(_):
        text, ending = endings.pop()
        return {"content": [{"type": "text", "text": text}], "stop_reason": ending}

    project.configure(more=f'[providers.other]\nbase_url = "{serve(respond).url}"\ndialect = "anthropic"')
    assert project("ask", "q1", "-q", "--model", "other:m").stdout == "It is 42\n"
