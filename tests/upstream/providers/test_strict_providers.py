"""Requests that strict providers would refuse, and counts that loose ones give."""

import json
import re

import pytest
from model_specs import spec, with_usage
from simulated import calls, error, says

from reactq.agent.dialects import DIALECTS
from reactq.errors import InputError
from reactq.tools import tool
from reactq.tools.arguments.portable import portable
from reactq.tools.builtin.web.search import search


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ("openai:gpt-5-mini", {"reasoning_effort": "minimal"}),
        ("openai:gpt-5-2025-08-07", {"reasoning_effort": "minimal"}),
        ("openai:gpt-4o", {"temperature": 0}),
        ("openai:gpt-5-chat-latest", {"temperature": 0}),
        ("openai:gpt-5.1", {"temperature": 0, "reasoning_effort": "none"}),
    ],
)
def test_thinking_is_switched_off_as_each_model_allows(model, expected):
    assert spec(model, thinking=False, temperature=0).parameters == expected


@pytest.mark.parametrize("name", ["o3", "o4-mini", "gpt-5-codex"])
def test_a_model_that_must_think_says_so_at_submit(name):
    with pytest.raises(InputError, match="cannot stop thinking"):
        spec(f"openai:{name}", thinking=False)


@pytest.mark.parametrize("thinking", ["", "thinking = true"])
def test_open_weight_qwen_thinks_only_in_a_stream(project, model, thinking):
    def respond(request):
        is_fine = request.body.get("stream") or request.body.get("enable_thinking") is False
        return says("ok") if is_fine else error(400, "enable_thinking must be set to false for non-streaming calls")

    model.respond = respond
    project.env["DASHSCOPE_API_KEY"] = "dashscope-key-1"
    project.configure(thinking, provider='like = "dashscope"')
    project("run", project.questions(1), "--model", "lab:qwen3-32b")
    assert [request.body["enable_thinking"] for request in model.requests] == [bool(thinking)]


def test_every_array_has_items():
    @tool
    def height(point: tuple[float, float], labelled: list[tuple[str, int]]):
        """Elevation."""

    point, labelled = height.schema["properties"].values()
    assert point["items"] == {"type": "number"}
    assert labelled["items"]["items"] == {"anyOf": [{"type": "string"}, {"type": "integer"}]}
    assert height.check({"point": "[1, 2]", "labelled": [[7, "8"]]}) == {"point": (1, 2), "labelled": [("7", 8)]}
    old = {"bare": {"type": ["array", "null"]}, "pair": {"type": "array", "items": [{"type": "string"}] * 2}}
    assert [each["items"] for each in portable({"properties": old})["properties"].values()] == [{}, {"type": "string"}]


def test_claude_is_given_argument_names_that_it_takes(project, model):
    def respond(request):
        schema = request.body["tools"][0]["function"]["parameters"]
        city, days = schema["properties"]
        assert re.fullmatch(r"[a-zA-Z0-9_.-]{1,64}", city)
        assert (schema["required"], days) == ([city], "days")
        assert "城市" in schema["properties"][city]["description"]
        if not request.turn:
            return calls(("weather_in", {city: "武汉"}))
        assert json.loads(request.messages[2]["tool_calls"][0]["function"]["arguments"]) == {city: "武汉"}
        return says(request.last)

    source = 'from reactq.tools import tool\n@tool(read_only=True)\ndef weather_in(城市: str, days: int = 1):\n "Sky."'
    project.write("t.py", f'{source}\n return 城市 + "晴"')
    project.configure('tools = ["t.py:weather_in"]')
    model.respond = respond
    assert project("ask", "q", "-q", "--model", "lab:claude-haiku-4-5").stdout == "武汉晴\n"
    project("replay", "b1")


def test_no_output_beside_a_reply_is_a_missing_count():
    assert DIALECTS["chat"].read(says("Many words. " * 50, tokens=(200, 0))).usage() is None
    assert DIALECTS["chat"].read(says("", tokens=(200, 0))).usage()[:2] == (200, 0)


@pytest.mark.parametrize(
    ("prompt", "more"),
    [
        (200, {}),
        (200, {"total_tokens": 12_220}),
        (9200, {"prompt_tokens_details": {"cached_tokens": 9000}}),
        (12_200, {}),
    ],
)
def test_anthropics_cache_counts_are_read_through_a_gateway(prompt, more):
    cache = {"cache_read_input_tokens": 9000, "cache_creation_input_tokens": 3000}
    assert DIALECTS["chat"].read(with_usage(says("ok", tokens=(prompt, 20)), **cache, **more)).usage()[:4] == (
        12_200,
        20,
        9000,
        3000,
    )


def test_searxngs_direct_answers_are_results_and_engines_that_are_down_are_told(ask):
    boxes = [{"infobox": "X", "id": "https://x.example", "content": "X is 42"}]
    replies = {
        "direct": {"results": [], "answers": ["Plain 42", {"answer": "It is 42"}], "infoboxes": boxes},
        "part": {"results": [{"title": "t"}], "unresponsive_engines": [["google", "CAPTCHA"]]},
    }
    direct, part = ask(search, "searxng", lambda r: replies[r.query["q"]], {"query": "direct"}, {"query": "part"})
    assert all(text in direct for text in ("Plain 42", "It is 42", "X is 42", "https://x.example"))
    assert part.caveats == ["sources_down"]
