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
from ...models.queue.budgets import LAST_RESORT, WORTH_WAITING_FOR
from ...upstream.endpoint import CapRefusal, ModelEndpoint
from ...upstream.faults import Fault

# All of these sizes are in tokens.
LONGEST_REPLY = 131_072  # Hosted models write at most this much when they are given no cap.
SHORTEST_CAP = 32  # Even a bare call of a tool needs about this much.
ALWAYS_TAKEN_CAP = 2048  # No model refuses a cap this small.

FIRST_CAP = 8192  # This cap is worth waiting for while the model's replies are unknown.
FIRST_CAP_DECAY = 0.5  # It shrinks by this factor with each reply that comes.
FIRST_REPLIES = 3  # Until so many have come, little is known of what a call takes from a quota.
HEADROOM = 1.1  # A cap leaves this much room over the longest reply that it is meant to let through.
USUAL_HEADROOM = 1.25  # A cap nearer than this to the usual reply would only buy replies that are cut off.
GROWTH_AFTER_CUT = 4  # The next try gets a much larger cap, since each cut-off reply is paid for.
TOLERATED_WASTE = 0.05  # Cut-off replies may take this share of all tokens.

QUOTA_SECONDS = 0.1  # One cap may take up this much of a token quota.
FIRST_QUOTA_SECONDS = 0.25  # A first cap may take up this much of a quota that is known to count it.
LEAST_FIRST_CAP = 500  # However small that quota is, a first cap lets a usual reply through.

RUNG = 0.8  # Each cap on offer is this much of the one before.
# A call that is lost forfeits its reservation, so a cap above this one may take only part of a fair share.
MODEST_CAP = 16_384
LARGE_CAP_SHARE = 0.5

BAD_REQUEST_STATUSES = (400, 422)
_ABOUT_LENGTH = re.compile("token|length|context", re.IGNORECASE)


class Offer(NamedTuple):
    """One way to send a request. Once it is priced it is a `ReservationOption`, which explains the last two fields."""

    cap: int | None  # None leaves the request as it would be without a budget.
    longest_reply: int  # in tokens
    shares: float
    is_guess: bool = False


