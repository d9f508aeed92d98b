"""Measures what goes into a process's report of a batch: its pace, and what holds it up."""

import math
import time

from ...trail.reasons import Reason
from ..budgeting.budget import Budget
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


def delays(gates: BatchGates, delays_of_jobs: list[Reason], budget: Budget) -> list[Reason]:
    """What holds the batch up. One job's delay stands for all, as they are mostly alike."""
    hold_ups = [gate.hold_up() for gate in gates]
    found = [hold_up for hold_up in hold_ups if hold_up] + delays_of_jobs[:1]
    if budget.is_tight:
        found.append(Reason("budget_held"))
    return found
