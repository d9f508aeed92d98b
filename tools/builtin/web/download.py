"""Downloads an address that a model chose. The site may be dead or hostile, and that is only this call's failure."""

import asyncio
import contextlib
import socket
import time
import zlib
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import Any, NamedTuple

import anyio
import anyio.to_thread
import httpx
from cachetools import TTLCache

from ....config.settings import ToolSettings
from ....trail.reasons import Reason
from ....upstream.http import proxy_for
from ....upstream.rate_headers import retry_after
from ...context import ToolContext
from ...outcomes import ToolError
from ..documents.pages import LARGEST_DOCUMENT, LARGEST_DOCUMENT_MB, Document
from .addresses import is_allowed_by_name, may_reach

# A model can try another site, so one that fails is given little time.
TRIES = 3
PAUSE_PER_TRY = 0.5  # in seconds, where the site names no pause
LONGEST_PAUSE = 10
MOST_REDIRECTS = 8
SECONDS_BETWEEN_VISITS = 1.0  # This spares a host. It holds within one process.
MOST_DOWNLOADS_AT_ONCE = 32  # Each holds a whole document in memory.
HIGHEST_PORT = 65535
# A document is kept for a while, so that reading its next page does not download it again.
KEPT_SECONDS = 600
KEPT_BYTES = 4 * LARGEST_DOCUMENT
BYTES_PER_ENTRY = 4096  # Each kept document is charged this too, or empty ones would pile up.

_TIMEOUTS = httpx.Timeout(30, connect=10).as_dict()
_HEADERS = {"user-agent": f"reactq/{version('reactq')}", "accept": "*/*", "accept-encoding": "gzip"}
_RETRIED_STATUSES = (httpx.codes.REQUEST_TIMEOUT, httpx.codes.TOO_MANY_REQUESTS)
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32  # This makes zlib tell the two formats apart by their headers.

_slots = anyio.CapacityLimiter(MOST_DOWNLOADS_AT_ONCE)
_tls = cache(httpx.create_ssl_context)  # A context is slow to make, so the first download makes one for all.
_recent = TTLCache[str, Document](KEPT_BYTES, KEPT_SECONDS, getsizeof=lambda kept: len(kept.content) + BYTES_PER_ENTRY)
_next_visit = TTLCache[str, float](maxsize=10_000, ttl=60)  # by host; both limits are far above what a second needs


class _Redirect(NamedTuple):
    location: str


class _TryAgain(Exception):
    def __init__(self, message: str, pause: float | None = None) -> None:
        super().__init__(message)
        self.pause = pause


async def download(address: str, context: ToolContext) -> Document:
    return await _Download(address, context, context.timeout).keep_trying()


@dataclass
class _Download:
    address: str
    context: ToolContext
    seconds_left: float  # Only requests use these up, so waiting to visit a popular site cannot fail a call.

    async def keep_trying(self) -> Document:
        tries = 0
        while True:
            tries += 1
            try:
                return await self._follow_redirects(httpx.URL(self.address))
            except (httpx.InvalidURL, ValueError, OverflowError):
                raise ToolError("That is no valid web address, or it redirects to one that is not.") from None
            except _TryAgain as failure:
                if tries == TRIES:
                    raise ToolError(f"The site failed {TRIES} times: {failure}.") from None
                pause = failure.pause or tries * PAUSE_PER_TRY
                await self.context.caller.sleep(min(pause, LONGEST_PAUSE))

    async def _follow_redirects(self, url: httpx.URL) -> Document:
        for _ in range(MOST_REDIRECTS + 1):
            if url.scheme not in ("http", "https") or not url.host or url.userinfo or (url.port or 0) > HIGHEST_PORT:
                raise ToolError("Only http and https addresses can be fetched, with no user name or password in them.")
            outcome = await self._get_when_host_is_free(url)
            if isinstance(outcome, Document):
                return outcome
            url = url.join(outcome.location)
        raise ToolError(f"The address redirects more than {MOST_REDIRECTS} times.")

    async def _get_when_host_is_free(self, url: httpx.URL) -> Document | _Redirect:
        caller = self.context.caller
        rules = self.context.table("fetch")
        while True:
            if document := _recent.get(self.address):  # Another job may have downloaded it meanwhile.
                return document
            # The slot is taken before the visit is booked, or calls that had queued for slots would start together.
            async with _slots:
                caller.check()
                wait = _book_visit(url.raw_host.decode(), rules)
                if not wait:
                    return await self._get_within_time_left(url, rules)
            with caller.long_wait(Reason("same_site")):
                await caller.sleep(wait)

    async def _get_within_time_left(self, url: httpx.URL, rules: ToolSettings) -> Document | _Redirect:
        began = time.monotonic()
        try:
            async with asyncio.timeout(self.seconds_left):
                outcome = await _get(url, rules)
        except TimeoutError:
            raise ToolError(f"The site did not deliver the page in {self.context.timeout:g} s.") from None
        finally:
            self.seconds_left -= time.monotonic() - began
        if isinstance(outcome, Document):
            _recent[self.address] = outcome
        return outcome


