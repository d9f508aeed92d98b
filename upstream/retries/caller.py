"""The one layer of retries, around every outside call that a job makes.

A rate limit or an outage is waited out, so long as waiting is free. A call is given up only when the request itself
is shown to be the cause.
"""

import asyncio
import contextlib
import random
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ...trail.reasons import Reason
from ...trail.steps import Retry
from ..faults import REQUESTS_OWN_KINDS, Fault
from ..limiter.gate import LONGEST_BLOCK, Gate, Unavailable
from .blame import Failures

T = TypeVar("T")
Send = Callable[[], Awaitable[T]]  # makes one try, and raises a Fault if it fails
Probe = Callable[[], Awaitable[object]]  # sends a small request that is known to be good, with `Caller.send_probe`

# The pause between tries doubles from the first to the longest, in seconds.
FIRST_BACKOFF = 0.25
LONGEST_BACKOFF = 10
MOST_DOUBLINGS = 10  # The pause is at its longest well before this, and a long outage must not overflow a float.
SHORT_BACKOFF_SHARE = 0.3  # A service that serves other requests needs only this much of the longest pause.
TRIES_BEFORE_FALLBACK = 3  # Fewer would hand a job to another model over a hiccup.
PROBE_POLL_SECONDS = 0.2  # A job that waits for another's probe looks this often.
PROBE_ORDER = -1  # A probe goes ahead of every job at the gate.
SHORTEST_SLEEP = 0.001  # The event loop cannot time a shorter delay.


class Interrupted(Exception):
    """The job was told to stop while it was waiting. No call is in flight."""


class AccountProblem(Exception):
    """A provider will serve no one until a person acts. The message says what to do."""

    def __init__(self, gate: Gate, fault: Fault, *, is_unclear: bool = False) -> None:
        advice = fault.advice or _advice(gate, fault, is_unclear)
        super().__init__(f"{gate.name} cannot be used: {fault.message.rstrip('.。')}. {advice}")


def _advice(gate: Gate, fault: Fault, is_unclear: bool) -> str:
    provider = gate.provider
    if is_unclear:
        return "Either it is down, or this one request breaks it. Resume to keep trying, or cancel the job."
    if fault.nothing_listens:
        return f"Start its server, or correct base_url under [providers.{provider.name}]."
    if fault.maybe_wrong_address and not gate.has_answered:
        return f"It has never answered: check that it is running, and base_url under [providers.{provider.name}]."
    if fault.kind == "transient":
        return "Even a small request fails, and each try may be billed. Resume once it works again."
    if fault.kind in REQUESTS_OWN_KINDS:
        return "Even a small request is refused. Check the account, the model and the agent's settings."
    if fault.kind == "throttled":
        return "Waiting has not helped. Check the account's quota and balance."
    if provider.family == "searxng":
        return "Check base_url, and that SearXNG's search.formats includes json."
    key = f"the key in {provider.api_key_env}" if provider.api_key_env else "whether it needs api_key_env"
    target = "model name" if gate.model else "address"
    return f"Check {key}, the account's balance, and the {target}."


@dataclass
class Effort:
    """What one step's calls took."""

    tries: int = 0
    successes: int = 0
    waited: float = 0  # seconds at the gate and between tries
    took: float = 0  # seconds in the tries themselves

    async def timed(self, send: Send[T]) -> T:
        began = time.monotonic()
        self.tries += 1
        try:
            result = await send()
        finally:
            self.took += time.monotonic() - began
        self.successes += 1
        return result

    def note_wait(self, seconds: float) -> None:
        self.waited += seconds

    def note_charged(self) -> None:
        """The successes so far are in the trail by now, so the step must not be charged for them again."""
        self.successes = 0


@dataclass
class Billing:
    """The hooks that account for each try.

    Money is set aside only once the limiter has let the call through, so that a crash strands no more than the calls
    that were sent.
    """

    # It reserves the most that the try can cost, and may wait for the budget.
    before_try: Callable[[], Awaitable[None]]
    # It charges or waives a failed try, and returns whether it has put the try in the trail.
    after_failure: Callable[[Fault], Awaitable[bool | None]]
    # It charges or waives a probe. It is given None if the probe succeeded.
    after_probe: Callable[[Fault | None], Awaitable[None]] | None = None


