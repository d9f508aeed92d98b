"""A batch's budget. Each call first sets aside the most that it can cost, so the cap holds whatever happens."""

from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import BigInteger, Connection, Integer, update

from . import batches
from .conditions import among, as_table
from .tables import Money, jobs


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
    options: list[Amount]  # best first; a smaller one is granted only when nothing else is in flight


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

    def exceeded(amount: Amount) -> str | None:
        if batch.token_budget is not None and used.tokens + amount.tokens > batch.token_budget:
            return f"--token-budget (now {batch.token_budget:,})"
        if batch.max_cost is not None and used.cost + amount.cost > batch.max_cost:
            return f"--max-cost (now {batch.max_cost.normalize():f} {batch.currency})"
        return None

    verdict = Verdict([], resumes=batch.resumes)
    granted: list[tuple[int, int, int, Decimal]] = []
    for request in requests:
        options = request.options[:1] if in_flight else request.options
        choice = next((index for index, option in enumerate(options) if not exceeded(option)), None)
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
