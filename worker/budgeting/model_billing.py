"""The money side of one request to a model: what each try reserves, and what a try without a result costs."""

from ...agent.dialects.usage import Usage
from ...agent.snapshot import ModelSpec
from ...models.queue import budgets
from ...models.queue.budgets import Amount, ReservationOption
from ...upstream.endpoint import ModelEndpoint
from ...upstream.faults import Fault
from ...upstream.providers.prices import FREE, Prices
from ...upstream.retries.caller import Caller, Effort
from ..journal import Journal
from .billing import Bill
from .budget import Budget
from .output_caps import GROWTH_AFTER_CUT, Offer

# The higher budget that a pause advises leaves room for a reply of this many tokens, and for this many later calls.
AMPLE_REPLY = 1024
LATER_CALLS = 2


class ModelBilling:
    """Sizes are in bytes. A request is priced as if each byte were a token, since no token is shorter."""

    def __init__(
        self,
        model: ModelSpec,
        endpoint: ModelEndpoint,
        effort: Effort,
        prices: Prices,
        budget: Budget,
        journal: Journal,
        caller: Caller,
    ) -> None:
        self._model = model
        self._endpoint = endpoint
        self._gate = endpoint.gate
        self._prices = prices
        self._budget = budget
        self._journal = journal
        self._caller = caller
        self._bill = Bill(journal, str(model), self._gate.name, effort)
        self._has_stood_aside = False

    @property
    def has_budget(self) -> bool:
        return self._budget.is_set

    async def reserve(self, size: int, offers: list[Offer], expected_tokens: int, own_size: int = 0) -> int | None:
        """Reserve the most that a try can take. Returns the output cap to add to its request, if any.

        `own_size` is the part of the request that other jobs would not have. If it is given, and only this part keeps
        the request from fitting, Outsized is raised. That happens at most once.
        """
        # Some providers count more input than was sent, or write more than the cap allows.
        excess = self._endpoint.excess
        prompt = size + excess.input
        reasoning = self._endpoint.dialect.reasoning_beyond_cap(self._model, self._gate.provider.family)
        beyond_cap = max(excess.output, reasoning)

        # Looking a price up is slow, and a reply's cost grows evenly with its length.
        longest = max(offer.longest_reply for offer in offers)
        base = self._at_most(prompt, beyond_cap)
        per_token = (self._at_most(prompt, beyond_cap + longest).cost - base.cost) / longest

        def with_reply(tokens: int) -> Amount:
            return base + Amount(tokens, per_token * tokens)

        options = [ReservationOption(with_reply(offer.longest_reply), offer.shares, offer.is_guess) for offer in offers]
        shortest = offers[-1].longest_reply
        advised = with_reply(max(GROWTH_AFTER_CUT * shortest, AMPLE_REPLY) if offers[-1].cap else shortest)
        advised_per_byte = None
        small_call = None
        if self._has_stood_aside:
            # This job is far larger than the usual one. So the advice must count its later calls, and the other
            # large jobs, one by one.
            advised += self._at_most(expected_tokens, 0) * LATER_CALLS
            advised = sum(self._budget.standing_aside, advised)
            advised_per_byte = self._at_most(1, 0)
        elif own_size:
            small_call = self._at_most(prompt - own_size, beyond_cap + shortest)
        request = budgets.ReservationRequest(
            self._journal.job_id,
            self._journal.attempt,
            options,
            small_call=small_call,
            advised=advised,
            advised_per_byte=advised_per_byte,
        )
        choice = await self._budget.reserve(request, self._journal, self._caller)
        return offers[choice].cap

    async def let_others_go_first(self, own_size: int) -> None:
        await self._budget.let_others_go_first(self._caller, self._at_most(own_size, 0))
        self._has_stood_aside = True

    async def settle_failure(self, fault: Fault, size: int) -> bool:
        """Returns whether it has put the try in the trail."""
        if fault.maybe_paid:
            await self.charge_try(fault.message, fault.usage, size)
        else:
            await self._bill.waive()
        return fault.usage is not None

    async def charge_try(self, why: str, usage: Usage | None, size: int) -> None:
        """Charge for a try whose reply is not used."""
        if usage:
            cost = self._prices.of_model(self._model, usage)
            await self._bill.charge(self._bill.retry_step(why), cost, usage)
        else:
            output = self._model.own_output_cap or self._endpoint.longest_output or round(self._endpoint.usual_output)
            await self._bill.charge_unknown(self._at_most(size, output))

    async def settle_probe(self, fault: Fault | None, usage: Usage | None, size: int, cap: int) -> None:
        if usage:
            cost = self._prices.of_model(self._model, usage)
            await self._bill.charge(self._bill.probe_step(fault), cost, usage, failed=fault is not None)
        elif fault is None or fault.maybe_paid:
            await self._bill.charge_unknown(self._at_most(size, cap))
        else:
            await self._bill.waive()

    def _at_most(self, prompt: int, output: int) -> Amount:
        cost = self._prices.at_most(self._model, Usage(prompt, output))
        return Amount(prompt + output, cost or FREE)
