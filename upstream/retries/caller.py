"""The one layer of retries, around every outside call that a job makes.

A rate limit or an outage is waited out, so long as waiting is free. A call is given up only when the request itself
is shown to be at fault.
"""

import asyncio
import contextlib
import random
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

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

    before_try: Callable[[], Awaitable[None]]
    after_failure: Callable[[Fault], Awaitable[bool | None]]  # returns whether it has put the try in the trail
    after_probe: Callable[[Fault | None], Awaitable[None]] | None = None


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

    async def call(
        self,
        gate: Gate,
        send: Send[T],
        effort: Effort,
        *,
        tokens: int = 0,
        patient: bool = True,
        once: bool = False,
        billing: Billing | None = None,
        probe: Probe | None = None,
        failures: Failures | None = None,
    ) -> T:
        """Run `send` under the limiter until it succeeds, or just `once` if it has side effects.

        `tokens` is what the call is expected to take of a token quota. A call is `patient` if it has no fallback.
        `failures` carries on the count of an earlier call for the same request.
        Raises AccountProblem, Interrupted, a Fault of the request's own, or, unless patient, Unavailable.
        """
        failures = failures or Failures(gate, can_probe=probe is not None)
        try:
            while True:
                if probe and failures.count:
                    await self._wait_until_it_works(gate, probe, failures, effort, patient)
                try:
                    return await self._try_once(
                        gate, send, effort, tokens, patient, billing, self.order, first_try=not failures.count
                    )
                except Fault as caught:
                    fault = caught
                is_recorded = billing is not None and await billing.after_failure(fault)
                _raise_unless_worth_retrying(gate, fault, failures, once=once, patient=patient)
                if not is_recorded and _is_worth_noting(fault, effort.tries):
                    await self._note(Retry(fault.message, gate.name, effort.tries))
                longest = LONGEST_BACKOFF * SHORT_BACKOFF_SHARE if failures.is_suspect else LONGEST_BACKOFF
                await self._rest(gate, fault, _backoff(failures.count, longest), effort, patient)
        finally:
            self.waiting_for = None

    async def is_own_refusal(
        self, gate: Gate, fault: Fault, probe: Probe, failures: Failures, effort: Effort, patient: bool
    ) -> bool:
        """Whether a refusal in unknown words was of this request alone. If not, the service works again by now."""
        failures.note_refusal(fault)
        try:
            await self._wait_until_it_works(gate, probe, failures, effort, patient)
        finally:
            self.waiting_for = None
        return failures.is_own_refusal()

    async def _rest(self, gate: Gate, fault: Fault, backoff: float, effort: Effort, patient: bool) -> None:
        """Pause before the next try. After a 429 there is no backoff, because the limiter sets the pace."""
        pause = min(fault.retry_after or 0, LONGEST_BLOCK)
        if fault.kind != "throttled":
            self.waiting_for = Reason("failing", gate.name, fault.message)
            pause += backoff
        elif pause > LONGEST_BACKOFF:
            self.waiting_for = Reason("long_pause", gate.name, f"{fault.retry_after:,.0f} s; {fault.message}")
        elif not gate.last_success_at:  # It may be no rate limit, so a person should see the provider's words.
            self.waiting_for = Reason("throttled", gate.name, fault.message)
        if not patient and pause > LONGEST_BACKOFF:
            raise Unavailable(fault.message)
        effort.waited += pause
        await self.sleep(pause)

    async def _wait_until_it_works(
        self, gate: Gate, probe: Probe, failures: Failures, effort: Effort, patient: bool
    ) -> None:
        """One job probes the service, and the others wait for what it finds."""
        while failures.needs_probe():
            if gate.is_being_probed:
                if not patient and gate.probes and gate.probes[-1]:
                    raise Unavailable(gate.last_fault or "it is down")
                effort.waited += PROBE_POLL_SECONDS
                await self.sleep(PROBE_POLL_SECONDS)
                continue
            gate.is_being_probed = True
            try:
                await self._probe(gate, probe, failures, effort, patient)
            finally:
                gate.is_being_probed = False

    async def _probe(self, gate: Gate, probe: Probe, failures: Failures, effort: Effort, patient: bool) -> None:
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
            if not patient:
                raise Unavailable(fault.message) from None
            # During an outage the limiter spaces the probes out.
            backoff = 0 if gate.down else _backoff(sum(gate.probes), LONGEST_BACKOFF)
            await self._rest(gate, fault, backoff, effort, patient)
        else:
            gate.probed(failed=False)

    async def send_probe(
        self,
        gate: Gate,
        send: Send[T],
        billing: Billing | None,
        *,
        tokens: int = 0,
        patient: bool = True,
    ) -> T:
        """Make one try, ahead of the calls that wait for its outcome."""
        try:
            result = await self._try_once(gate, send, Effort(), tokens, patient, billing, PROBE_ORDER, first_try=False)
        except Fault as fault:
            if billing and billing.after_probe:
                await billing.after_probe(fault)
            raise
        if billing and billing.after_probe:
            await billing.after_probe(None)
        return result

    async def _try_once(
        self,
        gate: Gate,
        send: Send[T],
        effort: Effort,
        tokens: int,
        patient: bool,
        billing: Billing | None,
        order: int,
        first_try: bool,
    ) -> T:
        asked = time.monotonic()
        start = await self.wait(gate.enter(self.priority, order, tokens, patient))
        try:
            delay = start - time.monotonic()
            if delay > SHORTEST_SLEEP:
                await self.sleep(delay)
            if billing:
                await billing.before_try()
            self.check()
            began = time.monotonic()
            effort.waited += began - asked
            try:
                result = await effort.timed(send)
            except Fault as fault:
                gate.failed(fault, first_try)
                # Unused tokens go back to the quota, except after a 429, when a refund would only buy another.
                if fault.kind != "throttled" and not fault.maybe_paid:
                    gate.settle(-tokens, {})
                raise
            gate.succeeded(began, first_try)
            return result
        finally:
            gate.leave()


def _wake(sleeper: asyncio.Future[None]) -> None:
    if not sleeper.done():
        sleeper.set_result(None)


def _raise_unless_worth_retrying(gate: Gate, fault: Fault, failures: Failures, *, once: bool, patient: bool) -> None:
    if once and fault.kind == "account":
        raise AccountProblem(gate, fault)
    if once or fault.kind in REQUESTS_OWN_KINDS:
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
        return gate.refusals_in_a_row == 1  # A second refusal is worth the probe that finds whose fault it is.
    return fault.kind == "transient" and failures.count >= TRIES_BEFORE_FALLBACK


def _is_worth_noting(fault: Fault, tries: int) -> bool:
    """Only tries 1, 2, 4, 8 and so on are noted, since an outage must not flood the trail."""
    if fault.nothing_listens:  # Later tries would add nothing to this.
        return tries == 1
    return tries.bit_count() == 1


def _backoff(failures: int, longest: float) -> float:
    pause = min(FIRST_BACKOFF * 2 ** min(failures, MOST_DOUBLINGS), longest)
    return pause * random.uniform(0.5, 1)  # The jitter keeps jobs that failed together from returning together.
