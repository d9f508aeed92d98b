"""Whose fault it is when a call keeps failing: the request's or the service's. The evidence is how other calls fare."""

import time
from typing import Literal

from .faults import Fault
from .gate import Gate

MOST_TIMEOUTS = 5  # each may have been paid for
MOST_TIMEOUTS_IN_OUTAGE = 10  # a few questions that always time out look like one, and would be paid for all night
MOST_REFUSALS = 3
FIRST_CONTACT_SECONDS = 45
UNDECIDED_SECONDS = 90
NEGLIGIBLE_CHANCE = 1e-9

# "request": it fails alone. "service" and "unclear": a person must look. None: try again.
Verdict = Literal["request", "service", "unclear"] | None


class Failures:
    """One call's."""

    def __init__(self, gate: Gate) -> None:
        self.count = 0
        self._gate = gate
        self._began = time.monotonic()
        self._first_at = 0.0
        self._timeouts = self._timeouts_in_outage = 0
        self._chance = 1.0  # that a sound request would have fared this badly

    def judge(self, fault: Fault) -> Verdict:
        gate, now = self._gate, time.monotonic()
        self.count += 1
        self._first_at = self._first_at or now
        others_succeed = gate.last_success_began > self._first_at
        if fault.kind == "account":  # a firewall may object to one question's words
            if fault.maybe_this_request and self.count < MOST_REFUSALS:
                return None
            return "request" if fault.maybe_this_request and others_succeed else "service"
        if fault.most_tries and self.count >= fault.most_tries and not gate.down:
            return "request"
        if fault.maybe_wrong_address:
            return "service" if not gate.has_answered and now - self._first_at > FIRST_CONTACT_SECONDS else None
        if gate.down:
            self._timeouts_in_outage += fault.timed_out
            return "unclear" if self._timeouts_in_outage >= MOST_TIMEOUTS_IN_OUTAGE else None

        self._timeouts += fault.timed_out
        tries = gate.first_tries
        if others_succeed and not (len(tries) >= 2 and tries[-1] and tries[-2]):
            self._chance *= max(sum(tries) / len(tries), 0.05)
            if self._chance < NEGLIGIBLE_CHANCE or self._timeouts >= MOST_TIMEOUTS:
                return "request"
        # A batch's last few calls have no others to be compared with.
        outlived_others = gate.last_success_at > self._began and now - self._first_at > UNDECIDED_SECONDS
        return "unclear" if self._timeouts >= MOST_TIMEOUTS or (outlived_others and not others_succeed) else None
