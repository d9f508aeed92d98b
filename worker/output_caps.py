"""Chooses the output cap that lets a budget hold, so that the cap changes no answer and holds up no call.

A call is offered its fair share of the budget. A reply that the cap cuts off is asked for again with more room.
"""

import math
import re
from typing import Any, NamedTuple

from ..agent import chat, endings
from ..agent.snapshot import ModelSpec
from ..upstream.faults import Fault
from ..upstream.outside import CapRefusal, ModelEndpoint
from ..upstream.prices import Usage

LONGEST_REPLY = 131_072  # the most that hosted models write when they are given no cap
SHORTEST_CAP = 64
FIRST_CAP = 8192  # worth waiting for while the model's replies are unknown; it shrinks as they come in
FIRST_REPLIES = 3
ALWAYS_TAKEN_CAP = 2048  # no model refuses one this small
HEADROOM = 1.1  # over the longest reply so far
USUAL_HEADROOM = 1.25  # a cap near the usual reply would only buy cut-off ones
GROWTH_AFTER_CUT = 4
RUNG = 0.8  # each cap on offer is this much of the one before
# A call that is lost forfeits what was set aside, so a cap above this may take only part of a fair share.
MODEST_CAP = 16_384
LARGE_CAP_SHARE = 0.5
_ABOUT_LENGTH = re.compile("token|length|context", re.IGNORECASE)


class Offer(NamedTuple):
    cap: int | None  # None leaves the request as it would be without a budget
    longest_reply: int
    shares: float  # how many fair shares of the budget it is worth; with 0 it is a last resort


class OutputCaps:
    """For one request, over all its tries."""

    def __init__(self, model: ModelSpec, endpoint: ModelEndpoint) -> None:
        self._model = model
        self._endpoint = endpoint
        self._cut_at = 0
        self._refusal: CapRefusal | None = None  # not yet confirmed

    def offers(self) -> list[Offer]:
        """The best first."""
        endpoint, gate = self._endpoint, self._endpoint.gate
        if own_cap := self._model.parameters.get(self._model.output_cap_field):
            return [Offer(None, own_cap, math.inf)]
        refusal = self._refusal or endpoint.cap_refusal
        longest = self._model.default_output_cap or (refusal.longest_reply if refusal else LONGEST_REPLY)
        largest = min(longest, refusal.cap // 2) if refusal else longest
        least = max(SHORTEST_CAP, USUAL_HEADROOM * min(endpoint.usual_output, longest), USUAL_HEADROOM * self._cut_at)
        first = min(FIRST_CAP, gate.token_rate or math.inf) / (1 + endpoint.samples)
        enough = max(least, first, HEADROOM * endpoint.longest_output, GROWTH_AFTER_CUT * self._cut_at)

        # A quota may count the cap as if it were all used. Then no cap is best, and a short one next best.
        has_quota = bool(gate.provider.preset.quota_counts_output_cap or gate.token_rate or gate.was_throttled)
        is_new = endpoint.samples < FIRST_REPLIES
        if gate.token_rate or gate.is_short_of_tokens():
            largest = min(largest, max(enough, gate.token_rate or 0))
        offers: list[Offer] = []
        if has_quota or refusal or self._model.default_output_cap:
            spares_quota = has_quota and (is_new or gate.is_short_of_tokens())
            is_needed = spares_quota or enough > largest or self._refusal is not None
            offers.append(Offer(None, longest, math.inf if is_needed else _worth(longest)))
        must_be_uncapped = bool(offers) and (enough > largest or bool(gate.token_rate and is_new))
        enough = min(enough, largest)
        if not must_be_uncapped:
            offers += [Offer(cap, cap, _worth(cap)) for cap in _rungs(largest, enough)[:-1]]
            offers.append(Offer(round(enough), round(enough), math.inf))
        if least <= enough or not offers:
            offers += [Offer(cap, cap, 0) for cap in _rungs(enough, min(least, enough))]
        return offers

    def cut_off(self, cap: int | None, reply: dict[str, Any], usage: Usage | None) -> bool:
        """Whether it was the budget's cap that ended the reply, and not a limit of the model's own."""
        if not cap or cap >= (self._model.default_output_cap or LONGEST_REPLY):
            return False
        if not endings.is_at_length_limit(chat.finish_reason(reply)) or (usage and usage.output < cap * RUNG):
            return False
        self._cut_at = cap
        self._endpoint.longest_output = max(self._endpoint.longest_output, 2 * cap)
        return True

    def may_be_refused(self, cap: int | None, size: int, fault: Fault) -> bool:
        """Whether the refusal may be of the cap, so that the request should be sent again with less or none."""
        if not cap or cap <= ALWAYS_TAKEN_CAP or fault.kind == "filtered" or fault.status is None:
            return False
        # A model that cannot take the cap cannot write that much either, even where the request is shorter.
        is_models_limit = fault.status in (400, 422) and _ABOUT_LENGTH.search(fault.message)
        self._refusal = CapRefusal(cap, cap + size if is_models_limit else LONGEST_REPLY)
        return True

    def accepted(self) -> None:
        known = self._endpoint.cap_refusal
        if self._refusal and (not known or self._refusal < known):
            self._endpoint.cap_refusal = self._refusal


def _worth(cap: int) -> float:
    return 1 if cap <= MODEST_CAP else LARGE_CAP_SHARE


def _rungs(top: float, bottom: float) -> list[int]:
    """Caps from one down to the other, with both."""
    count = math.ceil(math.log(bottom / top, RUNG))
    return [*(round(top * RUNG**step) for step in range(count)), round(bottom)]
