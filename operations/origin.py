"""What a batch records about its making besides its agent: the servers that it named, and the flags that shaped it."""

import hashlib
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from ..agent.snapshot import Snapshot
from ..config.settings import ProviderSettings, Settings
from ..trail.encoding import encode
from ..upstream.providers.provider import PRESETS, family_of


@dataclass(frozen=True)
class Origin:
    project: str
    currency: str
    servers: dict[str, str]  # by provider or MCP server: a digest of its address
    flags: dict[str, Any]  # the agent's settings that options replaced, which a fork keeps

    @classmethod
    def of(cls, settings: Settings, agent: Snapshot, flags: dict[str, Any]) -> "Origin":
        providers = {model.provider for model in agent.all_models} | {tool.provider for tool in agent.all_tools}
        addresses: dict[str, Any] = {name: _provider_address(settings, name) for name in providers if name}
        for name in {tool.options.get("mcp", "") for tool in agent.all_tools} & settings.mcp.keys():
            server = settings.mcp[name]
            addresses[name] = _without_secrets(server.url) if server.url else [server.command, *server.args]
        servers = {name: _digest(address) for name, address in sorted(addresses.items()) if address}
        return cls(settings.project, settings.currency, servers, flags)

    @property
    def details(self) -> dict[str, Any]:
        """For the act that submits or forks."""
        return {"servers": self.servers, "flags": self.flags}

    def moved_since(self, details: dict[str, Any]) -> list[str]:
        """The servers that had another address in an earlier act."""
        earlier = details.get("servers", {})
        return [name for name, digest in self.servers.items() if earlier.get(name, digest) != digest]


def _provider_address(settings: Settings, name: str) -> str:
    preset = PRESETS.get(family_of(settings, name))
    given = settings.providers.get(name, ProviderSettings()).base_url
    return _without_secrets(given or (preset and preset.base_url) or "")


def _without_secrets(url: str) -> str:
    """A new key does not make another server."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    return parts.netloc.rpartition("@")[2].lower() + parts.path.rstrip("/")


def _digest(address: Any) -> str:
    return hashlib.sha256(encode(address)).hexdigest()[:16]
