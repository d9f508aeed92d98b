"""One HTTP exchange, with a total deadline and a cap on size. Anything but success is a Fault."""

import asyncio
import errno
import ipaddress
import os
import ssl
import urllib.request
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, cast
from urllib.parse import unquote_plus

import aiohttp
import httpx
from aiohttp.client_exceptions import UnixClientConnectorError
from httpx_aiohttp import AiohttpTransport

from ..trail.redaction import Redactor
from .faults import Fault, classify
from .providers.provider import Provider
from .reply import Reply

MEGABYTE = 2**20
LARGEST_REPLY = 32 * MEGABYTE  # A larger reply is a runaway server, and many at once would exhaust the memory.
_LIMITS = httpx.Limits(max_connections=None, keepalive_expiry=4)  # Many servers close idle connections at 5 s.
_EXTENSIONS = {"timeout": {"connect": 20}}  # An address that drops packets must not use up a reply's long timeout.
# When an address is tried over both IPv4 and IPv6 and each fails, the error has no number.
_NOTHING_LISTENS = (errno.ECONNREFUSED, errno.EADDRNOTAVAIL, None)

Listener = Callable[[bytes], bool]  # takes the next bytes of a reply, and returns whether it has all that it needs


class Http:
    """Uses httpx's transports without its client, whose cookie handling costs more than the rest of a call."""

    def __init__(self, redactor: Redactor, contact: str | None) -> None:
        self._redactor = redactor
        self._transports: dict[object, httpx.AsyncBaseTransport] = {}
        comment = f"({contact}) " if contact else ""
        user_agent = f"reactq/{version('reactq')} {comment}httpx/{httpx.__version__}"
        self._headers = {"user-agent": user_agent, "accept": "*/*", "accept-encoding": "gzip"}

    def request(self, method: str, url: httpx.URL | str, headers: dict[str, str], **content: Any) -> httpx.Request:
        return httpx.Request(method, url, headers=self._headers | headers, extensions=_EXTENSIONS, **content)

    def poster(self, url: str, headers: dict[str, str]) -> Callable[[bytes], httpx.Request]:
        """Makes requests that differ only in their bodies, at half the cost of `request`."""
        template = self.request("POST", url, headers)
        fixed = [(name, value) for name, value in template.headers.raw if name.lower() != b"content-length"]

        def request(body: bytes) -> httpx.Request:
            sized = [*fixed, (b"content-length", b"%d" % len(body))]
            made = httpx.Request(
                "POST", template.url, headers=sized, stream=httpx.ByteStream(body), extensions=_EXTENSIONS
            )
            made.headers.encoding = template.headers.encoding
            made.read()
            return made

        return request

    async def send(
        self, provider: Provider, request: httpx.Request, socket: str | None = None, listen: Listener | None = None
    ) -> Reply:
        """`listen` is given a successful reply's bytes as they come."""
        try:
            # httpx's own timeouts restart with every byte, so a dripping reply would never end.
            async with asyncio.timeout(provider.timeout):
                response = await self._transport(request.url, socket).handle_async_request(request)
                succeeded = response.is_success
                headers = {
                    name.decode("latin-1").lower(): text.decode("latin-1") for name, text in response.headers.raw
                }
                try:
                    body = await _read(response, "content-encoding" in headers, listen if succeeded else None)
                finally:
                    await response.aclose()
        except TimeoutError:
            raise Fault("transient", f"no reply in {provider.timeout:g} s", maybe_paid=True, timed_out=True) from None
        except (httpx.HTTPError, aiohttp.ClientError, OSError) as error:
            raise connection_fault(error) from None
        if not succeeded:
            # The text is redacted before it is shortened, because shortening could leave half a key.
            text = self._redactor.text(body.decode(errors="replace"))
            sent = unquote_plus(request.url.query.decode()) + request.read().decode(errors="replace")
            raise classify(response.status_code, response.headers, text, provider.family, sent)
        return Reply(response.status_code, headers, body)

    def _transport(self, url: httpx.URL, socket: str | None) -> httpx.AsyncBaseTransport:
        route = socket or (url.scheme, url.netloc)
        if route not in self._transports:
            proxy = None if socket else proxy_for(url)
            if proxy and proxy.url.scheme.startswith("socks"):  # aiohttp does not speak SOCKS.
                self._transports[route] = httpx.AsyncHTTPTransport(proxy=proxy, limits=_LIMITS)
            elif url.scheme == "http" and not proxy:
                # Loading the trusted certificates takes 30 ms, and plain HTTP needs none.
                trusts_no_one = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
                self._transports[route] = AiohttpTransport(verify=trusts_no_one, limits=_LIMITS, uds=socket)
            else:
                self._transports[route] = AiohttpTransport(proxy=proxy, limits=_LIMITS, uds=socket)
        return self._transports[route]

    async def close(self) -> None:
        for transport in self._transports.values():
            await transport.aclose()


def connection_fault(error: Exception) -> Fault:
    cause = error.__cause__ or error
    if isinstance(cause, aiohttp.ClientConnectorError):
        return _unreached(cause)
    explanation = str(error) or type(error).__name__
    if isinstance(error, httpx.ConnectTimeout | httpx.ProxyError):
        return Fault("transient", f"cannot connect ({explanation})", maybe_wrong_address=True, never_sent=True)
    return Fault("transient", f"the connection broke ({explanation})", maybe_paid=True)


def _unreached(error: aiohttp.ClientConnectorError) -> Fault:
    """The fault is put in other words than aiohttp's, which hold the repr of an SSL context."""
    is_tls = isinstance(error, aiohttp.ClientSSLError)
    is_socket = isinstance(error, UnixClientConnectorError)
    place = "its socket" if is_socket else f"{error.host}:{error.port}"
    reason = error.os_error
    is_local_port = not (is_tls or is_socket) and _is_loopback(error.host)
    nothing_listens = is_local_port and reason.errno in _NOTHING_LISTENS
    if nothing_listens:
        text = f"nothing is listening at {place}"
    elif is_tls or isinstance(error, aiohttp.ClientConnectorDNSError) or not reason.errno:
        text = f"cannot connect to {place} ({reason})"
    else:
        text = f"cannot connect to {place} ({os.strerror(reason.errno)})"
    return Fault("transient", text, maybe_wrong_address=True, never_sent=True, nothing_listens=nothing_listens)


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


async def _read(response: httpx.Response, compressed: bool, listen: Listener | None) -> bytes:
    body = bytearray()
    # httpx's decoding layers cost a tenth of a call, even with nothing to decode.
    chunks = response.aiter_bytes() if compressed else cast(httpx.AsyncByteStream, response.stream)
    async for chunk in chunks:
        body += chunk
        if len(body) > LARGEST_REPLY:
            raise Fault("rejected", f"the reply is larger than {LARGEST_REPLY // MEGABYTE} MB", maybe_paid=True)
        if listen and listen(chunk):
            break
    return bytes(body)


def proxy_for(url: httpx.URL) -> httpx.Proxy | None:
    proxies = urllib.request.getproxies()
    address = proxies.get(url.scheme) or proxies.get("all")
    if not address or urllib.request.proxy_bypass(url.netloc.decode()):
        return None
    try:
        return httpx.Proxy(address if "://" in address else f"http://{address}")
    except (ValueError, httpx.InvalidURL):
        raise Fault("account", "the proxy variables hold no http, https or socks5 address") from None
