"""Which is to blame when a call keeps failing: the request or the service.

The evidence is how other requests fare between its tries: those of other jobs, or a probe, which is a small request
that is known to be good.
"""

import time
from collections.abc import Collection
from difflib import SequenceMatcher
from typing import Literal

from ..faults import Fault
from ..limiter.gate import Gate

# A hiccup is over within so many tries or seconds, and needs no probe.
HICCUP_TRIES = 4
HICCUP_SECONDS = 5

# Waiting is free, but these tries may not be, so their number is bounded.
MOST_BILLED = 5  # tries that were billed or timed out
MOST_MAYBE_BILLED = 10  # tries that reached the provider and gave nothing to tell by
MOST_BILLED_IN_OUTAGE = 10
MOST_REFUSALS = 3  # The same refusal three times over is no accident.

# A sound request is failed only if it is this unlikely to have fared so badly. Less will do when tries cost money.
NEGLIGIBLE_CHANCE = 1e-9
SMALL_CHANCE = 0.1
LEAST_FAILURE_RATE = 0.05  # Even a service that has not been seen to fail is taken to fail this often.
TELLING_FAILURE_RATE = 0.2  # Where more jobs fail than this, theirs may be bad questions too.

# An address that has never answered is probably wrong. A server that was started with the command needs some time.
NOTHING_LISTENS_SECONDS = 5
FIRST_CONTACT_SECONDS = 45
# A service that refuses even a probe is waited for, though not for long if it has never served a call.
REFUSING_SECONDS = 45
REFUSING_FROM_THE_START_SECONDS = 5
LEAST_LIKENESS = 0.6  # Two errors that differ only in their ids and amounts are at least this alike.
# A service that cannot be probed, such as one that a user's tool calls, is given this long to show who is to blame.
UNDECIDED_SECONDS = 90
UNDECIDED_OUTAGE_SECONDS = 15 * 60
# A 429 that names no wait is no minute's quota if it outlasts the first, and no hour's if it outlasts the second.
NEVER_CLEARED_SECONDS = 2 * 60
LONGEST_REFUSAL_SECONDS = 65 * 60
LEAST_THROTTLED_TRIES = 10  # Time alone shows nothing, since a call may have spent it in the queue.

# With "request" the one job fails. With "service" or "unclear" a person must look. With None the call is tried again.
Blame = Literal["request", "service", "unclear"] | None


