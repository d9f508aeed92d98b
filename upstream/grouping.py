"""Does many jobs' work in one visit to a server, which costs little more than one job's."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

Wish = TypeVar("Wish")
Result = TypeVar("Result")
LARGEST_GROUP = 16 * 2**20


class Grouped(Generic[Wish, Result]):
    """While one group is at the server the next one gathers, so groups grow with the load and add no delay."""

    def __init__(self, run: Callable[[list[Wish]], Awaitable[list[Result]]], size: Callable[[Wish], int]) -> None:
        """If `run` raises, all of that group get the error. `size` gives rough bytes."""
        self._run = run
        self._size = size
        self._queue: deque[tuple[Wish, asyncio.Future[Result]]] = deque()
        self._runner: asyncio.Task[None] | None = None

    def submit(self, wish: Wish) -> asyncio.Future[Result]:
        """Resolves once its group is done."""
        done = asyncio.get_running_loop().create_future()
        self._queue.append((wish, done))
        self._runner = self._runner or asyncio.create_task(self._keep_running())
        return done

    async def _keep_running(self) -> None:
        while self._queue:
            group, size = [], 0
            while self._queue and size < LARGEST_GROUP:
                group.append(self._queue.popleft())
                size += self._size(group[-1][0])
            try:
                results = await self._run([wish for wish, _ in group])
            except Exception as error:
                results = [error] * len(group)
            for (_, done), result in zip(group, results, strict=True):
                if not done.cancelled():
                    done.set_exception(result) if isinstance(result, Exception) else done.set_result(result)
        self._runner = None
