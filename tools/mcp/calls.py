"""One call to an MCP server's tool. A server that is down is waited for, and uses up no question."""

import asyncio
import json
import time
from functools import partial
from http import HTTPStatus
from typing import Any

from mcp import Client, MCPError
from mcp.types import (
    CONNECTION_CLOSED,
    INVALID_PARAMS,
    METHOD_NOT_FOUND,
    CallToolResult,
)

from ...agent.snapshot import ToolSpec
from ...trail.reasons import Reason
from ...upstream.faults import Fault
from ...upstream.retries.blame import FIRST_CONTACT_SECONDS
from ...upstream.retries.caller import LONGEST_BACKOFF, AccountProblem, Caller
from ..context import ToolContext
from ..http_statuses import ACCOUNT_REFUSED, REDIRECTS, SERVER_ERRORS, is_refusing_status
from ..outcomes import OutcomeUnknown, ToolError, TurnedAway
from ..tries import MOST_DOUBLINGS
from .names import name_at_server
from .results import read_result
from .server import McpServer, ServerDown, StatusWatcher

MOST_BREAKS = 3  # A call that breaks a healthy server this often is itself the cause.
LONGEST_OUTAGE_SECONDS = 15 * 60  # After this a person must look, and the batch loses nothing by a pause.
FIRST_BACKOFF = 0.1  # A server on this machine is often back at once.
_servers: dict[str, McpServer] = {}  # by name


class ServerProblem(AccountProblem):
    """The batch is left to other workers, or paused, until a person acts."""

    def __init__(self, server: McpServer, problem: str) -> None:
        Exception.__init__(self, f"The MCP server {server.name} cannot be used: {problem}")


class _ServerBroke(Exception):
    """The server may or may not have run the call."""


class _KeyRefused(TurnedAway):
    """The server will take no call with this key."""


class _SessionEnded(TurnedAway):
    """The server no longer knows the session, as after a restart."""


async def call_tool(spec: ToolSpec, arguments: dict[str, Any], context: ToolContext) -> str:
    server = _server_named(spec.options["mcp"], context)
    send = partial(_try, server, spec, arguments, context)
    tries = 0
    breaks = 0
    while True:
        if tries or not server.is_ready_for(spec):
            await _wait_until_up(server, context.caller)
        tries += 1
        try:
            return read_result(await context.tries.once_through_gates(send), spec)
        except _KeyRefused as refusal:
            raise ServerProblem(server, f"{refusal}. Check its key and its account.") from None
        except (Fault, ServerDown):
            pass  # The server is throttled or down. It has not run the call, which can be sent again.
        except _SessionEnded:
            breaks += 1
        except _ServerBroke:
            if not spec.read_only:
                raise OutcomeUnknown from None
            breaks += 1
        except TimeoutError:
            if not spec.read_only:
                raise OutcomeUnknown from None
            server.note_timeout()
            raise ToolError(f"{spec.name} gave no result in {context.timeout:g} s.") from None
        if breaks == MOST_BREAKS:
            raise ToolError(f"The server failed on this call {MOST_BREAKS} times.")
        await context.caller.sleep(_backoff(tries))


def _server_named(name: str, context: ToolContext) -> McpServer:
    if name not in _servers:
        _servers[name] = McpServer(context.settings, name)
    return _servers[name]


async def _try(server: McpServer, spec: ToolSpec, arguments: dict[str, Any], context: ToolContext) -> CallToolResult:
    client = server.client
    # A call with side effects gets one try. It must not be spent on a server that died while the call waited.
    if client is None or not spec.read_only:
        client = await server.check()
    if not server.offers(spec):
        raise ServerProblem(server, f"its tool {spec.name} has changed. Restore it, or submit a new batch.")
    with server.call_in_flight():
        await context.record_start()
        return await _send(client, spec, arguments, context.timeout)


async def _wait_until_up(server: McpServer, caller: Caller) -> None:
    began = time.monotonic()
    tries = 0
    down = await _why_down(server, caller)
    while down:
        patience = LONGEST_OUTAGE_SECONDS if server.has_answered else FIRST_CONTACT_SECONDS
        if down.refuses_key or time.monotonic() - began > patience:
            raise ServerProblem(server, f"{down}. Check [mcp.{server.name}], and any key.")
        tries += 1
        with caller.long_wait(Reason("mcp_down", server.name, str(down))):
            await caller.sleep(_backoff(tries))
            down = await _why_down(server, caller)


async def _why_down(server: McpServer, caller: Caller) -> ServerDown | None:
    try:
        await caller.wait(server.check())
    except ServerDown as down:
        return down
    return None


def _backoff(tries: int) -> float:
    return min(FIRST_BACKOFF * 2 ** min(tries, MOST_DOUBLINGS), LONGEST_BACKOFF)


async def _send(client: Client, spec: ToolSpec, arguments: dict[str, Any], seconds: float) -> CallToolResult:
    # A lone surrogate cannot be written, and would end the session for every job.
    arguments = json.loads(json.dumps(arguments, ensure_ascii=False).encode(errors="replace"))
    statuses = StatusWatcher()
    try:
        async with asyncio.timeout(seconds):
            return await client.call_tool(name_at_server(spec), arguments)
    except TimeoutError:
        raise
    except MCPError as error:
        raise _meaning_of(error, statuses.last, spec) from None
    except Exception:  # The session was closed meanwhile, or the reply is not MCP.
        raise _ServerBroke from None


def _meaning_of(error: MCPError, status: int, spec: ToolSpec) -> Exception:
    if status in ACCOUNT_REFUSED:
        return _KeyRefused(f"HTTP {status}")
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return Fault("throttled", "HTTP 429")
    if status == HTTPStatus.NOT_FOUND:
        return _SessionEnded("HTTP 404")
    if error.code == CONNECTION_CLOSED or status in REDIRECTS or status in SERVER_ERRORS:
        return _ServerBroke()
    if spec.read_only or is_refusing_status(status):
        return ToolError(error.message)
    # "Invalid request" and "parse error" are no refusals, as the SDK also gives them for a reply that it cannot read.
    if error.code in (INVALID_PARAMS, METHOD_NOT_FOUND) and "output" not in error.message.lower():
        return ToolError(error.message)
    return OutcomeUnknown(error.message)
