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

LARGEST_ENTRY = 2**20
CLAIM_SECONDS = 6  # renewed while the call runs, so that a dead worker's claim soon lapses
_CLAIMED = b"?"
Command = tuple[Any, ...]


class Cache:
    def __init__(self, redis: Redis, redactor: Redactor, project: str) -> None:
        self._project = encode(project)
        self._redis = redis
        self._redactor = redactor
        self._commands = Grouped(self._send, lambda command: len(command[-1]) if command[0] == "PSETEX" else 0)

    async def get_or_fetch(
        self, caller: Caller, identity: bytes, seconds: float, fetch: Callable[[], Awaitable[Any]]
    ) -> tuple[Any, str | None]:
        """A JSON value, and when it was fetched if that was by another call."""
        if not seconds:
            return await fetch(), None
        # The lifetime is in the key, so that no one is given an older result than they allow.
        key = f"reactq:cache:{seconds:g}:{hashlib.sha256(self._project + identity).hexdigest()}"
        pause = 0.02
        while (found := await self._get_or_claim(key)) == _CLAIMED:
            await caller.sleep(pause)
            pause = min(pause * 1.5, 1)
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
            is_kept, milliseconds = 0 < len(entry) <= LARGEST_ENTRY, max(int(seconds * 1000), 1)
            await self._commands.submit(("PSETEX", key, milliseconds, entry) if is_kept else ("DEL", key))

    async def _get_or_claim(self, key: str) -> Any:
        claiming = self._commands.submit(("SET", key, _CLAIMED, "NX", "EX", CLAIM_SECONDS))
        found = await self._commands.submit(("GET", key))
        return None if await claiming else found

    async def _renew_claim(self, key: str) -> None:
        while True:
            await asyncio.sleep(CLAIM_SECONDS / 3)
            await self._commands.submit(("EXPIRE", key, CLAIM_SECONDS))

    async def _send(self, commands: list[Command]) -> list[Any]:
        try:
            async with self._redis.pipeline() as pipeline:  # a transaction, so nothing comes between a SET and its GET
                for command in commands:
                    pipeline.execute_command(*command)
                return [None if isinstance(each, RedisError) else each for each in await pipeline.execute(False)]
        except (RedisError, OSError):
            return [None] * len(commands)
