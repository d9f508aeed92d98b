"""How many tokens a model call took, and what else in its reply bears on its price."""

from decimal import Decimal
from typing import Any, NamedTuple

from ..json_values import Json, as_object, as_text, is_amount

# Each provider has names of its own for cached tokens, and may give several.
_CACHE_READS = ("cached_tokens", "prompt_cache_hit_tokens", "cache_read_input_tokens")
_CACHE_WRITES = ("cache_write_tokens", "cache_creation_input_tokens")


class Usage(NamedTuple):
    input: int
    output: int
    cached: int = 0  # part of input
    cache_written: int = 0  # part of input
    cached_for_an_hour: int = 0  # part of cache_written
    tier: str | None = None  # at which the reply says that it was served, such as "flex"
    stated_cost: Decimal | None = None  # what the reply says that it was charged


def token_counts(*, prompt: int, output: int, cached: int, cache_written: int) -> Json:
    """Counts of tokens in the form of chat completions. `prompt` includes the cached ones."""
    details = {"cached_tokens": cached, "cache_write_tokens": cache_written}
    return {"prompt_tokens": prompt, "completion_tokens": output, "prompt_tokens_details": details}


def read_usage(stated: Json, raw: Json, has_output: bool) -> Usage | None:
    """The usage of the reply `raw`, whose counts its dialect gives as `stated`. It is None if a count is missing."""
    counts = _counts_in(stated)
    details = _counts_in(stated.get("prompt_tokens_details"))
    prompt = _whole_prompt(counts, details)
    # Gemini's thinking is billed as output, and shows only in the total.
    output = max(counts.get("completion_tokens", 0), counts.get("total_tokens", 0) - prompt)
    if not prompt or (has_output and not output):
        return None
    cached = min(_first_count(_CACHE_READS, details, counts), prompt)
    written = min(_first_count(_CACHE_WRITES, details, counts), prompt - cached)

    # Gateways pass the remaining fields on under the same names in every dialect.
    as_sent = as_object(raw.get("usage"))
    for_an_hour = 0
    if written:
        by_lifetime = _counts_in(as_sent.get("cache_creation"))
        for_an_hour = min(by_lifetime.get("ephemeral_1h_input_tokens", 0), written)
    tier = as_text(raw.get("service_tier") or as_sent.get("speed")) or None
    return Usage(prompt, output, cached, written, for_an_hour, tier, _stated_cost(as_sent))


def _counts_in(holder: Any) -> dict[str, int]:
    if not isinstance(holder, dict):
        return {}
    return {name: int(value) for name, value in holder.items() if is_amount(value)}


def _first_count(names: tuple[str, ...], details: dict[str, int], counts: dict[str, int]) -> int:
    for name in names:
        if count := details.get(name) or counts.get(name):
            return count
    return 0


def _whole_prompt(counts: dict[str, int], details: dict[str, int]) -> int:
    """Gateways pass on Anthropic's counts of cached tokens, and differ in whether the prompt's count holds them."""
    prompt = counts.get("prompt_tokens", 0)
    read = counts.get("cache_read_input_tokens", 0)
    written = counts.get("cache_creation_input_tokens", 0)
    only_in_total = counts.get("total_tokens", 0) - prompt - counts.get("completion_tokens", 0)
    if read + written <= prompt and read + written != only_in_total:
        return prompt
    holds_reads = 0 < details.get("cached_tokens", 0) <= prompt
    return prompt + written if holds_reads else prompt + written + read


def _stated_cost(usage: Json) -> Decimal | None:
    charge = usage.get("cost")
    if not is_amount(charge):
        return None
    cost = Decimal(str(charge))
    # With the user's own key at the model's maker, the charge is only OpenRouter's fee.
    at_maker = as_object(usage.get("cost_details")).get("upstream_inference_cost")
    if usage.get("is_byok") and is_amount(at_maker):
        cost += Decimal(str(at_maker))
    return cost
