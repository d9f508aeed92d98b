"""What a batch records about its making besides its agent: the servers that it named, and the flags that shaped it."""

import hashlib
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from ...agent.snapshot import Snapshot
from ...config.settings import ProviderSettings, Settings
from ...trail.encoding import encode
from ...upstream.providers.provider import PRESETS, family_of

DIGEST_LENGTH = 16  # These 64 bits only have to tell a few addresses apart.


@dataclass(frozen=True)
class Origin:
    project: str
    currency: str
    servers: dict[str, str]  # This holds a digest of the address of each provider and MCP server.
    flags: dict[str, Any]  # Options replaced these settings of the agent, and a fork keeps them.

    @classmethod
    def of(cls, settings: Settings, agent: Snapshot, flags: dict[str, Any]) -> "Origin":
        providers = {model.provider for model in agent.all_models} | {tool.provider for tool in agent.all_tools}
        addresses: dict[str, Any] = {name: _provider_address(settings, name) for name in providers if name}
        mcp_servers = {tool.options.get("mcp", "") for tool in agent.all_tools}
        for name in mcp_servers & settings.mcp.keys():
            server = settings.mcp[name]
            addresses[name] = _without_secrets(server.url) if server.url else [server.command, *server.args]
        servers = {name: _digest(address) for name, address in sorted(addresses.items()) if address}
        return cls(settings.project, settings.currency, servers, flags)

    @property
    def details(self) -> dict[str, Any]:
        """The act that submits or forks records these."""
        return {"servers": self.servers, "flags": self.flags}

    def moved_since(self, details: dict[str, Any]) -> list[str]:
        """Returns the servers that had another address in the details of an earlier act."""
        earlier = details.get("servers", {})
        return [name for name, digest in self.servers.items() if earlier.get(name, digest) != digest]


def _provider_address(settings: Settings, name: str) -> str:
    preset = PRESETS.get(family_of(settings, name))
    given = settings.providers.get(name, ProviderSettings()).base_url
    default = preset.base_url if preset else None
    return _without_secrets(given or default or "")


def _without_secrets(url: str) -> str:
    """Drops the credentials and the query, because a new key does not make another server."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    _credentials, _, host = parts.netloc.rpartition("@")
    return host.lower() + parts.path.rstrip("/")


def _digest(address: Any) -> str:
    return hashlib.sha256(encode(address)).hexdigest()[:DIGEST_LENGTH]
