"""A batch's budget. Each call first sets aside the most that it can cost, so the cap holds whatever happens."""

import math
from dataclasses import dataclass, field
from decimal import ROUND_UP, Context, Decimal

from sqlalchemy import BigInteger, Connection, Integer, func, select, update

from .. import batches
from ..conditions import among, as_table
from ..records import Row
from ..tables import Money, jobs

# What is left of a budget is shared among the jobs that may soon want it, which are more than run at this moment.
LEAST_CLAIMANTS = 256
CLAIMANTS_PER_RUNNING_JOB = 4
# How much of what calls in flight hold is shared out too. With all of it, the last claimants would have to wait.
HELD_SHARE = 0.5
ROOM_IN_USUAL_CALLS = 4  # for the reply to a worker that has seen too few
_UNFINISHED = ("queued", "running")
_ENDED = ("answered", "failed")


@dataclass(frozen=True)
class Amount:
    tokens: int = 0
    cost: Decimal = Decimal(0)

    def __add__(self, other: "Amount") -> "Amount":
        return Amount(self.tokens + other.tokens, self.cost + other.cost)

    def __mul__(self, factor: float) -> "Amount":
        return Amount(round(self.tokens * factor), self.cost * Decimal(factor))


@dataclass(frozen=True)
class Request:
    job: int
    attempt: int
    options: list[Amount]  # best first
    # For each of the first options, how many fair shares of the budget it is worth. Beyond that, an option is
    # granted only when nothing else is in flight.
    shares: list[float] = field(default_factory=lambda: [math.inf])
    first_guess: int | None = None  # from this option on, the shares rest on too few replies
    ample: Amount | None = None  # what a higher budget should leave for it, if not its last option
    small_call: Amount | None = None  # given if it would let other jobs go first, so long as such a call fits
    per_byte: Amount | None = None  # of a prompt; given once it has gone last, as other workers' jobs may have

    def shares_given(self, usual_tokens: float | None) -> list[float]:
        """A guess gives way to what the batch's calls have taken, on whichever worker."""
        if self.first_guess is None or not usual_tokens:
            return self.shares
        least = self.options[-1].tokens + ROOM_IN_USUAL_CALLS * usual_tokens
        roomy = sum(option.tokens >= least for option in self.options)
        if roomy <= len(self.shares):
            return self.shares
        return [*self.shares[: self.first_guess], *[1] * (roomy - self.first_guess - 1), math.inf]


@dataclass
class Verdict:
    granted: list[int]  # for each of the first requests, which option
    is_outsized: bool = False  # the next request can never fit, though others can
    exhausted: str | None = None  # if nothing more can fit: which budget would do, in words
    resumes: int = 0


def _spent(tally: Row) -> Amount:
    return Amount(
        int(tally.tokens + tally.reserved_tokens + tally.lost_tokens),
        tally.cost + tally.reserved_cost + tally.lost_cost,
    )


def activity(connection: Connection, number: int) -> tuple[int, Amount] | None:
    """A value that changes as the batch's jobs go on. None while a call is in flight."""
    by_status = batches.totals(connection, [number])[number]
    running = by_status.get("running")
    if running and (running.reserved_tokens or running.reserved_cost):
        return None
    return running.jobs if running else 0, sum(map(_spent, by_status.values()), Amount())


def _fits(batch: Row, total: Amount) -> bool:
    has_tokens = batch.token_budget is None or total.tokens <= batch.token_budget
    return has_tokens and (batch.max_cost is None or total.cost <= batch.max_cost)


def _bytes_on_other_workers(connection: Connection, number: int, job: int) -> int:
    """Of the questions that they hold."""
    own_worker = select(jobs.c.worker_id).where(jobs.c.id == job).correlate(None).scalar_subquery()
    held = jobs.c.batch_id == number, jobs.c.status == "running", jobs.c.worker_id != own_worker
    return connection.scalar(select(func.sum(func.octet_length(jobs.c.question))).where(*held)) or 0


