"""The process that holds an embedded model. `embedded.py` runs it with three arguments: socket, folder, model name."""

import asyncio
import contextlib
import json
import sys
import threading
import time
from collections.abc import AsyncGenerator
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from pathlib import Path
from typing import Any

import mistralrs
from aiohttp import web
from pydantic import ValidationError

from .mistral_translation import chunk, completion, engine_arguments, read_request

IDLE_SECONDS = 600  # A model takes gigabytes of memory, so it does not stay loaded for ever.
MAX_REQUEST_BYTES = 64 * 2**20  # This is far more than any model's context holds.


class ModelServer:
    def __init__(self, folder: Path, model: str) -> None:
        self.model = model
        # On a CPU, F32 is three times as fast as the BF16 that most models are stored in. F16 is no faster overall,
        # and can overflow.
        which = mistralrs.Which.Plain(str(folder), dtype=mistralrs.ModelDType.F32)  # pyright: ignore[reportCallIssue]
        self.runner = mistralrs.Runner(which, token_source="none")
        self.engine = ThreadPoolExecutor(1)  # A Runner refuses a second call while it is in one.
        templates = [folder / "tokenizer_config.json", *folder.glob("chat_template.*")]
        self.template_shows_tools = any(b"tools" in path.read_bytes() for path in templates)
        self.in_flight = 0
        self.last_used = time.monotonic()

    async def serve_until_idle(self, socket: Path, idle_seconds: float) -> None:
        app = web.Application(client_max_size=MAX_REQUEST_BYTES)
        app.add_routes([web.get("/health", self.health), web.post("/v1/chat/completions", self.chat)])
        # Cancelling drops the queued requests of a client that has given up.
        app_runner = web.AppRunner(app, handler_cancellation=True)
        await app_runner.setup()
        await web.UnixSite(app_runner, socket).start()
        while self.in_flight or time.monotonic() - self.last_used < idle_seconds:
            await asyncio.sleep(1)
        await app_runner.cleanup()

    async def health(self, request: web.Request) -> web.Response:
        self.last_used = time.monotonic()  # Whoever asks is about to send work.
        return web.Response()

    async def chat(self, request: web.Request) -> web.StreamResponse:
        self.in_flight += 1
        try:
            arguments = engine_arguments(read_request(await request.read()), self.template_shows_tools)
            prompt = mistralrs.ChatCompletionRequest(**arguments)
            if arguments["stream"]:
                return await self._stream(request, prompt)
            response = await asyncio.wrap_future(self.engine.submit(self.runner.send_chat_completion_request, prompt))
            return web.json_response(completion(response, self.model))
        except Exception as error:
            status, body = _error_response(error)
            return web.json_response(body, status=status)
        finally:
            self.in_flight -= 1
            self.last_used = time.monotonic()

    async def _stream(self, request: web.Request, prompt: Any) -> web.StreamResponse:
        response = web.StreamResponse(headers={"content-type": "text/event-stream"})
        async with contextlib.aclosing(self._chunks(prompt)) as chunks:
            try:
                async for each in chunks:
                    # The headers wait for the first chunk, so that a prompt that is too long gets its 400.
                    await response.prepare(request)
                    await response.write(_event(chunk(each, self.model)))
                ending = b"data: [DONE]\n\n"
            except Exception as error:
                if not response.prepared:
                    raise
                _, body = _error_response(error)
                ending = _event(body)
        with contextlib.suppress(ConnectionError):
            await response.prepare(request)
            await response.write(ending)
        return response

    async def _chunks(self, prompt: Any) -> AsyncGenerator[Any]:
        """Yield a reply's chunks. One call on the engine's thread makes them all, so that requests do not overlap."""
        loop = asyncio.get_running_loop()
        made = asyncio.Queue[Any]()  # None marks the end.
        abandoned = threading.Event()

        def generate() -> None:
            chunks: Any = self.runner.send_chat_completion_request(prompt)
            for each in chunks:
                if abandoned.is_set():
                    break
                loop.call_soon_threadsafe(made.put_nowait, each)

        generating = loop.run_in_executor(self.engine, generate)
        generating.add_done_callback(lambda _: made.put_nowait(None))
        try:
            while (each := await made.get()) is not None:
                yield each
            await generating  # This raises its error, if it had one.
        finally:
            abandoned.set()
            generating.cancel()


def _event(value: dict[str, Any]) -> bytes:
    return f"data: {json.dumps(value)}\n\n".encode()


def _error_response(error: Exception) -> tuple[int, dict[str, Any]]:
    """Return the status and the body with which OpenAI would report the error."""
    message = str(error)
    if isinstance(error, ValidationError):
        problems = [f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors()]
        return _bad_request("; ".join(problems))
    if "sequence length is greater than" in message or isinstance(error, web.HTTPRequestEntityTooLarge):
        detail, _, _mistral_advice = message.partition(", perhaps")
        message = f"The messages exceed the model's maximum context length. {detail}"
        return _bad_request(message, code="context_length_exceeded")
    if isinstance(error, ValueError):
        return _bad_request(message)
    return HTTPStatus.INTERNAL_SERVER_ERROR, {"error": {"message": message, "type": "server_error", "code": None}}


def _bad_request(message: str, code: str | None = None) -> tuple[int, dict[str, Any]]:
    return HTTPStatus.BAD_REQUEST, {"error": {"message": message, "type": "invalid_request_error", "code": code}}


if __name__ == "__main__":
    socket, folder, model = sys.argv[1:]
    try:
        server = ModelServer(Path(folder), model)
    except ValueError as error:  # The user is shown the end of the log.
        sys.exit(f"Cannot load {folder}: {error}")
    asyncio.run(server.serve_until_idle(Path(socket), IDLE_SECONDS))
