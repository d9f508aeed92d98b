"""A provider as this process reaches it: a preset, overlaid with the settings and the key."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urlencode, urlsplit

from ...agent.dialects import DIALECTS
from ...config.settings import ProviderSettings, Settings
from ...config.suggestions import suggest
from ...errors import InputError
from ...trail.redaction import Redactor
from . import own_headers
from .presets import MODEL_PRESETS, Preset
from .service_presets import SERVICE_PRESETS, WIKIPEDIA_RPM_WITH_CONTACT

PRESETS = MODEL_PRESETS | SERVICE_PRESETS
DEFAULT_CACHE_SECONDS = 3600  # Search results and weather are still fresh after an hour.


@dataclass(frozen=True)
class Provider:
    name: str
    family: str  # the preset's name, or ""
    preset: Preset
    base_url: str
    api_key: str = field(repr=False)
    api_key_env: str | None
    rpm: float | None
    tpm: float | None
    concurrency: int | None
    timeout: float
    cache_seconds: float
    dialect: str = "chat"
    headers: dict[str, str] = field(default_factory=dict, repr=False, hash=False)  # from the settings

    @cached_property
    def account(self) -> str:
        """A digest that is the same for all workers that share a quota, and is safe to keep in Redis."""
        headers = [f"{name}:{value}" for name, value in sorted(self.headers.items())]  # One may name a workspace.
        identity = " ".join([self.base_url or self.name, self.api_key, *headers])
        return hashlib.sha256(identity.encode()).hexdigest()[:16]

    @property
    def authorization(self) -> dict[str, str]:
        if not self.api_key:
            return {}
        return {"api-key": self.api_key} if self.family == "azure" else {"authorization": f"Bearer {self.api_key}"}

    def model_headers(self, dialect: str) -> dict[str, str]:
        return DIALECTS[dialect].headers(self.api_key, self.authorization) | self.headers

    def url(self, path: str, query: dict[str, Any] | None = None, language: str = "") -> str:
        base = urlsplit(self.base_url.replace("{language}", language))
        # People often paste a whole endpoint as the base, so its path is not added twice.
        root = base.path.rstrip("/")
        for pasted in (DIALECTS["chat"].path, DIALECTS[self.dialect].path, path.rstrip("/")):
            root = root.removesuffix(pasted)
        queries = [part for part in (base.query, urlencode(query or {})) if part]
        return base._replace(path=root + path, query="&".join(queries)).geturl()


def family_of(settings: Settings, name: str) -> str:
    """The preset that a provider starts from, or "" for none."""
    if name not in settings.providers and name not in PRESETS and name not in settings.mcp:
        known = suggest(name, [*settings.providers, *PRESETS])
        raise InputError(f"Unknown provider {name!r}. {known} To add one, write [providers.{name}] in reactq.toml.")
    like = settings.providers.get(name, ProviderSettings()).like
    if like and like not in PRESETS:
        raise InputError(f"[providers.{name}] is like {like!r}, which is no preset. {suggest(like, PRESETS)}")
    if like:
        return like
    return name if name in PRESETS else ""


def preset_of(settings: Settings, name: str) -> Preset:
    return PRESETS.get(family_of(settings, name), Preset())


def find_provider(settings: Settings, name: str, *, needs_url: bool = True) -> Provider:
    family = family_of(settings, name)
    preset = preset_of(settings, name)
    given = settings.providers.get(name, ProviderSettings())
    base_url = given.base_url or preset.base_url or ""
    if needs_url and not _is_web_address(base_url):
        raise InputError(f"Set base_url under [providers.{name}] in reactq.toml, starting with http:// or https://.")
    # A provider that is merely like a preset is someone else's server, and must not be sent that preset's key.
    inherits_key = name == family or not given.base_url
    key_env = given.api_key_env or (preset.api_key_env if inherits_key else None)
    key = _read_key(settings, name, key_env) if key_env else ""
    rpm = WIKIPEDIA_RPM_WITH_CONTACT if family == "wikipedia" and settings.contact else preset.rpm
    return Provider(
        name,
        family,
        preset,
        base_url,
        key,
        key_env,
        rpm=given.rpm or rpm,
        tpm=given.tpm,
        concurrency=given.concurrency or preset.concurrency,
        timeout=given.timeout or preset.timeout,
        cache_seconds=DEFAULT_CACHE_SECONDS if given.cache_seconds is None else given.cache_seconds,
        dialect=given.dialect or preset.dialect,
        headers=own_headers.fill_in(name, given.headers, settings.environment),
    )


def _read_key(settings: Settings, provider: str, variable: str) -> str:
    if not variable.isidentifier():
        raise InputError(f"api_key_env under [providers.{provider}] takes the name of a variable, not the key itself.")
    key = settings.environment.get(variable, "").strip()
    if not key:
        raise InputError(f"Provider {provider!r} needs a key: set {variable} in the environment or in .env.")
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds a character that no API key has. Paste the key again.")
    return key


def _is_web_address(text: str) -> bool:
    try:
        url = urlsplit(text)
        return url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0 and text.isprintable()
    except ValueError:
        return False


def known_secrets(settings: Settings) -> Redactor:
    """A redactor for the environment's secrets, and for the keys, headers and URLs that the settings name."""
    providers = list(settings.providers.values())
    servers = list(settings.mcp.values())
    environment = settings.environment
    variables = [table.api_key_env for table in (*providers, *servers) if table.api_key_env]
    named_secrets = [(environment.get(variable, "").strip(), variable) for variable in variables]
    for provider in providers:
        named_secrets += own_headers.secrets_in(provider.headers, environment)
    urls = [settings.database_url, settings.redis_url, settings.result_backend]
    urls += [provider.base_url for provider in providers]
    urls += [server.url for server in servers]
    secrets = [secret for secret, _ in named_secrets]
    names = [name for _, name in named_secrets]
    return Redactor(environment, secrets, filter(None, urls), names)
