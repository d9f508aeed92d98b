"""Asks a provider for its list of models, which is free, to see whether its address and key work."""

import asyncio

from ...errors import ReactqError
from ...trail.redaction import Redactor
from ..http import Http
from ..retries.faults import Fault
from .provider import Provider


def check_model(provider: Provider, model: str, redactor: Redactor) -> str:
    url = provider.url("/models", {"limit": 1000} if provider.dialect == "anthropic" else None)  # it lists in pages

    async def listed() -> list[object]:
        http = Http(redactor, None)
        try:
            async with asyncio.timeout(15):
                reply = await http.send(provider, http.request("GET", url, provider.model_headers(provider.dialect)))
            return [each.get("id") for each in reply.json_object().get("data") or [] if isinstance(each, dict)]
        finally:
            await http.close()

    try:
        models = asyncio.run(listed())
    except TimeoutError:
        raise ReactqError(f"{provider.name} gave no reply in 15 s. Check base_url and any proxy.") from None
    except Fault as fault:
        if fault.message.startswith(("HTTP 404", "HTTP 405", "HTTP 501")):
            return "answers, but does not list its models"
        raise ReactqError(f"{provider.name}: {fault}. Check its base_url and its key.") from None
    return (
        "is offered"
        if model in models or f"models/{model}" in models
        else "is not in the provider's list: check the name"
    )
