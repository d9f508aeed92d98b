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

from ..providers.provider import Provider
from ..retries.faults import Fault

SCRIPT = Path(__file__).with_name("limiter.lua").read_text("utf-8")
RENEW_SECONDS = 1.0
LONGEST_BLOCK = 300  # whatever Retry-After says, look again after five minutes
LONG_BLOCK = 30  # a fallback model is tried rather than wait for longer
SHORT_OF_TOKENS_SECONDS = 60  # a quota that has held calls up is taken to be tight for so long
_ABOUT_TOKENS = re.compile("token|TPM", re.IGNORECASE)
_CAUSES = {
    "throttled": "asked for a pause",
    "outage": "is down, and is being probed",
    "tokens": "is at its token limit",
    "requests": "is at its request limit",
    "concurrency": "has as many calls in flight as it can take",
    "turn": "is serving other workers' calls first",
    "redis": "cannot be called while Redis, which holds the limiter, is unreachable",
}


class Unavailable(Exception):
    """The service is down, and the caller has somewhere else to go."""


class Waiter(NamedTuple):
    """The most urgent sorts first, and then the job that started first."""

    leisure: int  # its priority, negated
    order: int
    arrival: int
    tokens: int
    patient: bool
    granted: asyncio.Future[float]  # to the time at which the call may start


def _empty_report() -> dict[str, float]:
    return {"ok": 0, "throttled": 0, "failed": 0, "timeouts": 0, "extra_tokens": 0, "call_seconds": 0}


