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
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from http import HTTPStatus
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
from ..arguments.portable import portable
from ..http_statuses import ACCOUNT_REFUSED, CLIENT_ERRORS
from .names import name_at_server

OPEN_SECONDS = 60  # npx and uvx may have to download the server.
CONNECT_SECONDS = 20
RETRY_SECONDS = 1  # For this long, a failed check is the answer to all who ask.
LOG_TAIL_BYTES = 4096  # The last line of a server's log is looked for in this much of it.
LONGEST_REASON = 300
KEY_REFUSED = (*ACCOUNT_REFUSED, HTTPStatus.FORBIDDEN)  # A listing is about no one record, so here a 403 counts too.
# The SDK hides HTTP statuses, but makes each request in the context of the asyncio task that asked for it.
_http_statuses: ContextVar[list[int]] = ContextVar("http_statuses")


class StatusWatcher:
    """Sees the HTTP statuses of the requests that the SDK makes for the current asyncio task from now on."""

    def __init__(self) -> None:
        self._statuses: list[int] = []
        _http_statuses.set(self._statuses)

    @property
    def last(self) -> int:
        """It is 0 if there was none, as over stdio."""
        return self._statuses[-1] if self._statuses else 0


async def _note_status(response: httpx2.Response) -> None:
    if response.request.method == "POST":
        _http_statuses.get([]).append(response.status_code)


class ServerDown(Exception):
    def __init__(self, message: str, refuses_key: bool) -> None:
        super().__init__(message)
        self.refuses_key = refuses_key


