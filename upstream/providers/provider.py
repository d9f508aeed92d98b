"""A provider as this process reaches it: a preset, overlaid with the settings and the key."""

import hashlib
import os
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urlencode, urlsplit

from ...agent.dialects import DIALECTS
from ...agent.snapshot import DialectName, ModelSpec, Protocol
from ...config.settings import AgentSettings, ProviderSettings, Settings, suggest
from ...errors import InputError
from ...trail.redaction import Redactor
from . import own_headers
from .parameters import choose_dialect, spell
from .presets import MODEL_PRESETS, Preset
from .service_presets import SERVICE_PRESETS, WIKIPEDIA_RPM_WITH_CONTACT

PRESETS = MODEL_PRESETS | SERVICE_PRESETS
DEFAULT_CACHE_SECONDS = 3600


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
    dialect: DialectName = "chat"
    headers: dict[str, str] = field(default_factory=dict, repr=False, hash=False)  # from the settings

    @cached_property
    def account(self) -> str:
        """The same for all workers that share a quota, and safe to keep in Redis."""
        headers = [f"{name}:{value}" for name, value in sorted(self.headers.items())]  # one may name a workspace
        identity = " ".join([self.base_url or self.name, self.api_key, *headers])
        return hashlib.sha256(identity.encode()).hexdigest()[:16]

    @property
    def authorization(self) -> dict[str, str]:
        if not self.api_key:
            return {}
        return {"api-key": self.api_key} if self.family == "azure" else {"authorization": f"Bearer {self.api_key}"}

    def model_headers(self, dialect: DialectName) -> dict[str, str]:
        if dialect != "anthropic":
            return self.authorization | self.headers
        key = {"x-api-key": self.api_key} if self.api_key else {}
        return {"anthropic-version": "2023-06-01"} | key | self.headers

    def url(self, path: str, query: dict[str, Any] | None = None, language: str = "") -> str:
        """People often paste a whole endpoint as the base, so its path is not added twice."""
        base = urlsplit(self.base_url.replace("{language}", language))
        root = base.path.rstrip("/").removesuffix("/chat/completions")
        root = root.removesuffix(DIALECTS[self.dialect].PATH).removesuffix(path.rstrip("/"))
        return base._replace(
            path=root + path, query="&".join(filter(None, [base.query, urlencode(query or {})]))
        ).geturl()


def family_of(settings: Settings, name: str) -> str:
    """The preset that a provider starts from, or "" for none."""
    if name not in settings.providers and name not in PRESETS and name not in settings.mcp:
        known = suggest(name, [*settings.providers, *PRESETS])
        raise InputError(f"Unknown provider {name!r}. {known} To add one, write [providers.{name}] in reactq.toml.")
    like = settings.providers.get(name, ProviderSettings()).like
    if like and like not in PRESETS:
        raise InputError(f"[providers.{name}] is like {like!r}, which is no preset. {suggest(like, PRESETS)}")
    return like or (name if name in PRESETS else "")


def find_provider(settings: Settings, name: str, *, needs_url: bool = True) -> Provider:
    family = family_of(settings, name)
    preset = PRESETS.get(family, Preset())
    given = settings.providers.get(name, ProviderSettings())
    base_url = given.base_url or preset.base_url or ""
    if needs_url and not _is_web_address(base_url):
        raise InputError(f"Set base_url under [providers.{name}] in reactq.toml, starting with http:// or https://.")
    # A provider that is merely like a preset is someone else's server, and must not be sent that preset's key.
    inherits_key = name == family or not given.base_url
    key_env = given.api_key_env or (preset.api_key_env if inherits_key else None)
    if key_env and not key_env.isidentifier():
        raise InputError(f"api_key_env under [providers.{name}] takes the name of a variable, not the key itself.")
    key = settings.environment.get(key_env, "").strip() if key_env else ""
    if key_env and not key:
        raise InputError(f"Provider {name!r} needs a key: set {key_env} in the environment or in .env.")
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{key_env} holds a character that no API key has. Paste the key again.")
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


def _is_web_address(text: str) -> bool:
    try:
        url = urlsplit(text)
        return url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0 and text.isprintable()
    except ValueError:
        return False


def model_choices(settings: Settings) -> str:
    lines = [f"  {name}:MODEL" for name in settings.providers if family_of(settings, name) in ("", *MODEL_PRESETS)]
    for name, preset in MODEL_PRESETS.items():
        needs = f"needs {preset.api_key_env}" if preset.api_key_env else "runs on this machine"
        lines.append(f"  {name + ':' + str(preset.example_model):32} {needs}")
    return "Pass --model PROVIDER:MODEL, or set model in reactq.toml. For example:\n" + "\n".join(lines)


def model_spec(settings: Settings, agent: AgentSettings, reference: str, *, native_tools: bool) -> ModelSpec:
    """A model, with the agent's parameters as its provider spells them."""
    provider, _, name = reference.strip().partition(":")
    if not name or not name.isprintable():
        raise InputError(f"{reference!r} does not name both a provider and a model. {model_choices(settings)}")
    family = family_of(settings, provider)
    preset = PRESETS.get(family, Preset())
    if family == "local" and (folder := settings.folder / os.path.expanduser(name)).is_dir():
        name = str(folder.resolve())
    dialect = settings.providers.get(provider, ProviderSettings()).dialect
    dialect = dialect or choose_dialect(family, preset, name, agent, native_tools)
    return spell(ModelSpec(provider, name, dialect=dialect), family, preset, agent, native_tools)


def default_protocol(settings: Settings, reference: str) -> Protocol:
    """Plain completions have no tool calls, and small local models' templates seldom know of them."""
    provider, colon, _ = reference.strip().partition(":")
    is_plain = settings.providers.get(provider, ProviderSettings()).dialect == "completions"
    return "text" if colon and (is_plain or family_of(settings, provider) == "local") else "native"


def known_secrets(settings: Settings) -> Redactor:
    tables = settings.providers.values()
    environment = settings.environment
    variables = [table.api_key_env for table in (*tables, *settings.mcp.values()) if table.api_key_env]
    named = [(environment.get(variable, "").strip(), variable) for variable in variables]
    for table in tables:
        named += own_headers.secrets_in(table.headers, environment)
    urls = [settings.database_url, settings.redis_url, *(table.base_url for table in tables)]
    urls += [server.url for server in settings.mcp.values()]
    return Redactor(environment, [key for key, _ in named], filter(None, urls), [name for _, name in named])
