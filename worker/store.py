"""A worker's connection to Postgres, and the grouping that commits many jobs' work at once."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError, SQLAlchemyError
from sqlalchemy.ext.asyncio import create_async_engine

from ..models import claims
from ..models.database import end_if_silent, engine_arguments
from ..models.records import Row

P = ParamSpec("P")
T = TypeVar("T")
Wish = TypeVar("Wish")
log = logging.getLogger(__name__)
DATABASE_ERRORS = (SQLAlchemyError, OSError)
LARGEST_GROUP = 16 * 2**20


class Store:
    def __init__(self, url: str, lease_seconds: float) -> None:
        self._lease_seconds = lease_seconds
        self._engine = create_async_engine(**engine_arguments(url), pool_size=4, max_overflow=4)
        # For single statements, where BEGIN and COMMIT would triple the round trips.
        self._direct = create_async_engine(**engine_arguments(url), pool_size=2, isolation_level="AUTOCOMMIT")

    async def transaction(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self._engine.begin() as connection:
            await connection.run_sync(end_if_silent, self._lease_seconds)
            return await connection.run_sync(work, *args, **kwargs)

    async def statement(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self._direct.connect() as connection:
            return await connection.run_sync(work, *args, **kwargs)

    async def patiently(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """A transaction that is safe to repeat."""
        return await _until_done(self.transaction, work, *args, **kwargs)


async def _until_done(run: Callable[..., Awaitable[Any]], *args: Any, **kwargs: Any) -> Any:
    """A job's steps were paid for, so they are held for as long as Postgres is away."""
    failures = 0
    while True:
        try:
            return await run(*args, **kwargs)
        except DATABASE_ERRORS as error:
            failures += 1
            if failures.bit_count() == 1:
                level = logging.WARNING if isinstance(error, OperationalError | OSError) else logging.ERROR
                log.log(level, "holding steps until Postgres takes them", extra={"error": describe(error)})
            await asyncio.sleep(min(0.05 * failures, 1))


def describe(error: Exception) -> str:
    return " ".join(str(getattr(error, "orig", None) or error).split())[:300]


class Grouped(Generic[Wish, T]):
    """Does many jobs' work in one visit to Postgres.

    While one group is there the next one gathers, so groups grow with the load and add no delay.
    """

    def __init__(self, run: Callable[[list[Wish]], Awaitable[list[T]]], size: Callable[[Wish], int]) -> None:
        """`run` must be safe to repeat. `size` gives rough bytes."""
        self._run = run
        self._size = size
        self._queue: deque[tuple[Wish, asyncio.Future[T]]] = deque()
        self._runner: asyncio.Task[None] | None = None

    def submit(self, wish: Wish) -> asyncio.Future[T]:
        """Resolves once its group is committed."""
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
            results = await _until_done(self._run, [wish for wish, _ in group])
            for (_, done), result in zip(group, results, strict=True):
                done.set_result(result)
        self._runner = None


Journal = Grouped[claims.Entry, Row | None]
