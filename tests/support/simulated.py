"""Outside services, simulated as real HTTP servers on loopback."""

import contextlib
import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Response:
    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut: bool = False  # close the connection halfway through the body
    drip: bool = False  # send blank lines, and never the body


@dataclass
class Request:
    target: str
    headers: dict
    raw: bytes
    at: float

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))

    @property
    def body(self):
        return json.loads(self.raw)

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def question(self):
        return self.messages[1]["content"].split("\n\n")[0]

    @property
    def is_probe(self):
        return self.question == "Reply with OK."

    @property
    def turn(self):
        return sum(message["role"] == "assistant" for message in self.messages)

    @property
    def last(self):
        return self.messages[-1]["content"]


class Server(ThreadingHTTPServer):
    request_queue_size = 1024

    def handle_error(self, request, client_address):
        pass  # killed workers leave broken connections


class Service:
    """Answers each request with `respond(request)`: a Response, or a JSON value."""

    def __init__(self, respond=None):
        self.respond = respond
        self.requests = []
        self.errors = []
        self.closing = threading.Event()
        service = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_GET(self):
                size = int(self.headers.get("content-length", 0))
                if len(raw := self.rfile.read(size)) < size:
                    return
                request = Request(self.path, {k.lower(): v for k, v in self.headers.items()}, raw, time.monotonic())
                service.requests.append(request)
                try:
                    response = service.answer(request)
                except Exception as error:
                    service.errors.append(error)
                    response = Response({"error": {"message": repr(error)}}, 400)
                self.write(response if isinstance(response, Response) else Response(response))

            do_POST = do_GET

            def write(self, response):
                body = response.body if isinstance(response.body, str | bytes) else json.dumps(response.body)
                body = body.encode() if isinstance(body, str) else body
                self.send_response(response.status)
                for name, value in {
                    "content-length": 10**6 if response.drip else len(body),
                    **response.headers,
                }.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.close_connection = response.cut or response.drip
                with contextlib.suppress(OSError):
                    while response.drip and not service.closing.wait(0.1):
                        self.wfile.write(b"\n")
                    self.wfile.write(body[: len(body) // 2] if response.cut else body)

            def log_message(self, *_):
                pass

        self.server = Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    def answer(self, request):
        return self.respond(request)

    def close(self):
        self.closing.set()
        self.server.shutdown()
        self.server.server_close()


class Model(Service):
    """A chat-completions server that is as strict about history as the strictest provider."""

    def __init__(self, respond=None):
        super().__init__(respond or two_sums)

    def answer(self, request):
        if request.path.endswith("/models"):
            return {"data": [{"id": "m"}]}
        if request.body.get("messages") == []:  # as `doctor` sends, to try a key at no cost
            return error(400, "messages must not be empty")
        check_history(request.messages)
        return self.respond(request)

    def script(self, *replies):
        """Reply by how many turns the history has. The last reply is repeated."""
        self.respond = lambda request: replies[min(request.turn, len(replies) - 1)]

    def repeats(self):
        return len(self.requests) - len({request.raw for request in self.requests})


def check_history(messages):
    json.dumps(messages, ensure_ascii=False).encode()  # a lone surrogate would raise
    assert [message["role"] for message in messages[:2]] == ["system", "user"]
    assert messages[-1]["role"] != "assistant"
    owed, used, previous = [], set(), None
    for message in messages:
        role = message["role"]
        if role == "tool":
            assert message["tool_call_id"] == owed.pop(0)
        else:
            assert not owed
            assert role != previous
            assert (previous, role) != ("tool", "user")
        for call in message.get("tool_calls", []):
            assert call["id"]
            assert call["id"] not in used
            assert call["function"]["name"].isascii()
            assert isinstance(json.loads(call["function"]["arguments"], parse_constant=int), dict)
            used.add(call["id"])
            owed.append(call["id"])
        assert message["content"].strip() or message.get("tool_calls")
        previous = role
    assert not owed


def reply(message, finish_reason="stop", tokens=(100, 20)):
    usage = {"prompt_tokens": tokens[0], "completion_tokens": tokens[1], "total_tokens": sum(tokens)}
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish_reason}
    return {"id": "reply-1", "model": "m-2027", "choices": [choice], "usage": usage}


def says(text, **more):
    return reply({"content": text}, **more)


def calls(*pairs, thought=None):
    made = [
        {"id": "same", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
        for name, arguments in pairs
    ]
    return reply({"content": thought, "tool_calls": made}, "tool_calls")


def error(status, message="It went wrong", headers=None, **fields):
    return Response({"error": {"message": message, **fields}}, status, headers or {})


def two_sums(request):
    """For the question "q7", works out 7 * 2 + 1 in two tool calls."""
    if request.is_probe:
        return says("OK", tokens=(15, 1))
    if request.turn == 0:
        return calls(("calculator", {"expression": f"{request.question[1:]} * 2"}), thought="Double it.")
    if request.turn == 1:
        return calls(("calculator", {"expression": f"{request.last} + 1"}))
    return says(request.last)
