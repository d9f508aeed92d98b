"""A request that is too long is shortened or failed, whatever the server says, and if it says nothing."""

import json

import pytest
from simulated import calls, error, says

from reactq.agent.dialects import DIALECTS
from reactq.upstream.replies.truncation import was_truncated

PROSE = "The river runs east to the sea. " * 3200  # 100 kB
LONG_SUM = calls(("calculator", {"expression": "7^900"}))


@pytest.mark.parametrize(
    ("text", "usage", "family", "expected"),
    [
        (PROSE, {"prompt_tokens": 4096}, "", True),
        (PROSE, {"prompt_tokens": 2050}, "", True),
        (PROSE, {"prompt_tokens": 6000}, "", True),
        (PROSE, {"prompt_tokens": 400}, "ollama", True),
        ("长江" * 17_000, {"prompt_tokens": 4096}, "", True),
        ("x" * 100_000, {"prompt_tokens": 4095}, "", True),
        (PROSE, {"prompt_tokens": 25_600}, "", False),
        (PROSE, {"prompt_tokens": 100}, "", False),
        (PROSE, {"prompt_tokens": 3000, "cache_read_input_tokens": 22_000}, "", False),
        (PROSE[:16_000], {"prompt_tokens": 4096}, "", False),
        ("a" + " " * 100_000 + "b", {"prompt_tokens": 1024}, "", False),
    ],
    ids=lambda value: value[:3] if isinstance(value, str) else str(value),
)
def test_a_count_that_the_text_cannot_fit_in_shows_a_truncation(text, usage, family, expected):
    body = json.dumps({"messages": [{"role": "user", "content": text}]}, ensure_ascii=False).encode()
    reply = DIALECTS["chat"].read(says("ok") | {"usage": usage | {"completion_tokens": 1}})
    assert was_truncated(body, DIALECTS["chat"], reply, reply.usage(), family) is expected


def test_a_truncated_question_fails_and_its_reply_is_counted(project, model):
    project.write("q.jsonl", json.dumps({"question": PROSE}))
    model.script(says("It runs west.", tokens=(4096, 4)))
    assert project.json("run", "q.jsonl", "-o", "out.csv", code=3)["tokens"] == 4100
    assert "read only 4,096 tokens" in project.results()[0]["agent_error"]


def test_an_unknown_refusal_of_the_longest_request_yet_is_tried_shorter(project, model):
    def respond(request):
        if not request.turn:
            return LONG_SUM
        return error(400, "Anfrage zu groß") if len(request.last) > 500 else says("done")

    model.respond = respond
    assert project("ask", "q", "-q").stdout == "done\n"
    assert "trim" in project.kinds()
