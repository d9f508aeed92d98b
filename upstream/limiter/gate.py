"""One process's side of the fleet's limiter, for one provider account and model.

Calls queue here in order of urgency. One coroutine asks Redis for many of them at a time, and reports in the same
message how earlier calls went.
"""

import asyncio
import contextlib
import heapq
import itertools
import json
import math
import re
import time
import uuid
from collections import Counter, deque
from pathlib import Path
from typing import Any, NamedTuple

from redis import RedisError
from redis.asyncio import Redis

from ...trail.reasons import DelayCode, Reason
from ..faults import Fault
from ..providers.provider import Provider

SCRIPT = Path(__file__).with_name("limiter.lua").read_text("utf-8")
RENEW_SECONDS = 1.0  # The script frees the permits of a process that it has not heard from for a while.
REDIS_RETRY_SECONDS = 0.25
LONGEST_BLOCK = 300  # Whatever Retry-After says, the provider is tried again after five minutes.
LONG_BLOCK = 30  # A fallback model is tried rather than wait for longer.
SHORT_OF_TOKENS_SECONDS = 60  # A token quota that has held calls up is taken to be tight for this long.
# One message asks for twice what the last one was granted, within these bounds, so that the script stays quick.
FEWEST_ASKED = 16
MOST_ASKED = 512
RECENT_SECONDS = 0.5  # Grants fade from the count of recent ones over this time.
LEAST_ROOM = 8  # This many jobs may queue even at an idle gate, or it would never get going.
# `retries/blame.py` estimates rates of failure from this many outcomes.
REMEMBERED_FIRST_TRIES = 50
REMEMBERED_PROBES = 20
_ABOUT_TOKENS = re.compile("token|TPM", re.IGNORECASE)


class Unavailable(Exception):
    """The service is down, and the caller has somewhere else to go."""


class Waiter(NamedTuple):
    """A queued call. The most urgent sorts first, and then the one whose job started first."""

    rank: int  # its priority, negated
    order: int  # of its job among those that the process has started
    arrival: int
    tokens: int
    patient: bool  # It has no fallback, and so waits out an outage.
    granted: asyncio.Future[float]  # resolves to the time at which the call may start


def _empty_report() -> dict[str, float]:
    return {"ok": 0, "throttled": 0, "failed": 0, "timeouts": 0, "extra_tokens": 0, "call_seconds": 0}


def _per_second(per_minute: float | None) -> float | None:
    return per_minute / 60 if per_minute else None


