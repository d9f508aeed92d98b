"""The one layer of retries, around every outside call that a job makes.

A rate limit or an outage is waited out, so long as waiting is free. A call is given up only when the request itself
is shown to be at fault.
"""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from ...trail.steps import Retry
from ..limiter.gate import LONGEST_BLOCK, Gate, Unavailable
from .blame import Failures
from .faults import Fault

T = TypeVar("T")
Probe = Callable[[], Awaitable[object]]  # sends a small request that is known to be good, with `Caller.send_probe`
FIRST_BACKOFF = 0.25
LONGEST_BACKOFF = 10
SHORT_BACKOFF_SHARE = 0.3
TRIES_BEFORE_FALLBACK = 3
PROBE_POLL_SECONDS = 0.2
PROBE_ORDER = -1  # before every job
_OWN_FAULTS = ("too_long", "filtered", "rejected")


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
    if fault.kind in _OWN_FAULTS:
        return "Even a small request is refused. Check the account, the model and the agent's settings."
    if fault.kind == "throttled":
        return "Waiting has not helped. Check the account's quota and balance."
    if provider.family == "searxng":
        return "Check base_url, and that SearXNG's search.formats includes json."
    key = f"the key in {provider.api_key_env}" if provider.api_key_env else "whether it needs api_key_env"
    return f"Check {key}, the account's balance, and the {'model name' if ':' in gate.name else 'address'}."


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
    """Accounts for each try. Money is set aside only once the limiter has let the call through, so that a crash
    strands no more than the calls that were sent."""

    before_try: Callable[[], Awaitable[None]]
    after_failure: Callable[[Fault], Awaitable[bool | None]]  # returns whether it has put the try in the trail
    after_probe: Callable[[Fault | None], Awaitable[None]] | None = None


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
        probe: Probe | None = None,
        failures: Failures | None = None,
    ) -> T:
        """Run `attempt` under the limiter until it succeeds, or just `once` if it has side effects.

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
                        gate, attempt, effort, tokens, patient, billing, self.order, first_try=not failures.count
                    )
                except Fault as caught:
                    fault = caught
                is_recorded = billing is not None and await billing.after_failure(fault)
                if fault.kind == "account" and once:
                    raise AccountProblem(gate, fault)
                if once or fault.kind in _OWN_FAULTS:
                    raise fault
                verdict = failures.judge(fault)
                if verdict == "request":
                    raise Fault("rejected", f"{fault.message}, {failures.count} times")
                if verdict:
                    raise AccountProblem(gate, fault, is_unclear=verdict == "unclear")
                if not patient and _is_time_to_fall_back(gate, fault, failures):
                    raise Unavailable(fault.message)
                if not is_recorded and _is_worth_noting(fault, effort.tries):
                    await self._note(Retry(fault.message, gate.name, effort.tries))
                # A service that serves other requests needs no long rest.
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
        pause = min(fault.retry_after or 0, LONGEST_BLOCK)
        if fault.kind != "throttled":
            self.waiting_for = f"{gate.name} is failing, and is being retried ({fault.message})"
            pause += backoff
        elif pause > LONGEST_BACKOFF:
            self.waiting_for = f"{gate.name} asked for a long pause ({fault.retry_after:,.0f} s; {fault.message})"
        elif not gate.last_success_at:  # it may be no rate limit, so a person should see the provider's words
            self.waiting_for = f"{gate.name} asked for a pause ({fault.message})"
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
            if refuses_all := failures.was_refused_like(fault):
                gate.refusal_of_all = fault
            if refuses_all or fault.kind not in _OWN_FAULTS:  # with an objection to the probe itself, it is up
                if fault.kind != "throttled":
                    gate.probed(failed=True)
                if failures.judge_probe(fault):
                    raise AccountProblem(gate, fault) from None
                if not patient:
                    raise Unavailable(fault.message) from None
                backoff = 0 if gate.down else _backoff(sum(gate.probes), LONGEST_BACKOFF)  # the limiter has its own
                return await self._rest(gate, fault, backoff, effort, patient)
        gate.probed(failed=False)

    async def send_probe(
        self,
        gate: Gate,
        attempt: Callable[[], Awaitable[T]],
        billing: Billing | None,
        *,
        tokens: int = 0,
        patient: bool = True,
    ) -> T:
        """One try, ahead of the calls that wait for its outcome."""
        try:
            result = await self._try_once(gate, attempt, Effort(), tokens, patient, billing, PROBE_ORDER, False)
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
        attempt: Callable[[], Awaitable[T]],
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


def _is_time_to_fall_back(gate: Gate, fault: Fault, failures: Failures) -> bool:
    if fault.kind == "account":
        return gate.refusals_in_a_row == 1  # a second refusal is worth the probe that finds whose fault it is
    return fault.kind == "transient" and failures.count >= TRIES_BEFORE_FALLBACK


def _is_worth_noting(fault: Fault, tries: int) -> bool:
    """Only tries 1, 2, 4, 8 and so on, since an outage must not flood the trail. That nothing listens is said once."""
    return tries == 1 if fault.nothing_listens else tries.bit_count() == 1


def _backoff(failures: int, longest: float) -> float:
    return min(FIRST_BACKOFF * 2 ** min(failures, 10), longest) * random.uniform(0.5, 1)