def _book_visit(host: str, rules: ToolSettings) -> float:
    """Returns 0 if the host may be visited now, or else the seconds until it is worth asking again."""
    now = time.monotonic()
    wait = _next_visit.get(host, now) - now
    if wait > 0:
        return wait
    if not is_allowed_by_name(host, rules):  # The user's own hosts need no sparing.
        _next_visit[host] = now + SECONDS_BETWEEN_VISITS
    return 0


async def _get(url: httpx.URL, rules: ToolSettings) -> Document | _Redirect:
    host = url.raw_host.decode()
    proxy = proxy_for(url)
    addresses = await resolve(host)
    if not addresses and not proxy:
        raise _TryAgain(f"the name {host} cannot be found")
    if not may_reach(host, addresses, rules):
        raise ToolError(f"{host} is a private address, which is off limits.")
    headers = _HEADERS | {"host": url.netloc.decode()}
    extensions: dict[str, Any] = {"timeout": _TIMEOUTS}
    if proxy:
        targets = [url]  # A proxy is given the name, since it often serves where local DNS does not.
    else:
        # Connecting to an address that was checked, and not to the name, leaves DNS no second answer to give.
        targets = [url.copy_with(host=address) for address in addresses]
        extensions["sni_hostname"] = host
    while True:
        request = httpx.Request("GET", targets.pop(0), headers=headers, extensions=extensions)
        try:
            async with httpx.AsyncHTTPTransport(verify=_tls(), proxy=proxy) as transport:
                response = await transport.handle_async_request(request)
                async with contextlib.aclosing(response):
                    return await _read(url, response)
        except (httpx.HTTPError, OSError, zlib.error) as error:
            another_address_may_work = targets and isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            if not another_address_may_work:
                raise _TryAgain(str(error).rstrip(".") or type(error).__name__) from None


async def resolve(host: str) -> list[str]:
    """Look a name up on a thread of its own. The loop has only a few threads for this, and model calls need them."""
    try:
        found = await anyio.to_thread.run_sync(socket.getaddrinfo, host, None, abandon_on_cancel=True)
    except OSError:
        return []
    return list(dict.fromkeys(str(socket_address[0]) for *_, socket_address in found))


async def _read(url: httpx.URL, response: httpx.Response) -> Document | _Redirect:
    status = response.status_code
    if response.has_redirect_location:
        return _Redirect(response.headers["location"])
    if status in _RETRIED_STATUSES or status >= httpx.codes.INTERNAL_SERVER_ERROR:
        raise _TryAgain(f"HTTP {status}", retry_after(response.headers))
    if not response.is_success:
        raise ToolError(f"The site answered HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip() + ".")
    content_type = response.headers.get("content-type")
    is_html = "html" in (content_type or "").lower()
    return Document(str(url), await _read_body(response), is_html, content_type)


async def _read_body(response: httpx.Response) -> bytes:
    """httpx would decompress a body without a limit, and a few kilobytes can hold gigabytes."""
    is_compressed = response.headers.get("content-encoding", "").lower() in ("gzip", "x-gzip", "deflate")
    decompressor = zlib.decompressobj(_GZIP_OR_ZLIB)
    body = bytearray()
    async for chunk in response.aiter_raw():
        if is_compressed:
            chunk = decompressor.decompress(chunk, max_length=LARGEST_DOCUMENT + 1 - len(body))
        body += chunk
        if max(len(body), response.num_bytes_downloaded) > LARGEST_DOCUMENT:
            raise ToolError(f"The page is larger than {LARGEST_DOCUMENT_MB} MB.")
    if is_compressed and not decompressor.eof:
        raise _TryAgain("the page was cut short")
    return bytes(body)
