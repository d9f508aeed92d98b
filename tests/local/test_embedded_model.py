"""The embedded model's server, with a real and very small model."""

import json
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest import mock

import httpx
import pytest

from reactq.agent.dialects import DIALECTS
from reactq.errors import InputError
from reactq.local import weights
from reactq.local.embedded import EmbeddedModel, start_model
from reactq.local.folders import Folders
from reactq.local.mistral_translation import engine_arguments, read_request
from reactq.local.servers import PrivateServers
from reactq.trail.redaction import Redactor
from reactq.upstream.replies.streamed_reply import StreamedReply

pytest.importorskip("mistralrs", reason="needs the extra `local`")

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
COUNT = [{"role": "user", "content": "Count from 1 to 10."}]


def tool(name):
    parameters = {
        "type": "object",
        "properties": {"city": {"enum": ["Paris"]}},
        "required": ["city"],
        "additionalProperties": False,
    }
    return {"type": "function", "function": {"name": name, "parameters": parameters}}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("model 数据")
    with mock.patch.dict(os.environ, RAYON_NUM_THREADS="1"):  # More threads only take time from the other tests.
        yield home
    PrivateServers(home).stop()
    shutil.rmtree(Folders(home).sockets)


@pytest.fixture
def hub():
    """The address of a hub that knows no model, and the paths that it was asked for."""
    asked = []

    class NotFound(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(404)
            self.send_header("X-Error-Code", "RepoNotFound")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), NotFound) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def post(home, content):
    transport = httpx.HTTPTransport(uds=str(start_model(home, MODEL)))
    with httpx.Client(transport=transport, timeout=300) as client:
        return client.post("http://localhost/v1/chat/completions", content=content)


def chat(home, **fields):
    return post(home, json.dumps({"model": MODEL, "messages": COUNT, "temperature": 0, "max_tokens": 12} | fields))


def start_elsewhere(home, model, hub_url):
    """Start a model from a new process, because the hub's client reads its address on import."""
    code = "import sys, pathlib, reactq.local.embedded as e; e.start_model(pathlib.Path(sys.argv[1]), sys.argv[2])"
    environment = os.environ | {"HF_ENDPOINT": hub_url, "NO_PROXY": "127.0.0.1"}
    return subprocess.run([sys.executable, "-c", code, home, model], env=environment, capture_output=True, text=True)


def test_callers_that_start_at_once_share_one_server(home):
    PrivateServers(home).stop()
    said = []
    with ThreadPoolExecutor() as pool:
        sockets = set(pool.map(lambda _: start_model(home, MODEL, said.append), range(3)))
    assert sockets == {EmbeddedModel(Folders(home), MODEL).socket}
    assert said.count(f"Loading {MODEL}") == 1


def test_a_reply_has_real_usage_and_is_repeatable_at_temperature_0(home):
    first, second = chat(home).json(), chat(home, seed=1).json()
    assert first["model"] == MODEL
    assert first["choices"][0]["message"]["content"].startswith("1. 1\n2. 2")
    assert first["choices"][0]["finish_reason"] == "length"
    assert first["usage"] == {"prompt_tokens": 39, "completion_tokens": 12, "total_tokens": 51}
    assert (second["choices"], second["usage"]) == (first["choices"], first["usage"])


def test_a_streamed_reply_is_the_unstreamed_one_in_pieces(home):
    whole, pieces = chat(home).json(), []
    stream = StreamedReply(DIALECTS["chat"], pieces.append, "local", Redactor({}))
    assert stream.listen(chat(home, stream=True).content)
    streamed = stream.finish(None).raw
    assert (streamed["choices"], streamed["usage"]) == (whole["choices"], whole["usage"])
    assert len([text for _, text in pieces if text]) > 3
    too_long = chat(home, stream=True, messages=[{"role": "user", "content": "word " * 20_000}])
    assert (too_long.status_code, too_long.json()["error"]["code"]) == (400, "context_length_exceeded")


def test_requests_that_arrive_together_are_all_answered(home):
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda size: chat(home, max_tokens=size).json(), [9, 10, 11, 12]))
    assert [reply["usage"]["completion_tokens"] for reply in replies] == [9, 10, 11, 12]


@pytest.mark.parametrize("stop", ["\n2.", ["", "\n2."]])
def test_a_stop_sequence_ends_the_reply(home, stop):
    (choice,) = chat(home, stop=stop).json()["choices"]
    assert (choice["message"]["content"], choice["finish_reason"]) == ("1. 1", "stop")


