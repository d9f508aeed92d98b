"""A worker's connection to Postgres.

Trouble with the whole database is waited out, however long it takes, since the steps in hand were paid for. A row
that Postgres refuses would be refused for ever, so it fails its own job and holds up no other.
"""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from decimal import Decimal
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import create_async_engine

from ..models.database import end_if_silent, engine_arguments, is_refusal
from ..models.queue import abandoning, children, commits
from ..models.queue.abandoning import Abandonment
from ..models.records import Row
from ..trail.redaction import Redactor

P = ParamSpec("P")
T = TypeVar("T")
Item = TypeVar("Item")
log = logging.getLogger(__name__)
DATABASE_ERRORS = (SQLAlchemyError, OSError)
RETRY_STEP_SECONDS = 0.05
LONGEST_RETRY_SECONDS = 1
TROUBLE_SECONDS = 2.5  # Errors that keep coming for this long have outlasted two retries, and are worth telling of.
LONGEST_DESCRIPTION = 300


class Store:
    def __init__(self, url: str, lease_seconds: float, redactor: Redactor) -> None:
        self._lease_seconds = lease_seconds
        self._redactor = redactor
        self._engine = create_async_engine(**engine_arguments(url), pool_size=4, max_overflow=4)
        # This one is for single statements, where BEGIN and COMMIT would triple the round trips.
        self._direct = create_async_engine(**engine_arguments(url), pool_size=2, isolation_level="AUTOCOMMIT")
        self._last_error = ""
        self._first_error_at = -math.inf
        self._last_error_at = -math.inf

    @property
    def trouble(self) -> str | None:
        """What Postgres keeps saying, while it does."""
        has_lasted = self._last_error_at - self._first_error_at > TROUBLE_SECONDS
        return self._last_error if has_lasted and self._is_failing() else None

    def _is_failing(self) -> bool:
        return time.monotonic() - self._last_error_at < TROUBLE_SECONDS

    def _note(self, error: Exception) -> None:
        if not self._is_failing():
            self._first_error_at = time.monotonic()
        self._last_error_at = time.monotonic()
        self._last_error = self._redactor.text(describe(error))

    async def transaction(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            async with self._engine.begin() as connection:
                await connection.run_sync(end_if_silent, self._lease_seconds)
                return await connection.run_sync(work, *args, **kwargs)
        except DATABASE_ERRORS as error:
            self._note(error)
            raise

    async def statement(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            async with self._direct.connect() as connection:
                return await connection.run_sync(work, *args, **kwargs)
        except DATABASE_ERRORS as error:
            self._note(error)
            raise

    async def patiently(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """A transaction that is safe to repeat. It raises only what waiting cannot mend."""
        return await _until_done(lambda: self.transaction(work, *args, **kwargs))

    async def append(self, entries: list[commits.JobCommit]) -> list[Row | None]:
        def write(some: list[commits.JobCommit]) -> Awaitable[list[Row | None]]:
            return _until_done(lambda: self.statement(commits.append, some))

        async def give_up(entry: commits.JobCommit, error: Exception) -> None:
            job = entry.job
            reason = f"Postgres refused its latest steps: {describe(error)}"
            await self.abandon(Abandonment(job["id"], job["attempt"], reason, job["tokens"], Decimal(job["cost"])))

        return await _all_but_the_refused(entries, write, give_up)

    async def delegate(self, requests: list[children.Delegation]) -> list[children.Found]:
        def write(some: list[children.Delegation]) -> Awaitable[list[children.Found]]:
            return self.patiently(children.find_or_create, some, self._redactor)

        async def give_up(request: children.Delegation, error: Exception) -> children.Found:
            reason = f"The jobs that it delegates to cannot be stored or read: {describe(error)}"
            await self.abandon(Abandonment(request.parent, request.attempt, reason))
            return "disowned"

        return await _all_but_the_refused(requests, write, give_up)

    async def abandon(self, abandonment: Abandonment) -> None:
        """Fail a job that cannot go on."""
        try:
            await self.patiently(abandoning.abandon, abandonment, self._redactor)
            log.warning("gave up a job", extra={"job": abandonment.job, "reason": abandonment.reason})
        except Exception as error:
            facts = {"job": abandonment.job, "reason": abandonment.reason, "error": describe(error)}
            log.error("a job can neither go on nor be marked as failed", extra=facts)


def is_passing(error: Exception) -> bool:
    """Whether the same statement may succeed later."""
    return isinstance(error, DATABASE_ERRORS) and not is_refusal(error)


async def _until_done(run: Callable[[], Awaitable[T]]) -> T:
    failures = 0
    while True:
        try:
            return await run()
        except Exception as error:
            if not is_passing(error):
                raise
            failures += 1
            if failures.bit_count() == 1:  # Only at powers of two, so that a long outage does not flood the log.
                log.warning("holding steps until Postgres takes them", extra={"error": describe(error)})
            await asyncio.sleep(min(RETRY_STEP_SECONDS * failures, LONGEST_RETRY_SECONDS))


async def _all_but_the_refused(
    items: list[Item],
    write: Callable[[list[Item]], Awaitable[list[T]]],
    give_up: Callable[[Item, Exception], Awaitable[T]],
) -> list[T]:
    """A group that fails is halved until the one that causes the error is alone."""
    try:
        return await write(items)
    except Exception as error:
        if len(items) == 1:
            return [await give_up(items[0], error)]
    middle = len(items) // 2
    first_half = await _all_but_the_refused(items[:middle], write, give_up)
    return first_half + await _all_but_the_refused(items[middle:], write, give_up)


def describe(error: BaseException) -> str:
    """Returns only its first line, since Postgres quotes the refused row in the others."""
    cause = getattr(error, "orig", None) or error
    return " ".join(str(cause).partition("\n")[0].split())[:LONGEST_DESCRIPTION] or type(cause).__name__
