"""The AskModel move: one reply from the agent's model or a fallback, staged in the trail."""

import hashlib
import random
import time
from decimal import Decimal
from typing import TYPE_CHECKING

from ...agent import replies
from ...trail.steps import FORMAT, Failure, Fallback, Meter, Step, Thought
from ...upstream.limiter.gate import Unavailable
from ...upstream.providers.prices import FREE, Usage
from ...upstream.retries.caller import AccountProblem, Effort
from ...upstream.retries.faults import Fault
from .model_request import ModelRequest

if TYPE_CHECKING:
    from ..attempt import Job

ACCOUNT_RECHECK_SECONDS = 60


def meter(
    name: str, effort: Effort, cost: Decimal | None, *, failed: bool = False, usage: Usage | None = None
) -> Meter:
    tokens = (usage.input, usage.output) if usage else (None, None)
    return Meter(name, failed, effort.tries, round(effort.took * 1000), round(effort.waited * 1000), *tokens, cost)


async def ask_model(job: "Job") -> None:
    models = [model for model in job.agent.models if str(model) not in job.state.refused_by]
    requests = [ModelRequest(job, model, patient=len(models) == 1) for model in models]
    obstacles: dict[ModelRequest, Exception] = {}
    while True:
        for request in requests:
            if isinstance(obstacles.get(request), Fault):
                continue
            try:
                return await _ask(job, request)
            except (Unavailable, AccountProblem, Fault) as obstacle:
                if request not in obstacles and request is not requests[-1]:
                    job.trail.stage(Fallback(str(obstacle), str(request.model)), _refused(request))
                obstacles[request] = obstacle
        if not any(isinstance(obstacle, Unavailable) for obstacle in obstacles.values()):
            break
        job.caller.waiting_for = f"every model is down ({obstacles[requests[0]]})"
        await job.caller.sleep(random.uniform(1, 3))

    steps = [_step_for(job, request, fault) for request, fault in obstacles.items() if isinstance(fault, Fault)]
    step = next((each for each in steps if not isinstance(each, Failure)), None)
    if step is None:
        # A model whose account is empty has not judged the request, and may yet answer it.
        if problem := next((each for each in obstacles.values() if isinstance(each, AccountProblem)), None):
            raise problem
        step = steps[0]
    await job.hold_back_if_all_fail(step)
    job.trail.stage(step, _refused(requests[-1]))


def _refused(request: ModelRequest) -> Meter:
    """Any of its tries that were billed have steps of their own."""
    return meter(str(request.model), request.effort, FREE, failed=True)


def _step_for(job: "Job", request: ModelRequest, fault: Fault) -> Step:
    message = f"The provider refused the request: {fault}"
    if fault.kind in ("too_long", "filtered"):
        return replies.step_for_rejection(job.agent, job.state, fault.kind, message)
    # Providers have more words for "too long" than any list can hold.
    if fault.status in (400, 422) and len(request.body) > request.endpoint.longest_request:
        shorter = replies.step_for_rejection(job.agent, job.state, "too_long", message)
        if not isinstance(shorter, Failure):
            return shorter
    return replies.step_for_rejection(job.agent, job.state, "rejected", message)


async def _ask(job: "Job", request: ModelRequest) -> None:
    outside, model, endpoint = job.process.outside, request.model, request.endpoint
    if not request.patient and endpoint.problem and time.monotonic() - endpoint.problem[0] < ACCOUNT_RECHECK_SECONDS:
        raise endpoint.problem[1].with_traceback(None)
    if job.batch.row.stream:
        await job.commit()  # a watcher finds the pieces of a reply by the committed step that they follow
    request.build()
    try:
        identity = endpoint.gate.provider.account.encode() + request.body
        seconds = job.agent.cache_seconds
        completion, cached_at = await outside.cache.get_or_fetch(job.caller, identity, seconds, request.send)
    except AccountProblem as problem:
        endpoint.problem = time.monotonic(), problem
        raise

    reply = completion["reply"]
    facts = {"request_id": completion["request_id"], "output_cap": request.budget_cap, "cached_at": cached_at}
    received = Thought("", str(model), hashlib.sha256(request.body).hexdigest(), reply, format=FORMAT, **facts)
    usage = Usage(0, 0) if cached_at else completion["usage"]
    cost = FREE if cached_at else outside.prices.of_model(model, usage) if usage else None
    job.trail.release_reservation(forfeit=usage is None)
    thought, *consequences = replies.steps_for_reply(job.agent, job.state, received)
    job.trail.stage(thought, meter(str(model), request.effort, cost, usage=usage))
    for step in consequences:
        job.trail.stage(step)
