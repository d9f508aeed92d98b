"""The session with one MCP server. It is kept across calls, and opened again once it has ended."""

import asyncio
import contextlib
import hashlib
import json
import os
import re
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TextIO

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from ...agent.snapshot import ToolSpec
from ...config.settings import Settings
from ...errors import ReactqError
from ...upstream.providers.provider import known_secrets
from ..arguments.schemas import portable
from .listing import name_at_server

OPEN_SECONDS = 60  # npx and uvx may have to download the server
RETRY_SECONDS = 1
# The SDK hides HTTP statuses, but makes each request in the context of the task that asked for it.
http_statuses: ContextVar[list[int]] = ContextVar("http_statuses")


class ServerDown(Exception):
    def __init__(self, message: str, refuses_key: bool) -> None:
        super().__init__(message)
        self.refuses_key = refuses_key


class Server:
    def __init__(self, settings: Settings, name: str) -> None:
        self.name = name
        self.tools: dict[str, ToolSpec] = {}
        self.client: Client | None = None
        self.has_answered = False
        self.is_suspect = False  # a call has timed out since the last check
        self.calls_in_flight = 0
        self._settings = settings
        self._holder: asyncio.Task[None] | None = None
        self._check: asyncio.Task[Client] | None = None
        self._next_check = 0.0
        self._last_words = ""

    def check(self) -> asyncio.Future[Client]:
        """A session that has just listed its tools, or ServerDown. All who ask meanwhile share one attempt."""
        if not self._check or (self._check.done() and time.monotonic() >= self._next_check):
            self._check = asyncio.create_task(self._list_tools())
        return asyncio.shield(self._check)

    def offers(self, spec: ToolSpec) -> bool:
        offered = self.tools.get(name_at_server(spec))
        return offered is not None and offered.source_digest == spec.source_digest

    async def aclose(self) -> None:
        self.client = None
        if holder := self._holder:
            self._holder = None
            holder.cancel()
            await asyncio.wait([holder])

    async def _list_tools(self) -> Client:
        http_statuses.set(statuses := [])
        was_open = self.client is not None
        try:
            async with asyncio.timeout(OPEN_SECONDS):
                client = self.client or await self._open()
                tools, cursor = {}, None
                while True:
                    page = await client.list_tools(cursor=cursor)
                    tools |= {
                        tool.name: self._spec(tool.name, tool.description, tool.input_schema) for tool in page.tools
                    }
                    if not (cursor := page.next_cursor):
                        break
        except Exception as error:
            if not self.calls_in_flight:  # or it may only be busy, with a call that must not be cut off
                await self.aclose()
                if was_open:
                    return await self._list_tools()
            self._next_check = time.monotonic() + RETRY_SECONDS
            status = statuses[-1] if statuses else 0
            why = f"HTTP {status}" if status >= 400 else self._last_words or _explain(error)
            why = re.sub(r"https?://\S+", "[an address]", why)  # some servers take their key in the URL
            raise ServerDown(known_secrets(self._settings).text(why)[:300], status in (401, 402, 403)) from None
        self.client, self.tools = client, tools
        self.has_answered, self.is_suspect = True, False
        return client

    def _spec(self, name: str, description: str | None, schema: dict[str, Any]) -> ToolSpec:
        description = " ".join((description or "").split())
        digest = hashlib.sha256(json.dumps([self.name, name, description, schema], sort_keys=True).encode()).hexdigest()
        return ToolSpec(name, description, portable(schema), options={"mcp": self.name}, source_digest=digest)

    async def _open(self) -> Client:
        await self.aclose()
        self._last_words = ""
        opened: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self._holder = asyncio.create_task(self._hold(opened))
        return await opened

    async def _hold(self, opened: asyncio.Future[Client]) -> None:
        """The SDK requires the task that opens a session to close it, and sessions outlive jobs."""
        with tempfile.TemporaryFile("w+") as log:
            try:
                async with self._connect(log) as client:
                    opened.set_result(client)
                    await asyncio.Event().wait()
            except Exception as error:
                tail = os.pread(log.fileno(), 4096, max(os.fstat(log.fileno()).st_size - 4096, 0))
                self._last_words = tail.decode(errors="replace").strip().rpartition("\n")[2]
                if not opened.done():
                    opened.set_exception(error)

    @contextlib.asynccontextmanager
    async def _connect(self, log: TextIO) -> AsyncIterator[Client]:
        server = self._settings.mcp[self.name]
        environment = self._settings.environment
        async with contextlib.AsyncExitStack() as stack:
            if server.url:
                key = environment[server.api_key_env].strip() if server.api_key_env else None
                http = httpx2.AsyncClient(
                    headers={"authorization": f"Bearer {key}"} if key else {},
                    timeout=httpx2.Timeout(None, connect=20),  # each call has a deadline of its own
                    event_hooks={"response": [_note_status]},
                )
                await stack.enter_async_context(http)
                transport = streamable_http_client(server.url, http_client=http, keep_open_on_network_error=True)
            else:
                tether = [str(Path(__file__).with_name("tether.py")), str(os.getpid())]
                program = StdioServerParameters(
                    command=sys.executable,
                    args=["-I", *tether, os.path.expanduser(server.command or ""), *server.args],
                    env={name: environment[name] for name in filter(None, [*server.env, server.api_key_env])},
                    cwd=self._settings.folder,
                )
                transport = stdio_client(program, log)
            yield await stack.enter_async_context(Client(transport, cache=None, validate_tool_results=False))


async def _note_status(response: httpx2.Response) -> None:
    if response.request.method == "POST":
        http_statuses.get([]).append(response.status_code)


def _explain(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return f"no reply in {OPEN_SECONDS} s" if isinstance(error, TimeoutError) else str(error) or type(error).__name__


def list_once(settings: Settings, name: str) -> dict[str, ToolSpec]:
    async def listed() -> dict[str, ToolSpec]:
        async with contextlib.aclosing(Server(settings, name)) as server:
            await server.check()
            return server.tools

    try:
        with ThreadPoolExecutor(1) as thread:  # the caller may have an event loop running, as notebooks do
            return thread.submit(asyncio.run, listed()).result()
    except ServerDown as down:
        raise ReactqError(f"The MCP server {name} did not list its tools: {down}. Check [mcp.{name}].") from None
