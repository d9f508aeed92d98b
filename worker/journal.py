"""Where an attempt records its job's steps. They are staged, and then committed before they have any effect."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from decimal import Decimal
from typing import Any

from ..agent.state import State
from ..models.queue.budgets import Amount
from ..models.queue.commits import JobCommit
from ..models.records import Row
from ..trail.chain import NO_METER, Chain
from ..trail.encoding import encode_text
from ..trail.reasons import Reason
from ..trail.steps import Meter, Step, Thought
from ..upstream.grouping import Grouped

NOTHING = Amount()


class JobLost(Exception):
    """Another attempt, or a person, has taken the job."""


class Journal:
    """Each commit also writes the job's totals, and what is reserved for its call in flight."""

    def __init__(
        self,
        claimed: Row,
        chain: Chain,
        state: State,
        commits: Grouped[JobCommit, Row | None],
        on_stop: Callable[[Row], None],
    ) -> None:
        """`on_stop` is called when a commit finds that the job is asked to stop, or that its batch is paused."""
        self.job_id: int = claimed.id
        self.attempt: int = claimed.attempt
        self._state = state
        self._chain = chain
        self._commits = commits
        self._on_stop: Callable[[Row], None] | None = on_stop
        self._committed_head = chain.head
        self._staged: list[dict[str, Any]] = []
        self._one_at_a_time = asyncio.Lock()
        self._model_calls: int = claimed.model_calls
        self._tokens: int = claimed.tokens
        self._cost: Decimal = claimed.cost
        self._unpriced: int = claimed.unpriced
        self._reserved = NOTHING
        self._lost = Amount(claimed.lost_tokens, claimed.lost_cost)

    @property
    def head(self) -> str:
        """The hash of the last committed step."""
        return self._committed_head.hex()

    @property
    def has_news(self) -> bool:
        """The question alone is no news. It goes in with the first reply, which saves a commit."""
        return bool(self._staged) and self._staged[-1]["kind"] != "question"

    def stage(self, step: Step, meter: Meter = NO_METER) -> None:
        """Add a step to the job's state now, and to its stored trail with the next commit."""
        redacted_step, row = self._chain.add(step, meter)
        row["job"] = self.job_id
        self._staged.append(row)
        self._state.add(redacted_step)
        if meter is not NO_METER:
            self._add_to_totals(step, meter)

    async def record(self, step: Step, meter: Meter = NO_METER) -> None:
        """Stage a step and commit it."""
        self.stage(step, meter)
        await self.commit()

    async def commit(self) -> None:
        """Commit the staged steps of a job that keeps running."""
        asked = await self._write("running", {})
        if self._on_stop and (asked.requested or asked.paused):
            self._on_stop(asked)

    async def commit_last(self, status: str, **outcome: Any) -> None:
        """Commit the staged steps and let go of the job. `outcome` is any of answer, value, error and warnings."""
        await self._write(status, _encoded(outcome))

    async def park(self, reason: Reason, wake_at: datetime | None = None, **outcome: Any) -> None:
        """Commit the staged steps and let go of the job until it is woken, at `wake_at` at the latest."""
        columns = _encoded(outcome | {"error": reason.in_words()})
        columns["parked_for"] = reason.code
        if wake_at:
            columns["wake_at"] = wake_at.astimezone().isoformat()
        await self._write("waiting", columns)

    def close(self) -> None:
        """The callback refers back to the attempt, whose whole trail would stay in memory until a collection."""
        self._on_stop = None

    @property
    def has_reservation(self) -> bool:
        return self._reserved != NOTHING

    def hold_reservation(self, amount: Amount) -> None:
        self._reserved = amount

    def release_reservation(self) -> None:
        self._reserved = NOTHING

    def forfeit_reservation(self, estimate: Amount = NOTHING) -> None:
        """A try that may have been billed, and did not say for how much, loses all that was reserved for it.

        Without a budget nothing was reserved, so `estimate` is lost instead. `status` shows either as unrecorded.
        """
        self._lost += self._reserved if self.has_reservation else estimate
        self._reserved = NOTHING

    def _add_to_totals(self, step: Step, meter: Meter) -> None:
        if isinstance(step, Thought):
            self._model_calls += 1
        self._tokens += (meter.input_tokens or 0) + (meter.output_tokens or 0)
        if meter.cost is None:
            self._unpriced += 1
        else:
            self._cost += meter.cost

    async def _write(self, status: str, columns: dict[str, str]) -> Row:
        """Returns what people have asked of the job."""
        async with self._one_at_a_time:
            head = self._chain.head
            job = {
                "id": self.job_id,
                "attempt": self.attempt,
                "status": status,
                "previous": self._committed_head.hex(),
                "length": self._chain.length,
                "head": head.hex(),
                "model_calls": self._model_calls,
                "tokens": self._tokens,
                "cost": str(self._cost),
                "unpriced": self._unpriced,
                "reserved_tokens": self._reserved.tokens,
                "reserved_cost": str(self._reserved.cost),
                "lost_tokens": self._lost.tokens,
                "lost_cost": str(self._lost.cost),
            }
            job |= columns
            commit = JobCommit(job, self._staged)
            self._staged = []
            asked = await self._commits.submit(commit)
            if asked is None:
                raise JobLost
            self._committed_head = head
            return asked


def _encoded(outcome: dict[str, Any]) -> dict[str, str]:
    return {name: encode_text(value) for name, value in outcome.items() if value is not None}
