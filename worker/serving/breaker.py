"""Notices when nearly every job of a batch fails the same way, so that a mistake does not use up all its questions."""

import contextlib
from collections import Counter
from collections.abc import Iterator

from ...trail.steps import Answer, Failure

FAILURES_BEFORE_PAUSE = 20
MOST_DOUBLINGS = 4  # Each resume doubles that number, as a person who resumed wants to see more.
FAILURES_OFFSET_BY_OTHER_ENDING = 9  # So a count does not grow while one job in ten ends otherwise.
# A refusal comes back sooner than an answer, so the first endings are mostly refusals even where few are refused.
REFUSALS = ("too_long", "filtered", "rejected")
REFUSALS_PER_AWAITED_REPLY = 2


class FailureBreaker:
    def __init__(self) -> None:
        self._failures: Counter[str] = Counter()  # by cause
        self._awaited_replies = 0

    def reset(self) -> None:
        self._failures.clear()

    @contextlib.contextmanager
    def awaiting_reply(self) -> Iterator[None]:
        """Marks the time for which a request to a model is in flight."""
        self._awaited_replies += 1
        try:
            yield
        finally:
            self._awaited_replies -= 1

    def count(self, ending: Answer | Failure) -> None:
        own_cause = ending.cause if isinstance(ending, Failure) else None
        for cause, count in self._failures.items():
            if cause != own_cause:
                self._failures[cause] = max(count - FAILURES_OFFSET_BY_OTHER_ENDING, 0)
        if own_cause is not None:
            self._failures[own_cause] += 1

    def trips(self, failure: Failure, resumes: int) -> bool:
        """Whether the batch should pause rather than fail one more job in this way."""
        enough = FAILURES_BEFORE_PAUSE * 2 ** min(resumes, MOST_DOUBLINGS)
        if failure.cause in REFUSALS:
            enough = max(enough, REFUSALS_PER_AWAITED_REPLY * self._awaited_replies)
        return self._failures[failure.cause] >= enough
