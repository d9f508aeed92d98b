"""Streamed replies are put together, and published while they come."""

import asyncio
import json
import socket

import pytest
import redis
from simulated import Response
from vendors import EVENTS, REPLIES, responses_reply, sse

from reactq.agent.dialects import DIALECTS
from reactq.config.settings import Settings
from reactq.trail.redaction import Redactor
from reactq.upstream.faults import Fault
from reactq.upstream.http import Http
from reactq.upstream.providers.provider import find_provider
from reactq.upstream.replies.streamed_reply import StreamedReply
from reactq.upstream.reply import Reply
from reactq.worker.moves.live import LiveReply

KEY = "sk-very-secret-key"


def assemble(dialect, text, size=7):
    body, pieces = text.encode(), []
    stream = StreamedReply(DIALECTS[dialect], pieces.append, "", Redactor({}, [KEY]))
    any(stream.listen(body[start : start + size]) for start in range(0, len(body), size))
    return stream.finish(Reply(200, {}, body)).raw, pieces


@pytest.mark.parametrize("dialect", REPLIES)
def test_a_stream_becomes_the_reply_that_would_have_come_whole(dialect):
    whole = REPLIES[dialect]("四十二\u2028it is", "id_1")
    text = sse(EVENTS[dialect](whole))
    for form, size in [(text, 1), (text.replace("\n", "\r\n"), 1), (text.rstrip(), 10**6)]:
        reply, pieces = assemble(dialect, form, size)
        assert reply == whole
        assert "".join(text for kind, text in pieces if kind == "content") == "四十二\u2028it is"
        assert (("call", "") in pieces) == (dialect != "completions")
    assert assemble(dialect, "\n\n" + json.dumps(whole, indent=1)) == (whole, [])  # `stream` was ignored


@pytest.mark.parametrize("dialect", REPLIES)
def test_a_stream_without_its_ending_is_a_failed_try(dialect):
    events = list(EVENTS[dialect](REPLIES[dialect]("It is forty-two")))
    for text in (sse(events[:-3]), sse(events[:-3])[:-9], sse([*events[:2], '{"garb', *events[2:]])):
        with pytest.raises(Fault) as caught:
            assemble(dialect, text)
        assert (caught.value.kind, caught.value.maybe_paid) == ("transient", True)


FAILED = responses_reply("") | {"status": "failed", "error": {"code": "rate_limit_exceeded", "message": "Slow"}}


@pytest.mark.parametrize(
    ("dialect", "ending", "kind"),
    [
        ("chat", sse([{"error": {"code": 429, "message": "x" * 390 + KEY}}]), "throttled"),
        ("chat", sse([{"choices": [{"finish_reason": "error"}]}, "[DONE]"]), "transient"),
        ("chat", "event: error\ndata: it broke\n\n", "transient"),
        ("chat", 'error: {"code": 400, "type": "exceed_context_size_error"}\n\n', "too_long"),
        ("anthropic", sse([{"type": "error", "error": {"type": "overloaded_error"}}]), "transient"),
        ("anthropic", sse([{"type": "error", "error": {"type": "rate_limit_error"}}]), "throttled"),
        ("responses", sse([{"type": "error", "code": "invalid_prompt", "message": "No"}]), "rejected"),
        ("responses", sse([{"type": "response.failed", "response": FAILED}]), "throttled"),
    ],
)
def test_an_error_inside_a_stream_is_classified(dialect, ending, kind):
    with pytest.raises(Fault) as caught:
        assemble(dialect, sse(list(EVENTS[dialect](REPLIES[dialect]("42")))[:2]) + ending)
    assert (caught.value.kind, caught.value.maybe_paid, "sk-" in str(caught.value)) == (kind, True, False)


def test_the_quirks_of_chat_streams():
    def message(*deltas):
        return (
            DIALECTS["chat"]
            .read(assemble("chat", sse([*({"choices": [{"delta": d}]} for d in deltas), "[DONE]"]))[0])
            .message
        )

    def calls(*fragments):
        made = message(None, *({"tool_calls": [each]} for each in fragments))["tool_calls"]
        return [(call["function"]["name"], call["function"]["arguments"], call.get("extra_content")) for call in made]

    def fragment(name, arguments, **more):
        return {"function": {"name": name, "arguments": arguments}, **more}

    both = [("a", "{}", None), ("b", "[]", None)]
    assert calls(*(fragment(*each, index=n % 2) for n, each in enumerate(["a{", "b[", (None, "}"), "b]"]))) == both
    assert calls(fragment("a", "{}", index=0, id="1"), fragment("b", "[]", index=0, id="2")) == both
    assert calls(fragment("a", {"x": 1}, extra_content="sig"), fragment("b", "[]")) == [("a", {"x": 1}, "sig"), both[1]]
    parts = [{"text": "a"}, {"text": "b"}, {"signature": "sig"}]
    details = message(*({"reasoning_details": [{"type": "reasoning.text", "index": 0, **part}]} for part in parts))
    assert details["reasoning_details"] == [{"type": "reasoning.text", "index": 0, "text": "ab", "signature": "sig"}]


def test_a_stream_has_a_total_deadline(serve):
    settings = {"base_url": serve(lambda request: Response(drip=True)).url, "timeout": 0.3}
    provider = find_provider(Settings.model_validate({"providers": {"lab": settings}}), "lab")

    async def call():
        http, stream = Http(Redactor({}), None), StreamedReply(DIALECTS["chat"], print, "", Redactor({}))
        try:
            await http.send(provider, http.request("POST", provider.base_url, {}), listen=stream.listen)
        finally:
            await http.close()

    with pytest.raises(Fault, match=r"no reply in 0\.3 s"):
        asyncio.run(call())


def test_a_reply_outlives_a_redis_that_does_not_answer():
    async def publish(port):
        async with (
            redis.asyncio.Redis(host="127.0.0.1", port=port) as silent,
            LiveReply(silent, Redactor({}), "native", "hash", 1) as live,
        ):
            live.add(("content", "Hello"))

    with socket.create_server(("127.0.0.1", 0)) as server:
        asyncio.run(publish(server.getsockname()[1]))
