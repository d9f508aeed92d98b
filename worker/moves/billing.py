"""Accounts for the tries that give a job no result: those that fail, and probes. All that they cost is shown."""

from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING

from ...models.queue import budgets
from ...models.queue.budgets import Amount
from ...trail.steps import Meter, Probe, Retry
from ...upstream.providers.prices import Usage
from ...upstream.retries.caller import Billing, Effort
from ...upstream.retries.faults import Fault

if TYPE_CHECKING:
    from ..attempt import Job


async def set_aside(job: "Job", request: budgets.Request) -> int:
    """Wait until the batch's budget covers one of the request's options, and return which."""
    choice = await job.caller.wait(job.batch.purse.reserve(request))
    job.trail.reserved = request.options[choice]
    return choice


def forfeit(job: "Job", estimate: Amount) -> None:
    """For a try that may have been billed, and did not say for how much. `status` shows it as unrecorded."""
    if job.trail.reserved == Amount():
        job.trail.count_as_lost(estimate)
    job.trail.release_reservation(forfeit=True)


@dataclass
class Bill:
    """What one step owes to one model or service."""

    job: "Job"
    name: str  # of the model or the tool
    service: str
    effort: Effort

    def retry(self, text: str) -> Retry:
        return Retry(text, self.service, self.effort.tries)

    def probe(self, fault: Fault | None) -> Probe:
        return Probe(fault.message if fault else "it was answered, so the service is up", self.service, 1)

    async def charge(self, step: Retry, cost: Decimal | None, usage: Usage | None = None, failed: bool = True) -> None:
        """The cost goes in with the commit that gives back what was set aside, so that a budget never misses it."""
        tokens = (usage.input, usage.output) if usage else (None, None)
        self.job.trail.release_reservation()
        await self.job.record(step, Meter(self.name, failed, None, None, None, *tokens, cost))

    async def charge_unknown(self, estimate: Amount) -> None:
        forfeit(self.job, estimate)
        await self.job.commit()

    async def waive(self) -> None:
        if self.job.trail.reserved != Amount():
            self.job.trail.release_reservation()
            await self.job.commit()


def service_billing(job: "Job", tool: str, service: str, price: Decimal | None, effort: Effort) -> Billing | None:
    """For a tool's service, at `price` a call, which is None if it is unknown. A free one needs no billing."""
    if price == 0:
        return None
    bill = Bill(job, tool, service, effort)

    async def before_try() -> None:
        if job.batch.has_budget and price:
            # The calls that this run of the tool has made are not in the trail until it ends.
            need = Amount(0, price * (effort.successes + 1))
            await set_aside(job, budgets.Request(job.id, job.trail.attempt, [need]))

    async def settle(step: Retry, fault: Fault | None) -> None:
        if fault is None or fault.paid:
            # Those earlier calls are charged now too, since what was set aside for them goes back.
            calls, effort.successes = effort.successes + 1, 0
            await bill.charge(step, price and price * calls, failed=fault is not None)
        elif fault.maybe_paid and price:
            await bill.charge_unknown(Amount(0, price))
        elif not effort.successes:
            await bill.waive()

    async def after_failure(fault: Fault) -> bool:
        await settle(bill.retry(fault.message), fault)
        return fault.paid

    return Billing(before_try, after_failure, lambda fault: settle(bill.probe(fault), fault))
