"""A job as it happens: its committed steps from Postgres, and between them the words of each reply from Redis."""

import asyncio
import contextlib
import threading
import time
from collections.abc import AsyncIterator, Callable, Generator, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from ..models.reading import listing
from ..models.records import batch_number
from ..operations.context import Context
from ..operations.inspecting import has_stopped
from ..operations.lookup import JobRef, find_job
from ..operations.sealing import seal_if_settled
from ..operations.servers import DatabaseAway
from ..operations.workers import check_own_workers
from ..upstream.replies.live_feed import Entry, feed_key

POLL_SECONDS = 0.05
REDIS_TIMEOUT, REDIS_RETRY_SECONDS = 0.5, 2


@dataclass(frozen=True)
class Event:
    """A piece of a "thought" or of the "answer", a committed "step", or a "restart".

    A restart says that the pieces since the last step are void. The answer's pieces that no restart has voided
    join to exactly the committed answer, even where nothing could be streamed.
    """

    kind: Literal["thought", "answer", "step", "restart"]
    text: str = ""
    step: dict[str, Any] | None = None


def watch(
    context: Context, job: JobRef, after: int = 0, on_idle: Callable[[], object] | None = None
) -> Iterator[Event]:
    """Yields the job's own events from its beginning, or `after` a step, until it finishes or needs a person.

    `on_idle` is called several times a second, and may raise to stop the watch.
    """
    found = find_job(context, job)
    batch = batch_number(found.batch)
    with _connect_to_redis(context) as redis:
        feed = _Feed(redis)
        preview = Preview()
        last_seq = after
        while True:
            is_over, steps = _read_progress(context, found.id, last_seq)
            for index, step in enumerate(steps):
                yield from preview.add(feed.read())
                yield from preview.settle(step, steps[index + 1 :])
                yield Event("step", step=step)
                feed.follow(step)
                preview = Preview()
                last_seq = step["seq"]
            if is_over:
                break
            yield from preview.add(feed.read())
            check_own_workers(context, batch)
            if on_idle:
                with contextlib.suppress(DatabaseAway):
                    on_idle()
            time.sleep(POLL_SECONDS)
    seal_if_settled(context, batch)


def _connect_to_redis(context: Context) -> Redis:
    return Redis.from_url(
        context.servers.redis_url,
        retry=Retry(NoBackoff(), retries=0),
        socket_timeout=REDIS_TIMEOUT,
        socket_connect_timeout=REDIS_TIMEOUT,
    )


def _read_progress(context: Context, job_id: int, after: int) -> tuple[bool, list[dict[str, Any]]]:
    """Returns whether the job has stopped, and its new steps. The status is read first, so that no step is missed."""
    try:
        is_over = has_stopped(context, find_job(context, job_id))
        return is_over, context.servers.run(listing.read_steps, job_id, after)
    except DatabaseAway:
        return False, []


class _Abandoned(Exception): ...


async def in_background(events: Callable[[Callable[[], None]], Generator[Event]]) -> AsyncIterator[Event]:
    """A stream for an event loop. `events` is given an `on_idle`, and runs in a thread that ends with it."""
    loop, abandoned = asyncio.get_running_loop(), threading.Event()
    queue: asyncio.Queue[Event | None] = asyncio.Queue()

    def on_idle() -> None:
        if abandoned.is_set():
            raise _Abandoned

    def produce() -> None:
        with contextlib.suppress(_Abandoned):
            for event in events(on_idle):
                loop.call_soon_threadsafe(queue.put_nowait, event)

    producing = loop.run_in_executor(None, produce)
    producing.add_done_callback(lambda _: queue.put_nowait(None))
    try:
        while event := await queue.get():
            yield event
    finally:
        abandoned.set()
        await producing


class _Feed:
    """Reads the pieces that follow one step. Without Redis there simply are none."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._key: str | None = None
        self._start = b"-"
        self._next_try = 0.0

    def follow(self, step: dict[str, Any]) -> None:
        self._key, self._start = feed_key(step["hash"]), b"-"

    def read(self) -> list[Entry]:
        if not self._key or time.monotonic() < self._next_try:
            return []
        try:
            found: Any = self._redis.xrange(self._key, self._start)
        except (RedisError, OSError):
            self._next_try = time.monotonic() + REDIS_RETRY_SECONDS
            return []
        if found:
            self._start = b"(" + found[-1][0]
        return [Entry.decode(fields[b"entry"]) for _, fields in found]


class Preview:
    """What has been shown since the last step, which the next step bears out or does not."""

    def __init__(self) -> None:
        self._try = (0, 0)
        self._next_number = 0
        self._has_text = False
        self._answer = ""

    def add(self, entries: list[Entry]) -> Iterator[Event]:
        for entry in entries:
            if (entry.attempt, entry.began) > self._try:
                yield from self._restart()
                self._try, self._next_number = (entry.attempt, entry.began), 0
            if (entry.attempt, entry.began) != self._try or entry.number != self._next_number:
                continue  # from a worker that has lost the job, or after a hole
            self._next_number += 1
            if entry.kind == "restart":
                yield from self._restart()
            else:
                self._has_text = True
                self._answer += entry.text if entry.kind == "answer" else ""
                yield Event(entry.kind, entry.text)

    def settle(self, step: dict[str, Any], later: list[dict[str, Any]]) -> Iterator[Event]:
        """A reply is committed together with what comes of it, so its answer is among the `later` steps."""
        if step["kind"] != "thought":
            yield from self._restart()
            return
        outcome = next((each for each in later if each["kind"] in ("thought", "answer")), None)
        answer = outcome.get("text", "") if outcome and outcome["kind"] == "answer" else ""
        if step["attempt"] != self._try[0] or not answer.startswith(self._answer):
            yield from self._restart()
        if rest := answer.removeprefix(self._answer):
            yield Event("answer", rest)

    def _restart(self) -> Iterator[Event]:
        if self._has_text:
            self._has_text, self._answer = False, ""
            yield Event("restart")
