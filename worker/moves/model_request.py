"""One step's request to one model: each try, what it may cost and what it did cost, and the probe that tests it."""

import math
import re
from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from ...agent import chat
from ...agent.dialects import DIALECTS
from ...agent.dialects.common import Conversation
from ...agent.snapshot import ModelSpec
from ...models.queue.budgets import Amount, Request
from ...trail.encoding import encode_strictly
from ...upstream.providers.parameters import needs_stream, reasoning_beyond_cap
from ...upstream.providers.prices import FREE, Usage
from ...upstream.retries.blame import Failures
from ...upstream.retries.caller import Billing, Effort
from ...upstream.retries.faults import Fault
from ..budget import Outsized
from .billing import Bill, set_aside
from .live import LiveReply
from .output_caps import GROWTH_AFTER_CUT, Offer, OutputCaps

if TYPE_CHECKING:
    from ..attempt import Job

PROBE_CAP = 16  # the least that OpenAI's Responses takes
OUTSIZED_BYTES = 1000  # of a job's own text; with less, other jobs would fit no better
AMPLE_REPLY = 1024  # tokens, which an advised budget leaves room for
LATER_CALLS = 2  # likewise
PROBE_MESSAGES = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Reply with OK."}]
# A provider would refuse these in a request that has no tools and so small a cap.
_NOT_FOR_A_PROBE = ("tools", "tool_choice", "parallel_tool_calls", "response_format", "thinking", "output_config")


