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
from ..upstream.replies.live_feed import FeedEntry, feed_key

POLL_SECONDS = 0.05  # Words that arrive twenty times a second look continuous.
# Live words are only a nicety, so a Redis that hangs is given up on quickly and then left alone for a while.
REDIS_TIMEOUT_SECONDS = 0.5
REDIS_RETRY_SECONDS = 2

# These are how Redis's XRANGE spells the start of a stream, and the start after a given id.
_FIRST_ENTRY = b"-"
_AFTER = b"("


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
        feed = _FeedReader(redis)
        shown = ShownText()
        last_seq = after
        while True:
            is_over, steps = _read_progress(context, found.id, last_seq)
            for index, step in enumerate(steps):
                yield from shown.add(feed.read())
                yield from shown.settle(step, steps[index + 1 :])
                yield Event("step", step=step)
                feed.follow(step)
                shown = ShownText()
                last_seq = step["seq"]
            if is_over:
                break
            yield from shown.add(feed.read())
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
        socket_timeout=REDIS_TIMEOUT_SECONDS,
        socket_connect_timeout=REDIS_TIMEOUT_SECONDS,
    )


def _read_progress(context: Context, job_id: int, after: int) -> tuple[bool, list[dict[str, Any]]]:
    """Returns whether the job has stopped, and its new steps. The status is read first, so that no step is missed."""
    try:
        is_over = has_stopped(context, find_job(context, job_id))
        return is_over, context.servers.run(listing.read_steps, job_id, after)
    except DatabaseAway:
        return False, []


class _ReaderLeft(Exception):
    """No one reads the stream any more."""


async def in_background(events: Callable[[Callable[[], None]], Generator[Event]]) -> AsyncIterator[Event]:
    """Runs a blocking stream in a thread, for an event loop. `events` is given the `on_idle` that stops it."""
    loop = asyncio.get_running_loop()
    reader_left = threading.Event()
    queue: asyncio.Queue[Event | None] = asyncio.Queue()  # None marks the end.

    def on_idle() -> None:
        if reader_left.is_set():
            raise _ReaderLeft

    def produce() -> None:
        with contextlib.suppress(_ReaderLeft):
            for event in events(on_idle):
                loop.call_soon_threadsafe(queue.put_nowait, event)

    producing = loop.run_in_executor(None, produce)
    producing.add_done_callback(lambda _: queue.put_nowait(None))
    try:
        while event := await queue.get():
            yield event
    finally:
        reader_left.set()
        await producing


class _FeedReader:
    """Reads the pieces that follow one step. Without Redis there simply are none."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._key: str | None = None
        self._start = _FIRST_ENTRY
        self._retry_at = 0.0

    def follow(self, step: dict[str, Any]) -> None:
        self._key = feed_key(step["hash"])
        self._start = _FIRST_ENTRY

    def read(self) -> list[FeedEntry]:
        if not self._key or time.monotonic() < self._retry_at:
            return []
        try:
            found: Any = self._redis.xrange(self._key, self._start)
        except (RedisError, OSError):
            self._retry_at = time.monotonic() + REDIS_RETRY_SECONDS
            return []
        if found:
            last_id, _ = found[-1]
            self._start = _AFTER + last_id
        return [FeedEntry.decode(fields[b"entry"]) for _, fields in found]


class ShownText:
    """The text that has been shown since the last step. The next step either confirms it or voids it."""

    def __init__(self) -> None:
        # A try is known by its attempt and by when it began. A later try voids an earlier one.
        self._attempt = 0
        self._try_began = 0
        self._next_number = 0
        self._has_text = False
        self._answer = ""

    def add(self, entries: list[FeedEntry]) -> Iterator[Event]:
        for entry in entries:
            entry_try = (entry.attempt, entry.began)
            current_try = (self._attempt, self._try_began)
            if entry_try < current_try:
                continue  # It comes from a worker that has lost the job.
            if entry_try > current_try:
                yield from self._restart()
                self._attempt = entry.attempt
                self._try_began = entry.began
                self._next_number = 0
            if entry.number != self._next_number:
                continue  # Redis has lost a piece, so the rest of this try would make no sense.
            self._next_number += 1
            if entry.kind == "restart":
                yield from self._restart()
                continue
            self._has_text = True
            if entry.kind == "answer":
                self._answer += entry.text
            yield Event(entry.kind, entry.text)

    def settle(self, step: dict[str, Any], later: list[dict[str, Any]]) -> Iterator[Event]:
        """Yields what makes the shown text agree with a committed step. `later` holds the steps after it."""
        if step["kind"] != "thought":
            yield from self._restart()
            return
        answer = _answer_of_reply(later)
        if step["attempt"] != self._attempt or not answer.startswith(self._answer):
            yield from self._restart()
        if rest := answer.removeprefix(self._answer):
            yield Event("answer", rest)

    def _restart(self) -> Iterator[Event]:
        if self._has_text:
            self._has_text = False
            self._answer = ""
            yield Event("restart")


def _answer_of_reply(later: list[dict[str, Any]]) -> str:
    """A thought is committed together with what comes of it, so any answer precedes the next thought."""
    for step in later:
        if step["kind"] == "thought":
            break
        if step["kind"] == "answer":
            return step.get("text", "")
    return ""
