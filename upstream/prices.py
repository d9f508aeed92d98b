"""What calls cost: the user's prices, else those of genai-prices. An unknown price is None, never zero."""

from decimal import Decimal
from typing import Any, NamedTuple

from ..agent.dialects import as_chat
from ..agent.snapshot import ModelSpec, Snapshot
from ..config import Settings
from .presets import Preset
from .providers import PRESETS, family_of

FREE = Decimal(0)


class Usage(NamedTuple):
    input: int
    output: int
    cached: int = 0  # part of input
    cache_written: int = 0  # likewise


def _counts(holder: Any) -> dict[str, int]:
    items = holder.items() if isinstance(holder, dict) else ()
    return {name: int(value) for name, value in items if type(value) in (int, float) and 0 <= value < 10**9}


def read_usage(reply: dict[str, Any]) -> Usage | None:
    usage: Any = as_chat(reply).get("usage")
    counts = _counts(usage)
    prompt = counts.get("prompt_tokens", 0)
    # Gemini's thinking is billed as output, and shows only in the total.
    output = max(counts.get("completion_tokens", 0), counts.get("total_tokens", 0) - prompt)
    if not prompt:  # no request is empty, so the count is missing
        return None
    details = _counts(usage.get("prompt_tokens_details"))
    cached = min(details.get("cached_tokens") or counts.get("prompt_cache_hit_tokens", 0), prompt)
    return Usage(prompt, output, cached, min(details.get("cache_write_tokens", 0), prompt - cached))


class Prices:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._presets: dict[str, Preset] = {}

    def of_model(self, model: ModelSpec, usage: Usage) -> Decimal | None:
        if price := self._settings.prices.get(str(model)):
            cached_price = price.input if price.cached_input is None else price.cached_input
            per_million = (
                (usage.input - usage.cached) * (price.input or FREE)
                + usage.cached * (cached_price or FREE)
                + usage.output * (price.output or FREE)
            )
            return per_million / 1_000_000 + (price.call or FREE)
        preset = self._preset(model.provider)
        if preset.free:
            return FREE
        # The library's prices are in dollars, and are those of the preset's own service.
        if not preset.price_list or self._settings.currency != "USD" or model.provider not in PRESETS:
            return None
        import genai_prices  # takes half a second

        counts = genai_prices.Usage(
            input_tokens=usage.input,
            output_tokens=usage.output,
            cache_read_tokens=usage.cached,
            cache_write_tokens=usage.cache_written,
        )
        try:
            return genai_prices.calc_price(counts, model.name, provider_id=preset.price_list).total_price
        except LookupError:
            return None

    def of_service(self, provider: str | None) -> Decimal | None:
        """The price of one call to a tool's service."""
        if provider is None:
            return FREE
        if price := self._settings.prices.get(provider):
            return price.call
        return FREE if self._preset(provider).free else None

    def lines_to_add(self, agent: Snapshot) -> str:
        """The settings that would price all that an agent calls. Empty when nothing is missing."""
        lines = [
            f'[prices."{model}"]\ninput = PRICE   # per million tokens\noutput = PRICE'
            for model in {str(model): model for model in agent.all_models}.values()
            if self.of_model(model, Usage(1, 1)) is None
        ]
        services = dict.fromkeys(tool.provider for tool in agent.all_tools if self.of_service(tool.provider) is None)
        return "\n".join(lines + [f"[prices.{service}]\ncall = PRICE" for service in services])

    def _preset(self, provider: str) -> Preset:
        if provider not in self._presets:
            self._presets[provider] = PRESETS.get(family_of(self._settings, provider), Preset())
        return self._presets[provider]
