"""One step's request to one model: each try, what it may cost and what it did cost, and the probe that tests it."""

import math
import re
from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from ..agent import chat
from ..agent.dialects import DIALECTS
from ..agent.dialects.common import Conversation
from ..agent.snapshot import ModelSpec
from ..models.budgets import Amount
from ..trail.encoding import encode_strictly
from ..upstream.blame import Failures
from ..upstream.caller import Billing, Effort
from ..upstream.faults import Fault
from ..upstream.parameters import reasoning_beyond_cap
from ..upstream.prices import FREE, Usage
from .billing import Bill, set_aside
from .live import LiveReply
from .output_caps import Offer, OutputCaps

if TYPE_CHECKING:
    from .job import Job

PROBE_CAP = 16  # the least that OpenAI's Responses takes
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
            except Fault as fault:
                if self._caps.may_be_refused(self.budget_cap, len(self.body), fault):
                    continue
                raise
            self._caps.accepted()
            if not self._caps.cut_off(self.budget_cap, completion["reply"], completion["usage"]):
                return completion
            text = f"the reply needs more than the {self.budget_cap:,} tokens that the budget had set aside"
            await self._charge_try(text, completion["usage"])

    async def _attempt(self) -> dict[str, Any]:
        job, cap = self._job, self._own_cap or self.budget_cap
        job.awaits_reply = True
        try:
            streamed = job.batch.row.stream and await self._stream(cap)
            return streamed or await self.endpoint.complete(self.body, self._tokens, cap)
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
            cap = await self._reserve(len(self.body), self._caps.offers())
            if cap != self.budget_cap:
                self.budget_cap = cap
                self.build()

    async def _reserve(self, size: int, offers: list[Offer]) -> int | None:
        """Set aside the most that the call can take. Returns the output cap to add to the request, if any."""
        endpoint = self.endpoint
        prompt = size + endpoint.excess.input  # no token is shorter than a byte
        beyond_cap = max(endpoint.excess.output, reasoning_beyond_cap(self.model, endpoint.gate.provider.family))
        # Looking a price up is slow, and a reply's cost grows evenly with its length.
        longest = max(offer.longest_reply for offer in offers)
        base = self._at_most(prompt, beyond_cap)
        per_token = (self._at_most(prompt, beyond_cap + longest).cost - base.cost) / longest
        options = [base + Amount(offer.longest_reply, per_token * offer.longest_reply) for offer in offers]
        choice = await set_aside(self._job, options, [offer.shares for offer in offers if offer.shares])
        return offers[choice].cap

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
            completion.update(await endpoint.complete(body, tokens, PROBE_CAP, is_probe=True))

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
