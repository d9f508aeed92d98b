"""Each dialect's requests and replies, against the vendors' own SDKs."""

import hashlib
import json
from dataclasses import replace

import anthropic
import openai
import pytest
from vendors import REPLIES, Vendor, anthropic_reply, check_request, responses_reply

from reactq.agent import chat, replies
from reactq.agent.state import State
from reactq.client.agents import build_snapshot
from reactq.config import Settings
from reactq.errors import InputError
from reactq.trail.redaction import Redactor
from reactq.trail.steps import Notice, Observation, Question, Thought, Trim
from reactq.upstream.faults import classify
from reactq.upstream.headers import stated_rates
from reactq.upstream.prices import Prices, Usage, read_usage
from reactq.upstream.providers import find_provider
from reactq.upstream.reachability import check_model

PROVIDERS = {name: {"dialect": name, "base_url": "http://127.0.0.1:1/v1"} for name in REPLIES}
STEP = {"tool": "calculator", "args": {"expression": "1 + 1"}, "observation": "2"}
EXAMPLE = {"question": "1 + 1?", "steps": [STEP], "answer": "2"}


def snapshot(model, **agent):
    settings = Settings.model_validate({"providers": PROVIDERS, "agents": {"default": {"model": model, **agent}}})
    return build_snapshot(settings, "default", Redactor({}))


class Talk:
    """The loop without a worker."""

    def __init__(self, model, **agent):
        self.agent = snapshot(model, **agent)
        self.state = State([Question("6 * 7?", "2027-01-01", "")])

    def request(self, model=0, cap=None):
        return json.loads(chat.build_request(self.agent, self.state, self.agent.models[model], cap))

    def hear(self, raw, model=0, cap=None):
        agent, state = self.agent, self.state
        digest = hashlib.sha256(chat.build_request(agent, state, agent.models[model], cap)).hexdigest()
        steps = replies.steps_for_reply(
            agent, state, Thought("", str(agent.models[model]), digest, raw, output_cap=cap)
        )
        for step in steps:
            state.add(step)
        for action in list(state.pending.values()):
            state.add(Observation("42 " * 100, action.tool, action.call))
        return steps


@pytest.mark.parametrize("dialect", ["anthropic", "responses"])
def test_a_reply_is_read_and_goes_back_as_it_came(dialect):
    talk = Talk(f"{dialect}:m", examples=[EXAMPLE], temperature=0, seed=1, thinking="high")
    raw = REPLIES[dialect]("Let me see.\n", "id_1")
    thought, action = talk.hear(raw)
    assert (thought.text, action.args, action.call) == ("Hmm, a sum.\n\nLet me see.", {"expression": "6 * 7"}, "id_1")
    assert read_usage(raw) == Usage(100, 20, cached=20, cache_written=10)
    talk.state.add(Notice("Answer now.", "last_step"))
    body = talk.request(cap=512)
    check_request(dialect, body)
    assert "temperature" not in body and body["tools"]
    if dialect == "anthropic":
        assert body["messages"][-2] == {"role": "assistant", "content": raw["content"]}
        assert (body["max_tokens"], body["tool_choice"]) == (512, {"type": "none"})
        assert talk.request()["max_tokens"] == 16384
    else:
        assert body["input"][-4:-1] == raw["output"]
        assert (body["max_output_tokens"], body["tool_choice"], body["store"]) == (512, "none", False)
    assert talk.hear(REPLIES[dialect]("42"))[1].text == "42"


def test_thinking_is_left_out_once_what_came_before_it_has_changed():
    talk = Talk("anthropic:m")

    def signatures():
        blocks = [block for message in talk.request()["messages"] for block in message["content"]]
        return [block["signature"] for block in blocks if block["type"] == "thinking"]

    talk.hear(anthropic_reply("One.", "a"), cap=256)
    talk.hear(anthropic_reply("", "b"), cap=4096)
    assert signatures() == ["signed-a", "signed-b"]
    assert {"type": "text", "text": ""} not in talk.request()["messages"][3]["content"]
    talk.state.add(Trim("", ["a"], 10))
    assert signatures() == ["signed-a"]
    before = talk.request()["messages"]
    talk.hear(anthropic_reply("Three.", "c"))
    assert signatures() == ["signed-a", "signed-c"]
    assert talk.request()["messages"][:-2] == before
    talk.agent = replace(talk.agent, prompt="Another prompt.")
    assert signatures() == []


def test_any_dialect_carries_on_from_any_other_without_its_vendor_fields():
    dialects = ["anthropic", "responses", "chat"]
    talk = Talk("anthropic:m", fallback=["responses:m", "chat:m"])
    for index, call in enumerate(["anthropic", "responses", "functions.calculator:0"]):
        talk.hear(REPLIES[dialects[index]]("Next.", call), index)
    for index, dialect in enumerate(dialects):
        check_request(dialect, body := talk.request(index))
        text = json.dumps(body)
        assert [name for name in dialects if f"signed-{name}" in text] == ([] if dialect == "chat" else [dialect])
        assert ("functions.calculator:0" in text) == (dialect == "chat")
        assert text.count("Next.") == 3


