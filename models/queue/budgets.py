"""A batch's budget. Each call first sets aside the most that it can cost, so the cap holds whatever happens.

This is the database's side. `worker/budgeting/__init__.py` tells the whole story.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_UP, Context, Decimal
from typing import NamedTuple

from sqlalchemy import BigInteger, Connection, Integer, func, select, update

from ...trail.reasons import Reason
from .. import batches
from ..conditions import among, as_table
from ..records import Row
from ..tables import Money, jobs

# A fair share is what is left of the budget, divided among its claimants. Those are the jobs that may soon want some,
# which are more than run at this moment.
LEAST_CLAIMANTS = 256
CLAIMANTS_PER_RUNNING_JOB = 4
# Calls in flight give back most of what they hold, so this part of it counts as left. If all of it did, the last
# claimants would have to wait.
HELD_SHARE = 0.5
# A worker that has seen too few replies to guess their length leaves room for this many of the batch's usual calls.
ROOM_IN_USUAL_CALLS = 4
ADVISED_DIGITS = 2  # An advised budget is rounded up to this many significant digits.
# These are the two extremes of `ReservationOption.shares`.
WORTH_WAITING_FOR = math.inf  # The option is granted whenever it fits.
LAST_RESORT = 0  # The option is granted only when no call is in flight, so that waiting would free nothing.
_UNFINISHED = ("queued", "running")
_ENDED = ("answered", "failed")


@dataclass(frozen=True)
class Amount:
    tokens: int = 0
    cost: Decimal = Decimal(0)

    def __add__(self, other: "Amount") -> "Amount":
        return Amount(self.tokens + other.tokens, self.cost + other.cost)

    def __sub__(self, other: "Amount") -> "Amount":
        return Amount(self.tokens - other.tokens, self.cost - other.cost)

    def __mul__(self, factor: float) -> "Amount":
        return Amount(round(self.tokens * factor), self.cost * Decimal(factor))


class ReservationOption(NamedTuple):
    """One amount with which a call could go ahead."""

    amount: Amount
    shares: float = WORTH_WAITING_FOR  # It is granted only if it takes at most this many fair shares of the budget.
    is_guess: bool = False  # The worker has seen too few replies to know whether the call needs this much.


@dataclass(frozen=True)
class ReservationRequest:
    """What one call asks to have set aside."""

    job: int
    attempt: int
    options: list[ReservationOption]  # from the largest, which is best, to the smallest
    # What the same call would take for a job with a short question. If only that fits, other jobs go first.
    small_call: Amount | None = None

    # The rest only shapes the advice on a higher budget, which is given if the batch has to pause.
    advised: Amount | None = None  # The advice leaves this much for the call. The default is its smallest option.
    # The most that one byte of a prompt can take. A job that has let others go first gives it, since other workers
    # may hold large questions too, and the advice must cover those.
    advised_per_byte: Amount | None = None

    @property
    def smallest(self) -> Amount:
        return self.options[-1].amount

    def options_given(self, usual_tokens: float | None) -> list[ReservationOption]:
        """The options, with the worker's guesses corrected by what the batch's usual call takes on any worker.

        If a smaller option than the guess has room for several usual calls, the call need not wait for the guess.
        """
        if not usual_tokens or not any(option.is_guess for option in self.options):
            return self.options
        enough_tokens = self.smallest.tokens + ROOM_IN_USUAL_CALLS * usual_tokens
        roomy = [option for option in self.options if option.amount.tokens >= enough_tokens]
        if not roomy or roomy[-1].shares != LAST_RESORT:
            return self.options
        larger = [option._replace(shares=1) if option.is_guess else option for option in roomy[:-1]]
        just_enough = roomy[-1]._replace(shares=WORTH_WAITING_FOR)
        return [*larger, just_enough, *self.options[len(roomy) :]]


@dataclass
class Grants:
    """The reply to a list of requests, which are served in order until one does not fit."""

    granted: list[int]  # for each of the first requests, the index of the option that was set aside
    is_outsized: bool = False  # The next request can never fit, though smaller ones can.
    exhausted: Reason | None = None  # Nothing more can fit, so the batch is to be paused for this reason.
    resumes: int = 0  # how often the batch had been resumed


class _Ledger:
    """Where a batch's budget stands. The batch stays locked until the transaction ends."""

    def __init__(self, connection: Connection, number: int) -> None:
        self.batch = batches.lock(connection, number)
        self.tallies = batches.totals(connection, [number])[number]
        running = self.tallies.get("running")
        held = Amount(int(running.reserved_tokens), running.reserved_cost) if running else Amount()
        self.used = _used(self.tallies.values())  # This includes what calls in flight hold.
        self._gone = self.used - held  # what will not come back
        self.has_calls_in_flight = held != Amount()
        self._unfinished = sum(tally.jobs + tally.children for tally in self.tallies_of(_UNFINISHED))

        calls = sum(tally.model_calls for tally in self.tallies.values())
        tokens = sum(tally.tokens for tally in self.tallies.values())
        self._usual_tokens = float(tokens / calls) if calls else None

        running_jobs = running.jobs + running.children if running else 0
        soon_running = max(CLAIMANTS_PER_RUNNING_JOB * running_jobs, LEAST_CLAIMANTS)
        claimants = max(int(min(self._unfinished, soon_running)), 1)
        not_shared = self.used - held * HELD_SHARE
        self._fair_tokens = math.inf
        self._fair_cost = math.inf
        if self.batch.token_budget is not None:
            self._fair_tokens = (self.batch.token_budget - not_shared.tokens) / claimants
        if self.batch.max_cost is not None:
            self._fair_cost = float(self.batch.max_cost - not_shared.cost) / claimants

    def tallies_of(self, statuses: tuple[str, ...]) -> list[Row]:
        return [tally for status, tally in self.tallies.items() if status in statuses]

    def choose(self, request: ReservationRequest) -> int | None:
        """The index of the best option that can be granted now."""
        for index, option in enumerate(request.options_given(self._usual_tokens)):
            if self._is_fair(option) and self._fits(self.used + option.amount):
                return index
        if self.has_calls_in_flight:  # They will give back what they do not use.
            return None
        for index, option in enumerate(request.options):
            if self._fits(self.used + option.amount):
                return index
        return None

    def set_aside(self, amount: Amount) -> None:
        self.used += amount
        self.has_calls_in_flight = True

    def is_outsized(self, request: ReservationRequest) -> bool:
        """Whether it would not fit even if all that is held came back, while another job's small call would."""
        if not request.small_call or self._unfinished <= 1:
            return False
        return not self._fits(self._gone + request.smallest) and self._fits(self._gone + request.small_call)

    def _is_fair(self, option: ReservationOption) -> bool:
        amount = option.amount
        shares = option.shares
        if shares == LAST_RESORT:
            return False
        if shares == WORTH_WAITING_FOR:
            return True
        return amount.tokens <= shares * self._fair_tokens and float(amount.cost) <= shares * self._fair_cost

    def _fits(self, total: Amount) -> bool:
        has_tokens = self.batch.token_budget is None or total.tokens <= self.batch.token_budget
        has_money = self.batch.max_cost is None or total.cost <= self.batch.max_cost
        return has_tokens and has_money


