"""Turns a reference such as `openai:gpt-6-luna`, and an agent's settings, into the model that a snapshot stores."""

import os

from ...agent.dialects import DIALECTS, default_dialect
from ...agent.dialects.base import ModelOptions
from ...agent.snapshot import ModelSpec, Protocol
from ...config.settings import AgentSettings, Settings
from ...errors import InputError
from .presets import MODEL_PRESETS
from .provider import family_of, preset_of


def model_spec(settings: Settings, agent: AgentSettings, reference: str, *, native_tools: bool) -> ModelSpec:
    """A model, with the agent's parameters as its dialect spells them."""
    provider, _, name = reference.strip().partition(":")
    if not name or not name.isprintable():
        raise InputError(f"{reference!r} does not name both a provider and a model. {model_choices(settings)}")
    family = family_of(settings, provider)
    preset = preset_of(settings, provider)
    if family == "local" and (folder := settings.folder / os.path.expanduser(name)).is_dir():
        name = str(folder.resolve())
    options = ModelOptions(
        family=family,
        native_tools=native_tools,
        temperature=agent.temperature,
        seed=agent.seed if preset.takes_seed else None,
        thinking=agent.thinking,
        max_output_tokens=agent.max_output_tokens,
        extra_body=agent.extra_body,
    )
    dialect = _dialect_in_settings(settings, provider) or default_dialect(name, options, usual=preset.dialect)
    return DIALECTS[dialect].configure(ModelSpec(provider, name, dialect=dialect), options)


def default_protocol(settings: Settings, reference: str) -> Protocol:
    provider, colon, _ = reference.strip().partition(":")
    if not colon:  # `model_spec` says what is wrong with such a reference.
        return "native"
    dialect = _dialect_in_settings(settings, provider) or preset_of(settings, provider).dialect
    is_embedded = family_of(settings, provider) == "local"  # The templates of small models seldom know of tools.
    return "text" if is_embedded or not DIALECTS[dialect].has_native_tools else "native"


def model_choices(settings: Settings) -> str:
    """Advice for a user who has named no model."""
    lines = [f"  {name}:MODEL" for name in settings.providers if family_of(settings, name) in ("", *MODEL_PRESETS)]
    for name, preset in MODEL_PRESETS.items():
        reference = f"{name}:{preset.example_model}"
        needs = f"needs {preset.api_key_env}" if preset.api_key_env else "runs on this machine"
        lines.append(f"  {reference:32} {needs}")
    return "Pass --model PROVIDER:MODEL, or set model in reactq.toml. For example:\n" + "\n".join(lines)


def _dialect_in_settings(settings: Settings, provider: str) -> str | None:
    table = settings.providers.get(provider)
    return table.dialect if table else None