def _advice(connection: Connection, batch: Row, by_status: dict[str, Row], request: Request) -> str:
    total = sum(map(_spent, by_status.values()), request.ample or request.options[-1])
    if request.per_byte:
        total += request.per_byte * _bytes_on_other_workers(connection, batch.id, request.job)
    ended = [tally for status, tally in by_status.items() if status in _ENDED]
    if done := sum(tally.jobs for tally in ended):
        to_do = sum(tally.jobs for status, tally in by_status.items() if status in _UNFINISHED)
        total += sum(map(_spent, ended), Amount()) * float(to_do / done)
    round_up = Context(prec=2, rounding=ROUND_UP).normalize
    flags: list[str] = []
    if batch.token_budget is not None and total.tokens > batch.token_budget:
        flags.append(f"--token-budget {round_up(total.tokens):f} (now {batch.token_budget:,})")
    if batch.max_cost is not None and total.cost > batch.max_cost:
        flags.append(f"--max-cost {round_up(total.cost):f} (now {batch.max_cost.normalize():f} {batch.currency})")
    outcome = "lets it go on, and at this rate covers the rest" if done else "lets it go on"
    return (
        f"Job {request.job} must set aside the most that its next call can take, which is more than is left. "
        f"Run or resume with {' and '.join(flags)}, which {outcome}."
    )


def reserve(connection: Connection, number: int, requests: list[Request]) -> Verdict:
    batch = batches.lock(connection, number)
    by_status = batches.totals(connection, [number])[number]
    used = sum(map(_spent, by_status.values()), Amount())
    running = by_status.get("running")
    held = Amount(int(running.reserved_tokens), running.reserved_cost) if running else Amount()
    in_flight, gone = held != Amount(), used + held * -1
    calls = sum(tally.model_calls for tally in by_status.values())
    usual_tokens = float(sum(tally.tokens for tally in by_status.values()) / calls) if calls else None

    unfinished = sum(tally.jobs + tally.children for status, tally in by_status.items() if status in _UNFINISHED)
    soon = CLAIMANTS_PER_RUNNING_JOB * (running.jobs + running.children) if running else 0
    claimants = max(int(min(unfinished, max(soon, LEAST_CLAIMANTS))), 1)
    taken = used + held * -HELD_SHARE
    fair_tokens = math.inf if batch.token_budget is None else (batch.token_budget - taken.tokens) / claimants
    fair_cost = math.inf if batch.max_cost is None else float(batch.max_cost - taken.cost) / claimants

    def is_fair(amount: Amount, shares: float) -> bool:
        return shares == math.inf or (
            amount.tokens <= shares * fair_tokens and float(amount.cost) <= shares * fair_cost
        )

    def choose(request: Request) -> int | None:
        for index, (option, shares) in enumerate(
            zip(request.options, request.shares_given(usual_tokens), strict=False)
        ):
            if is_fair(option, shares) and _fits(batch, used + option):
                return index
        if in_flight:
            return None
        return next((index for index, option in enumerate(request.options) if _fits(batch, used + option)), None)

    verdict = Verdict([], resumes=batch.resumes)
    granted: list[tuple[int, int, int, Decimal]] = []
    for request in requests:
        options, choice = request.options, choose(request)
        if choice is None:
            if request.small_call and unfinished > 1 and not _fits(batch, gone + options[-1]):
                verdict.is_outsized = _fits(batch, gone + request.small_call)
            if not (in_flight or verdict.is_outsized):
                verdict.exhausted = _advice(connection, batch, by_status, request)
            break
        amount, in_flight = options[choice], True
        used += amount
        verdict.granted.append(choice)
        granted.append((request.job, request.attempt, amount.tokens, amount.cost))
    if granted:
        ids, attempts, tokens, costs = map(list, zip(*granted, strict=True))
        new = as_table(
            id=(BigInteger, ids), attempt=(Integer, attempts), tokens=(BigInteger, tokens), cost=(Money, costs)
        )
        owned = among(jobs.c.id, ids) & (jobs.c.id == new.c.id) & (jobs.c.attempt == new.c.attempt)
        owned &= jobs.c.status.concat("") == "running"  # hidden from the planner, which would walk every running job
        connection.execute(update(jobs).where(owned).values(reserved_tokens=new.c.tokens, reserved_cost=new.c.cost))
    return verdict
