"""One step's request to one model: its tries, and the probe that tells an outage from a bad request."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager

from ...agent.dialects.base import Piece
from ...agent.dialects.usage import Usage
from ...agent.model_requests import PROBE_CAP, build_request, probe_request
from ...agent.snapshot import ModelSpec, Snapshot
from ...agent.state import State
from ...models.queue.budgets import WORTH_WAITING_FOR
from ...upstream.endpoint import Completion, ModelEndpoint
from ...upstream.faults import Fault
from ...upstream.retries.blame import Failures
from ...upstream.retries.caller import Billing, Caller, Effort, OutsideCall
from ..budgeting.budget import Outsized
from ..budgeting.model_billing import ModelBilling
from ..budgeting.output_caps import Offer, OutputCaps
from .live import LiveReply

OUTSIZED_BYTES = 1000  # If a job's own text is shorter than this, other jobs would fit the budget no better.
_ABOUT_STREAMING = re.compile(r"\bstream", re.IGNORECASE)


class ModelRequest:
    def __init__(
        self,
        agent: Snapshot,
        state: State,
        caller: Caller,
        model: ModelSpec,
        endpoint: ModelEndpoint,
        effort: Effort,
        billing: ModelBilling,
        *,
        patient: bool,
        awaiting_reply: Callable[[], AbstractContextManager[None]],
        open_live_reply: Callable[[], LiveReply] | None,
    ) -> None:
        """A `patient` request waits out an outage, as it has no model to fall back on."""
        self.model = model
        self.endpoint = endpoint
        self.effort = effort
        self.patient = patient
        self.body = b""  # as it was last sent
        self.budget_cap: int | None = None  # the output cap that the budget has put in the body
        self._agent = agent
        self._state = state
        self._caller = caller
        self._billing = billing
        self._awaiting_reply = awaiting_reply
        self._open_live_reply = open_live_reply
        self._gate = endpoint.gate
        self._expected_tokens = 0
        # Some models reply only in a stream, even when no one watches.
        self._unwatched = _ignore if endpoint.dialect.needs_stream(model, self._gate.provider.family) else None
        self._failures = Failures(self._gate, can_probe=True)
        self._caps = OutputCaps(model, endpoint)

    def build(self) -> None:
        self.body = build_request(self._agent, self._state, self.model, self.budget_cap)

    def cache_identity(self) -> bytes:
        return self._gate.provider.account.encode() + self.body

    def is_longer_than_any_answered(self) -> bool:
        return len(self.body) > self.endpoint.longest_request

    async def send(self) -> Completion:
        """The reply, its usage, and the provider's id for the request. A budget's cap is never what ended it."""
        self._expected_tokens = self.endpoint.expected_tokens(self.body, self.model.own_output_cap)
        billing = Billing(self._before_try, self._after_failure)
        call = OutsideCall(self._gate, self._try, self.effort, billing, self._expected_tokens, self.patient)
        while True:
            try:
                completion = await self._caller.call(call, self._probe, self._failures)
            except Outsized:
                self._gate.settle(-self._expected_tokens, {})
                await self._billing.let_others_go_first(self._own_size())
                continue
            except Fault as fault:
                if self._caps.may_be_refused(self.budget_cap, len(self.body), fault):
                    continue
                if await self._is_request_to_blame(call, fault):
                    raise
                self._caps.forget_refusal()
                continue
            self._caps.accepted()
            if not self._caps.cut_off(self.budget_cap, completion["reply"], completion["usage"]):
                return completion
            why = f"the reply needs more than the {self.budget_cap:,} tokens that the budget had set aside"
            await self._billing.charge_try(why, completion["usage"], len(self.body))

    async def _is_request_to_blame(self, call: OutsideCall[Completion], fault: Fault) -> bool:
        """A refusal in unknown words may be one that every request gets for now, which a probe finds out."""
        if fault.kind != "rejected" or fault.status is None or fault.paid:
            return True
        return await self._caller.is_own_refusal(call, fault, self._probe, self._failures)

    async def _try(self) -> Completion:
        cap = self.model.own_output_cap or self.budget_cap
        with self._awaiting_reply():
            if self._open_live_reply:
                try:
                    async with self._open_live_reply() as live:
                        return await self.endpoint.complete(self.body, self._expected_tokens, cap, live.add)
                except Fault as fault:
                    if not _refuses_to_stream(fault):  # A server that will not stream must not cost the question.
                        raise
            return await self.endpoint.complete(self.body, self._expected_tokens, cap, self._unwatched)

    async def _before_try(self) -> None:
        if not self._billing.has_budget:
            return
        cap = await self._billing.reserve(len(self.body), self._caps.offers(), self._expected_tokens, self._own_size())
        if cap != self.budget_cap:
            self.budget_cap = cap
            self.build()

    async def _after_failure(self, fault: Fault) -> bool:
        return await self._billing.settle_failure(fault, len(self.body))

    def _own_size(self) -> int:
        """By how many bytes the request is longer than that of a new job with a short question."""
        texts = [self._state.question.text, *(result.text for result in self._state.observations.values())]
        size = sum(len(text.encode(errors="replace")) for text in texts)
        return min(size, len(self.body)) if size > OUTSIZED_BYTES else 0

    async def _probe(self) -> None:
        body = probe_request(self.model)
        tokens = len(body) + PROBE_CAP
        usage: Usage | None = None

        async def before_try() -> None:
            if self._billing.has_budget:
                await self._billing.reserve(
                    len(body), [Offer(PROBE_CAP, PROBE_CAP, WORTH_WAITING_FOR)], self._expected_tokens
                )

        async def send() -> None:
            nonlocal usage
            completion = await self.endpoint.complete(body, tokens, PROBE_CAP, self._unwatched, is_probe=True)
            usage = completion["usage"]

        async def after_probe(fault: Fault | None) -> None:
            await self._billing.settle_probe(fault, fault.usage if fault else usage, len(body), PROBE_CAP)

        billing = Billing(before_try, self._after_failure, after_probe)
        await self._caller.send_probe(OutsideCall(self._gate, send, Effort(), billing, tokens, self.patient))


def _refuses_to_stream(fault: Fault) -> bool:
    return fault.kind == "rejected" and not fault.paid and bool(_ABOUT_STREAMING.search(fault.message))


def _ignore(_: Piece) -> None:
    pass
