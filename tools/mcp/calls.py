"""One call to an MCP server's tool. A server that is down is waited for, and uses up no question."""

import asyncio
import json
import re
import time
from typing import Any

from mcp import Client, MCPError
from mcp.types import (
    CONNECTION_CLOSED,
    INVALID_PARAMS,
    METHOD_NOT_FOUND,
    CallToolResult,
    EmbeddedResource,
    ResourceLink,
    TextContent,
    TextResourceContents,
)

from ...agent.snapshot import ToolSpec
from ...trail.steps import Caveat
from ...upstream.faults import Fault
from ...upstream.retries.blame import FIRST_CONTACT_SECONDS
from ...upstream.retries.caller import LONGEST_BACKOFF, AccountProblem
from ..context import ToolContext
from ..http_statuses import is_refusing_status
from ..outcomes import OutcomeUnknown, ToolError, TurnedAway, weakened
from .listing import name_at_server
from .server import Server, ServerDown, http_statuses

MOST_BREAKS = 3  # a call that breaks a healthy server this often is itself the cause
LONGEST_OUTAGE_SECONDS = 15 * 60  # after this a person must look, and the batch loses nothing by a pause
LONGEST_RESULT = 2**20
# MCP has one flag for a refusal and for a crash. The Python SDK reports a crash with no reason, and other SDKs pass
# on the exception's own words.
_CRASH_SIGNS = [
    r"\A(Error (executing|calling) tool [^\s:]+:?\s*)*\Z",
    r"output validation",
    r"timed ?out|timeout ?(error|exception|of|after|exceeded|expired)|deadline exceeded",
    r"connection (\w+ )?(reset|closed|lost|aborted|terminated|refused|error)|closed the connection|disconnected",
    r"socket hang up|fetch failed|broken pipe|\bE(CONN(RESET|REFUSED|ABORTED)|PIPE|NOSPC)\b",
    r"internal (server )?error|bad gateway|service unavailable|(status|status code|http|server error)\W{1,3}5\d\d\b",
    r"Traceback \(most|Cannot read propert|\bpanic(ked|:)",
]
_CRASH = re.compile("|".join(_CRASH_SIGNS), re.IGNORECASE)
_servers: dict[str, Server] = {}


class ServerProblem(AccountProblem):
    """The batch is left to other workers, or paused, until a person acts."""

    def __init__(self, server: Server, problem: str) -> None:
        Exception.__init__(self, f"The MCP server {server.name} cannot be used: {problem}")


class _Broke(Exception):
    """The server may or may not have run the call."""


class _KeyRefused(TurnedAway): ...


class _SessionEnded(TurnedAway): ...


async def call_tool(spec: ToolSpec, arguments: dict[str, Any], context: ToolContext) -> str:
    name = spec.options["mcp"]
    server = _servers.get(name) or _servers.setdefault(name, Server(context.settings, name))
    tries = breaks = 0

    async def attempt() -> CallToolResult:
        # A call with side effects gets one try. It must not be spent on a server that died while it waited its turn.
        client = (spec.read_only and server.client) or await server.check()
        if not server.offers(spec):
            raise ServerProblem(server, f"its tool {spec.name} has changed. Restore it, or submit a new batch.")
        server.calls_in_flight += 1
        try:
            await context.record_start()
            return await _send(client, spec, arguments, context.timeout)
        finally:
            server.calls_in_flight -= 1

    while True:
        if tries or not server.client or server.is_suspect or not server.offers(spec):
            await _wait_until_up(server, context)
        tries += 1
        try:
            return _as_text(await context.tries.once_through_gates(attempt), spec)
        except _KeyRefused as refusal:
            raise ServerProblem(server, f"{refusal}. Check its key and its account.") from None
        except (Fault, ServerDown):
            pass  # throttled or down: it was not run, so it can be sent again
        except (_Broke, _SessionEnded, TimeoutError) as trouble:
            if not spec.read_only and not isinstance(trouble, _SessionEnded):
                raise OutcomeUnknown from None
            if isinstance(trouble, TimeoutError):
                server.is_suspect = True
                raise ToolError(f"{spec.name} gave no result in {context.timeout:g} s.") from None
            if (breaks := breaks + 1) == MOST_BREAKS:
                raise ToolError(f"The server failed on this call {MOST_BREAKS} times.") from None
        await context.caller.sleep(_backoff(tries))


