"""The one layer of retries, around every outside call that a job makes.

A rate limit or an outage is waited out, however long it lasts. A call is given up only when the request itself is
shown to be at fault.
"""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from ..trail.steps import Retry
from .blame import Failures
from .faults import Fault
from .gate import LONGEST_BLOCK, Gate, Unavailable

T = TypeVar("T")
LONGEST_BACKOFF = 10
TRIES_BEFORE_FALLBACK = 3


class Interrupted(Exception):
    """The job was told to stop while it was waiting. No call is in flight."""


class AccountProblem(Exception):
    """A provider will serve no one until a person acts. The message says what to do."""

    def __init__(self, gate: Gate, fault: Fault) -> None:
        provider = gate.provider
        if fault.maybe_wrong_address:
            advice = f"It has never answered: check that it is running, and base_url under [providers.{provider.name}]."
        elif fault.kind == "transient":
            advice = "Either it is down, or this one request breaks it. Resume to keep trying, or cancel the job."
        elif provider.family == "searxng":
            advice = "Check base_url, and that SearXNG's search.formats includes json."
        else:
            key = f"the key in {provider.api_key_env}" if provider.api_key_env else "whether it needs api_key_env"
            advice = f"Check {key}, the account's balance, and the {'model name' if ':' in gate.name else 'address'}."
        super().__init__(f"{gate.name} cannot be used: {fault.message.rstrip('.')}. {advice}")


@dataclass
class Effort:
    """What one step's calls took."""

    tries: int = 0
    successes: int = 0
    waited: float = 0
    took: float = 0

    async def timed(self, attempt: Callable[[], Awaitable[T]]) -> T:
        began = time.monotonic()
        self.tries += 1
        try:
            result = await attempt()
        finally:
            self.took += time.monotonic() - began
        self.successes += 1
        return result


@dataclass
class Billing:
    """A budget's hold on a call. Money is set aside only once the limiter has let the call through, so that a crash
    strands no more than the calls that were sent."""

    before_try: Callable[[], Awaitable[None]]
    after_failure: Callable[[bool], Awaitable[None]]  # is told whether the try may have been billed


class Caller:
    """One job's way out. Its waits can be interrupted; its calls cannot."""

    def __init__(
        self, priority: int, order: int, note: Callable[[Retry], Awaitable[None]], owns_job: Callable[[], bool]
    ) -> None:
        self.priority = priority
        self.order = order
        self.interrupted = False
        self.waiting_for: str | None = None  # in words, during a long wait that is not at a gate
        self._note = note
        self._owns_job = owns_job
        self._waits: set[asyncio.Future[Any]] = set()

    def interrupt(self) -> None:
        self.interrupted = True
        for future in self._waits:
            if not future.done():
                future.set_exception(Interrupted())

    def check(self) -> None:
        """Raise unless a call may start. After a long freeze, another worker may be making that very call."""
        if self.interrupted or not self._owns_job():
            raise Interrupted

    async def wait(self, future: asyncio.Future[T]) -> T:
        if self.interrupted and not future.done():
            future.set_exception(Interrupted())
        self._waits.add(future)
        try:
            return await future
        finally:
            self._waits.discard(future)

    async def sleep(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        future = loop.create_future()
        loop.call_later(seconds, lambda: future.done() or future.set_result(None))
        await self.wait(future)

    async def call(
        self,
        gate: Gate,
        attempt: Callable[[], Awaitable[T]],
        effort: Effort,
        *,
        tokens: int = 0,
        patient: bool = True,
        once: bool = False,
        billing: Billing | None = None,
    ) -> T:
        """Run `attempt` under the limiter until it succeeds, or just `once` if it has side effects.

        Raises AccountProblem, Interrupted, a Fault of the request's own, or, unless patient, Unavailable.
        """
        failures = Failures(gate)
        try:
            while True:
                try:
                    return await self._try_once(gate, attempt, effort, tokens, patient, billing, not failures.count)
                except Fault as caught:
                    fault = caught
                if billing:
                    await billing.after_failure(fault.maybe_paid)
                if fault.kind == "account" and once:
                    raise AccountProblem(gate, fault)
                if once or fault.kind not in ("transient", "throttled", "account"):
                    raise fault
                pause = min(fault.retry_after or 0, LONGEST_BLOCK)
                if fault.kind != "throttled":
                    verdict = failures.judge(fault)
                    if verdict == "request":
                        raise Fault("rejected", f"{fault.message}, {failures.count} times")
                    if verdict:
                        raise AccountProblem(gate, fault)
                    if not patient and failures.count >= TRIES_BEFORE_FALLBACK:
                        raise Unavailable(fault.message)
                    self.waiting_for = f"{gate.name} is failing, and is being retried ({fault.message})"
                    backoff = min(0.25 * 2 ** min(failures.count, 10), LONGEST_BACKOFF)
                    pause += backoff * random.uniform(0.5, 1)
                elif pause > LONGEST_BACKOFF:
                    self.waiting_for = (
                        f"{gate.name} asked for a long pause ({fault.retry_after:,.0f} s; {fault.message})"
                    )
                if effort.tries.bit_count() == 1:  # tries 1, 2, 4, 8...: an outage must not flood the trail
                    await self._note(Retry(fault.message, gate.name, effort.tries))
                if not patient and pause > LONGEST_BACKOFF:
                    raise Unavailable(fault.message)
                effort.waited += pause
                await self.sleep(pause)
        finally:
            self.waiting_for = None

    async def _try_once(
        self,
        gate: Gate,
        attempt: Callable[[], Awaitable[T]],
        effort: Effort,
        tokens: int,
        patient: bool,
        billing: Billing | None,
        first_try: bool,
    ) -> T:
        asked = time.monotonic()
        start = await self.wait(gate.enter(self.priority, self.order, tokens, patient))
        try:
            if (delay := start - time.monotonic()) > 0.001:
                await self.sleep(delay)
            if billing:
                await billing.before_try()
            self.check()
            began = time.monotonic()
            effort.waited += began - asked
            try:
                result = await effort.timed(attempt)
            except Fault as fault:
                gate.failed(fault, first_try)
                if fault.kind != "throttled" and not fault.maybe_paid:  # after a 429, a refund would only buy another
                    gate.settle(-tokens, {})
                raise
            gate.succeeded(began, first_try)
            return result
        finally:
            gate.leave()
