"""What a process says of a batch with each heartbeat. `status` and the other workers read it."""

import math
import time
from typing import Any

from ...trail.redaction import Redactor
from ..budget import Budget
from .room import BatchGates

RATE_MEMORY_SECONDS = 30  # An ending that is this old counts for about a third of a new one.
SHORTEST_RATE_SECONDS = 0.1  # Over less time than this, one early ending would give an absurd rate.


class FinishRate:
    """Jobs finished per second, as an exponential moving average."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._counted_at = self._began
        self._finished = 0.0

    def count(self) -> None:
        now = time.monotonic()
        self._finished = self._finished_lately(now) + 1
        self._counted_at = now

    def per_second(self) -> float:
        now = time.monotonic()
        seconds = RATE_MEMORY_SECONDS * (1 - _weight(now - self._began))
        return self._finished_lately(now) / max(seconds, SHORTEST_RATE_SECONDS)

    def _finished_lately(self, now: float) -> float:
        return self._finished * _weight(now - self._counted_at)


def _weight(age: float) -> float:
    return math.exp(-age / RATE_MEMORY_SECONDS)


def waits(gates: BatchGates, waits_of_jobs: list[str], budget: Budget) -> list[str]:
    """What holds the batch up, in words. One job's wait stands for all, as they are mostly alike."""
    hold_ups = [gate.hold_up() for gate in gates]
    found = [hold_up for hold_up in hold_ups if hold_up] + waits_of_jobs[:1]
    if budget.is_tight:
        found.append("calls in flight hold the rest of the budget")
    return found


def of_served(running: int, rate: FinishRate, waiting_for: list[str], redactor: Redactor) -> dict[str, Any]:
    return {"jobs": running, "rate": rate.per_second(), "waiting_for": redactor.value(waiting_for)}


def of_declined(reason: str, is_withdrawn: bool, resumes: int, redactor: Redactor) -> dict[str, Any]:
    return {"declined": redactor.text(reason), "withdrawn": is_withdrawn, "resumes": resumes}