class ModelRequest:
    def __init__(self, job: "Job", model: ModelSpec, patient: bool) -> None:
        self.model = model
        self.patient = patient
        self.endpoint = job.process.outside.endpoint(model)
        self.effort = Effort()
        self.body = b""  # as it was last sent
        self.budget_cap: int | None = None
        self._job = job
        self._own_cap: int | None = model.parameters.get(model.output_cap_field)
        self._tokens = 0
        self._has_stood_aside = False
        # With this, a reply is streamed even though no one watches.
        self._unwatched = (lambda _: None) if needs_stream(model, self.endpoint.gate.provider.family) else None
        self._failures = Failures(self.endpoint.gate, can_probe=True)
        self._caps = OutputCaps(model, self.endpoint)

    def build(self) -> None:
        self.body = chat.build_request(self._job.agent, self._job.state, self.model, self.budget_cap)

    async def send(self) -> dict[str, Any]:
        """The reply, its usage, and the provider's id for the request. A budget's cap is never what ended it."""
        billing = Billing(self._before_try, self._after_failure)
        self._tokens = self.endpoint.expected_tokens(self.body, self._own_cap)
        while True:
            try:
                completion = await self._job.caller.call(
                    self.endpoint.gate,
                    self._attempt,
                    self.effort,
                    tokens=self._tokens,
                    patient=self.patient,
                    billing=billing,
                    probe=self._probe,
                    failures=self._failures,
                )
            except Outsized:
                self.endpoint.gate.settle(-self._tokens, {})
                await self._job.batch.let_others_go_first(self._job, self._at_most(self._own_bytes(), 0))
                self._has_stood_aside = True
                continue
            except Fault as fault:
                if self._caps.may_be_refused(self.budget_cap, len(self.body), fault):
                    continue
                if await self._is_own(fault):
                    raise
                self._caps.forget_refusal()
                continue
            self._caps.accepted()
            if not self._caps.cut_off(self.budget_cap, completion["reply"], completion["usage"]):
                return completion
            text = f"the reply needs more than the {self.budget_cap:,} tokens that the budget had set aside"
            await self._charge_try(text, completion["usage"])

    async def _is_own(self, fault: Fault) -> bool:
        if fault.kind != "rejected" or fault.status is None or fault.paid:
            return True
        gate, caller = self.endpoint.gate, self._job.caller
        return await caller.is_own_refusal(gate, fault, self._probe, self._failures, self.effort, self.patient)

    async def _attempt(self) -> dict[str, Any]:
        job, cap = self._job, self._own_cap or self.budget_cap
        job.awaits_reply = True
        try:
            streamed = job.batch.row.stream and await self._stream(cap)
            return streamed or await self.endpoint.complete(self.body, self._tokens, cap, self._unwatched)
        finally:
            job.awaits_reply = False

    async def _stream(self, cap: int | None) -> dict[str, Any] | None:
        """None if the server will not stream, which must not cost the question."""
        job = self._job
        outside, trail = job.process.outside, job.trail
        try:
            async with LiveReply(
                outside.redis, outside.redactor, job.agent.protocol, trail.head, trail.attempt
            ) as live:
                return await self.endpoint.complete(self.body, self._tokens, cap, live.add)
        except Fault as fault:
            if fault.kind == "rejected" and not fault.paid and re.search(r"\bstream", fault.message, re.IGNORECASE):
                return None
            raise

    async def _before_try(self) -> None:
        if self._job.batch.has_budget:
            cap = await self._reserve(len(self.body), self._caps.offers(), self._own_bytes())
            if cap != self.budget_cap:
                self.budget_cap = cap
                self.build()

    def _own_bytes(self) -> int:
        """By how much the request is longer than that of a new job with a short question. 0 once it has gone last."""
        if self._has_stood_aside:
            return 0
        state = self._job.state
        texts = [state.question.text, *(each.text for each in state.observations.values())]
        own = sum(len(text.encode(errors="replace")) for text in texts)
        return min(own, len(self.body)) if own > OUTSIZED_BYTES else 0

    async def _reserve(self, size: int, offers: list[Offer], own_bytes: int = 0) -> int | None:
        """Set aside the most that the call can take. Returns the output cap to add to the request, if any."""
        endpoint = self.endpoint
        prompt = size + endpoint.excess.input  # no token is shorter than a byte
        beyond_cap = max(endpoint.excess.output, reasoning_beyond_cap(self.model, endpoint.gate.provider.family))
        # Looking a price up is slow, and a reply's cost grows evenly with its length.
        longest = max(offer.longest_reply for offer in offers)
        base = self._at_most(prompt, beyond_cap)
        per_token = (self._at_most(prompt, beyond_cap + longest).cost - base.cost) / longest

        def with_reply(tokens: int) -> Amount:
            return base + Amount(tokens, per_token * tokens)

        job, shortest = self._job, offers[-1].longest_reply
        ample = with_reply(max(GROWTH_AFTER_CUT * shortest, AMPLE_REPLY) if offers[-1].cap else shortest)
        if self._has_stood_aside:  # the usual job says nothing of its later calls, or of the others like it
            ample = sum(job.batch.standing_aside.values(), ample + self._at_most(self._tokens, 0) * LATER_CALLS)
        request = Request(
            job.id,
            job.trail.attempt,
            [with_reply(offer.longest_reply) for offer in offers],
            [offer.shares for offer in offers if offer.shares],
            first_guess=next((index for index, offer in enumerate(offers) if offer.is_guess), None),
            ample=ample,
            small_call=self._at_most(prompt - own_bytes, beyond_cap + shortest) if own_bytes else None,
            per_byte=self._at_most(1, 0) if self._has_stood_aside else None,
        )
        return offers[await set_aside(job, request)].cap

    def _at_most(self, prompt: int, output: int) -> Amount:
        cost = self._job.process.outside.prices.at_most(self.model, Usage(prompt, output))
        return Amount(prompt + output, cost or FREE)

    async def _after_failure(self, fault: Fault) -> bool:
        if fault.maybe_paid:
            await self._charge_try(fault.message, fault.usage)
        else:
            await self._bill().waive()
        return fault.usage is not None

    async def _charge_try(self, text: str, usage: Usage | None) -> None:
        bill, endpoint = self._bill(), self.endpoint
        if usage:
            await bill.charge(bill.retry(text), self._cost(usage), usage)
        else:
            output = self._own_cap or endpoint.longest_output or round(endpoint.usual_output)
            await bill.charge_unknown(self._at_most(len(self.body), output))

    def _cost(self, usage: Usage) -> Decimal | None:
        return self._job.process.outside.prices.of_model(self.model, usage)

    def _bill(self) -> Bill:
        return Bill(self._job, str(self.model), self.endpoint.gate.name, self.effort)

    async def _probe(self) -> None:
        job, endpoint, bill, body = self._job, self.endpoint, self._bill(), probe_request(self.model)
        tokens = len(body) + PROBE_CAP
        completion: dict[str, Any] = {}

        async def before_try() -> None:
            if job.batch.has_budget:
                await self._reserve(len(body), [Offer(PROBE_CAP, PROBE_CAP, math.inf)])

        async def attempt() -> None:
            completion.update(await endpoint.complete(body, tokens, PROBE_CAP, self._unwatched, is_probe=True))

        async def after_probe(fault: Fault | None) -> None:
            if usage := fault.usage if fault else completion["usage"]:
                await bill.charge(bill.probe(fault), self._cost(usage), usage, failed=fault is not None)
            elif fault is None or fault.maybe_paid:
                await bill.charge_unknown(self._at_most(len(body), PROBE_CAP))
            else:
                await bill.waive()

        billing = Billing(before_try, self._after_failure, after_probe)
        await job.caller.send_probe(endpoint.gate, attempt, billing, tokens=tokens, patient=self.patient)


def probe_request(model: ModelSpec) -> bytes:
    parameters = {name: value for name, value in model.parameters.items() if name not in _NOT_FOR_A_PROBE}
    conversation = Conversation(PROBE_MESSAGES, [], True, {})
    request = DIALECTS[model.dialect].request(conversation, replace(model, parameters=parameters), PROBE_CAP)
    return encode_strictly(request)
