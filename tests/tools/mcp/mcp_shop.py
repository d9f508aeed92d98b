"""An MCP server on the official SDK: over stdio, or over HTTP on the listening socket that it is handed."""

import asyncio
import os
import socket
import sys
import time
from pathlib import Path

import uvicorn
from mcp import MCPError
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

shop = MCPServer("shop")


@shop.tool()
def stock(item: str) -> str:
    """How many are in stock."""
    if item == "unicorn":
        raise ToolError("We sell none.")
    return f"3 {item} in process {os.getpid()}"


@shop.tool()
def variables() -> str:
    return " ".join(os.environ)


@shop.tool()
def order(item: str) -> str:
    """Order an item."""
    with open("orders", "a") as orders:
        orders.write(f"{item}\n")
    if item == "poison":
        os._exit(1)
    return f"Ordered {item}."


@shop.tool()
async def note(text: str) -> str:
    """Keep a note. Like many small servers' tools, it expects one call at a time."""
    notes = Path("notes")
    before = notes.read_text() if notes.exists() else ""
    await asyncio.sleep(0.03)
    notes.write_text(f"{before}{text}\n")
    if text == "q3":
        os._exit(1)
    return "Kept."


@shop.tool()
def fail(how: str, wait: int = 0) -> str:
    if how == "crash":
        raise RuntimeError
    if how.startswith("-"):
        raise MCPError(int(how), "It went wrong.")
    raise ToolError(how)


def behind_gateway(app):
    async def guarded(scope, receive, send):
        if scope["type"] != "http":
            return await app(scope, receive, send)
        headers = dict(scope["headers"])
        status = None if headers.get(b"authorization") == b"Bearer shop-key-123" else 401
        if Path("refuse-once").exists() and headers.get(b"mcp-method") == b"tools/call":
            status = int(Path("refuse-once").read_text())
            Path("refuse-once").unlink()
        if not status:
            return await app(scope, receive, send)
        await send({"type": "http.response.start", "status": status})
        await send({"type": "http.response.body"})

    return guarded


if len(sys.argv) > 1:
    server = uvicorn.Server(uvicorn.Config(behind_gateway(shop.streamable_http_app()), log_level="critical"))
    server.run([socket.socket(fileno=int(sys.argv[1]))])
else:
    with open("pids", "a") as pids:
        pids.write(f"{os.getpid()}\n")
    shop.run()
    if Path("linger").exists():  # as servers do that ignore the end of their input
        time.sleep(100)