class Gate:
    def __init__(self, redis: Redis, provider: Provider, model: str = "") -> None:
        self.provider = provider
        self.name = f"{provider.name}:{model}" if model else provider.name
        self.down = False
        self.has_answered = False
        self.last_fault: str | None = None  # until a call succeeds
        self.last_success_began = self.last_success_at = 0.0
        self.first_tries: deque[bool] = deque(maxlen=50)  # whether each failed
        self.probes: deque[bool] = deque(maxlen=20)  # likewise
        self.probe_passed_at = self.probe_failed_at = 0.0
        self.refusal_of_all: Fault | None = None  # the last one that a probe met too
        self.is_being_probed = False  # by one job, for all that wait
        self.token_rate = provider.tpm and provider.tpm / 60  # a second's quota, from the settings or the headers
        self.has_token_quota = bool(provider.tpm)  # which a 429 may also show, without its size
        self.refusals_in_a_row = 0  # that read as the account's
        self._failing_since: float | None = None
        self._short_of_tokens_at = -math.inf
        self._script: Any = redis.register_script(SCRIPT)
        self._key = f"reactq:limit:{provider.account}:{model}"
        self._holder = uuid.uuid4().hex[:12]
        self._queue: list[Waiter] = []
        self._arrivals = itertools.count()
        self._waiting: Counter[int] = Counter()  # by priority
        self._in_flight = 0
        self._report = _empty_report()
        self._cause: str | None = None
        self._ceiling: float | None = None
        self._recent_grants = 0.0
        self._granted_at = 0.0
        self._news = asyncio.Event()
        self._pump = asyncio.create_task(self._keep_asking())

    def enter(self, priority: int, order: int, tokens: int, patient: bool) -> asyncio.Future[float]:
        """Queue a call. Once the future has a result, `leave` must follow."""
        granted = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, Waiter(-priority, order, next(self._arrivals), tokens, patient, granted))
        self._waiting[priority] += 1

        def count_out(_: object) -> None:
            self._waiting[priority] -= 1

        granted.add_done_callback(count_out)
        self._news.set()
        return granted

    def leave(self) -> None:
        self._in_flight -= 1
        self._news.set()

    def succeeded(self, began: float, first_try: bool) -> None:
        self._report["ok"] += 1
        self.last_success_at = time.monotonic()
        self._report["call_seconds"] = self.last_success_at - began
        self.has_answered, self.last_fault, self._failing_since = True, None, None
        self.refusals_in_a_row = 0
        self.last_success_began = max(self.last_success_began, began)
        if first_try:
            self.first_tries.append(False)

    def failed(self, fault: Fault, first_try: bool) -> None:
        if fault.kind == "throttled":
            self._report["throttled"] += 1
            self.last_fault = fault.message
            if _ABOUT_TOKENS.search(fault.message):
                self.has_token_quota, self._short_of_tokens_at = True, time.monotonic()
            if fault.retry_after:
                wait = min(fault.retry_after, LONGEST_BLOCK)
                self._report["retry_after"] = max(wait, self._report.get("retry_after", 0))
        elif fault.kind == "transient":
            self.last_fault = fault.message
            self._failing_since = self._failing_since or time.monotonic()
            self._report["timeouts"] += fault.timed_out
            if first_try:  # one question that fails again and again is no outage
                self._report["failed"] += 1
                self.first_tries.append(True)
        elif fault.kind == "account":
            self.refusals_in_a_row += 1
        else:
            self._report["ok"] += 1  # it is up, and has judged a request
            self.has_answered, self._failing_since = True, None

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
        self.has_token_quota |= "tokens" in stated_rates

    def waiting(self, priority: float = -math.inf) -> int:
        return sum(count for level, count in self._waiting.items() if level >= priority)

    @property
    def has_other_calls(self) -> bool:
        """Besides the one in flight that asks."""
        return self._in_flight > 1 or self.waiting() > 0

    def room(self, priority: int) -> int:
        """How many more jobs are worth starting: enough to keep the gate busy for about half a second."""
        recent = self._recent_grants * math.exp(2 * (self._granted_at - time.monotonic()))
        return max(int(recent), 8) - self.waiting(priority)

    def hold_up(self) -> str | None:
        """What calls are waiting for, in words."""
        if self._cause and self.waiting():
            detail = f" ({self.last_fault})" if self.last_fault else ""
            return f"{self.name} {_CAUSES[self._cause]}{detail}"
        return None

    async def _keep_asking(self) -> None:
        most = 16
        while True:
            self._news.clear()
            asking: list[Waiter] = []
            while self._queue and len(asking) < most:
                if not (waiter := heapq.heappop(self._queue)).granted.done():
                    asking.append(waiter)
            request = self._request(asking)
            try:
                answer = json.loads(await self._script([self._key], [request]))
            except (RedisError, OSError):
                answer = {"delays": [], "again": 0.25, "cause": "redis"}
                await asyncio.sleep(0.25)
            self._apply(answer, asking)
            most = min(2 * len(answer["delays"]) + 16, 512)
            if self._queue and not self._cause:
                continue
            pause = answer["again"] if self._queue else RENEW_SECONDS if self._in_flight else None
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self._news.wait()

    def _request(self, asking: list[Waiter]) -> str:
        provider = self.provider
        request = {
            "holder": self._holder,
            "in_flight": self._in_flight,
            "wanted": [waiter.tokens for waiter in asking],
            "priority": -asking[0].leisure if asking else 0,
            "report": self._report,
            "rate": provider.rpm and provider.rpm / 60,
            "token_rate": provider.tpm and provider.tpm / 60,
            "concurrency": provider.concurrency,
            "timeout": provider.timeout,
            "ceiling": self._ceiling,
        }
        self._report = _empty_report()
        return json.dumps({key: value for key, value in request.items() if value is not None})

    def _apply(self, answer: dict[str, Any], asking: list[Waiter]) -> None:
        now = time.monotonic()
        delays = answer["delays"]
        self._cause = answer.get("cause")
        if self._cause == "tokens":
            self._short_of_tokens_at = now
        self._ceiling = answer.get("ceiling", self._ceiling)
        self.down = answer.get("down", self.down)
        self.has_answered |= answer.get("answered", False)
        self._recent_grants = self._recent_grants * math.exp(2 * (self._granted_at - now)) + len(delays)
        self._granted_at = now
        for waiter, delay in zip(asking, delays, strict=False):
            if waiter.granted.done():
                self._news.set()  # its permit goes back
            else:
                self._in_flight += 1
                waiter.granted.set_result(now + delay)
        for waiter in asking[len(delays) :]:
            heapq.heappush(self._queue, waiter)
        if self.down or answer.get("blocked", 0) > LONG_BLOCK:
            for waiter in self._queue:
                if not waiter.patient and not waiter.granted.done():
                    waiter.granted.set_exception(
                        Unavailable(self.last_fault or f"it {_CAUSES[self._cause or 'outage']}")
                    )
