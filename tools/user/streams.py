"""HTTP responses and open files that a tool returns. They are known by their methods, so no library is imported."""

import inspect
from collections.abc import Collection, Iterable
from email.message import Message
from typing import Any

from ..http_statuses import CLIENT_ERRORS


class HTTPStatusError(Exception):
    """Stands in for the error of a library that has no `raise_for_status`."""

    def __init__(self, response: Any) -> None:
        super().__init__(f"HTTP {status_of(response)} {getattr(response, 'reason', '')}")
        self.response = response


def is_stream(value: Any) -> bool:
    if hasattr(type(value), "raise_for_status"):
        return hasattr(type(value), "read") or hasattr(type(value), "iter_content")
    is_lazy = isinstance(value, Iterable) and not isinstance(value, Collection)
    return is_lazy and callable(getattr(value, "read", None))


def status_of(stream: Any) -> int | None:
    """A response's HTTP status, or None for a file."""
    for name in ("status_code", "status"):
        status = getattr(stream, name, None)
        if isinstance(status, int):
            return status
    return None


def raise_for_status(stream: Any) -> None:
    status = status_of(stream)
    if status and status >= CLIENT_ERRORS.start:
        if hasattr(stream, "raise_for_status"):
            stream.raise_for_status()
        raise HTTPStatusError(stream)


def is_read_by_awaiting(stream: Any) -> bool:
    return inspect.iscoroutinefunction(getattr(stream, "read", None))


def content_of(stream: Any, most: int) -> str | bytes:
    """Read all of it, or somewhat more than `most` of one that is longer."""
    if hasattr(stream, "iter_content"):  # requests
        return stream.content
    if is_read_by_awaiting(stream):
        raise TypeError("It can only be awaited.")
    if hasattr(stream, "raise_for_status"):  # httpx
        return stream.read()
    if hasattr(stream, "release_conn"):  # urllib3
        return stream.data or b""
    if hasattr(stream, "getvalue"):  # It was written in memory, and may not have been rewound.
        return stream.getvalue()
    content = stream.read(most + 1)
    while len(content) <= most:  # A pipe gives a part at a time.
        more = stream.read(most + 1 - len(content))
        if not more:
            break
        content += more
    return content


def charset_of(stream: Any) -> str:
    """It is UTF-8 unless the response names another, where `requests` would take Latin-1."""
    header = Message()
    header["Content-Type"] = getattr(stream, "headers", {}).get("Content-Type", "")
    return header.get_content_charset() or "utf-8"
