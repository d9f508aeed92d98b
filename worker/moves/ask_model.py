"""The AskModel move: one reply from the agent's model, or from one of its fallbacks."""

import hashlib
import random
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from ...agent import replies
from ...agent.dialects.usage import Usage
from ...agent.snapshot import ModelSpec, Snapshot
from ...agent.state import State
from ...trail.reasons import Reason
from ...trail.steps import FORMAT, Failure, Fallback, Meter, Step, Thought
from ...upstream.connections import Upstream
from ...upstream.endpoint import Completion
from ...upstream.faults import Fault
from ...upstream.limiter.gate import Unavailable
from ...upstream.providers.prices import FREE
from ...upstream.retries.caller import AccountProblem, Caller, Effort
from ..budgeting.billing import meter
from ..budgeting.budget import Budget
from ..budgeting.model_billing import ModelBilling
from ..budgeting.output_caps import BAD_REQUEST_STATUSES
from ..journal import Journal
from .live import LiveReply
from .model_request import ModelRequest

ALL_DOWN_PAUSE_SECONDS = (1, 3)  # The pause is random, so that the jobs do not all come back at once.

Obstacles = dict[ModelRequest, Unavailable | AccountProblem | Fault]


class ModelOutcome(NamedTuple):
    step: Step  # the thought, or what follows from every model's refusal
    meter: Meter
    consequences: Sequence[Step] = ()  # what was read from the reply, such as actions or an answer


class ModelAsker:
    def __init__(
        self,
        agent: Snapshot,
        state: State,
        journal: Journal,
        caller: Caller,
        budget: Budget,
        upstream: Upstream,
        *,
        awaiting_reply: Callable[[], AbstractContextManager[None]],
        is_watched: bool,
    ) -> None:
        """`awaiting_reply` is entered for as long as a try is in flight. A reply that `is_watched` is streamed."""
        self._agent = agent
        self._state = state
        self._journal = journal
        self._caller = caller
        self._budget = budget
        self._upstream = upstream
        self._prices = upstream.prices
        self._cache = upstream.cache
        self._awaiting_reply = awaiting_reply
        self._is_watched = is_watched

    async def ask(self) -> ModelOutcome:
        """Ask each model in order. While one of them is only down, go round again."""
        models = [model for model in self._agent.models if str(model) not in self._state.refused_by]
        requests = [self._request_to(model, patient=len(models) == 1) for model in models]
        obstacles: Obstacles = {}
        while True:
            for request in requests:
                if isinstance(obstacles.get(request), Fault):
                    continue  # This model has refused the request itself, and would do so again.
                try:
                    return await self._ask_one(request)
                except (Unavailable, AccountProblem, Fault) as obstacle:
                    if request not in obstacles and request is not requests[-1]:
                        self._journal.stage(Fallback(str(obstacle), str(request.model)), _meter_of_refusal(request))
                    obstacles[request] = obstacle
            if not any(isinstance(obstacle, Unavailable) for obstacle in obstacles.values()):
                return ModelOutcome(self._step_after_refusals(obstacles), _meter_of_refusal(requests[-1]))
            with self._caller.long_wait(Reason("all_models_down", detail=str(obstacles[requests[0]]))):
                await self._caller.sleep(random.uniform(*ALL_DOWN_PAUSE_SECONDS))

    def _request_to(self, model: ModelSpec, *, patient: bool) -> ModelRequest:
        endpoint = self._upstream.endpoint(model)
        effort = Effort()
        billing = ModelBilling(model, endpoint, effort, self._prices, self._budget, self._journal, self._caller)
        return ModelRequest(
            self._agent,
            self._state,
            self._caller,
            model,
            endpoint,
            effort,
            billing,
            patient=patient,
            awaiting_reply=self._awaiting_reply,
            open_live_reply=self._open_live_reply if self._is_watched else None,
        )

    def _open_live_reply(self) -> LiveReply:
        upstream = self._upstream
        journal = self._journal
        return LiveReply(upstream.redis, upstream.redactor, self._agent.protocol, journal.head, journal.attempt)

    async def _ask_one(self, request: ModelRequest) -> ModelOutcome:
        endpoint = request.endpoint
        if not request.patient and (problem := endpoint.recent_problem()):
            raise problem.with_traceback(None)
        if self._is_watched:
            await self._journal.commit()  # A watcher finds a reply's pieces by the committed step that they follow.
        request.build()
        try:
            completion, cached_at = await self._cache.get_or_fetch(
                self._caller, request.cache_identity(), self._agent.cache_seconds, request.send
            )
        except AccountProblem as problem:
            endpoint.note_problem(problem)
            raise
        return self._read(request, completion, cached_at)

    def _read(self, request: ModelRequest, completion: Completion, cached_at: str | None) -> ModelOutcome:
        if cached_at:
            usage = Usage(0, 0)
            cost = FREE
        else:
            usage = completion["usage"]
            cost = self._prices.of_model(request.model, usage) if usage else None
        if usage is None:
            self._journal.forfeit_reservation()
        else:
            self._journal.release_reservation()
        received = Thought(
            text="",
            model=str(request.model),
            request_hash=hashlib.sha256(request.body).hexdigest(),
            raw=completion["reply"],
            request_id=completion["request_id"],
            output_cap=request.budget_cap,
            cached_at=cached_at,
            format=FORMAT,
            dialect=request.model.dialect,
        )
        thought, *consequences = replies.steps_for_reply(self._agent, self._state, received)
        return ModelOutcome(thought, meter(str(request.model), request.effort, cost, usage=usage), consequences)

    def _step_after_refusals(self, obstacles: Obstacles) -> Step:
        """A way to go on, such as shortening a result, is preferred to a failure."""
        steps = [
            self._step_after_refusal(request, obstacle)
            for request, obstacle in obstacles.items()
            if isinstance(obstacle, Fault)
        ]
        for step in steps:
            if not isinstance(step, Failure):
                return step
        # A model whose account is empty has not judged the request, and may yet answer it.
        for obstacle in obstacles.values():
            if isinstance(obstacle, AccountProblem):
                raise obstacle
        return steps[0]

    def _step_after_refusal(self, request: ModelRequest, fault: Fault) -> Step:
        message = f"The provider refused the request: {fault}"
        if fault.kind in ("too_long", "filtered"):
            return replies.step_for_rejection(self._agent, self._state, fault.kind, message)
        # Providers have more words for "too long" than any list can hold.
        if fault.status in BAD_REQUEST_STATUSES and request.is_longer_than_any_answered():
            shortening = replies.step_for_rejection(self._agent, self._state, "too_long", message)
            if not isinstance(shortening, Failure):
                return shortening
        return replies.step_for_rejection(self._agent, self._state, "rejected", message)


def _meter_of_refusal(request: ModelRequest) -> Meter:
    """It is free, since any of its tries that were billed have steps of their own."""
    return meter(str(request.model), request.effort, FREE, failed=True)
