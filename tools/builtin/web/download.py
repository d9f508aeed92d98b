"""Downloads an address that a model chose. The site may be dead or hostile, and that is only this call's failure."""

import asyncio
import contextlib
import socket
import time
import zlib
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version

import anyio
import anyio.to_thread
import httpx
from cachetools import TTLCache

from ....config.settings import ToolSettings
from ....upstream.http import proxy_for
from ....upstream.rate_headers import retry_after
from ...context import ToolContext
from ...outcomes import ToolError
from ..documents.text import LARGEST_DOCUMENT, Document
from .addresses import is_named, may_reach

TRIES = 3
MOST_REDIRECTS = 8
LONGEST_PAUSE = 10
SECONDS_BETWEEN_VISITS = 1.0  # to one host, from one process
_TIMEOUTS = httpx.Timeout(30, connect=10).as_dict()
_HEADERS = {"user-agent": f"reactq/{version('reactq')}", "accept": "*/*", "accept-encoding": "gzip"}
_slots = anyio.CapacityLimiter(32)  # each holds a document in memory
_tls = cache(httpx.create_ssl_context)  # slow to make
# So that reading on does not download again. Each entry is charged something, or empty ones would pile up.
_recent = TTLCache[str, Document](4 * LARGEST_DOCUMENT, ttl=600, getsizeof=lambda each: len(each.content) + 4096)
_next_visit = TTLCache[str, float](10_000, ttl=60)  # by host


class _TryAgain(Exception):
    def __init__(self, message: str, pause: float | None = None) -> None:
        super().__init__(message)
        self.pause = pause


@dataclass
class _Download:
    address: str
    context: ToolContext
    seconds_left: float  # only requests use them up, so a popular site costs no call its result

    async def keep_trying(self) -> Document:
        tries = 0
        while True:
            tries += 1
            try:
                return await self._follow(httpx.URL(self.address))
            except (httpx.InvalidURL, ValueError, OverflowError):
                raise ToolError("That is no valid web address, or it redirects to one that is not.") from None
            except _TryAgain as trouble:
                if tries == TRIES:
                    raise ToolError(f"The site failed {TRIES} times: {trouble}.") from None
                await self.context.caller.sleep(min(trouble.pause or tries / 2, LONGEST_PAUSE))

    async def _follow(self, url: httpx.URL) -> Document:
        for _ in range(MOST_REDIRECTS + 1):
            if url.scheme not in ("http", "https") or not url.host or url.userinfo or (url.port or 0) > 65535:
                raise ToolError("Only http and https addresses can be fetched, with no user name or password in them.")
            found = await self._get_in_turn(url)
            if isinstance(found, Document):
                return found
            url = url.join(found)
        raise ToolError(f"The address redirects more than {MOST_REDIRECTS} times.")

    async def _get_in_turn(self, url: httpx.URL) -> Document | str:
        caller, rules = self.context.caller, self.context.table("fetch")
        while not (document := _recent.get(self.address)):  # another job may get it meanwhile
            async with _slots:  # before the turn, or calls that queued for slots would all start together
                caller.check()
                if not (wait := _take_turn(url.raw_host.decode(), rules)):
                    return await self._get_in_time(url, rules)
            caller.waiting_for = "fetch spaces out its visits to one site"
            try:
                await caller.sleep(wait)
            finally:
                caller.waiting_for = None
        return document

    async def _get_in_time(self, url: httpx.URL, rules: ToolSettings) -> Document | str:
        began = time.monotonic()
        try:
            async with asyncio.timeout(self.seconds_left):
                found = await _get(url, rules)
        except TimeoutError:
            raise ToolError(f"The site did not deliver the page in {self.context.timeout:g} s.") from None
        finally:
            self.seconds_left -= time.monotonic() - began
        if isinstance(found, Document):
            _recent[self.address] = found
        return found


async def download(address: str, context: ToolContext) -> Document:
    return await _Download(address, context, context.timeout).keep_trying()


def _take_turn(host: str, rules: ToolSettings) -> float:
    """0 if the host may be visited now, or else the seconds until it is worth asking again."""
    now = time.monotonic()
    if (wait := _next_visit.get(host, now) - now) > 0:
        return wait
    if not is_named(host, rules):  # the user's own hosts need no sparing
        _next_visit[host] = now + SECONDS_BETWEEN_VISITS
    return 0


async def _get(url: httpx.URL, rules: ToolSettings) -> Document | str:
    """The document, or where it has moved."""
    host, proxy = url.raw_host.decode(), proxy_for(url)
    addresses = await resolve(host)
    if not addresses and not proxy:
        raise _TryAgain(f"the name {host} cannot be found")
    if not may_reach(host, addresses, rules):
        raise ToolError(f"{host} is a private address, which is off limits.")
    # Connecting to the address that was checked, and not to the name, leaves DNS no second answer to give.
    # A proxy is given the name, since it often serves where local DNS does not.
    targets = [url] if proxy else [url.copy_with(host=address) for address in addresses]
    headers = _HEADERS | {"host": url.netloc.decode()}
    extensions = {"timeout": _TIMEOUTS} | ({} if proxy else {"sni_hostname": host})
    while True:
        try:
            async with httpx.AsyncHTTPTransport(verify=_tls(), proxy=proxy) as transport:
                request = httpx.Request("GET", targets.pop(0), headers=headers, extensions=extensions)
                async with contextlib.aclosing(await transport.handle_async_request(request)) as response:
                    return await _read(url, response)
        except (httpx.HTTPError, OSError, zlib.error) as error:
            if not targets or not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
                raise _TryAgain(str(error).rstrip(".") or type(error).__name__) from None


async def resolve(host: str) -> list[str]:
    """On a thread of its own: the loop has only a few for look-ups, and model calls need them."""
    try:
        found = await anyio.to_thread.run_sync(socket.getaddrinfo, host, None, abandon_on_cancel=True)
    except OSError:
        return []
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


async def _read(url: httpx.URL, response: httpx.Response) -> Document | str:
    status, headers = response.status_code, response.headers
    if response.has_redirect_location:
        return headers["location"]
    if status in (408, 429) or status >= 500:
        raise _TryAgain(f"HTTP {status}", retry_after(headers))
    if not response.is_success:
        raise ToolError(f"The site answered HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip() + ".")
    # httpx would unpack without a limit, and a few kilobytes can hold gigabytes.
    packed = headers.get("content-encoding", "").lower() in ("gzip", "x-gzip", "deflate")
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += unpacker.decompress(chunk, LARGEST_DOCUMENT + 1 - len(body)) if packed else chunk
        if max(len(body), response.num_bytes_downloaded) > LARGEST_DOCUMENT:
            raise ToolError(f"The page is larger than {LARGEST_DOCUMENT >> 20} MB.")
    if packed and not unpacker.eof:
        raise _TryAgain("the page was cut short")
    is_html = "html" in headers.get("content-type", "").lower()
    return Document(str(url), bytes(body), is_html, response.headers.get("content-type"))
