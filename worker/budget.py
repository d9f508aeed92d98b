"""Sets money and tokens aside for a batch's calls, for many jobs at a time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from ..models.queue import budgets
from .store import DATABASE_ERRORS, Store, describe

log = logging.getLogger(__name__)


class Outsized(Exception):
    """What is left of the budget cannot cover this call, but can cover smaller ones."""


class Purse:
    def __init__(self, store: Store, batch: int, on_empty: Callable[[str, int], Awaitable[None]]) -> None:
        self._store = store
        self._batch = batch
        self._on_empty = on_empty
        self._waiting: list[tuple[budgets.Request, asyncio.Future[int]]] = []
        self._asker: asyncio.Task[None] | None = None
        self.is_tight = False  # calls are waiting for others to hand back what they did not use

    def reserve(self, request: budgets.Request) -> asyncio.Future[int]:
        """Resolves to the option that was set aside."""
        granted = asyncio.get_running_loop().create_future()
        self._waiting.append((request, granted))
        self._asker = self._asker or asyncio.create_task(self._keep_asking())
        return granted

    async def _keep_asking(self) -> None:
        # The oldest jobs go first, so that the budget buys answers and not many half-done trails.
        while asking := sorted((pair for pair in self._waiting if not pair[1].done()), key=lambda pair: pair[0].job):
            self._waiting = list(asking)
            try:
                verdict = await self._store.transaction(budgets.reserve, self._batch, [pair[0] for pair in asking])
                for (_, granted), choice in zip(asking, verdict.granted, strict=False):
                    if not granted.done():
                        granted.set_result(choice)
                self.is_tight = len(verdict.granted) < len(asking) and not verdict.is_outsized
                if verdict.is_outsized and not (refused := asking[len(verdict.granted)][1]).done():
                    refused.set_exception(Outsized())
                if verdict.exhausted:
                    await self._on_empty(verdict.exhausted, verdict.resumes)
            except DATABASE_ERRORS as error:
                log.warning("cannot reach the budget", extra={"error": describe(error)})
                await asyncio.sleep(0.5)
            if self.is_tight:
                await asyncio.sleep(0.02)
        self._waiting, self._asker, self.is_tight = [], None, False
