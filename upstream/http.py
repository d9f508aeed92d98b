"""One HTTP exchange, with a total deadline and a cap on size. Anything but success is a Fault."""

import asyncio
import urllib.request
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, cast

import aiohttp
import httpx
from httpx_aiohttp import AiohttpTransport

from ..trail.redaction import Redactor
from .faults import Fault, classify
from .providers import Provider
from .reply import Reply

LARGEST_REPLY = 32 * 2**20
_LIMITS = httpx.Limits(max_connections=None, keepalive_expiry=4)  # many servers close idle connections at 5 s
Listener = Callable[[bytes], bool]  # returns whether it has heard all that it needs
_EXTENSIONS = {"timeout": {"connect": 20}}


class Http:
    """Uses httpx's transports without its client, whose cookie handling costs more than the rest of a call."""

    def __init__(self, redactor: Redactor, contact: str | None) -> None:
        self._redactor = redactor
        self._transports: dict[object, httpx.AsyncBaseTransport] = {}
        agent = f"reactq/{version('reactq')} {f'({contact}) ' if contact else ''}httpx/{httpx.__version__}"
        self._headers = {"user-agent": agent, "accept": "*/*", "accept-encoding": "gzip"}

    def request(self, method: str, url: httpx.URL | str, headers: dict[str, str], **content: Any) -> httpx.Request:
        return httpx.Request(method, url, headers=self._headers | headers, extensions=_EXTENSIONS, **content)

    def poster(self, url: str, headers: dict[str, str]) -> Callable[[bytes], httpx.Request]:
        """Makes requests that differ only in their bodies, at half the cost of `request`."""
        model = self.request("POST", url, headers)
        fixed = [(name, value) for name, value in model.headers.raw if name.lower() != b"content-length"]

        def request(body: bytes) -> httpx.Request:
            sized = [*fixed, (b"content-length", b"%d" % len(body))]
            made = httpx.Request(
                "POST", model.url, headers=sized, stream=httpx.ByteStream(body), extensions=_EXTENSIONS
            )
            made.headers.encoding = model.headers.encoding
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
            # Redacted before it is shortened, which could leave half a key.
            text = self._redactor.text(body.decode(errors="replace"))
            raise classify(response.status_code, response.headers, text, provider.family)
        return Reply(response.status_code, headers, body)

    def _transport(self, url: httpx.URL, socket: str | None) -> httpx.AsyncBaseTransport:
        route = socket or (url.scheme, url.netloc)
        if route not in self._transports:
            proxy = None if socket else proxy_for(url)
            if proxy and proxy.url.scheme.startswith("socks"):  # which aiohttp does not speak
                self._transports[route] = httpx.AsyncHTTPTransport(proxy=proxy, limits=_LIMITS)
            else:
                self._transports[route] = AiohttpTransport(proxy=proxy, limits=_LIMITS, uds=socket)
        return self._transports[route]

    async def close(self) -> None:
        for transport in self._transports.values():
            await transport.aclose()


def connection_fault(error: Exception) -> Fault:
    never_sent = isinstance(error, httpx.ConnectTimeout | httpx.ProxyError) or isinstance(
        error.__cause__, aiohttp.ClientConnectorError
    )
    text = f"{'cannot connect' if never_sent else 'the connection broke'} ({str(error) or type(error).__name__})"
    return Fault("transient", text, maybe_paid=not never_sent, maybe_wrong_address=never_sent)


async def _read(response: httpx.Response, compressed: bool, listen: Listener | None) -> bytes:
    body = bytearray()
    # httpx's decoding layers cost a tenth of a call, even with nothing to decode.
    async for chunk in response.aiter_bytes() if compressed else cast(httpx.AsyncByteStream, response.stream):
        body += chunk
        if len(body) > LARGEST_REPLY:
            raise Fault("rejected", f"the reply is larger than {LARGEST_REPLY >> 20} MB")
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
