"""Finds a dead key at no cost, where a provider's list of models is missing or open to anyone and so proves nothing."""

import asyncio
import contextlib
from dataclasses import replace

from ...agent.dialects import DIALECTS
from ...errors import ReactqError
from ...trail.redaction import Redactor
from ..http import Http
from ..retries.faults import Fault
from .provider import Provider

SECONDS = 15


def check_key(provider: Provider, model: str, redactor: Redactor) -> None:
    """Raises if the provider turns the key or its account away. Any other outcome tells nothing."""
    if provider.api_key and (fault := asyncio.run(_refusal(provider, model, redactor))):
        raise ReactqError(f"{provider.name}: {fault}. Check {provider.api_key_env} and its account.")


async def _refusal(provider: Provider, model: str, redactor: Redactor) -> Fault | None:
    http = Http(redactor, None)

    async def fault_of(sender: Provider, method: str, path: str, **content: object) -> Fault | None:
        request = http.request(method, sender.url(path), sender.model_headers(sender.dialect), **content)
        try:
            await http.send(sender, request)
        except Fault as fault:
            return fault
        return None

    with contextlib.suppress(TimeoutError):
        async with contextlib.AsyncExitStack() as stack, asyncio.timeout(SECONDS):
            stack.push_async_callback(http.close)
            list_needs_a_key = await fault_of(replace(provider, api_key=""), "GET", "/models")
            if list_needs_a_key and not await fault_of(provider, "GET", "/models"):
                return None
            # A request with nothing to answer is refused, and so is free. A bad key is refused before that.
            empty = {"model": model, "messages": []}
            fault = await fault_of(provider, "POST", DIALECTS[provider.dialect].PATH, json=empty)
            return fault if fault and fault.kind == "account" else None
    return None