@dataclass
class OutsideCall(Generic[T]):
    """What to send, and the terms on which each try of it is made."""

    gate: Gate
    send: Send[T]
    effort: Effort  # The tries and the waits are added to it.
    billing: Billing | None = None  # A free service needs none.
    tokens: int = 0  # what a try is expected to take of a token quota
    patient: bool = True  # A patient call waits out an outage. Any other raises Unavailable, as it has a fallback.


class Caller:
    """Makes the outside calls of one job. Its waits can be interrupted, and its calls cannot."""

    def __init__(
        self, priority: int, order: int, note: Callable[[Retry], Awaitable[None]], owns_job: Callable[[], bool]
    ) -> None:
        """`order` ranks jobs of the same priority at a gate, and `note` puts a failed try in the job's trail."""
        self.priority = priority
        self.order = order
        self.interrupted = False
        self.waiting_for: Reason | None = None  # set during a long wait that is not at a gate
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
        """Await a future, unless the job is interrupted first."""
        if self.interrupted and not future.done():
            future.set_exception(Interrupted())
        self._waits.add(future)
        try:
            return await future
        finally:
            self._waits.discard(future)

    @contextlib.contextmanager
    def long_wait(self, reason: Reason) -> Iterator[None]:
        """Meanwhile, `status` gives this reason for what holds the job up."""
        self.waiting_for = reason
        try:
            yield
        finally:
            self.waiting_for = None

    async def sleep(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        future = loop.create_future()
        loop.call_later(seconds, _wake, future)
        await self.wait(future)

    async def call(self, call: OutsideCall[T], probe: Probe | None = None, failures: Failures | None = None) -> T:
        """Try the call under the limiter until it succeeds.

        `failures` carries on the count of an earlier call for the same request.
        Raises AccountProblem, Interrupted, a Fault of the request's own, or, unless it is patient, Unavailable.
        """
        failures = failures or Failures(call.gate, can_probe=probe is not None)
        try:
            while True:
                if probe and failures.count:
                    await self._wait_until_it_works(call, probe, failures)
                try:
                    return await self._try(call, self.order, first_try=not failures.count)
                except Fault as caught:
                    fault = caught
                await self._prepare_next_try(call, fault, failures)
        finally:
            self.waiting_for = None

    async def call_once(self, call: OutsideCall[T]) -> T:
        """Make a single try under the limiter, for a call with side effects."""
        try:
            return await self._try(call, self.order, first_try=True)
        except Fault as fault:
            if call.billing:
                await call.billing.after_failure(fault)
            if fault.kind == "account":
                raise AccountProblem(call.gate, fault) from None
            raise
        finally:
            self.waiting_for = None

    async def send_probe(self, call: OutsideCall[T]) -> T:
        """Make one try, ahead of the calls that wait for its outcome."""
        after_probe = call.billing.after_probe if call.billing else None
        try:
            result = await self._try(call, PROBE_ORDER, first_try=False)
        except Fault as fault:
            if after_probe:
                await after_probe(fault)
            raise
        if after_probe:
            await after_probe(None)
        return result

    async def is_own_refusal(self, call: OutsideCall[T], fault: Fault, probe: Probe, failures: Failures) -> bool:
        """Whether a refusal in unknown words was of this request alone. If not, the service works again by now."""
        failures.note_refusal(fault)
        try:
            await self._wait_until_it_works(call, probe, failures)
        finally:
            self.waiting_for = None
        return failures.is_own_refusal()

    async def _prepare_next_try(self, call: OutsideCall[T], fault: Fault, failures: Failures) -> None:
        """Account for the failed try, and pause. Raises if there is to be no next try."""
        is_recorded = call.billing is not None and await call.billing.after_failure(fault)
        _raise_unless_worth_retrying(call.gate, fault, failures, patient=call.patient)
        if not is_recorded and _is_worth_noting(fault, call.effort.tries):
            await self._note(Retry(fault.message, call.gate.name, call.effort.tries))
        longest = LONGEST_BACKOFF * SHORT_BACKOFF_SHARE if failures.is_suspect else LONGEST_BACKOFF
        await self._rest(call, fault, _backoff(failures.count, longest))

    async def _rest(self, call: OutsideCall[T], fault: Fault, backoff: float) -> None:
        """Pause before the next try. After a 429 there is no backoff, because the limiter sets the pace."""
        gate = call.gate
        pause = min(fault.retry_after or 0, LONGEST_BLOCK)
        if fault.kind != "throttled":
            self.waiting_for = Reason("failing", gate.name, fault.message)
            pause += backoff
        elif pause > LONGEST_BACKOFF:
            self.waiting_for = Reason("long_pause", gate.name, f"{fault.retry_after:,.0f} s; {fault.message}")
        elif not gate.last_success_at:  # It may be no rate limit, so a person should see the provider's words.
            self.waiting_for = Reason("throttled", gate.name, fault.message)
        if not call.patient and pause > LONGEST_BACKOFF:
            raise Unavailable(fault.message)
        call.effort.waited += pause
        await self.sleep(pause)

    async def _wait_until_it_works(self, call: OutsideCall[T], probe: Probe, failures: Failures) -> None:
        """One job probes the service, and the others wait for what it finds."""
        gate = call.gate
        while failures.needs_probe():
            if gate.is_being_probed:
                if not call.patient and gate.probes and gate.probes[-1]:
                    raise Unavailable(gate.last_fault or "it is down")
                call.effort.waited += PROBE_POLL_SECONDS
                await self.sleep(PROBE_POLL_SECONDS)
                continue
            gate.is_being_probed = True
            try:
                await self._probe(call, probe, failures)
            finally:
                gate.is_being_probed = False

    async def _probe(self, call: OutsideCall[T], probe: Probe, failures: Failures) -> None:
        gate = call.gate
        try:
            await probe()
        except Fault as fault:
            if failures.was_refused_like(fault):
                gate.refusal_of_all = fault
            elif fault.kind in REQUESTS_OWN_KINDS:  # A service that objects to the probe itself is up.
                gate.probed(failed=False)
                return
            if fault.kind != "throttled":
                gate.probed(failed=True)
            if failures.judge_probe(fault):
                raise AccountProblem(gate, fault) from None
            if not call.patient:
                raise Unavailable(fault.message) from None
            # During an outage the limiter spaces the probes out.
            backoff = 0 if gate.down else _backoff(sum(gate.probes), LONGEST_BACKOFF)
            await self._rest(call, fault, backoff)
        else:
            gate.probed(failed=False)

    async def _try(self, call: OutsideCall[T], order: int, *, first_try: bool) -> T:
        """Pass the gate, reserve the money, send, and tell the gate how it went."""
        gate = call.gate
        asked = time.monotonic()
        start = await self.wait(gate.enter(self.priority, order, call.tokens, call.patient))
        try:
            delay = start - time.monotonic()
            if delay > SHORTEST_SLEEP:
                await self.sleep(delay)
            if call.billing:
                await call.billing.before_try()
            self.check()
            began = time.monotonic()
            call.effort.waited += began - asked
            try:
                result = await call.effort.timed(call.send)
            except Fault as fault:
                gate.failed(fault, first_try)
                # Unused tokens go back to the quota, except after a 429, when a refund would only buy another.
                if fault.kind != "throttled" and not fault.maybe_paid:
                    gate.settle(-call.tokens, {})
                raise
            gate.succeeded(began, first_try)
            return result
        finally:
            gate.leave()


def _wake(sleeper: asyncio.Future[None]) -> None:
    if not sleeper.done():
        sleeper.set_result(None)


def _raise_unless_worth_retrying(gate: Gate, fault: Fault, failures: Failures, *, patient: bool) -> None:
    if fault.kind in REQUESTS_OWN_KINDS:
        raise fault
    blame = failures.judge(fault)
    if blame == "request":
        raise Fault("rejected", f"{fault.message}, {failures.count} times")
    if blame:
        raise AccountProblem(gate, fault, is_unclear=blame == "unclear")
    if not patient and _is_time_to_fall_back(gate, fault, failures):
        raise Unavailable(fault.message)


def _is_time_to_fall_back(gate: Gate, fault: Fault, failures: Failures) -> bool:
    if fault.kind == "account":
        return gate.refusals_in_a_row == 1  # A second refusal is worth the probe that finds the cause.
    return fault.kind == "transient" and failures.count >= TRIES_BEFORE_FALLBACK


def _is_worth_noting(fault: Fault, tries: int) -> bool:
    """Only tries 1, 2, 4, 8 and so on are noted, since an outage must not flood the trail."""
    if fault.nothing_listens:  # Later tries would add nothing to this.
        return tries == 1
    return tries.bit_count() == 1


def _backoff(failures: int, longest: float) -> float:
    pause = min(FIRST_BACKOFF * 2 ** min(failures, MOST_DOUBLINGS), longest)
    return pause * random.uniform(0.5, 1)  # The jitter keeps jobs that failed together from returning together.
