"""One call to an MCP server's tool. A server that is down is waited for, and uses up no question."""

import asyncio
import json
import time
from functools import partial
from typing import Any

from mcp import Client, MCPError
from mcp.types import (
    CONNECTION_CLOSED,
    CallToolResult,
    EmbeddedResource,
    ResourceLink,
    TextContent,
    TextResourceContents,
)

from ..agent.snapshot import ToolSpec
from ..upstream.blame import FIRST_CONTACT_SECONDS
from ..upstream.caller import LONGEST_BACKOFF, AccountProblem
from ..upstream.faults import Fault
from .definition import ToolError
from .mcp_server import Server, ServerDown, http_statuses
from .standalone import Call, OutcomeUnknown

MOST_BREAKS = 3  # a call that breaks a healthy server this often is itself the cause
LONGEST_RESULT = 2**20
_servers: dict[str, Server] = {}


class ServerProblem(AccountProblem):
    """The batch is left to other workers, or paused, until a person acts."""

    def __init__(self, server: Server, problem: str) -> None:
        Exception.__init__(self, f"The MCP server {server.name} cannot be used: {problem}")


class _Broke(Exception):
    """The server may or may not have run the call."""


class _Refused(Exception): ...


async def call_tool(spec: ToolSpec, arguments: dict[str, Any], call: Call) -> str:
    name = spec.options["mcp"]
    server = _servers.get(name) or _servers.setdefault(name, Server(call.settings, name))
    tries = breaks = 0
    started = False

    async def attempt(client: Client) -> CallToolResult:
        nonlocal started
        if not started:
            await call.record_start()
            started = True
        return await _send(client, spec, arguments, call.timeout)

    while True:
        # A call with side effects gets one try, which must not be spent on a server that died while it was idle.
        unchecked = spec.read_only and not tries and not server.is_suspect and server.offers(spec)
        client = (unchecked and server.client) or await _wait_until_up(server, call)
        if not server.offers(spec):
            raise ServerProblem(server, f"its tool {spec.name} has changed. Restore it, or submit a new batch.")
        tries += 1
        try:
            server.calls_in_flight += 1
            return _as_text(await call.within_limits(partial(attempt, client)))
        except _Refused as refusal:
            raise ServerProblem(server, f"{refusal}. Check its key and its account.") from None
        except Fault:
            pass  # throttled: it was not run, so it can be sent again
        except (_Broke, TimeoutError) as trouble:
            if not spec.read_only:
                raise OutcomeUnknown from None
            if isinstance(trouble, TimeoutError):
                server.is_suspect = True
                raise ToolError(f"{spec.name} gave no result in {call.timeout:g} s.") from None
            if (breaks := breaks + 1) == MOST_BREAKS:
                raise ToolError(f"The server failed on this call {MOST_BREAKS} times.") from None
        finally:
            server.calls_in_flight -= 1
        await call.caller.sleep(_backoff(tries))


async def _wait_until_up(server: Server, call: Call) -> Client:
    began, tries = time.monotonic(), 0
    try:
        while True:
            try:
                return await call.caller.wait(server.check())
            except ServerDown as down:
                if down.refuses_key or (not server.has_answered and time.monotonic() - began > FIRST_CONTACT_SECONDS):
                    raise ServerProblem(server, f"{down}. Check [mcp.{server.name}], and any key.") from None
                call.caller.waiting_for = f"the MCP server {server.name} is down, and is being retried ({down})"
            tries += 1
            await call.caller.sleep(_backoff(tries))
    finally:
        call.caller.waiting_for = None


def _backoff(tries: int) -> float:
    return min(0.1 * 2 ** min(tries, 10), LONGEST_BACKOFF)


async def _send(client: Client, spec: ToolSpec, arguments: dict[str, Any], seconds: float) -> CallToolResult:
    # A lone surrogate cannot be written, and would end the session for every job.
    arguments = json.loads(json.dumps(arguments, ensure_ascii=False).encode(errors="replace"))
    http_statuses.set(statuses := [])
    try:
        async with asyncio.timeout(seconds):
            return await client.call_tool(spec.name, arguments)
    except TimeoutError:
        raise
    except MCPError as error:
        status = statuses[-1] if statuses else 0
        if status in (401, 402):  # 403 may be about one record
            raise _Refused(f"HTTP {status}") from None
        if status == 429:
            raise Fault("throttled", "HTTP 429") from None
        if error.code == CONNECTION_CLOSED or status == 404 or status // 100 in (3, 5):
            raise _Broke from None
        raise ToolError(error.message) from None
    except Exception:  # the session was closed meanwhile, or the reply is not MCP
        raise _Broke from None


def _as_text(result: CallToolResult) -> str:
    pieces: list[str] = []
    for block in result.content:
        match block:
            case TextContent(text=text) | EmbeddedResource(resource=TextResourceContents(text=text)):
                pieces.append(text)
            case ResourceLink():
                pieces.append(f"{block.name}: {block.uri}")
            case _:
                pieces.append(f"[{block.type} content, which cannot be shown as text]")
    if not pieces and result.structured_content is not None:
        pieces.append(json.dumps(result.structured_content, ensure_ascii=False))
    text = "\n".join(pieces)
    if len(text) > LONGEST_RESULT:
        text = f"{text[:LONGEST_RESULT]}\n[Cut at {LONGEST_RESULT:,} characters.]"
    if result.is_error:
        raise ToolError(text or "The tool failed, and gave no reason.")
    return text or "The tool ran and returned nothing."
