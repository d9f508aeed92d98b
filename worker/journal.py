"""One attempt's hold on a job's trail: steps are staged, then committed before they have any effect."""

import asyncio
from decimal import Decimal
from typing import Any

from ..agent.state import State
from ..models.queue.budgets import Amount
from ..models.queue.claims import Entry
from ..models.records import Row
from ..trail.chain import NO_METER, Chain
from ..trail.encoding import encode_text
from ..trail.steps import Meter, Step, Thought
from ..upstream.grouping import Grouped

Journal = Grouped[Entry, Row | None]
NOTHING = Amount()


class JobLost(Exception):
    """Another attempt, or a person, has taken the job."""


class TrailWriter:
    def __init__(self, claimed: Row, chain: Chain, state: State, journal: Journal) -> None:
        self.job: int = claimed.id
        self.attempt: int = claimed.attempt
        self.state = state
        self.reserved = NOTHING
        self._lost = Amount(claimed.lost_tokens, claimed.lost_cost)
        self._model_calls: int = claimed.model_calls
        self._tokens: int = claimed.tokens
        self._cost: Decimal = claimed.cost
        self._unpriced: int = claimed.unpriced
        self._chain = chain
        self._committed_head = chain.head
        self._staged: list[dict[str, Any]] = []
        self._journal = journal
        self._one_at_a_time = asyncio.Lock()

    @property
    def head(self) -> str:
        """The hash of the last committed step."""
        return self._committed_head.hex()

    @property
    def has_news(self) -> bool:
        """The question alone is no news. It goes in with the first reply, which saves a commit."""
        return bool(self._staged) and self._staged[-1]["kind"] != "question"

    def stage(self, step: Step, meter: Meter = NO_METER) -> None:
        stored, row = self._chain.add(step, meter)
        row["job"] = self.job
        self._staged.append(row)
        self.state.add(stored)
        if meter is not NO_METER:
            self._model_calls += isinstance(step, Thought)
            self._tokens += (meter.input_tokens or 0) + (meter.output_tokens or 0)
            if meter.cost is None:
                self._unpriced += 1
            else:
                self._cost += meter.cost

    def release_reservation(self, *, forfeit: bool = False) -> None:
        """A call that may have been billed for an unknown amount forfeits all that was set aside for it."""
        if forfeit:
            self._lost += self.reserved
        self.reserved = NOTHING

    def count_as_lost(self, amount: Amount) -> None:
        """For such a call when there is no budget, and so nothing was set aside."""
        self._lost += amount

    async def commit(self, status: str = "running", **outcome: Any) -> Row:
        """`outcome` is any of answer, value, error and warnings. Returns what people have asked of the job."""
        async with self._one_at_a_time:
            head = self._chain.head
            job = {
                "id": self.job,
                "attempt": self.attempt,
                "status": status,
                "previous": self._committed_head.hex(),
                "length": self._chain.length,
                "head": head.hex(),
                "model_calls": self._model_calls,
                "tokens": self._tokens,
                "cost": str(self._cost),
                "unpriced": self._unpriced,
                "reserved_tokens": self.reserved.tokens,
                "reserved_cost": str(self.reserved.cost),
                "lost_tokens": self._lost.tokens,
                "lost_cost": str(self._lost.cost),
            }
            job |= {name: encode_text(value) for name, value in outcome.items() if value is not None}
            staged, self._staged = self._staged, []
            accepted = await self._journal.submit(Entry(job, staged))
            if accepted is None:
                raise JobLost
            self._committed_head = head
            return accepted
