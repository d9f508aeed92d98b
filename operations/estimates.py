"""A rough cost before a batch runs, and forecasts while it does."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from ..agent import chat
from ..agent.snapshot import Snapshot
from ..agent.state import State
from ..errors import ReactqError
from ..models.records import DEFAULT_QUEUE, Batch, Row, Worker
from ..trail.steps import Question
from ..upstream.providers.prices import FREE, Prices, Usage

# A typical job, for want of a real one.
MODEL_CALLS, OUTPUT_TOKENS, OBSERVATION_TOKENS, BYTES_PER_TOKEN = 3, 150, 300, 4


@dataclass(frozen=True)
class Estimate:
    agent: Snapshot
    jobs: int
    question_length: int
    batch: Batch | None = None  # that they would continue
    usual_job: Row | None = None  # the tokens and cost of its answers so far

    def _calls(self) -> list[Usage]:
        state = State([Question("?" * self.question_length, "2000-01-01", "")])
        prompt = len(chat.build_request(self.agent, state, self.agent.models[0])) // BYTES_PER_TOKEN
        calls = min(MODEL_CALLS if self.agent.tools else 1, self.agent.max_steps)
        return [Usage(prompt + turn * (OUTPUT_TOKENS + OBSERVATION_TOKENS), OUTPUT_TOKENS) for turn in range(calls)]

    @property
    def tokens(self) -> int:
        if self.usual_job:
            return round(self.jobs * self.usual_job.tokens)
        return self.jobs * sum(call.input + call.output for call in self._calls())

    def cost(self, prices: Prices) -> Decimal | None:
        if prices.lines_to_add(self.agent):
            return None
        if self.usual_job and self.usual_job.cost is not None:
            return round(self.jobs * self.usual_job.cost, 10)
        calls = self._calls()
        dearest_tool = max((prices.of_service(tool.provider) or FREE for tool in self.agent.tools), default=FREE)
        models = sum((prices.of_model(self.agent.models[0], call) or FREE for call in calls), FREE)
        return self.jobs * (models + dearest_tool * (len(calls) - 1))

    def is_over_budget(self, prices: Prices, limits: dict[str, Any]) -> bool:
        """`limits` replace the batch's own."""
        batch = self.batch
        max_cost = limits.get("max_cost", batch and batch.max_cost)
        token_budget = limits.get("token_budget", batch and batch.token_budget)
        cost, tokens = self.cost(prices) or FREE, self.tokens
        if batch:
            cost += (batch.cost or FREE) + batch.unrecorded_cost
            tokens += batch.tokens + batch.unrecorded_tokens
        return (max_cost is not None and cost > max_cost) or (token_budget is not None and tokens > token_budget)


def with_forecast(batch: Batch, workers: list[Worker], has_own_workers: bool) -> Batch:
    """Add what the batch is waiting for, its pace, and where its cost is heading.

    If this program has started workers for it, they may yet be starting; and if they cannot serve it, waiting is vain.
    """
    eligible = [worker for worker in workers if worker.may_serve(batch.number, batch.project, batch.queue)]
    if has_own_workers:  # which are the ones to ask, whatever a fleet beside them lacks
        eligible = [worker for worker in eligible if worker.only_batch or not _declines(worker, batch)]
    reports = [worker.report.get(str(batch.number), {}) for worker in eligible]
    waits = [wait for report in reports for wait in report.get("waiting_for", [])]
    explained = {wait.partition(" (")[0] for wait in waits if " (" in wait}  # a worker knows only its own calls' faults
    waits = [wait for wait in waits if wait not in explained]
    if batch.paused:
        waits = [f"`reactq resume {batch.id}`{' with a higher budget' * batch.is_out_of_budget}"]
    elif batch.settled:
        waits = [f"`reactq resume {batch.id}`"] if batch.counts["paused"] else []
    elif not eligible:
        of_project = f" in {batch.project}" if batch.project else ""
        advice = f"a worker. Start one{of_project} with `reactq worker`, or `reactq run` its file"
        if batch.queue != DEFAULT_QUEUE:
            advice = f"a worker on its queue. Start one{of_project} with `reactq worker --queue {batch.queue}`"
        waits = [] if has_own_workers else [advice]
    elif all("declined" in report and not report["withdrawn"] for report in reports):  # or it is about to pause
        lack = f"a worker that can serve it. The one on {eligible[0].host} cannot: {reports[0]['declined']}"
        if has_own_workers:
            raise ReactqError(f"{batch.id} needs {lack}. Restore that, and run the command again (not --fresh).")
        waits = [f"{lack}. A worker reads its settings and tools once, so restart it after a change"]
    if batch.counts["waiting"] and (batch.settled or not any(batch.children.values())):  # else perhaps for children
        waits.append(f"a person's word: see `reactq jobs {batch.id} --status waiting`")

    rate = sum(report.get("rate", 0) for report in reports) if not batch.settled else 0
    done = batch.counts["answered"] + batch.counts["failed"]
    forecast = None
    if batch.cost is not None and done:
        begun = done + Decimal(batch.counts["running"] + batch.counts["waiting"]) / 2
        forecast = round((batch.cost + batch.unrecorded_cost) / begun * (batch.jobs - batch.counts["cancelled"]), 10)
    return replace(
        batch,
        waiting_for=list(dict.fromkeys(waits)),
        jobs_per_second=round(rate, 3) if rate else None,
        seconds_left=round((batch.jobs - batch.finished) / rate) if rate > 1e-6 else None,
        forecast_cost=forecast,
    )


def _declines(worker: Worker, batch: Batch) -> bool:
    return "declined" in worker.report.get(str(batch.number), {})
