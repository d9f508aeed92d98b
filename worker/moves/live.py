"""Publishes one try's reply as it is written. Whatever happens to Redis, the call itself goes on."""

import asyncio
import contextlib
import time
from typing import Self

from redis import RedisError
from redis.asyncio import Redis

from ...agent.dialects.base import Piece
from ...agent.parsing.live_text import Kind, LiveText, Shown
from ...agent.snapshot import Protocol
from ...trail.redaction import Redactor
from ...upstream.replies.live_feed import KEPT_SECONDS, FeedEntry, feed_key

FLUSH_SECONDS = 0.5  # A reply that was paid for waits no longer than this for Redis before it is recorded.


class LiveReply:
    def __init__(self, redis: Redis, redactor: Redactor, protocol: Protocol, after: str, attempt: int) -> None:
        """`after` is the hash of the job's last committed step."""
        self._redis = redis
        self._redactor = redactor
        self._text = LiveText(protocol)
        self._key = feed_key(after)
        self._attempt = attempt
        self._began = time.monotonic_ns()
        self._published = 0
        self._held: dict[Kind, str] = {}  # This text is held back, as it may be the beginning of a secret.
        self._unsent: list[FeedEntry] = []
        self._sender: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, failure: object, *_: object) -> None:
        if failure:
            self._show([("restart", "")])
        else:
            self._show(self._text.finish())
            for kind, text in self._held.items():
                self._publish(kind, text)
        if self._sender:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._sender, FLUSH_SECONDS)

    def add(self, piece: Piece) -> None:
        self._show(self._text.add(piece))

    def _show(self, pieces: list[Shown]) -> None:
        for kind, text in pieces:
            if kind == "restart":
                self._held.clear()
                self._publish(kind, "")
                continue
            if kind == "answer" and "thought" in self._held:
                # The end of the thought must not come after the answer has begun.
                self._publish("thought", self._held.pop("thought"))
            text = self._held.get(kind, "") + text
            cut = self._redactor.safe_cut(text)
            self._publish(kind, text[:cut])
            self._held[kind] = text[cut:]

    def _publish(self, kind: Kind, text: str) -> None:
        is_needed = self._published > 0 if kind == "restart" else bool(text)
        if not is_needed:
            return
        self._unsent.append(FeedEntry(self._attempt, self._began, self._published, kind, self._redactor.text(text)))
        self._published += 1
        if not self._sender:
            self._sender = asyncio.create_task(self._send())

    async def _send(self) -> None:
        """After a failure `_sender` stays set, so no more is sent: the text would have a hole."""
        with contextlib.suppress(RedisError, OSError):
            while self._unsent:
                entries = self._unsent
                self._unsent = []
                async with self._redis.pipeline() as pipeline:
                    for entry in entries:
                        pipeline.xadd(self._key, {"entry": entry.encode()})
                    pipeline.expire(self._key, KEPT_SECONDS)
                    await pipeline.execute()
            self._sender = None
