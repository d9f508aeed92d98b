"""What calls cost: the user's prices, else those of genai-prices. An unknown price is None, never zero."""

from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from typing import Any, NamedTuple

from ...agent.dialects import as_chat
from ...agent.dialects.common import as_object, as_text, objects
from ...agent.snapshot import ModelSpec, Snapshot
from ...config.settings import PriceSettings, Settings
from .presets import Preset
from .provider import PRESETS, family_of

FREE = Decimal(0)
# By price list and tier, for the models whose entry in the library lacks that tier.
TIER_FACTORS = {
    ("openai", "flex"): Decimal("0.5"),
    ("openai", "priority"): Decimal(2),
    ("openai", "fast"): Decimal(2),
    ("azure", "priority"): Decimal(2),
    ("google", "flex"): Decimal("0.5"),
    ("google", "priority"): Decimal("1.8"),
}
DEAREST_ROUTE = 2  # OpenRouter may send a call to a host that charges more than the listed price
BEIJING = timezone(timedelta(hours=8))
SATURDAY = 5
OFF_PEAK_HOUR = 12  # at DeepSeek, in UTC
_CACHE_READS = ("cached_tokens", "prompt_cache_hit_tokens", "cache_read_input_tokens")
_CACHE_WRITES = ("cache_write_tokens", "cache_creation_input_tokens")


class Usage(NamedTuple):
    input: int
    output: int
    cached: int = 0  # part of input
    cache_written: int = 0  # likewise
    cached_for_an_hour: int = 0  # part of cache_written
    tier: str | None = None  # at which the reply says that it was served, such as "flex"
    stated_cost: Decimal | None = None  # what the reply says that it was charged


def _counts(holder: Any) -> dict[str, int]:
    if not isinstance(holder, dict):
        return {}
    return {name: int(value) for name, value in holder.items() if _is_amount(value)}


def _is_amount(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value < 10**9


def read_usage(reply: dict[str, Any]) -> Usage | None:
    completion = as_chat(reply)
    usage = as_object(completion.get("usage"))
    counts, details = _counts(usage), _counts(usage.get("prompt_tokens_details"))
    prompt = _whole_prompt(counts, details)
    # Gemini's thinking is billed as output, and shows only in the total.
    output = max(counts.get("completion_tokens", 0), counts.get("total_tokens", 0) - prompt)
    if not prompt or (not output and _has_output(completion)):  # a count is missing
        return None
    cached = min(_first_count(_CACHE_READS, details, counts), prompt)
    written = min(_first_count(_CACHE_WRITES, details, counts), prompt - cached)
    as_sent = as_object(reply.get("usage"))
    for_an_hour = written and min(_counts(as_sent.get("cache_creation")).get("ephemeral_1h_input_tokens", 0), written)
    tier = as_text(reply.get("service_tier") or as_sent.get("speed")) or None
    return Usage(prompt, output, cached, written, for_an_hour, tier, _stated_cost(as_sent))


def _first_count(names: tuple[str, ...], details: dict[str, int], counts: dict[str, int]) -> int:
    """Each provider has names of its own for cached tokens, and may give several."""
    for name in names:
        if count := details.get(name) or counts.get(name):
            return count
    return 0


def _whole_prompt(counts: dict[str, int], details: dict[str, int]) -> int:
    """Gateways pass on Anthropic's counts of cached tokens, and differ in whether the prompt's count holds them."""
    prompt = counts.get("prompt_tokens", 0)
    read, written = counts.get("cache_read_input_tokens", 0), counts.get("cache_creation_input_tokens", 0)
    beyond = counts.get("total_tokens", 0) - prompt - counts.get("completion_tokens", 0)
    if read + written <= prompt and read + written != beyond:
        return prompt
    holds_reads = 0 < details.get("cached_tokens", 0) <= prompt
    return prompt + written + (0 if holds_reads else read)


def _has_output(completion: dict[str, Any]) -> bool:
    messages = [as_object(choice.get("message")) for choice in objects(completion.get("choices"))]
    return any(message.get("content") or message.get("tool_calls") for message in messages)


def _stated_cost(usage: dict[str, Any]) -> Decimal | None:
    if not _is_amount(charge := usage.get("cost")):
        return None
    # With the user's own key at the model's maker, the charge is only OpenRouter's fee.
    at_maker = as_object(usage.get("cost_details")).get("upstream_inference_cost")
    return Decimal(str(charge)) + (Decimal(str(at_maker)) if usage.get("is_byok") and _is_amount(at_maker) else FREE)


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
        if not preset.price_list or model.provider not in PRESETS:  # the list is of the preset's own service
            return None
        tier = usage.tier or _tier_asked_for(model)
        return _at_list_price(preset.price_list, model.name, usage._replace(tier=tier), at or datetime.now(UTC))

    def at_most(self, model: ModelSpec, usage: Usage) -> Decimal | None:
        """The most that a call of this size can cost, whatever its reply says of caching, tier and route."""
        for_an_hour = usage.input if as_object(model.parameters.get("cache_control")).get("ttl") == "1h" else 0
        written = usage._replace(cached=0, cache_written=usage.input, cached_for_an_hour=for_an_hour)
        if price := self._settings.prices.get(str(model)):
            return max(_at_own_price(price, usage), _at_own_price(price, written))
        preset, asked = self._preset(model.provider), _tier_asked_for(model)
        if preset.price_list == "openai" and asked in (None, "auto"):
            asked = "priority"  # which may be the default of the key's project
        now = datetime.now(UTC)
        costs = [
            self.of_model(model, usage._replace(tier="default"), now),
            self.of_model(model, written._replace(tier="default"), now + timedelta(seconds=preset.timeout)),
            self.of_model(model, written._replace(tier=asked), now),
        ]
        known = [cost for cost in costs if cost is not None]
        return max(known) * (DEAREST_ROUTE if preset.states_cost else 1) if known else None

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


def _tier_asked_for(model: ModelSpec) -> str | None:
    return as_text(model.parameters.get("speed") or model.parameters.get("service_tier")) or None


def _at_own_price(price: PriceSettings, usage: Usage) -> Decimal:
    fresh = price.input or FREE
    per_million = (
        (usage.input - usage.cached - usage.cache_written) * fresh
        + usage.cached * (fresh if price.cached_input is None else price.cached_input)
        + usage.cache_written * (fresh if price.cache_write is None else price.cache_write)
        + usage.output * (price.output or FREE)
    )
    return per_million / 1_000_000 + (price.call or FREE)


def _at_list_price(price_list: str, name: str, usage: Usage, at: datetime) -> Decimal | None:
    import genai_prices  # takes half a second

    if price_list == "deepseek" and at.astimezone(BEIJING).weekday() >= SATURDAY:
        at = at.astimezone(UTC).replace(hour=OFF_PEAK_HOUR)  # the library knows the peak hours, but not their days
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
    if is_listed and price_list != "azure":  # whose entries are borrowed from other lists, without their tiers
        return found.total_price
    return found.total_price * TIER_FACTORS.get((price_list, usage.tier or ""), 1)
