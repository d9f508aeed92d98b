"""A batch's budget, as one process draws on it. Reservations for many jobs are made in one transaction."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Set
from typing import NamedTuple

from ...models.queue import budgets
from ...models.queue.budgets import Amount
from ...models.records import Row
from ...trail.reasons import Reason
from ...upstream.retries.caller import Caller
from ..journal import Journal
from ..store import DATABASE_ERRORS, Store, describe

log = logging.getLogger(__name__)
DATABASE_RETRY_SECONDS = 0.5
TIGHT_POLL_SECONDS = 0.02  # Any call that ends may free enough, so the budget is asked again soon.
QUIET_SECONDS = 0.5  # A batch that does nothing for so long has no other job that can go on.


class Outsized(Exception):
    """What is left of the budget cannot cover this call, but can cover smaller ones."""


class _Waiter(NamedTuple):
    request: budgets.ReservationRequest
    granted: asyncio.Future[int]


class Budget:
    def __init__(
        self, store: Store, batch: Row, callers: Set[Caller], on_empty: Callable[[Reason, int], Awaitable[None]]
    ) -> None:
        """`callers` is a live set, with the caller of each attempt that this process is making for the batch."""
        self.is_set = False  # Without a cap on money or tokens, nothing need be reserved.
        self.is_tight = False  # Calls are waiting for others to give back what they did not use.
        self._store = store
        self._batch: int = batch.id
        self._resumes: int = batch.resumes
        self._callers = callers
        self._on_empty = on_empty
        self._waiters: list[_Waiter] = []
        self._granting: asyncio.Task[None] | None = None
        self._standing_aside: dict[Caller, Amount] = {}

    def refresh(self, batch: Row) -> None:
        self.is_set = batch.max_cost is not None or batch.token_budget is not None
        self._resumes = batch.resumes

    def update_is_set(self, is_set: bool) -> None:
        """A claim reads the batch later than the last heartbeat did, so it may find a budget that is new."""
        self.is_set = is_set

    async def reserve(self, request: budgets.ReservationRequest, journal: Journal, caller: Caller) -> int:
        """Wait until the budget covers one of the request's options, and return its index. May raise Outsized."""
        granted: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._waiters.append(_Waiter(request, granted))
        if not self._granting:
            self._granting = asyncio.create_task(self._grant_until_no_one_waits())
        choice = await caller.wait(granted)
        journal.hold_reservation(request.options[choice].amount)
        return choice

    @property
    def standing_aside(self) -> list[Amount]:
        """For each job that goes last because the budget cannot cover it, the most that its own text can take."""
        return list(self._standing_aside.values())

    async def let_others_go_first(self, caller: Caller, need: Amount) -> None:
        """Returns once the others have run, here and on other workers, or the budget may have been raised."""
        self._standing_aside[caller] = need
        resumes = self._resumes
        last_activity = None
        try:
            while self._resumes == resumes:
                await caller.sleep(QUIET_SECONDS)
                activity = await self._activity()
                if activity and activity == last_activity:
                    return
                last_activity = activity
        finally:
            del self._standing_aside[caller]

    async def _activity(self) -> tuple[int, Amount] | None:
        """A value that changes as the batch's jobs go on. It is None while some job may be at work."""
        if self._callers <= self._standing_aside.keys():
            with contextlib.suppress(*DATABASE_ERRORS):
                return await self._store.statement(budgets.activity, self._batch)
        return None

    async def _grant_until_no_one_waits(self) -> None:
        while waiters := [waiter for waiter in self._waiters if not waiter.granted.done()]:
            # The oldest jobs go first, so that the budget buys answers and not many half-done trails.
            waiters.sort(key=lambda waiter: waiter.request.job)
            self._waiters = list(waiters)
            try:
                await self._grant(waiters)
            except DATABASE_ERRORS as error:
                log.warning("cannot reach the budget", extra={"error": describe(error)})
                await asyncio.sleep(DATABASE_RETRY_SECONDS)
            if self.is_tight:
                await asyncio.sleep(TIGHT_POLL_SECONDS)
        self._waiters = []
        self._granting = None
        self.is_tight = False

    async def _grant(self, waiters: list[_Waiter]) -> None:
        requests = [waiter.request for waiter in waiters]
        grants = await self._store.transaction(budgets.reserve, self._batch, requests)
        for waiter, choice in zip(waiters, grants.granted, strict=False):
            if not waiter.granted.done():
                waiter.granted.set_result(choice)
        left_out = waiters[len(grants.granted) :]
        self.is_tight = bool(left_out) and not grants.is_outsized
        if grants.is_outsized and not left_out[0].granted.done():
            left_out[0].granted.set_exception(Outsized())
        if grants.exhausted:
            await self._on_empty(grants.exhausted, grants.resumes)