class McpServer:
    def __init__(self, settings: Settings, name: str) -> None:
        self.name = name
        self.tools: dict[str, ToolSpec] = {}
        self.client: Client | None = None
        self.has_answered = False
        self._settings = settings
        self._is_suspect = False
        self._calls_in_flight = 0
        self._session_holder: asyncio.Task[None] | None = None
        self._check: asyncio.Task[Client] | None = None
        self._next_check_at = 0.0
        self._last_log_line = ""

    def check(self) -> asyncio.Future[Client]:
        """A session that has just listed its tools, or ServerDown. All who ask meanwhile share one try."""
        if not self._check or (self._check.done() and time.monotonic() >= self._next_check_at):
            self._check = asyncio.create_task(self._refresh())
        return asyncio.shield(self._check)

    def offers(self, spec: ToolSpec) -> bool:
        """Whether it has this tool, with the description and the schema that the snapshot has."""
        offered = self.tools.get(name_at_server(spec))
        return offered is not None and offered.source_digest == spec.source_digest

    def is_ready_for(self, spec: ToolSpec) -> bool:
        return self.client is not None and not self._is_suspect and self.offers(spec)

    def note_timeout(self) -> None:
        """A call has timed out, so the next one checks the server first."""
        self._is_suspect = True

    @contextlib.contextmanager
    def call_in_flight(self) -> Iterator[None]:
        """Meanwhile a failed check does not close the session."""
        self._calls_in_flight += 1
        try:
            yield
        finally:
            self._calls_in_flight -= 1

    async def aclose(self) -> None:
        self.client = None
        if holder := self._session_holder:
            self._session_holder = None
            holder.cancel()
            await asyncio.wait([holder])

    async def _refresh(self) -> Client:
        statuses = StatusWatcher()
        was_open = self.client is not None
        try:
            async with asyncio.timeout(OPEN_SECONDS):
                client = self.client or await self._open()
                tools = await self._list_tools(client)
        except Exception as error:
            if not self._calls_in_flight:  # Otherwise it may only be busy, with a call that must not be cut off.
                await self.aclose()
                if was_open:
                    return await self._refresh()  # A new session may work where the old one has ended.
            self._next_check_at = time.monotonic() + RETRY_SECONDS
            raise self._down(error, statuses.last) from None
        self.client = client
        self.tools = tools
        self.has_answered = True
        self._is_suspect = False
        return client

    def _down(self, error: Exception, status: int) -> ServerDown:
        why = self._last_log_line or _explain(error)
        if status >= CLIENT_ERRORS.start:
            why = f"HTTP {status}"
        why = re.sub(r"https?://\S+", "[an address]", why)  # Some servers take their key in the URL.
        why = known_secrets(self._settings).text(why)
        return ServerDown(why[:LONGEST_REASON], refuses_key=status in KEY_REFUSED)

    async def _list_tools(self, client: Client) -> dict[str, ToolSpec]:
        tools: dict[str, ToolSpec] = {}
        cursor = None
        while True:
            page = await client.list_tools(cursor=cursor)
            for tool in page.tools:
                tools[tool.name] = self._spec(tool.name, tool.description, tool.input_schema)
            cursor = page.next_cursor
            if not cursor:
                return tools

    def _spec(self, name: str, description: str | None, schema: dict[str, Any]) -> ToolSpec:
        description = " ".join((description or "").split())
        identity = json.dumps([self.name, name, description, schema], sort_keys=True)
        digest = hashlib.sha256(identity.encode()).hexdigest()
        return ToolSpec(name, description, portable(schema), options={"mcp": self.name}, source_digest=digest)

    async def _open(self) -> Client:
        await self.aclose()
        self._last_log_line = ""
        opened: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self._session_holder = asyncio.create_task(self._hold_session(opened))
        return await opened

    async def _hold_session(self, opened: asyncio.Future[Client]) -> None:
        """The SDK requires the asyncio task that opens a session to close it, and sessions outlive jobs."""
        with tempfile.TemporaryFile("w+") as log:
            try:
                async with self._connect(log) as client:
                    opened.set_result(client)
                    await asyncio.Event().wait()  # It waits until it is cancelled.
            except Exception as error:
                self._last_log_line = _last_line(log)
                if not opened.done():
                    opened.set_exception(error)

    @contextlib.asynccontextmanager
    async def _connect(self, log: TextIO) -> AsyncIterator[Client]:
        url = self._settings.mcp[self.name].url
        async with contextlib.AsyncExitStack() as stack:
            if url:
                http = await stack.enter_async_context(self._http_client())
                transport = streamable_http_client(url, http_client=http, keep_open_on_network_error=True)
            else:
                transport = stdio_client(self._program(), log)
            yield await stack.enter_async_context(Client(transport, cache=None, validate_tool_results=False))

    def _http_client(self) -> httpx2.AsyncClient:
        table = self._settings.mcp[self.name]
        key = self._settings.environment[table.api_key_env].strip() if table.api_key_env else None
        return httpx2.AsyncClient(
            headers={"authorization": f"Bearer {key}"} if key else {},
            timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),  # Each call has a deadline of its own.
            event_hooks={"response": [_note_status]},
        )

    def _program(self) -> StdioServerParameters:
        """The server's command, under `tether.py`, which ends it with this process."""
        table = self._settings.mcp[self.name]
        tether = Path(__file__).with_name("tether.py")
        command = os.path.expanduser(table.command or "")
        variables = [name for name in [*table.env, table.api_key_env] if name]
        return StdioServerParameters(
            command=sys.executable,
            args=["-I", str(tether), str(os.getpid()), command, *table.args],
            env={name: self._settings.environment[name] for name in variables},
            cwd=self._settings.folder,
        )


def _last_line(log: TextIO) -> str:
    size = os.fstat(log.fileno()).st_size
    tail = os.pread(log.fileno(), LOG_TAIL_BYTES, max(size - LOG_TAIL_BYTES, 0))
    return tail.decode(errors="replace").strip().rpartition("\n")[2]


def _explain(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, TimeoutError):
        return f"no reply in {OPEN_SECONDS} s"
    return str(error) or type(error).__name__


def list_once(settings: Settings, name: str) -> dict[str, ToolSpec]:
    """A server's tools, from a session that is closed again at once."""

    async def listed() -> dict[str, ToolSpec]:
        async with contextlib.aclosing(McpServer(settings, name)) as server:
            await server.check()
            return server.tools

    try:
        with ThreadPoolExecutor(1) as thread:  # The caller may have an event loop running, as notebooks do.
            return thread.submit(asyncio.run, listed()).result()
    except ServerDown as down:
        raise ReactqError(f"The MCP server {name} did not list its tools: {down}. Check [mcp.{name}].") from None