class Failures:
    """How one request has failed so far."""

    def __init__(self, gate: Gate, can_probe: bool) -> None:
        self.count = 0  # apart from 429s
        self._gate = gate
        self._can_probe = can_probe
        self._last: Fault | None = None
        # These times are on the monotonic clock, and are 0 until the event has happened.
        self._first_at = 0.0
        self._last_at = 0.0
        self._throttled_since = 0.0
        self._refused_since = 0.0
        # These count tries by how they failed.
        self._billed = 0
        self._maybe_billed = 0
        self._billed_probes = 0
        self._refusals = 0
        self._throttled = 0
        self._chance = 1.0  # that a sound request would have fared this badly

    @property
    def is_suspect(self) -> bool:
        """Whether it has failed while the service worked."""
        return self._chance < 1

    def needs_probe(self) -> bool:
        """Whether the next try should wait until the service is seen to work."""
        gate = self._gate
        last = self._last
        if last is None:
            return False
        if last.kind == "rejected":
            return max(gate.last_success_began, gate.probe_passed_at) < self._last_at
        if not self._can_probe or last.never_sent or self._fresh_failure_rate() is not None:
            return False
        if last.maybe_this_request or self.count >= HICCUP_TRIES:
            return True
        return gate.down and gate.seconds_failing() > HICCUP_SECONDS

    def judge(self, fault: Fault) -> Blame:
        if fault.kind == "throttled" and not fault.paid:
            return self._judge_throttling(fault)
        rate = self._fresh_failure_rate()
        self.count += 1
        self._last = fault
        self._last_at = time.monotonic()
        self._throttled_since = 0
        self._first_at = self._first_at or self._last_at
        if fault.kind == "account":
            return self._judge_refusal(fault, service_works=rate is not None)
        if fault.most_tries and self.count >= fault.most_tries and not self._gate.down:
            return "request"
        if self._has_never_answered(fault):
            return "service"
        if fault.never_sent:
            return None

        if rate is not None:
            self._chance *= max(rate, LEAST_FAILURE_RATE)
        if fault.paid or fault.timed_out:
            self._billed += 1
        if fault.maybe_paid and self._can_probe:
            self._maybe_billed += 1
        if self._chance < NEGLIGIBLE_CHANCE:
            return "request"
        if self._billed >= self._most_billed() or self._maybe_billed >= MOST_MAYBE_BILLED:
            return "request" if self._chance < SMALL_CHANCE else "unclear"
        if not self._can_probe and rate is None:
            patience = UNDECIDED_OUTAGE_SECONDS if self._gate.down else UNDECIDED_SECONDS
            return "unclear" if self._last_at - self._first_at > patience else None
        return None

    def note_refusal(self, fault: Fault) -> None:
        """Count a refusal in unknown words, which may be the provider's answer to every request."""
        self.count += 1
        self._refusals += 1
        self._last = fault
        self._last_at = time.monotonic()
        self._refused_since = self._refused_since or self._last_at

    def is_own_refusal(self) -> bool:
        """Whether the refusal was of this request alone. Ask once the service works, which it may not have then."""
        gate = self._gate
        was_down = gate.probe_failed_at > self._last_at or self.was_refused_like(gate.refusal_of_all)
        return not was_down or self._refusals >= MOST_REFUSALS

    def was_refused_like(self, other: Fault | None) -> bool:
        """Whether this request was last refused with the same status as `other`, and in much the same words."""
        last = self._last
        if last is None or last.kind != "rejected":
            return False
        if other is None or other.paid or other.status != last.status:
            return False
        return SequenceMatcher(None, last.explanation, other.explanation, autojunk=False).ratio() >= LEAST_LIKENESS

    def judge_probe(self, fault: Fault) -> Blame:
        """A failed probe says nothing against the request. The outage is waited out, unless that costs money."""
        if fault.kind == "account" or self._has_never_answered(fault):
            return "service"
        if fault.kind == "throttled" and not fault.paid:
            return self._judge_throttling(fault)
        if self.was_refused_like(fault):
            patience = REFUSING_SECONDS if self._gate.last_success_at else REFUSING_FROM_THE_START_SECONDS
            return "service" if time.monotonic() - self._refused_since > patience else None
        if not (fault.paid or fault.timed_out):
            return None
        self._billed_probes += 1
        most = MOST_BILLED_IN_OUTAGE if self._gate.down and not fault.paid else MOST_BILLED
        return "service" if self._billed + self._billed_probes >= most else None

    def _most_billed(self) -> int:
        return MOST_BILLED_IN_OUTAGE if self._gate.down and not self._can_probe else MOST_BILLED

    def _fresh_failure_rate(self) -> float | None:
        """How often sound requests fail, if one has succeeded since this one last failed."""
        gate = self._gate
        if not self.count:
            return None
        if gate.probe_passed_at > self._last_at:
            return _failure_rate(gate.probes)
        # Without a probe there may be no fresher evidence, so that of the whole wait is used.
        since = self._last_at if self._can_probe else self._first_at
        tries = gate.first_tries
        last_two_failed = len(tries) >= 2 and tries[-1] and tries[-2]
        if gate.last_success_began <= since or gate.down or last_two_failed:
            return None
        rate = _failure_rate(tries)
        return None if self._can_probe and rate > TELLING_FAILURE_RATE else rate

    def _judge_refusal(self, fault: Fault, service_works: bool) -> Blame:
        """The error reads as the account's, but a firewall may object to one question's words, or quote them."""
        if not fault.maybe_this_request:
            return "service"
        self._refusals += 1
        if self._refusals < MOST_REFUSALS:
            return None
        return "request" if service_works else "service"

    def _judge_throttling(self, fault: Fault) -> Blame:
        now = time.monotonic()
        if fault.retry_after or not self._throttled_since:  # A 429 that names its wait starts the clock afresh.
            self._throttled_since = now
        self._throttled += 1
        if self._throttled < LEAST_THROTTLED_TRIES:
            return None
        patience = LONGEST_REFUSAL_SECONDS if self._gate.last_success_at else NEVER_CLEARED_SECONDS
        return "service" if now - self._throttled_since > patience else None

    def _has_never_answered(self, fault: Fault) -> bool:
        if not fault.maybe_wrong_address or self._gate.has_answered:
            return False
        patience = NOTHING_LISTENS_SECONDS if fault.nothing_listens else FIRST_CONTACT_SECONDS
        return self._gate.seconds_failing() > patience


def _failure_rate(failed: Collection[bool]) -> float:
    return sum(failed) / max(len(failed), 1)