class Gate:
    def __init__(self, redis: Redis, provider: Provider, model: str = "") -> None:
        self.provider = provider
        self.model = model
        self.name = f"{provider.name}:{model}" if model else provider.name

        # This is what is known of the service's health. Times are on the monotonic clock.
        self.down = False
        self.has_answered = False
        self.last_fault: str | None = None  # until a call succeeds
        self.last_success_began = 0.0
        self.last_success_at = 0.0
        self.first_tries: deque[bool] = deque(maxlen=REMEMBERED_FIRST_TRIES)  # whether each failed
        self.refusals_in_a_row = 0  # that read as a problem with the account
        self._failing_since: float | None = None

        # One job at a time probes the service, for all that wait.
        self.is_being_probed = False
        self.probes: deque[bool] = deque(maxlen=REMEMBERED_PROBES)  # whether each failed
        self.probe_passed_at = 0.0
        self.probe_failed_at = 0.0
        self.refusal_of_all: Fault | None = None  # the last refusal that a probe met too

        # The token quota comes from the settings or the headers. A 429 may show that there is one, without its size.
        self.token_rate = _per_second(provider.tpm)
        self.has_token_quota = bool(provider.tpm)
        self._short_of_tokens_at = -math.inf

        # These are the calls of this process.
        self._queue: list[Waiter] = []  # a heap
        self._arrivals = itertools.count()
        self._waiting: Counter[int] = Counter()  # by priority
        self._in_flight = 0
        self._grants = 0.0  # the count of recent ones, as it stood at `_granted_at`
        self._granted_at = 0.0

        # These are for the exchange with the script.
        self._script: Any = redis.register_script(SCRIPT)
        self._key = f"reactq:limit:{provider.account}:{model}"
        self._holder = uuid.uuid4().hex[:12]
        self._report = _empty_report()  # how calls went since the last message
        self._cause: DelayCode | None = None  # why the script last granted fewer calls than were asked for
        self._ceiling: float | None = None  # is sent back, so that it survives an emptied Redis
        self._has_news = asyncio.Event()
        self._asker = asyncio.create_task(self._keep_asking())

    def enter(self, priority: int, order: int, tokens: int, patient: bool) -> asyncio.Future[float]:
        """Queue a call. Once the future has a result, `leave` must follow."""
        granted = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, Waiter(-priority, order, next(self._arrivals), tokens, patient, granted))
        self._waiting[priority] += 1

        def count_out(_: object) -> None:
            self._waiting[priority] -= 1

        granted.add_done_callback(count_out)
        self._has_news.set()
        return granted

    def leave(self) -> None:
        self._in_flight -= 1
        self._has_news.set()

    def succeeded(self, began: float, first_try: bool) -> None:
        self._report["ok"] += 1
        self.last_success_at = time.monotonic()
        self._report["call_seconds"] = self.last_success_at - began
        self.has_answered = True
        self.last_fault = None
        self._failing_since = None
        self.refusals_in_a_row = 0
        self.last_success_began = max(self.last_success_began, began)
        if first_try:
            self.first_tries.append(False)

    def failed(self, fault: Fault, first_try: bool) -> None:
        if fault.kind == "throttled":
            self._report["throttled"] += 1
            self.last_fault = fault.message
            if _ABOUT_TOKENS.search(fault.message):
                self.has_token_quota = True
                self._short_of_tokens_at = time.monotonic()
            if fault.retry_after:
                wait = min(fault.retry_after, LONGEST_BLOCK)
                self._report["retry_after"] = max(wait, self._report.get("retry_after", 0))
        elif fault.kind == "transient":
            self.last_fault = fault.message
            self._failing_since = self._failing_since or time.monotonic()
            if fault.timed_out:
                self._report["timeouts"] += 1
            if first_try:  # One question that fails again and again is no outage.
                self._report["failed"] += 1
                self.first_tries.append(True)
        elif fault.kind == "account":
            self.refusals_in_a_row += 1
        else:
            self._report["ok"] += 1  # The service is up, since it has judged a request.
            self.has_answered = True
            self._failing_since = None

    def probed(self, failed: bool) -> None:
        self.probes.append(failed)
        if failed:
            self.probe_failed_at = time.monotonic()
        else:
            self.probe_passed_at = time.monotonic()

    def seconds_failing(self) -> float:
        return time.monotonic() - self._failing_since if self._failing_since else 0

    def is_short_of_tokens(self) -> bool:
        return time.monotonic() - self._short_of_tokens_at < SHORT_OF_TOKENS_SECONDS

    def settle(self, extra_tokens: int, stated_rates: dict[str, float]) -> None:
        """Correct a call's estimate of its tokens, and pass on the limits in its headers."""
        self._report["extra_tokens"] += extra_tokens
        for unit, rate in stated_rates.items():
            self._report[f"stated_{unit}"] = rate
        self.token_rate = self.token_rate or stated_rates.get("tokens")
        if "tokens" in stated_rates:
            self.has_token_quota = True

    def waiting(self, priority: float = -math.inf) -> int:
        """How many calls of at least this priority are queued."""
        return sum(count for level, count in self._waiting.items() if level >= priority)

    @property
    def has_other_calls(self) -> bool:
        """Whether any call is queued or in flight, besides the one in flight that asks."""
        return self._in_flight > 1 or self.waiting() > 0

    def room(self, priority: int) -> int:
        """How many more jobs are worth starting: enough to keep the gate busy for about half a second."""
        return max(int(self._recent_grants(time.monotonic())), LEAST_ROOM) - self.waiting(priority)

    def hold_up(self) -> Reason | None:
        """What calls are waiting for."""
        if self._cause and self.waiting():
            return Reason(self._cause, self.name, self.last_fault or "")
        return None

    def _recent_grants(self, now: float) -> float:
        return self._grants * math.exp((self._granted_at - now) / RECENT_SECONDS)

    async def _keep_asking(self) -> None:
        most = FEWEST_ASKED
        while True:
            self._has_news.clear()
            asking = self._most_urgent(most)
            request = self._request(asking)
            try:
                answer = json.loads(await self._script([self._key], [request]))
            except (RedisError, OSError):
                answer = {"delays": [], "again": REDIS_RETRY_SECONDS, "cause": "redis"}
                await asyncio.sleep(REDIS_RETRY_SECONDS)
            self._apply(answer, asking)
            most = min(2 * len(answer["delays"]) + FEWEST_ASKED, MOST_ASKED)
            if self._queue and not self._cause:
                continue
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self._longest_pause(answer)):
                    await self._has_news.wait()

    def _most_urgent(self, most: int) -> list[Waiter]:
        """Take waiters off the queue. Those that were interrupted meanwhile are dropped."""
        taken: list[Waiter] = []
        while self._queue and len(taken) < most:
            waiter = heapq.heappop(self._queue)
            if not waiter.granted.done():
                taken.append(waiter)
        return taken

    def _longest_pause(self, answer: dict[str, Any]) -> float | None:
        """How long to wait before the next message, if nothing happens. An idle gate sends none."""
        if self._queue:
            return answer["again"]
        return RENEW_SECONDS if self._in_flight else None

    def _request(self, asking: list[Waiter]) -> str:
        provider = self.provider
        request = {
            "holder": self._holder,
            "in_flight": self._in_flight,
            "wanted": [waiter.tokens for waiter in asking],
            "priority": -asking[0].rank if asking else 0,
            "report": self._report,
            "rate": _per_second(provider.rpm),
            "token_rate": _per_second(provider.tpm),
            "concurrency": provider.concurrency,
            "timeout": provider.timeout,
            "ceiling": self._ceiling,
        }
        self._report = _empty_report()
        return json.dumps({key: value for key, value in request.items() if value is not None})

    def _apply(self, answer: dict[str, Any], asking: list[Waiter]) -> None:
        now = time.monotonic()
        delays = answer["delays"]  # one for each call that is granted, in the order of `asking`
        self._cause = answer.get("cause")
        if self._cause == "tokens":
            self._short_of_tokens_at = now
        self._ceiling = answer.get("ceiling", self._ceiling)
        self.down = answer.get("down", self.down)
        if answer.get("answered"):
            self.has_answered = True
        self._grants = self._recent_grants(now) + len(delays)
        self._granted_at = now
        for waiter, delay in zip(asking, delays, strict=False):
            if waiter.granted.done():
                self._has_news.set()  # The next message gives its permit back.
            else:
                self._in_flight += 1
                waiter.granted.set_result(now + delay)
        for waiter in asking[len(delays) :]:
            heapq.heappush(self._queue, waiter)
        if self.down or answer.get("blocked", 0) > LONG_BLOCK:
            self._send_to_fallbacks()

    def _send_to_fallbacks(self) -> None:
        why = self.last_fault or Reason(self._cause or "outage", "it").in_words()
        for waiter in self._queue:
            if not waiter.patient and not waiter.granted.done():
                waiter.granted.set_exception(Unavailable(why))
