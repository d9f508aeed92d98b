"""A worker's connection to Postgres."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError, SQLAlchemyError
from sqlalchemy.ext.asyncio import create_async_engine

from ..models import claims
from ..models.database import end_if_silent, engine_arguments
from ..models.records import Row

P = ParamSpec("P")
T = TypeVar("T")
log = logging.getLogger(__name__)
DATABASE_ERRORS = (SQLAlchemyError, OSError)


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
        return await _until_done(DATABASE_ERRORS, lambda: self.transaction(work, *args, **kwargs))

    async def append(self, entries: list[claims.Entry]) -> list[Row | None]:
        """Steps were paid for, so they are held until they are stored, whatever the fault."""
        return await _until_done((Exception,), lambda: self.statement(claims.append, entries))


async def _until_done(faults: tuple[type[Exception], ...], run: Callable[[], Awaitable[T]]) -> T:
    failures = 0
    while True:
        try:
            return await run()
        except faults as error:
            failures += 1
            if failures.bit_count() == 1:
                level = logging.WARNING if isinstance(error, OperationalError | OSError) else logging.ERROR
                log.log(level, "holding steps until Postgres takes them", extra={"error": describe(error)})
            await asyncio.sleep(min(0.05 * failures, 1))


def describe(error: Exception) -> str:
    return " ".join(str(getattr(error, "orig", None) or error).split())[:300]
