"""The tries of a tool's call: how each is limited, billed and recorded, and when another follows.

A call with side effects is sent again only after a try that was turned away.
"""

import math
import random
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from ..agent.snapshot import ToolSpec
from ..trail.reasons import Reason
from ..trail.steps import Retry, Started, Step
from ..upstream.faults import Fault
from ..upstream.limiter.gate import LONGEST_BLOCK, Gate
from ..upstream.retries.blame import Failures
from ..upstream.retries.caller import (
    FIRST_BACKOFF,
    LONGEST_BACKOFF,
    AccountProblem,
    Billing,
    Caller,
    Effort,
    OutsideCall,
)
from .outcomes import ToolError, TurnedAway

T = TypeVar("T")
Try = Callable[[], Awaitable[T]]  # sends a call once
MOST_DOUBLINGS = 10  # The longest backoff is reached well before this, and the power must not overflow.
_last_success: dict[str, float] = {}  # by tool: when a call of it last got through in this process


class Tries:
    """The worker makes one for each call. The tool picks the method that suits its kind."""

    def __init__(
        self,
        spec: ToolSpec,
        call_id: str,
        caller: Caller,
        gates: list[Gate],
        effort: Effort,
        billing: Billing | None,
        record: Callable[[Step], Awaitable[None]],
    ) -> None:
        """`billing` is None for a free service. `record` commits a step to the job's trail."""
        self._spec = spec
        self._call_id = call_id
        self._caller = caller
        self._gates = gates
        self._effort = effort
        self._billing = billing
        self._record = record
        self._has_started = False  # whether the trail has the start of the current try
        self._refusals: Failures | None = None

    @property
    def gate(self) -> Gate:
        """The one gate of a tool that has a provider."""
        [gate] = self._gates
        return gate

    @property
    def is_billed(self) -> bool:
        return self._billing is not None

    async def record_start(self, idempotency_key: str | None) -> None:
        if not self._spec.read_only and not self._has_started:
            await self._record(Started(self._spec.name, self._call_id, idempotency_key))
            self._has_started = True

    async def once(self, send: Try[T]) -> T:
        """Make one try, which passes no gate."""
        return await self._effort.timed(send)

    async def once_through_gates(self, send: Try[T]) -> T:
        """Make one untimed try, for a tool that decides on the next one itself."""
        send = partial(self._noting_refusal, send)
        for gate in reversed(self._gates):
            send = partial(self._once_at, gate, send, Effort(), None)
        return await send()

    async def at_provider(self, send: Try[T], probe: Try[object] | None = None) -> T:
        """Send a call under its provider's limits, retries and billing. `probe` tells an outage from a bad call."""
        send = partial(self._noting_refusal, send)
        if self._spec.read_only or self._spec.idempotent:
            return await self._caller.call(OutsideCall(self.gate, send, self._effort, self._billing), probe)
        return await self._until_accepted(partial(self._once_at, self.gate, send, self._effort, self._billing))

    async def as_probe(self, send: Try[T]) -> T:
        """Make one try at the provider, ahead of the calls that wait for its outcome."""
        return await self._caller.send_probe(OutsideCall(self.gate, send, Effort(), self._billing))

    async def without_provider(self, send: Try[T], patience: float) -> T:
        """Send a call again after each 429.

        The 429 may be for this call alone, so the wait ends once no call to the tool has got through for `patience`
        seconds.
        """
        send = partial(self._noting_refusal, send)
        return await self._until_accepted(partial(self._effort.timed, send), patience)

    async def _noting_refusal(self, send: Try[T]) -> T:
        """If a started try is turned away, the trail says so, and no one need be asked whether it took effect."""
        try:
            return await send()
        except (Fault, TurnedAway) as trouble:
            did_nothing = isinstance(trouble, TurnedAway) or trouble.kind in ("throttled", "account")
            if self._has_started and did_nothing:
                await self._record(Retry(str(trouble), self._spec.name, self._effort.tries, self._call_id))
            raise
        finally:
            self._has_started = False

    async def _once_at(self, gate: Gate, send: Try[T], effort: Effort, billing: Billing | None) -> T:
        """Make one try under the limiter. A 429 that never clears pauses the batch."""
        try:
            return await self._caller.call_once(OutsideCall(gate, send, effort, billing))
        except Fault as fault:
            if fault.kind == "throttled":
                self._refusals = self._refusals or Failures(gate, can_probe=False)
                if self._refusals.judge(fault):
                    raise AccountProblem(gate, fault) from None
            raise

    async def _until_accepted(self, send: Try[T], patience: float = math.inf) -> T:
        began = time.monotonic()
        while True:
            try:
                result = await send()
            except Fault as fault:
                if fault.kind != "throttled":
                    raise
                stuck_since = max(began, _last_success.get(self._spec.name, 0))
                if time.monotonic() - stuck_since > patience:
                    why = f"Its service kept turning this call away, so it was not made. {fault.message}"
                    raise ToolError(why) from None
                await self._pause_after(fault)
            else:
                _last_success[self._spec.name] = time.monotonic()
                return result

    async def _pause_after(self, fault: Fault) -> None:
        name = self._spec.name
        tries = self._effort.tries
        # Only tries 1, 2, 4, 8 and so on are noted, since a long wait must not flood the trail.
        if self._spec.read_only and tries.bit_count() == 1:
            await self._record(Retry(fault.message, name, tries))
        backoff = min(FIRST_BACKOFF * 2 ** min(tries, MOST_DOUBLINGS), LONGEST_BACKOFF) * random.uniform(0.5, 1)
        asked_for = min(fault.retry_after or 0, LONGEST_BLOCK)
        pause = max(asked_for, backoff)
        self._effort.note_wait(pause)
        with self._caller.long_wait(Reason("throttled", f"the service behind {name}", fault.message)):
            await self._caller.sleep(pause)
        self._caller.check()
