"""What calls cost: the user's prices, else those of genai-prices. An unknown price is None, never zero."""

from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal

from ...agent.dialects.usage import Usage
from ...agent.json_values import as_object, as_text
from ...agent.snapshot import ModelSpec, Snapshot
from ...config.settings import PriceSettings, Settings
from .presets import Preset
from .provider import PRESETS, preset_of

FREE = Decimal(0)
TOKENS_PER_PRICE = 1_000_000  # Prices are given per million tokens.
# These multiply the list price, by price list and tier, for a model whose entry in the library lacks that tier.
TIER_FACTORS = {
    ("openai", "flex"): Decimal("0.5"),
    ("openai", "priority"): Decimal(2),
    ("openai", "fast"): Decimal(2),
    ("azure", "priority"): Decimal(2),
    ("google", "flex"): Decimal("0.5"),
    ("google", "priority"): Decimal("1.8"),
}
DEAREST_ROUTE = 2  # OpenRouter may send a call to a host that charges more than the listed price.
# DeepSeek charges its off-peak price all through the weekend in Beijing.
BEIJING = timezone(timedelta(hours=8))
OFF_PEAK_HOUR = 12  # in UTC
SATURDAY = 5


class Prices:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._presets: dict[str, Preset] = {}

    def of_model(self, model: ModelSpec, usage: Usage, at: datetime | None = None) -> Decimal | None:
        if price := self._settings.prices.get(str(model)):
            return _at_own_price(price, usage)
        preset = self._preset(model.provider)
        if preset.free:
            return FREE
        if self._settings.currency != "USD":
            return None
        if preset.states_cost and usage.stated_cost is not None:
            return usage.stated_cost
        if not preset.price_list or model.provider not in PRESETS:  # The list is only for the preset's own service.
            return None
        tier = usage.tier or _tier_asked_for(model)
        return _at_list_price(preset.price_list, model.name, usage._replace(tier=tier), at or datetime.now(UTC))

    def at_most(self, model: ModelSpec, usage: Usage) -> Decimal | None:
        """The most that a call of this size can cost, whatever its reply says of caching, tier and route."""
        for_an_hour = usage.input if as_object(model.parameters.get("cache_control")).get("ttl") == "1h" else 0
        written = usage._replace(cached=0, cache_written=usage.input, cached_for_an_hour=for_an_hour)
        if price := self._settings.prices.get(str(model)):
            return max(_at_own_price(price, usage), _at_own_price(price, written))
        preset = self._preset(model.provider)
        asked = _tier_asked_for(model)
        if preset.price_list == "openai" and asked in (None, "auto"):
            asked = "priority"  # It may be the default of the key's project.
        now = datetime.now(UTC)
        # A call may end in a dearer hour than it began in.
        costs = [
            self.of_model(model, usage._replace(tier="default"), now),
            self.of_model(model, written._replace(tier="default"), now + timedelta(seconds=preset.timeout)),
            self.of_model(model, written._replace(tier=asked), now),
        ]
        known = [cost for cost in costs if cost is not None]
        if not known:
            return None
        return max(known) * DEAREST_ROUTE if preset.states_cost else max(known)

    def of_service(self, provider: str | None) -> Decimal | None:
        """The price of one call to a tool's service."""
        if provider is None:
            return FREE
        if price := self._settings.prices.get(provider):
            return price.call
        return FREE if self._preset(provider).free else None

    def lines_to_add(self, agent: Snapshot) -> str:
        """The settings that would price all that an agent calls. The text is empty when nothing is missing."""
        models = {str(model): model for model in agent.all_models}.values()
        lines = [
            f'[prices."{model}"]\ninput = PRICE   # per million tokens\noutput = PRICE'
            for model in models
            if self.of_model(model, Usage(1, 1)) is None
        ]
        services = dict.fromkeys(tool.provider for tool in agent.all_tools if self.of_service(tool.provider) is None)
        return "\n".join(lines + [f"[prices.{service}]\ncall = PRICE" for service in services])

    def _preset(self, provider: str) -> Preset:
        if provider not in self._presets:
            self._presets[provider] = preset_of(self._settings, provider)
        return self._presets[provider]


def _tier_asked_for(model: ModelSpec) -> str | None:
    return as_text(model.parameters.get("speed") or model.parameters.get("service_tier")) or None


def _at_own_price(price: PriceSettings, usage: Usage) -> Decimal:
    input_price = price.input or FREE
    cached_price = input_price if price.cached_input is None else price.cached_input
    cache_write_price = input_price if price.cache_write is None else price.cache_write
    for_tokens = (
        (usage.input - usage.cached - usage.cache_written) * input_price
        + usage.cached * cached_price
        + usage.cache_written * cache_write_price
        + usage.output * (price.output or FREE)
    )
    return for_tokens / TOKENS_PER_PRICE + (price.call or FREE)


def _at_list_price(price_list: str, name: str, usage: Usage, at: datetime) -> Decimal | None:
    import genai_prices  # It takes half a second to import, and most commands price nothing.

    if price_list == "deepseek" and at.astimezone(BEIJING).weekday() >= SATURDAY:
        at = at.astimezone(UTC).replace(hour=OFF_PEAK_HOUR)  # The library knows the peak hours, but not their days.
    counts = genai_prices.Usage(
        input_tokens=usage.input,
        output_tokens=usage.output,
        cache_read_tokens=usage.cached,
        cache_write_tokens=usage.cache_written,
        cache_write_1h_tokens=usage.cached_for_an_hour,
    )
    context = {"service_tier": usage.tier, "speed": usage.tier} if usage.tier else None
    try:
        found = genai_prices.calc_price(
            counts, name, provider_id=price_list, genai_request_timestamp=at, price_context=context
        )
    except LookupError:
        return None
    is_listed = any(usage.tier in variant.when.values() for variant in found.model.price_variants or ())
    if is_listed and price_list != "azure":  # Azure's entries are borrowed from other lists, without their tiers.
        return found.total_price
    return found.total_price * TIER_FACTORS.get((price_list, usage.tier or ""), 1)