class OutputCaps:
    """The caps of one request, over all its tries."""

    def __init__(self, model: ModelSpec, endpoint: ModelEndpoint) -> None:
        self._model = model
        self._endpoint = endpoint
        self._gate = endpoint.gate
        self._cut_at = 0  # the cap that last cut this request's reply off
        self._unconfirmed_refusal: CapRefusal | None = None

    def offers(self) -> list[Offer]:
        """The ways to send the next try, best first: with no cap, with roomy caps, and with ever tighter ones."""
        if own_cap := self._model.own_output_cap:
            return [Offer(None, own_cap, WORTH_WAITING_FOR)]
        wanted = self._wanted_cap()
        largest = self._largest_cap(wanted)
        fits = wanted <= largest
        is_guess = fits and self._is_guess(wanted)
        wanted = min(wanted, largest)

        offers: list[Offer] = []
        waits_for_no_cap = False
        if self._may_go_without_cap():
            offers.append(self._offer_without_cap(wanted, fits))
            waits_for_no_cap = not fits or (bool(self._gate.token_rate) and self._is_model_new())
        if not waits_for_no_cap:
            offers += self._roomy_offers(wanted, largest)
            offers.append(Offer(wanted, wanted, WORTH_WAITING_FOR, is_guess))
        return offers + self._tight_offers(wanted, is_guess)

    def _wanted_cap(self) -> int:
        """The cap that is worth waiting for."""
        endpoint = self._endpoint
        tokens_a_second = self._gate.token_rate or math.inf
        first = min(FIRST_CAP, tokens_a_second)
        above_longest = HEADROOM * endpoint.longest_output
        if self._cut_at:
            return round(max(first, above_longest, GROWTH_AFTER_CUT * self._cut_at))
        if self._quota_counts_cap():
            first = min(first, max(tokens_a_second * FIRST_QUOTA_SECONDS, LEAST_FIRST_CAP))
        if not endpoint.samples:
            return round(max(first, above_longest, SHORTEST_CAP))
        first *= FIRST_CAP_DECAY**endpoint.samples
        return round(max(first, thrifty_cap(endpoint.recent_usage), SHORTEST_CAP))

    def _largest_cap(self, wanted: int) -> int:
        """The largest cap that the provider is likely to take, and that leaves some of its quota to other calls."""
        largest = self._longest_reply()
        if refusal := self._refusal():
            largest = min(largest, refusal.cap // 2)
        if self._gate.is_short_of_tokens():
            return min(largest, wanted)
        if self._gate.token_rate:
            share_of_quota = round(self._gate.token_rate * QUOTA_SECONDS)
            return min(largest, max(wanted, share_of_quota))
        return largest

    def _longest_reply(self) -> int:
        """The most that the model can write when the budget adds no cap."""
        if self._model.default_output_cap:
            return self._model.default_output_cap
        refusal = self._refusal()
        return refusal.longest_reply if refusal else LONGEST_REPLY

    def _is_guess(self, wanted: int) -> bool:
        """Whether it is larger than the replies so far call for. The 1 allows for rounding."""
        called_for = max(HEADROOM * self._endpoint.longest_output, SHORTEST_CAP)
        return not self._cut_at and wanted > called_for + 1

    def _may_go_without_cap(self) -> bool:
        return self._has_quota() or bool(self._refusal() or self._model.default_output_cap)

    def _offer_without_cap(self, wanted: int, fits: bool) -> Offer:
        longest = self._longest_reply()
        if not fits or self._unconfirmed_refusal or self._cap_would_waste_quota(wanted):
            return Offer(None, longest, WORTH_WAITING_FOR)
        return Offer(None, longest, _shares_for(longest))

    def _cap_would_waste_quota(self, wanted: int) -> bool:
        """A quota may count the cap as if it were all used. Then no cap is best, and a short one next best."""
        if not self._has_quota():
            return False
        is_loose = wanted > USUAL_HEADROOM * self._endpoint.usual_output + SHORTEST_CAP
        return self._is_model_new() or (is_loose and self._gate.is_short_of_tokens())

    def _roomy_offers(self, wanted: int, largest: int) -> list[Offer]:
        # Between `wanted` and `safe`, a cap is known to cut some replies, and wastes more when it does.
        safe = max(wanted, round(HEADROOM * self._endpoint.longest_output))
        return [Offer(cap, cap, _shares_for(cap)) for cap in _rungs(largest, safe) if safe < cap <= largest]

    def _tight_offers(self, wanted: int, is_guess: bool) -> list[Offer]:
        usual_reply = min(self._endpoint.usual_output, wanted)
        least = max(SHORTEST_CAP, round(USUAL_HEADROOM * max(self._cut_at, usual_reply)))
        caps = [cap for cap in _rungs(wanted, least) if self._cut_at < cap <= wanted]
        return [Offer(cap, cap, LAST_RESORT, is_guess) for cap in caps]

    def _refusal(self) -> CapRefusal | None:
        return self._unconfirmed_refusal or self._endpoint.cap_refusal

    def _quota_counts_cap(self) -> bool:
        return self._gate.provider.preset.quota_counts_output_cap

    def _has_quota(self) -> bool:
        return self._quota_counts_cap() or self._gate.has_token_quota

    def _is_model_new(self) -> bool:
        return self._endpoint.samples < FIRST_REPLIES

    def cut_off(self, cap: int | None, reply: dict[str, Any], usage: Usage | None) -> bool:
        """Whether it was the budget's cap that ended the reply, and not a limit of the model's own."""
        if not cap or cap >= (self._model.default_output_cap or LONGEST_REPLY):
            return False
        finish_reason = self._endpoint.dialect.read(reply).finish_reason
        if not endings.is_at_length_limit(finish_reason):
            return False
        if usage and usage.output < cap * RUNG:  # It stopped well short of the cap.
            return False
        self._cut_at = cap
        self._endpoint.note_cut_off(cap)
        return True

    def may_be_refused(self, cap: int | None, size: int, fault: Fault) -> bool:
        """Whether the refusal may be of the cap, so that the request should be sent again with less or none."""
        if not cap or cap <= ALWAYS_TAKEN_CAP or fault.kind == "filtered" or fault.status is None:
            return False
        longest_reply = LONGEST_REPLY
        if fault.status in BAD_REQUEST_STATUSES and _ABOUT_LENGTH.search(fault.message):
            # A model that cannot take the cap cannot write that much either, even where the request is shorter.
            longest_reply = cap + size
        self._unconfirmed_refusal = CapRefusal(cap, longest_reply)
        return True

    def forget_refusal(self) -> None:
        self._unconfirmed_refusal = None

    def accepted(self) -> None:
        """The request went through, which confirms that an earlier refusal was of its cap."""
        if self._unconfirmed_refusal:
            self._endpoint.note_cap_refusal(self._unconfirmed_refusal)


def thrifty_cap(recent: Collection[Usage]) -> float:
    """The smallest cap at which the replies that it cuts off would waste little. A rare long one is asked for twice."""
    allowance = TOLERATED_WASTE * sum(usage.input + usage.output for usage in recent)
    best_cap = 0.0
    wasted_prompts = 0
    longest_first = sorted(recent, key=lambda usage: usage.output, reverse=True)
    for longer_replies, usage in enumerate(longest_first):
        # A cap that just lets this reply through cuts off each longer one, which wastes its prompt and the cap.
        cap = usage.output * HEADROOM
        if wasted_prompts + longer_replies * cap <= allowance:
            best_cap = cap
        wasted_prompts += usage.input
        if wasted_prompts > allowance:
            break
    return best_cap


def _shares_for(cap: int) -> float:
    return 1 if cap <= MODEST_CAP else LARGE_CAP_SHARE


def _rungs(top: float, bottom: float) -> list[int]:
    """Caps from `top` down to `bottom`, both included."""
    count = math.ceil(math.log(bottom / top, RUNG))
    caps = [round(top * RUNG**step) for step in range(count)]
    return [*caps, round(bottom)]
