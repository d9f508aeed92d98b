"""Checks at no cost that a model provider's address and key work. `reactq doctor` uses these."""

import asyncio
from dataclasses import replace
from http import HTTPStatus

from ..agent.dialects import DIALECTS
from ..errors import ReactqError
from ..trail.redaction import Redactor
from .faults import Fault
from .http import Http
from .providers.provider import Provider

TIMEOUT_SECONDS = 15  # A person is waiting for the result.
_HAS_NO_LIST = (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED, HTTPStatus.NOT_IMPLEMENTED)


def check_model(provider: Provider, model: str, redactor: Redactor) -> str:
    """Ask the provider for its list of models, and say in words whether this one is in it."""
    try:
        models = asyncio.run(_listed_models(provider, redactor))
    except TimeoutError:
        text = f"{provider.name} gave no reply in {TIMEOUT_SECONDS} s. Check base_url and any proxy."
        raise ReactqError(text) from None
    except Fault as fault:
        if fault.status in _HAS_NO_LIST:
            return "answers, but does not list its models"
        raise ReactqError(f"{provider.name}: {fault}. Check its base_url and its key.") from None
    if model in models or f"models/{model}" in models:  # Gemini gives its names this prefix.
        return "is offered"
    return "is not in the provider's list: check the name"


def check_key(provider: Provider, model: str, redactor: Redactor) -> None:
    """Raise if the provider turns the key or its account away. Any other outcome tells nothing.

    `check_model` does not show this where the list of models is missing, or is open to anyone.
    """
    if provider.api_key and (fault := asyncio.run(_refusal_of_key(provider, model, redactor))):
        raise ReactqError(f"{provider.name}: {fault}. Check {provider.api_key_env} and its account.")


async def _listed_models(provider: Provider, redactor: Redactor) -> list[object]:
    http = Http(redactor, None)
    url = provider.url("/models", DIALECTS[provider.dialect].models_query)
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            reply = await http.send(provider, http.request("GET", url, provider.model_headers(provider.dialect)))
    finally:
        await http.close()
    return [each.get("id") for each in reply.json_object().get("data") or [] if isinstance(each, dict)]


async def _refusal_of_key(provider: Provider, model: str, redactor: Redactor) -> Fault | None:
    http = Http(redactor, None)
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            list_needs_a_key = await _fault_of(http, replace(provider, api_key=""), "GET", "/models")
            if list_needs_a_key and not await _fault_of(http, provider, "GET", "/models"):
                return None
            # A request with nothing to answer is refused, and so is free. A bad key is refused before that.
            empty = {"model": model, "messages": []}
            fault = await _fault_of(http, provider, "POST", DIALECTS[provider.dialect].path, json=empty)
    except TimeoutError:
        return None
    finally:
        await http.close()
    return fault if fault and fault.kind == "account" else None


async def _fault_of(http: Http, provider: Provider, method: str, path: str, **content: object) -> Fault | None:
    request = http.request(method, provider.url(path), provider.model_headers(provider.dialect), **content)
    try:
        await http.send(provider, request)
    except Fault as fault:
        return fault
    return None
