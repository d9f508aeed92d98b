"""Results of read-only outside calls, shared by the fleet. Identical calls are made once, even when concurrent.

The cache is only ever a saving: without Redis, calls are simply made. Failures are never kept.
"""

import asyncio
import hashlib
import json
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Any

from redis import RedisError
from redis.asyncio import Redis

from ..trail.encoding import encode
from ..trail.redaction import Redactor
from .grouping import Grouped
from .retries.caller import Caller

LARGEST_ENTRY = 2**20  # in bytes; larger results would crowd the limiter and the queues out of Redis
CLAIM_SECONDS = 6  # A claim is renewed while its call runs, so that of a dead worker soon lapses.
RENEW_SECONDS = CLAIM_SECONDS / 3  # One late renewal does not lose the claim.
# A job that waits for another's call looks often at first, since most calls are quick.
FIRST_POLL_SECONDS = 0.02
POLL_GROWTH = 1.5
LONGEST_POLL_SECONDS = 1
_CLAIMED = b"?"  # stands in an entry's place while some job makes the call

Command = tuple[Any, ...]  # a Redis command and its arguments


class Cache:
    def __init__(self, redis: Redis, redactor: Redactor, project: str) -> None:
        self._project = encode(project)
        self._redis = redis
        self._redactor = redactor
        self._commands = Grouped(self._send, _size)

    async def get_or_fetch(
        self, caller: Caller, identity: bytes, seconds: float, fetch: Callable[[], Awaitable[Any]]
    ) -> tuple[Any, str | None]:
        """Returns a JSON value, and the time at which it was fetched if it comes from the cache."""
        if not seconds:
            return await fetch(), None
        # The lifetime is in the key, so that no one is given an older result than they allow.
        key = f"reactq:cache:{seconds:g}:{hashlib.sha256(self._project + identity).hexdigest()}"
        pause = FIRST_POLL_SECONDS
        while (found := await self._get_or_claim(key)) == _CLAIMED:
            await caller.sleep(pause)
            pause = min(pause * POLL_GROWTH, LONGEST_POLL_SECONDS)
        if found:
            entry = json.loads(found)
            return entry["value"], entry["at"]
        entry = b""
        renewal = asyncio.create_task(self._renew_claim(key))
        try:
            value = await fetch()
            entry = encode({"value": self._redactor.value(value), "at": datetime.now(UTC)})
            return value, None
        finally:
            renewal.cancel()
            if 0 < len(entry) <= LARGEST_ENTRY:
                milliseconds = max(int(seconds * 1000), 1)
                await self._commands.submit(("PSETEX", key, milliseconds, entry))
            else:
                await self._commands.submit(("DEL", key))

    async def _get_or_claim(self, key: str) -> Any:
        """What is stored under the key, or None if this job is now the one to make the call."""
        claiming = self._commands.submit(("SET", key, _CLAIMED, "NX", "EX", CLAIM_SECONDS))
        found = await self._commands.submit(("GET", key))
        return None if await claiming else found

    async def _renew_claim(self, key: str) -> None:
        while True:
            await asyncio.sleep(RENEW_SECONDS)
            await self._commands.submit(("EXPIRE", key, CLAIM_SECONDS))

    async def _send(self, commands: list[Command]) -> list[Any]:
        try:
            async with self._redis.pipeline() as pipeline:  # As a transaction, it keeps a SET and its GET together.
                for command in commands:
                    pipeline.execute_command(*command)
                results = await pipeline.execute(raise_on_error=False)
        except (RedisError, OSError):
            return [None] * len(commands)
        return [None if isinstance(result, RedisError) else result for result in results]


def _size(command: Command) -> int:
    return len(command[-1]) if command[0] == "PSETEX" else 0