async def _wait_until_up(server: Server, context: ToolContext) -> Client:
    began, tries = time.monotonic(), 0
    try:
        while True:
            try:
                return await context.caller.wait(server.check())
            except ServerDown as down:
                patience = LONGEST_OUTAGE_SECONDS if server.has_answered else FIRST_CONTACT_SECONDS
                if down.refuses_key or time.monotonic() - began > patience:
                    raise ServerProblem(server, f"{down}. Check [mcp.{server.name}], and any key.") from None
                context.caller.waiting_for = f"the MCP server {server.name} is down, and is being retried ({down})"
            tries += 1
            await context.caller.sleep(_backoff(tries))
    finally:
        context.caller.waiting_for = None


def _backoff(tries: int) -> float:
    return min(0.1 * 2 ** min(tries, 10), LONGEST_BACKOFF)


async def _send(client: Client, spec: ToolSpec, arguments: dict[str, Any], seconds: float) -> CallToolResult:
    # A lone surrogate cannot be written, and would end the session for every job.
    arguments = json.loads(json.dumps(arguments, ensure_ascii=False).encode(errors="replace"))
    http_statuses.set(statuses := [])
    try:
        async with asyncio.timeout(seconds):
            return await client.call_tool(name_at_server(spec), arguments)
    except TimeoutError:
        raise
    except MCPError as error:
        raise _meaning_of(error, statuses[-1] if statuses else 0, spec) from None
    except Exception:  # the session was closed meanwhile, or the reply is not MCP
        raise _Broke from None


def _meaning_of(error: MCPError, status: int, spec: ToolSpec) -> Exception:
    if status in (401, 402):  # 403 may be about one record
        return _KeyRefused(f"HTTP {status}")
    if status == 429:
        return Fault("throttled", "HTTP 429")
    if status == 404:
        return _SessionEnded("HTTP 404")
    if error.code == CONNECTION_CLOSED or status // 100 in (3, 5):
        return _Broke()
    if spec.read_only or is_refusing_status(status):
        return ToolError(error.message)
    # Not "invalid request" or "parse error", which the SDK also uses for a reply that it cannot read.
    if error.code in (INVALID_PARAMS, METHOD_NOT_FOUND) and "output" not in error.message.lower():
        return ToolError(error.message)
    return OutcomeUnknown(error.message)


def _as_text(result: CallToolResult, spec: ToolSpec) -> str:
    pieces: list[str] = []
    caveats: set[Caveat] = set()
    has_text = False
    for block in result.content:
        match block:
            case TextContent(text=text) | EmbeddedResource(resource=TextResourceContents(text=text)):
                pieces.append(text)
                has_text = True
            case ResourceLink():
                pieces.append(f"{block.name}: {block.uri}")
            case _:
                pieces.append(f"[{block.type} content, which cannot be shown as text]")
                caveats.add("not_text")
    if not has_text and result.structured_content is not None:
        pieces.append(json.dumps(result.structured_content, ensure_ascii=False))
    text = "\n".join(pieces)
    if len(text) > LONGEST_RESULT:
        text = f"{text[:LONGEST_RESULT]}\n[Cut at {LONGEST_RESULT:,} characters.]"
        caveats.add("cut")
    if result.is_error:
        reason = text or "The tool failed, and gave no reason."
        raise OutcomeUnknown(reason) if not spec.read_only and _is_crash(text) else ToolError(reason)
    text = text or "The tool ran and returned nothing."
    return weakened(text, *sorted(caveats)) if caveats else text


def _is_crash(text: str) -> bool:
    # A complaint about the arguments quotes them, and they may say anything.
    is_about_arguments = re.search(r"validation errors? for \w+Arguments|Input validation error", text)
    return not is_about_arguments and _CRASH.search(text) is not None
