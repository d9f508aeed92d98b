"""Accounts for the tries that give a job no result: those that fail, and probes. All that they cost is shown."""

from dataclasses import dataclass
from decimal import Decimal

from ...agent.dialects.usage import Usage
from ...models.queue import budgets
from ...models.queue.budgets import Amount, ReservationOption
from ...trail.steps import Meter, Probe, Retry
from ...upstream.faults import Fault
from ...upstream.retries.caller import Billing, Caller, Effort
from ..journal import Journal
from .budget import Budget


def meter(
    name: str, effort: Effort, cost: Decimal | None, *, failed: bool = False, usage: Usage | None = None
) -> Meter:
    """What a call to the model or tool `name` took, for the step that holds its result."""
    return Meter(
        name=name,
        failed=failed,
        tries=effort.tries,
        duration_ms=round(effort.took * 1000),
        wait_ms=round(effort.waited * 1000),
        input_tokens=usage.input if usage else None,
        output_tokens=usage.output if usage else None,
        cost=cost,
    )


@dataclass
class Bill:
    """What one step owes to one model or service."""

    journal: Journal
    name: str  # of the model or the tool
    service: str
    effort: Effort

    def retry_step(self, text: str) -> Retry:
        return Retry(text, self.service, self.effort.tries)

    def probe_step(self, fault: Fault | None) -> Probe:
        text = fault.message if fault else "it was answered, so the service is up"
        return Probe(text, self.service, tries=1)

    async def charge(self, step: Retry, cost: Decimal | None, usage: Usage | None = None, failed: bool = True) -> None:
        """The cost goes in with the commit that releases the reservation, so that a budget never misses it."""
        took = Meter(
            name=self.name,
            failed=failed,
            input_tokens=usage.input if usage else None,
            output_tokens=usage.output if usage else None,
            cost=cost,
        )
        self.journal.release_reservation()
        await self.journal.record(step, took)

    async def charge_unknown(self, estimate: Amount) -> None:
        """The try may have been billed, and did not say for how much."""
        self.journal.forfeit_reservation(estimate)
        await self.journal.commit()

    async def waive(self) -> None:
        """The try cost nothing."""
        if self.journal.has_reservation:
            self.journal.release_reservation()
            await self.journal.commit()


class ServiceBilling:
    """Bills the tries that one run of a tool makes at a service that charges by the call."""

    def __init__(self, bill: Bill, price: Decimal | None, budget: Budget, caller: Caller) -> None:
        """`price` is None if it is unknown."""
        self._bill = bill
        self._journal = bill.journal
        self._effort = bill.effort
        self._price = price
        self._budget = budget
        self._caller = caller

    def hooks(self) -> Billing:
        return Billing(self._before_try, self._after_failure, self._after_probe)

    async def _before_try(self) -> None:
        if self._budget.is_set and self._price:
            need = Amount(0, self._price * self._unrecorded_calls())
            request = budgets.ReservationRequest(self._journal.job_id, self._journal.attempt, [ReservationOption(need)])
            await self._budget.reserve(request, self._journal, self._caller)

    async def _after_failure(self, fault: Fault) -> bool:
        await self._settle(self._bill.retry_step(fault.message), fault)
        return fault.paid

    async def _after_probe(self, fault: Fault | None) -> None:
        await self._settle(self._bill.probe_step(fault), fault)

    def _unrecorded_calls(self) -> int:
        """This try, and the calls that the tool has made so far, which are not in the trail until it ends."""
        return self._effort.successes + 1

    async def _settle(self, step: Retry, fault: Fault | None) -> None:
        if fault is None or fault.paid:
            # The earlier calls are charged now too, since their reservation is released.
            cost = None if self._price is None else self._price * self._unrecorded_calls()
            self._effort.note_charged()
            await self._bill.charge(step, cost, failed=fault is not None)
        elif fault.maybe_paid and self._price:
            await self._bill.charge_unknown(Amount(0, self._price))
        elif not self._effort.successes:
            await self._bill.waive()