def test_nul_and_lone_surrogates_are_accepted(home):
    reply = chat(home, messages=[{"role": "user", "content": "a\0b\ud800c"}], max_tokens=1)
    assert reply.json()["usage"]["completion_tokens"] == 1


def test_a_chosen_tool_is_called(home):
    choice = {"type": "function", "function": {"name": "weather"}}
    (reply,) = chat(home, tools=[tool("time"), tool("weather")], tool_choice=choice, max_tokens=60).json()["choices"]
    (call,) = reply["message"]["tool_calls"]
    assert reply["finish_reason"] == "tool_calls"
    assert (call["function"]["name"], json.loads(call["function"]["arguments"])) == ("weather", {"city": "Paris"})


def test_tools_are_shown_to_the_model_unless_they_are_forbidden(home):
    def prompt_tokens(choice):
        return chat(home, tools=[tool("weather")], tool_choice=choice, max_tokens=1).json()["usage"]["prompt_tokens"]

    assert prompt_tokens("auto") > prompt_tokens("none") == 39


def test_earlier_tool_calls_reach_the_model_as_text():
    call = {"id": "1", "type": "function", "function": {"name": "weather", "arguments": '{"city": "Paris"}'}}
    history = [
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": "Rain"},
        {"role": "user", "content": [{"type": "text", "text": "Well?"}]},
    ]
    arguments = engine_arguments(read_request(json.dumps({"messages": history}).encode()), template_shows_tools=True)
    assert arguments["max_tokens"] == 512
    assert arguments["messages"] == [
        {"role": "assistant", "content": '<tool_call>{"name": "weather", "arguments": {"city": "Paris"}}</tool_call>'},
        {"role": "user", "content": "<tool_response>Rain</tool_response>\n\nWell?"},
    ]


def test_too_long_a_prompt_is_a_context_error(home):
    reply = chat(home, messages=[{"role": "user", "content": "a b " * 9000}])
    assert (reply.status_code, reply.json()["error"]["code"]) == (400, "context_length_exceeded")


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("not JSON", "Expecting value"),
        ("{}", "messages: Field required"),
        (json.dumps({"messages": COUNT, "max_tokens": 0}), "max_tokens"),
        (json.dumps({"messages": COUNT, "stream": "sometimes"}), "stream"),
        (json.dumps({"messages": COUNT, "tool_choice": "required"}), "not in tools"),
    ],
)
def test_a_bad_request_is_a_400(home, body, complaint):
    reply = post(home, body)
    assert (reply.status_code, reply.json()["error"]["type"]) == (400, "invalid_request_error")
    assert complaint in reply.json()["error"]["message"]


def test_stop_ends_the_model_and_it_starts_again_without_the_hub(home, hub):
    start_model(home, MODEL)
    PrivateServers(home).stop()
    with pytest.raises(httpx.ConnectError):
        httpx.Client(transport=httpx.HTTPTransport(uds=str(EmbeddedModel(Folders(home), MODEL).socket))).get(
            "http://localhost/health"
        )
    url, asked = hub
    assert start_elsewhere(home, MODEL, url).returncode == 0
    assert asked == []


def test_an_idle_server_exits(home):
    Folders(home).create()
    code = (
        "import asyncio, pathlib, sys, reactq.local.model_server as m;"
        "asyncio.run(m.ModelServer(pathlib.Path(sys.argv[1]), 'idle').serve_until_idle(sys.argv[2], 0.1))"
    )
    arguments = [weights.find_weights(MODEL, print), EmbeddedModel(Folders(home), "idle").socket]
    assert subprocess.run([sys.executable, "-c", code, *arguments], timeout=300).returncode == 0


def test_an_unknown_model_is_an_input_error(home, hub):
    assert "InputError: 'no/such' is neither a folder" in start_elsewhere(home, "no/such", hub[0]).stderr


def test_a_folder_without_a_model_is_an_input_error(home, tmp_path):
    with pytest.raises(InputError, match="no model folder"):
        start_model(home, str(tmp_path / "absent"))
    with pytest.raises(InputError, match=r"lacks config\.json"):
        start_model(home, str(tmp_path))


def test_without_the_extra_the_error_says_how_to_install_it(home, tmp_path, monkeypatch):
    monkeypatch.setattr(weights, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install .*\[local\]"):
        start_model(home, str(tmp_path))
