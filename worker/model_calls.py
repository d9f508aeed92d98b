"""The AskModel move: one reply from the agent's model or a fallback, within the budget, staged in the trail."""

import hashlib
import random
import re
import time
from collections.abc import Awaitable
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from ..agent import chat, replies
from ..agent.snapshot import ModelSpec
from ..models.budgets import Amount
from ..trail.steps import FORMAT, Fallback, Meter, Thought
from ..upstream.caller import AccountProblem, Billing, Effort
from ..upstream.faults import Fault
from ..upstream.gate import Unavailable
from ..upstream.outside import ModelEndpoint
from ..upstream.parameters import reasoning_beyond_cap
from ..upstream.prices import FREE, Usage
from .live import LiveReply

if TYPE_CHECKING:
    from .job import Job

# A budget can only hold if each reply has a cap. Where the agent sets none, it is the largest of these that fits.
BUDGET_OUTPUT_CAPS = (4096, 2048, 1024, 512, 256)
ACCOUNT_RECHECK_SECONDS = 60


def meter(
    name: str, effort: Effort, cost: Decimal | None, *, failed: bool = False, usage: Usage | None = None
) -> Meter:
    tokens = (usage.input, usage.output) if usage else (None, None)
    return Meter(name, failed, effort.tries, round(effort.took * 1000), round(effort.waited * 1000), *tokens, cost)


async def ask_model(job: "Job") -> None:
    models = [model for model in job.agent.models if str(model) not in job.state.refused_by]
    obstacles: dict[str, Exception] = {}
    efforts = {str(model): Effort() for model in models}
    while True:
        for model in models:
            name = str(model)
            if isinstance(obstacles.get(name), Fault):
                continue
            try:
                return await _ask(job, model, efforts[name], patient=len(models) == 1)
            except (Unavailable, AccountProblem, Fault) as obstacle:
                if name not in obstacles and model is not models[-1]:
                    job.trail.stage(Fallback(str(obstacle), name), meter(name, efforts[name], FREE, failed=True))
                obstacles[name] = obstacle
        if not any(isinstance(obstacle, Unavailable) for obstacle in obstacles.values()):
            break
        job.caller.waiting_for = f"every model is down ({obstacles[str(models[0])]})"
        await job.caller.sleep(random.uniform(1, 3))

    fault = next((obstacle for obstacle in obstacles.values() if isinstance(obstacle, Fault)), None)
    if fault is None:
        raise obstacles[str(models[0])]
    cause = fault.kind if fault.kind in ("too_long", "filtered") else "rejected"
    step = replies.step_for_rejection(job.agent, job.state, cause, f"The provider refused the request: {fault}")
    await job.hold_back_if_all_fail(step)
    job.trail.stage(step, meter(str(models[-1]), efforts[str(models[-1])], FREE, failed=True))


async def _ask(job: "Job", model: ModelSpec, effort: Effort, patient: bool) -> None:
    outside = job.process.outside
    endpoint = outside.endpoint(model)
    if not patient and endpoint.problem and time.monotonic() - endpoint.problem[0] < ACCOUNT_RECHECK_SECONDS:
        raise endpoint.problem[1].with_traceback(None)
    if job.batch.row.stream:
        await job.commit()  # a watcher finds the pieces of a reply by the committed step that they follow
    body = chat.build_request(job.agent, job.state, model)
    own_cap, budget_cap = model.parameters.get(model.output_cap_field), None
    tokens = endpoint.expected_tokens(body, own_cap or (BUDGET_OUTPUT_CAPS[0] if job.batch.has_budget else None))

    async def reserve() -> None:
        nonlocal body, budget_cap
        if budget_cap := await _reserve(job, model, endpoint, len(body), own_cap):
            body = chat.build_request(job.agent, job.state, model, budget_cap)

    async def attempt() -> dict[str, Any]:
        job.awaits_reply = True
        try:
            streamed = job.batch.row.stream and await _stream(job, endpoint, body, tokens, own_cap or budget_cap)
            return streamed or await endpoint.complete(body, tokens, own_cap or budget_cap)
        finally:
            job.awaits_reply = False

    def fetch() -> Awaitable[dict[str, Any]]:
        billing = Billing(reserve, job.give_up_reservation) if job.batch.has_budget else None
        return job.caller.call(endpoint.gate, attempt, effort, tokens=tokens, patient=patient, billing=billing)

    try:
        identity = endpoint.gate.provider.account.encode() + body
        completion, cached_at = await outside.cache.get_or_fetch(job.caller, identity, job.agent.cache_seconds, fetch)
    except AccountProblem as problem:
        endpoint.problem = time.monotonic(), problem
        raise

    reply = completion["reply"]
    facts = {"request_id": completion["request_id"], "output_cap": budget_cap, "cached_at": cached_at}
    received = Thought("", str(model), hashlib.sha256(body).hexdigest(), reply, format=FORMAT, **facts)
    usage = Usage(0, 0) if cached_at else completion["usage"]
    cost = FREE if cached_at else outside.prices.of_model(model, usage) if usage else None
    job.trail.release_reservation(forfeit=usage is None)
    thought, *consequences = replies.steps_for_reply(job.agent, job.state, received)
    job.trail.stage(thought, meter(str(model), effort, cost, usage=usage))
    for step in consequences:
        job.trail.stage(step)


async def _stream(
    job: "Job", endpoint: ModelEndpoint, body: bytes, tokens: int, cap: int | None
) -> dict[str, Any] | None:
    """None if the server will not stream, which must not cost the question."""
    outside, trail = job.process.outside, job.trail
    try:
        async with LiveReply(outside.redis, outside.redactor, job.agent.protocol, trail.head, trail.attempt) as live:
            return await endpoint.complete(body, tokens, cap, live.add)
    except Fault as fault:
        if fault.kind == "rejected" and re.search(r"\bstream", fault.message, re.IGNORECASE):
            return None
        raise


async def _reserve(job: "Job", model: ModelSpec, endpoint: ModelEndpoint, size: int, own_cap: int | None) -> int | None:
    """Set aside the most that the call can take. Returns the output cap to add to the request, if any."""
    # No token is shorter than a byte. A cap near the usual reply would only buy cut-off ones.
    prompt = size + endpoint.excess.input
    least = min(1.25 * endpoint.usual_output, BUDGET_OUTPUT_CAPS[0])
    caps = [own_cap] if own_cap else [cap for cap in BUDGET_OUTPUT_CAPS if cap >= least]
    beyond_cap = max(endpoint.excess.output, reasoning_beyond_cap(model, endpoint.gate.provider.family))
    usages = [Usage(prompt, cap + beyond_cap) for cap in caps]
    prices = job.process.outside.prices
    choice = await job.reserve(
        [Amount(prompt + usage.output, prices.of_model(model, usage) or FREE) for usage in usages]
    )
    return None if own_cap else caps[choice]
