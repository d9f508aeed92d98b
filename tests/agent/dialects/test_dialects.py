"""Each dialect's requests and replies, against the vendors' own SDKs."""

import hashlib
import json
from dataclasses import replace

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from simulated import Response
from vendors import REPLIES, Vendor, anthropic_reply, check_request, responses_reply

from reactq.agent import model_requests, replies
from reactq.agent.dialects import DIALECTS
from reactq.agent.dialects.usage import Usage
from reactq.agent.state import State
from reactq.config.settings import Settings
from reactq.errors import InputError
from reactq.operations.agent_setup.snapshots import build_snapshot
from reactq.trail.redaction import Redactor
from reactq.trail.steps import Notice, Observation, Question, Thought, Trim
from reactq.upstream.faults import classify
from reactq.upstream.provider_checks import check_model
from reactq.upstream.providers.prices import Prices
from reactq.upstream.providers.provider import find_provider
from reactq.upstream.rate_headers import stated_rates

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
        return json.loads(model_requests.build_request(self.agent, self.state, self.agent.models[model], cap))

    def hear(self, raw, model=0, cap=None):
        agent, state = self.agent, self.state
        digest = hashlib.sha256(model_requests.build_request(agent, state, agent.models[model], cap)).hexdigest()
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
    assert DIALECTS[dialect].read(raw).usage() == Usage(100, 20, cached=20, cache_written=10)
    talk.state.add(Notice("Answer now.", "last_step"))
    body = talk.request(cap=512)
    check_request(dialect, body)
    assert "temperature" not in body
    assert body["tools"]
    if dialect == "anthropic":
        assert body["messages"][-2] == {"role": "assistant", "content": raw["content"]}
        assert (body["max_tokens"], body["tool_choice"]) == (512, {"type": "none"})
        assert talk.request()["max_tokens"] == 16384
    else:
        assert body["input"][-4:-1] == raw["output"]
        assert all("type" in item for item in body["input"])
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


@pytest.mark.parametrize(
    ("model", "agent", "sent"),
    [
        ("openai:gpt-6-luna", {}, {"temperature": 0, "seed": 1, "reasoning_effort": "none"}),
        ("openai:gpt-6.1-terra", {}, {"temperature": 0, "seed": 1, "reasoning_effort": "none"}),
        ("openai:gpt-6-luna", {"protocol": "text"}, {"seed": 1}),
        ("openai:gpt-5.4", {}, {"temperature": 0, "seed": 1}),
        ("openai:gpt-5.4", {"protocol": "text", "thinking": "low"}, {"seed": 1, "reasoning_effort": "low"}),
        ("openai:gpt-6.3-astra", {}, {"include": ["reasoning.encrypted_content"]}),
        ("openai:gpt-6.2-sol", {}, {"include": ["reasoning.encrypted_content"]}),
        ("gemini:gemini-3.8-flash", {}, {"temperature": 0}),
        (
            "deepseek:deepseek-flash",
            {"thinking": "low"},
            {"temperature": 0, "seed": 1, "thinking": {"type": "enabled"}, "reasoning_effort": "low"},
        ),
    ],
)
def test_a_model_is_sent_only_the_parameters_that_it_takes(model, agent, sent):
    assert snapshot(model, temperature=0, seed=1, **agent).models[0].parameters == sent


@pytest.mark.parametrize("model", ["anthropic:claude-opus-5-5", "gemini:gemini-3.8-flash", "groq:openai/gpt-oss-120b"])
def test_thinking_that_cannot_be_switched_off_is_reported_at_submit(model):
    with pytest.raises(InputError, match="cannot stop thinking"):
        snapshot(model, thinking=False)


def test_deepseek_and_gemini_get_stand_ins_for_turns_that_they_did_not_write():
    talk = Talk("deepseek:m", fallback=["gemini:m", "groq:m"], examples=[EXAMPLE])
    talk.hear(REPLIES["chat"]("One.", "a"), 0)
    signed = REPLIES["chat"]("Two.", "b")
    signed["choices"][0]["message"]["tool_calls"][0]["extra_content"] = {"google": {"thought_signature": "real"}}
    talk.hear(signed, 1)
    deepseek, gemini, groq = (
        [turn for turn in talk.request(index)["messages"] if turn["role"] == "assistant"] for index in range(3)
    )
    assert [turn["reasoning_content"] for turn in deepseek] == [" ", " ", "Hmm, a sum.", " "]
    calls = [call for turn in gemini for call in turn.get("tool_calls", [])]
    signatures = [call["extra_content"]["google"]["thought_signature"] for call in calls]
    assert signatures == ["skip_thought_signature_validator"] * 2 + ["real"]
    assert "reasoning_content" not in str([gemini, groq])
    assert "extra_content" not in str([deepseek, groq])


@pytest.mark.parametrize("dialect", ["anthropic", "responses", "completions"])
def test_a_worker_answers_a_batch_unstreamed_and_its_spans_name_the_call(project, client, serve, dialect):
    plain = dialect == "completions"

    def respond(asked_in, request):
        check_request(dialect, request.body)
        assert asked_in == dialect
        assert "stream" not in request.body
        if len(vendor.requests) > 1:
            reply = REPLIES[dialect]("Final Answer: 42" if plain else "42")
        else:
            action = 'Action: calculator\nAction Input: {"expression": "6 * 7"}'
            reply = REPLIES[dialect](action if plain else "Let me see.", "id_1")
        return Response(reply, headers={"x-request-id": "from-the-header"})

    vendor, collector = serve(respond, Vendor), serve(lambda _: "")
    project.configure(more=f'[providers.vendor]\nbase_url = "{vendor.url}/v1"\ndialect = "{dialect}"')
    project("run", project.questions(1), "-o", "out.csv", "--model", "vendor:m")

    assert project.results()[0]["agent_answer"] == "42"
    assert project.texts("observation") == ["42"]
    assert project.kinds() == ["question", "thought", "action", "observation", "thought", "answer"]
    assert (project.trail()[1]["input_tokens"], project.trail()[1]["output_tokens"]) == (100, 20)
    assert (b"Observation: 42" if plain else b"signed-id_1") in vendor.requests[1].raw

    client().export_spans("b1", collector.url)
    span = ExportTraceServiceRequest.FromString(collector.requests[0].raw).resource_spans[0].scope_spans[0].spans[1]
    attributes = {each.key: each.value.string_value for each in span.attributes}
    assert span.name == ("text_completion m" if plain else "chat m")
    assert attributes["gen_ai.response.id"] == REPLIES[dialect]("")["id"]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # OpenAI's, of plain completions
def test_the_sdks_read_the_simulated_replies(serve):
    """So the other tests' replies and streams are ones that the vendors could send."""
    import anthropic  # These take over a second, which each process would otherwise spend on collecting this file.
    import openai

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
