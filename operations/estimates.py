"""Estimates what jobs will cost, before they run."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ..agent import model_requests
from ..agent.dialects.usage import Usage
from ..agent.snapshot import Snapshot
from ..agent.state import State
from ..models.records import Batch, Row
from ..trail.steps import Question
from ..upstream.providers.prices import FREE, Prices

# Until a batch has answers to go by, a job is guessed to be a short one that uses two tools.
MODEL_CALLS = 3
OUTPUT_TOKENS = 150
OBSERVATION_TOKENS = 300
BYTES_PER_TOKEN = 4  # This is the usual rule of thumb for English.
COST_DECIMALS = 10  # A mean has endless digits, and these are plenty for the cheapest call.


@dataclass(frozen=True)
class Estimate:
    agent: Snapshot
    jobs: int
    question_length: int
    batch: Batch | None = None  # The jobs would continue this batch.
    usual_job: Row | None = None  # This has the mean tokens and cost of the answers so far.

    @property
    def tokens(self) -> int:
        if self.usual_job:
            return round(self.jobs * self.usual_job.tokens)
        return self.jobs * sum(call.input + call.output for call in self._guessed_calls())

    def cost(self, prices: Prices) -> Decimal | None:
        """Returns None if a price is unknown."""
        if prices.lines_to_add(self.agent):
            return None
        if self.usual_job and self.usual_job.cost is not None:
            return round(self.jobs * self.usual_job.cost, COST_DECIMALS)
        calls = self._guessed_calls()
        model_cost = sum((prices.of_model(self.agent.models[0], call) or FREE for call in calls), FREE)
        dearest_tool = max((prices.of_service(tool.provider) or FREE for tool in self.agent.tools), default=FREE)
        tool_calls = len(calls) - 1  # The last reply is the answer.
        return self.jobs * (model_cost + dearest_tool * tool_calls)

    def is_over_budget(self, prices: Prices, limits: dict[str, Any]) -> bool:
        """`limits` replace the batch's own. What the batch has spent already counts too."""
        cost = self.cost(prices) or FREE
        tokens = self.tokens
        if self.batch:
            limits = {"max_cost": self.batch.max_cost, "token_budget": self.batch.token_budget} | limits
            cost += (self.batch.cost or FREE) + self.batch.unrecorded_cost
            tokens += self.batch.tokens + self.batch.unrecorded_tokens
        max_cost = limits.get("max_cost")
        token_budget = limits.get("token_budget")
        return (max_cost is not None and cost > max_cost) or (token_budget is not None and tokens > token_budget)

    def _guessed_calls(self) -> list[Usage]:
        """The first request is really built, for a question of the mean length. Each later one grows by a cycle."""
        state = State([Question("?" * self.question_length, "2000-01-01", "")])
        first_request = model_requests.build_request(self.agent, state, self.agent.models[0])
        first_input = len(first_request) // BYTES_PER_TOKEN
        growth = OUTPUT_TOKENS + OBSERVATION_TOKENS
        calls = min(MODEL_CALLS, self.agent.max_steps) if self.agent.tools else 1
        return [Usage(first_input + earlier_calls * growth, OUTPUT_TOKENS) for earlier_calls in range(calls)]