@pytest.mark.parametrize("dialect", REPLIES)
def test_an_invented_observation_does_not_go_back(dialect):
    talk = Talk(f"{dialect}:m", protocol="text", examples=[EXAMPLE])
    talk.hear(REPLIES[dialect]('Action: calculator\nAction Input: {"expression": "6 * 7"}\nObservation: invented'))
    check_request(dialect, body := talk.request())
    assert not any(word in json.dumps(body) for word in ("invented", "signed", '"tools"'))
    assert "Observation: 42" in json.dumps(body)


def test_plain_completions_get_a_transcript():
    body = Talk("completions:m").request()
    assert body["prompt"].endswith("2027-01-01.\n\nUser: 6 * 7?\n\nAssistant:")
    assert (body["max_tokens"], body["stop"]) == (1024, ["\nUser:", "\nObservation:"])
    with pytest.raises(InputError, match='protocol = "text"'):
        snapshot("completions:m", protocol="native")


@pytest.mark.parametrize(
    ("raw", "last_step"),
    [
        (anthropic_reply("4", stop="max_tokens"), "correction"),
        (anthropic_reply("4", stop="model_context_window_exceeded"), "correction"),
        (anthropic_reply("4", stop="refusal"), "failure"),
        (responses_reply("4", stop="max_output_tokens"), "correction"),
        (responses_reply("4", stop="content_filter"), "failure"),
        ({"output": [{"type": "message", "content": [{"type": "refusal", "refusal": "No."}]}]}, "failure"),
        ({"content": [None, {"type": "text", "text": 5}], "usage": []}, "correction"),
        (REPLIES["completions"]("4", stop="length"), "correction"),
    ],
)
def test_an_unfinished_or_refused_reply_is_no_answer(raw, last_step):
    assert Talk("chat:m").hear(raw)[-1].kind == last_step


def test_openai_models_get_responses_when_their_tool_calls_need_it():
    def dialect(name, **agent):
        return snapshot(f"openai:{name}", **agent).models[0].dialect

    assert [dialect("gpt-6-astra"), dialect("gpt-6.1-sol"), dialect("gpt-6-luna", thinking=True)] == ["responses"] * 3
    assert [dialect("gpt-6-luna"), dialect("gpt-6-astra", protocol="text")] == ["chat"] * 2
    with pytest.raises(InputError, match="cannot stop thinking"):
        snapshot("anthropic:claude-sonnet-5-6", thinking=False)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # OpenAI's, of plain completions
def test_the_sdks_read_the_simulated_replies(serve):
    """So the other tests' replies and streams are ones that the vendors could send."""
    url = serve(lambda dialect, _: REPLIES[dialect]("Let me see.", "id_1"), Vendor).url
    options = {"api_key": "none", "_strict_response_validation": True}
    asked = {"model": "m", "messages": [{"role": "user", "content": "?"}]}
    claude = anthropic.Anthropic(base_url=url, http_client=anthropic.DefaultHttpxClient(trust_env=False), **options)
    with claude, claude.messages.stream(max_tokens=9, **asked) as stream:
        assert stream.get_final_message().to_dict(exclude_none=True) == anthropic_reply("Let me see.", "id_1")
    with openai.OpenAI(base_url=f"{url}/v1", http_client=openai.DefaultHttpxClient(trust_env=False), **options) as gpt:
        assert gpt.responses.create(model="m", input="?").output_text == "Let me see."
        assert gpt.completions.create(model="m", prompt="?").choices[0].text == "Let me see."
        chunks = list(gpt.chat.completions.create(stream=True, **asked))
        assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks[:-1]) == "Let me see."


def test_anthropic_has_its_own_headers_errors_and_prices(serve, monkeypatch):
    server = serve(lambda request: {"data": [{"id": "claude-haiku-5-5"}]})
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-ant-for-tests")
    settings = Settings.model_validate({"providers": {"anthropic": {"base_url": f"{server.url}/v1/messages"}}})
    assert check_model(find_provider(settings, "anthropic"), "claude-haiku-5-5", Redactor({})) == "is offered"
    headers = server.requests[0].headers
    assert (server.requests[0].path, "authorization" in headers) == ("/v1/models", False)
    assert (headers["x-api-key"], headers["anthropic-version"]) == ("sk-ant-for-tests", "2023-06-01")

    limits = {"anthropic-ratelimit-requests-limit": "60", "anthropic-ratelimit-tokens-limit": "6000"}
    assert stated_rates(limits) == {"requests": 1, "tokens": 100}
    for status, error, kind in [
        (529, {"type": "overloaded_error"}, "transient"),
        (429, {"type": "rate_limit_error"}, "throttled"),
        (429, {"details": {"error_code": "enforced_spend_limit_reached"}}, "account"),
        (400, {"message": "Your credit balance is too low"}, "account"),
        (400, {"message": "prompt is too long: 210000 tokens"}, "too_long"),
    ]:
        assert classify(status, {}, json.dumps({"type": "error", "error": error}), "anthropic").kind == kind
    model, prices = snapshot("anthropic:claude-haiku-5-5").models[0], Prices(settings)
    assert 0 < prices.of_model(model, Usage(1000, 10, cached=900)) < prices.of_model(model, Usage(1000, 10))