def reserve(connection: Connection, number: int, requests: list[ReservationRequest]) -> Grants:
    ledger = _Ledger(connection, number)
    grants = Grants([], resumes=ledger.batch.resumes)
    for request in requests:
        choice = ledger.choose(request)
        if choice is None:
            grants.is_outsized = ledger.is_outsized(request)
            if not (ledger.has_calls_in_flight or grants.is_outsized):
                grants.exhausted = Reason("budget", detail=_advice(connection, ledger, request), job=request.job)
            break
        ledger.set_aside(request.options[choice].amount)
        grants.granted.append(choice)
    if grants.granted:
        _write_reservations(connection, requests[: len(grants.granted)], grants.granted)
    return grants


def _write_reservations(connection: Connection, requests: list[ReservationRequest], choices: list[int]) -> None:
    ids = [request.job for request in requests]
    amounts = [request.options[choice].amount for request, choice in zip(requests, choices, strict=True)]
    new = as_table(
        id=(BigInteger, ids),
        attempt=(Integer, [request.attempt for request in requests]),
        tokens=(BigInteger, [amount.tokens for amount in amounts]),
        cost=(Money, [amount.cost for amount in amounts]),
    )
    # Joining an empty string hides this condition from the planner, which would otherwise walk every running job.
    is_running = jobs.c.status.concat("") == "running"
    held = update(jobs).where(among(jobs.c.id, ids), jobs.c.id == new.c.id, jobs.c.attempt == new.c.attempt, is_running)
    connection.execute(held.values(reserved_tokens=new.c.tokens, reserved_cost=new.c.cost))


def activity(connection: Connection, number: int) -> tuple[int, Amount] | None:
    """A value that changes as the batch's jobs go on. It is None while a call is in flight."""
    tallies = batches.totals(connection, [number])[number]
    running = tallies.get("running")
    if running and (running.reserved_tokens or running.reserved_cost):
        return None
    running_jobs = running.jobs if running else 0
    return running_jobs, _used(tallies.values())


def _used(tallies: Iterable[Row]) -> Amount:
    """What these jobs have spent, have reserved, or may have spent unrecorded."""
    total = Amount()
    for tally in tallies:
        tokens = tally.tokens + tally.reserved_tokens + tally.lost_tokens
        total += Amount(int(tokens), tally.cost + tally.reserved_cost + tally.lost_cost)
    return total


def _advice(connection: Connection, ledger: _Ledger, request: ReservationRequest) -> str:
    """Which higher budget would cover this request and, once some jobs have ended, the rest of the batch."""
    batch = ledger.batch
    needed = ledger.used + (request.advised or request.smallest)
    if request.advised_per_byte:
        needed += request.advised_per_byte * _bytes_on_other_workers(connection, batch.id, request.job)
    ended = ledger.tallies_of(_ENDED)
    done = sum(tally.jobs for tally in ended)
    if done:
        to_do = sum(tally.jobs for tally in ledger.tallies_of(_UNFINISHED))
        needed += _used(ended) * float(to_do / done)

    round_up = Context(prec=ADVISED_DIGITS, rounding=ROUND_UP).normalize
    flags: list[str] = []
    if batch.token_budget is not None and needed.tokens > batch.token_budget:
        flags.append(f"--token-budget {round_up(needed.tokens):f} (now {batch.token_budget:,})")
    if batch.max_cost is not None and needed.cost > batch.max_cost:
        flags.append(f"--max-cost {round_up(needed.cost):f} (now {batch.max_cost.normalize():f} {batch.currency})")
    outcome = "lets it go on, and at this rate covers the rest" if done else "lets it go on"
    return f"Run or resume with {' and '.join(flags)}, which {outcome}."


def _bytes_on_other_workers(connection: Connection, number: int, job: int) -> int:
    """The size of the batch's questions that are running on workers other than this job's."""
    own_worker = select(jobs.c.worker_id).where(jobs.c.id == job).correlate(None).scalar_subquery()
    elsewhere = (jobs.c.batch_id == number, jobs.c.status == "running", jobs.c.worker_id != own_worker)
    return connection.scalar(select(func.sum(func.octet_length(jobs.c.question))).where(*elsewhere)) or 0
