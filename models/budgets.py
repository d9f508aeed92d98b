"""A batch's budget. Each call first sets aside the most that it can cost, so the cap holds whatever happens."""

import math
from dataclasses import dataclass, field
from decimal import Decimal

from sqlalchemy import BigInteger, Connection, Integer, update

from . import batches
from .conditions import among, as_table
from .tables import Money, jobs

# What is left of a budget is shared among the jobs that may soon want it, which are more than run at this moment.
LEAST_CLAIMANTS = 256
CLAIMANTS_PER_RUNNING_JOB = 4
_UNFINISHED = ("queued", "running")


@dataclass(frozen=True)
class Amount:
    tokens: int = 0
    cost: Decimal = Decimal(0)

    def __add__(self, other: "Amount") -> "Amount":
        return Amount(self.tokens + other.tokens, self.cost + other.cost)


@dataclass(frozen=True)
class Request:
    job: int
    attempt: int
    options: list[Amount]  # best first
    # For each of the first options, how many fair shares of the budget it is worth. Beyond that, an option is
    # granted only when nothing else is in flight.
    shares: list[float] = field(default_factory=lambda: [math.inf])


@dataclass
class Verdict:
    granted: list[int]  # for each of the first requests, which option
    exhausted: str | None = None  # the limit that the next request can never fit under
    resumes: int = 0


def reserve(connection: Connection, number: int, requests: list[Request]) -> Verdict:
    batch = batches.lock(connection, number)
    by_status = batches.totals(connection, [number])[number]
    used = Amount()
    for tally in by_status.values():
        used += Amount(
            int(tally.tokens + tally.reserved_tokens + tally.lost_tokens),
            tally.cost + tally.reserved_cost + tally.lost_cost,
        )
    running = by_status.get("running")
    in_flight = bool(running and (running.reserved_tokens or running.reserved_cost))

    unfinished = sum(tally.jobs + tally.children for status, tally in by_status.items() if status in _UNFINISHED)
    soon = CLAIMANTS_PER_RUNNING_JOB * (running.jobs + running.children) if running else 0
    claimants = max(int(min(unfinished, max(soon, LEAST_CLAIMANTS))), 1)
    held = Amount(int(running.reserved_tokens), running.reserved_cost) if running else Amount()
    fair_tokens = (
        math.inf if batch.token_budget is None else (batch.token_budget - used.tokens + held.tokens) / claimants
    )
    fair_cost = math.inf if batch.max_cost is None else float(batch.max_cost - used.cost + held.cost) / claimants

    def is_fair(amount: Amount, shares: float) -> bool:
        return shares == math.inf or (
            amount.tokens <= shares * fair_tokens and float(amount.cost) <= shares * fair_cost
        )

    def choose(request: Request) -> int | None:
        for index, (option, shares) in enumerate(zip(request.options, request.shares, strict=False)):
            if is_fair(option, shares) and not exceeded(option):
                return index
        if in_flight:
            return None
        return next((index for index, option in enumerate(request.options) if not exceeded(option)), None)

    def exceeded(amount: Amount) -> str | None:
        if batch.token_budget is not None and used.tokens + amount.tokens > batch.token_budget:
            return f"--token-budget (now {batch.token_budget:,})"
        if batch.max_cost is not None and used.cost + amount.cost > batch.max_cost:
            return f"--max-cost (now {batch.max_cost.normalize():f} {batch.currency})"
        return None

    verdict = Verdict([], resumes=batch.resumes)
    granted: list[tuple[int, int, int, Decimal]] = []
    for request in requests:
        options, choice = request.options, choose(request)
        if choice is None:
            verdict.exhausted = None if in_flight else exceeded(options[-1])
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
