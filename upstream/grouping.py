"""Does many jobs' work in one visit to a server, which costs little more than one job's."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
LARGEST_GROUP = 16 * 2**20  # in bytes; a larger group would hold up the jobs behind it


class Grouped(Generic[Item, Result]):
    """While one group is at the server the next one gathers, so groups grow with the load and add no delay."""

    def __init__(self, run: Callable[[list[Item]], Awaitable[list[Result]]], size: Callable[[Item], int]) -> None:
        """`run` gives a result or an exception for each item, and `size` gives an item's rough size in bytes.

        If `run` raises, every item of that group gets the error.
        """
        self._run = run
        self._size = size
        self._queue: deque[tuple[Item, asyncio.Future[Result]]] = deque()
        self._runner: asyncio.Task[None] | None = None

    def submit(self, item: Item) -> asyncio.Future[Result]:
        """The future resolves once the item's group is done."""
        future = asyncio.get_running_loop().create_future()
        self._queue.append((item, future))
        if self._runner is None:
            self._runner = asyncio.create_task(self._keep_running())
        return future

    async def _keep_running(self) -> None:
        while self._queue:
            items, futures = self._take_group()
            try:
                results = await self._run(items)
            except Exception as error:
                results = [error] * len(items)
            for future, result in zip(futures, results, strict=True):
                if future.cancelled():
                    continue
                if isinstance(result, Exception):
                    future.set_exception(result)
                else:
                    future.set_result(result)
        self._runner = None

    def _take_group(self) -> tuple[list[Item], list[asyncio.Future[Result]]]:
        items: list[Item] = []
        futures: list[asyncio.Future[Result]] = []
        size = 0
        while self._queue and size < LARGEST_GROUP:
            item, future = self._queue.popleft()
            items.append(item)
            futures.append(future)
            size += self._size(item)
        return items, futures
