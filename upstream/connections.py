"""A worker process's connections to outside services, shared by all its jobs."""

from collections.abc import Iterable
from dataclasses import replace

from redis.asyncio import BlockingConnectionPool, Redis

from ..agent.snapshot import ModelSpec
from ..config.settings import Settings
from ..trail.redaction import Redactor
from .cache import Cache
from .endpoint import ModelEndpoint
from .http import Http
from .limiter.gate import Gate
from .providers.prices import Prices
from .providers.provider import find_provider

REDIS_CONNECTIONS = 16  # Gates and the cache group their commands, so a few connections serve thousands of jobs.
REDIS_TIMEOUT_SECONDS = 5  # A Redis that is slower than this is treated as unreachable.


class Upstream:
    def __init__(self, settings: Settings, redis_url: str, redactor: Redactor) -> None:
        self.settings = settings
        self.redactor = redactor
        self.http = Http(redactor, settings.contact)
        self.prices = Prices(settings)
        pool = BlockingConnectionPool.from_url(
            redis_url,
            max_connections=REDIS_CONNECTIONS,
            socket_timeout=REDIS_TIMEOUT_SECONDS,
            socket_connect_timeout=REDIS_TIMEOUT_SECONDS,
        )
        self.redis = Redis.from_pool(pool)
        self.cache = Cache(self.redis, redactor, settings.project)
        self._gates: dict[tuple[str, str], Gate] = {}
        self._endpoints: dict[tuple[str, str, str], ModelEndpoint] = {}

    def gate(self, provider: str, model: str = "", *, needs_url: bool = True) -> Gate:
        if (provider, model) not in self._gates:
            found = find_provider(self.settings, provider, needs_url=needs_url)
            self._gates[provider, model] = Gate(self.redis, found, model)
        return self._gates[provider, model]

    def serial_gate(self, provider: str, purpose: str) -> Gate:
        """A further gate for some of a provider's calls, which lets one through at a time in the whole fleet."""
        if (provider, purpose) not in self._gates:
            found = find_provider(self.settings, provider, needs_url=False)
            self._gates[provider, purpose] = Gate(self.redis, replace(found, concurrency=1, rpm=None), purpose)
        return self._gates[provider, purpose]

    def gates(self) -> Iterable[Gate]:
        return self._gates.values()

    def endpoint(self, model: ModelSpec) -> ModelEndpoint:
        key = (model.provider, model.name, model.dialect)
        if key not in self._endpoints:
            gate = self.gate(model.provider, model.name)
            self._endpoints[key] = ModelEndpoint(model, gate, self.http, self.redactor, self.settings.home)
        return self._endpoints[key]
