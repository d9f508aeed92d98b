"""Accounts for the tries that give a job no result: those that fail, and probes. All that they cost is shown."""

from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING

from ..models import budgets
from ..models.budgets import Amount
from ..trail.steps import Meter, Retry
from ..upstream.caller import Billing, Effort
from ..upstream.faults import Fault
from ..upstream.prices import Usage

if TYPE_CHECKING:
    from .job import Job

PROBE_PASSED = "a probe was answered, so the service is up"


async def set_aside(job: "Job", options: list[Amount], shares: list[float]) -> int:
    """Wait until the batch's budget covers one of the options, and return which."""
    request = budgets.Request(job.id, job.trail.attempt, options, shares)
    choice = await job.caller.wait(job.batch.purse.reserve(request))
    job.trail.reserved = options[choice]
    return choice


@dataclass
class Bill:
    """What one step owes to one model or service."""

    job: "Job"
    name: str  # of the model or the tool
    service: str
    effort: Effort

    async def charge(self, text: str, cost: Decimal | None, usage: Usage | None = None, *, failed: bool = True) -> None:
        """The cost goes in with the commit that gives back what was set aside, so that a budget never misses it."""
        tokens = {"input_tokens": usage.input, "output_tokens": usage.output} if usage else {}
        self.job.trail.release_reservation()
        await self.job.record(self._step(text), Meter(self.name, failed, cost=cost, **tokens))

    async def charge_unknown(self, estimate: Amount) -> None:
        """For a try that may have been billed, and did not say for how much. `status` shows it as unrecorded."""
        trail = self.job.trail
        if trail.reserved == Amount():
            trail.count_as_lost(estimate)
        trail.release_reservation(forfeit=True)
        await self.job.commit()

    async def waive(self) -> None:
        if self.job.trail.reserved != Amount():
            self.job.trail.release_reservation()
            await self.job.commit()

    def _step(self, text: str) -> Retry:
        return Retry(text, self.service, self.effort.tries)


def service_billing(job: "Job", tool: str, service: str, price: Decimal | None, effort: Effort) -> Billing | None:
    """For a tool's service, at `price` a call, which is None if it is unknown. A free one needs no billing."""
    if price == 0:
        return None
    bill, one_call = Bill(job, tool, service, effort), Amount(0, price or Decimal(0))

    async def before_try() -> None:
        if job.batch.has_budget and price:
            # The calls that this run of the tool has made are not in the trail until it ends.
            await set_aside(job, [Amount(0, price * (effort.successes + 1))], [float("inf")])

    async def charged_with_earlier_calls(text: str, *, failed: bool) -> None:
        calls, effort.successes = effort.successes + 1, 0
        await bill.charge(text, price and price * calls, failed=failed)

    async def after_failure(fault: Fault) -> bool:
        if fault.paid:
            await charged_with_earlier_calls(fault.message, failed=True)
        elif fault.maybe_paid and price:
            await bill.charge_unknown(one_call)
        elif not effort.successes:
            await bill.waive()
        return fault.paid

    return Billing(before_try, after_failure, lambda: charged_with_earlier_calls(PROBE_PASSED, failed=False))
