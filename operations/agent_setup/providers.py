"""Checks that this machine could run an agent."""

from collections.abc import Callable

from ...agent.snapshot import Snapshot
from ...config.settings import Settings
from ...local.embedded import start_model
from ...upstream.providers.provider import find_provider


def check_providers(settings: Settings, agent: Snapshot, say: Callable[[str], None]) -> None:
    """Raises unless every provider that the agent names has its address and key here. Starts any embedded model."""
    services = [
        find_provider(settings, tool.provider, needs_url=not tool.source_digest)  # A user's tool knows its own address.
        for tool in agent.all_tools
        if tool.provider
    ]
    for model in agent.all_models:
        if find_provider(settings, model.provider).family == "local":
            with settings.environment_applied():  # The environment may name a proxy for the download.
                start_model(settings.home, model.name, say)
    if any(service.family == "wikipedia" and service.rpm == service.preset.rpm for service in services):
        say("Wikipedia allows 10 requests a minute, or 200 once you set contact to your email address in reactq.toml.")
