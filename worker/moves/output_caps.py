"""Chooses the output cap that lets a budget hold, so that the cap changes no answer and holds up no call.

A call is offered its fair share of the budget. A reply that the cap cuts off is asked for again with more room.
"""

import math
import re
from collections.abc import Collection
from typing import Any, NamedTuple

from ...agent.dialects import endings
from ...agent.dialects.usage import Usage
from ...agent.snapshot import ModelSpec
from ...upstream.endpoint import CapRefusal, ModelEndpoint
from ...upstream.faults import Fault

LONGEST_REPLY = 131_072  # the most that hosted models write when they are given no cap
SHORTEST_CAP = 32
FIRST_CAP = 8192  # worth waiting for while the model's replies are unknown; it halves with each that comes
FIRST_REPLIES = 3
ALWAYS_TAKEN_CAP = 2048  # no model refuses one this small
HEADROOM = 1.1  # over the longest reply so far
USUAL_HEADROOM = 1.25  # a cap near the usual reply would only buy cut-off ones
GROWTH_AFTER_CUT = 4
TOLERATED_WASTE = 0.05  # of all tokens
QUOTA_SECONDS = 0.1  # how much of a token quota one cap may take up
FIRST_QUOTA_SECONDS, LEAST_FIRST_CAP = 0.25, 500  # likewise for a first cap, where it is known to count
RUNG = 0.8  # each cap on offer is this much of the one before
# A call that is lost forfeits what was set aside, so a cap above this may take only part of a fair share.
MODEST_CAP = 16_384
LARGE_CAP_SHARE = 0.5
BAD_REQUEST_STATUSES = (400, 422)
_ABOUT_LENGTH = re.compile("token|length|context", re.IGNORECASE)


class Offer(NamedTuple):
    cap: int | None  # None leaves the request as it would be without a budget
    longest_reply: int
    shares: float  # how many fair shares of the budget it is worth; with 0 it is a last resort
    is_guess: bool = False  # it is as long as it is only because few replies have come


class OutputCaps:
    """For one request, over all its tries."""

    def __init__(self, model: ModelSpec, endpoint: ModelEndpoint) -> None:
        self._model = model
        self._endpoint = endpoint
        self._cut_at = 0
        self._refusal: CapRefusal | None = None  # not yet confirmed

    def offers(self) -> list[Offer]:
        """The best first."""
        if own_cap := self._model.parameters.get(self._model.output_cap_field):
            return [Offer(None, own_cap, math.inf)]
        endpoint, gate = self._endpoint, self._endpoint.gate
        refusal = self._refusal or endpoint.cap_refusal
        longest = self._model.default_output_cap or (refusal.longest_reply if refusal else LONGEST_REPLY)
        largest = min(longest, refusal.cap // 2) if refusal else longest
        needed = self._needed()

        # A quota may count the cap as if it were all used. Then no cap is best, and a short one next best.
        has_quota = gate.provider.preset.quota_counts_output_cap or gate.has_token_quota
        is_new = endpoint.samples < FIRST_REPLIES
        if gate.is_short_of_tokens():
            largest = min(largest, needed)
        elif gate.token_rate:
            largest = min(largest, max(needed, round(gate.token_rate * QUOTA_SECONDS)))

        offers: list[Offer] = []
        if has_quota or refusal or self._model.default_output_cap:
            is_loose = needed > USUAL_HEADROOM * endpoint.usual_output + SHORTEST_CAP
            spares_quota = has_quota and (is_new or (is_loose and gate.is_short_of_tokens()))
            is_best = spares_quota or needed > largest or self._refusal is not None
            offers.append(Offer(None, longest, math.inf if is_best else _worth(longest)))
        is_guess = not self._cut_at and largest >= needed > max(HEADROOM * endpoint.longest_output, SHORTEST_CAP) + 1
        waits_for_no_cap = bool(offers) and (needed > largest or bool(gate.token_rate and is_new))
        needed = min(needed, largest)
        if not waits_for_no_cap:
            # Between `needed` and `safe`, a cap is known to cut some replies, and wastes more when it does.
            safe = max(needed, round(HEADROOM * endpoint.longest_output))
            offers += [Offer(cap, cap, _worth(cap)) for cap in _rungs(largest, safe) if safe < cap <= largest]
            offers.append(Offer(needed, needed, math.inf, is_guess))
        least = max(SHORTEST_CAP, round(USUAL_HEADROOM * max(self._cut_at, min(endpoint.usual_output, needed))))
        return offers + [Offer(cap, cap, 0, is_guess) for cap in _rungs(needed, least) if self._cut_at < cap <= needed]

    def _needed(self) -> int:
        """The cap that is worth waiting for."""
        endpoint = self._endpoint
        first = min(FIRST_CAP, endpoint.gate.token_rate or math.inf)
        if endpoint.gate.provider.preset.quota_counts_output_cap and not self._cut_at:
            first = min(first, max((endpoint.gate.token_rate or math.inf) * FIRST_QUOTA_SECONDS, LEAST_FIRST_CAP))
        if self._cut_at:
            return round(max(first, HEADROOM * endpoint.longest_output, GROWTH_AFTER_CUT * self._cut_at))
        if not endpoint.samples:
            return round(max(first, HEADROOM * endpoint.longest_output, SHORTEST_CAP))
        return round(max(first * 0.5**endpoint.samples, thrifty_cap(endpoint.recent_usage), SHORTEST_CAP))

    def cut_off(self, cap: int | None, reply: dict[str, Any], usage: Usage | None) -> bool:
        """Whether it was the budget's cap that ended the reply, and not a limit of the model's own."""
        if not cap or cap >= (self._model.default_output_cap or LONGEST_REPLY):
            return False
        finish_reason = self._endpoint.dialect.read(reply).finish_reason
        if not endings.is_at_length_limit(finish_reason) or (usage and usage.output < cap * RUNG):
            return False
        self._cut_at = cap
        self._endpoint.note_cut_off(cap)
        return True

    def may_be_refused(self, cap: int | None, size: int, fault: Fault) -> bool:
        """Whether the refusal may be of the cap, so that the request should be sent again with less or none."""
        if not cap or cap <= ALWAYS_TAKEN_CAP or fault.kind == "filtered" or fault.status is None:
            return False
        # A model that cannot take the cap cannot write that much either, even where the request is shorter.
        is_models_limit = fault.status in BAD_REQUEST_STATUSES and _ABOUT_LENGTH.search(fault.message)
        self._refusal = CapRefusal(cap, cap + size if is_models_limit else LONGEST_REPLY)
        return True

    def forget_refusal(self) -> None:
        self._refusal = None

    def accepted(self) -> None:
        if self._refusal:
            self._endpoint.note_cap_refusal(self._refusal)


def thrifty_cap(recent: Collection[Usage]) -> float:
    """The smallest cap at which the replies that it cuts off would waste little. A rare long one is asked for twice."""
    allowance = TOLERATED_WASTE * sum(usage.input + usage.output for usage in recent)
    cap = cut = prompts = 0
    for usage in sorted(recent, key=lambda usage: -usage.output):
        if prompts + cut * usage.output * HEADROOM <= allowance:
            cap = usage.output * HEADROOM
        cut, prompts = cut + 1, prompts + usage.input
        if prompts > allowance:
            break
    return cap


def _worth(cap: int) -> float:
    return 1 if cap <= MODEST_CAP else LARGE_CAP_SHARE


def _rungs(top: float, bottom: float) -> list[int]:
    """Caps from one down to the other, with both."""
    count = math.ceil(math.log(bottom / top, RUNG))
    return [*(round(top * RUNG**step) for step in range(count)), round(bottom)]
