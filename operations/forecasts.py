"""Tells from the workers' reports what a batch is waiting for, its pace, and where its cost is heading."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from ..errors import ReactqError
from ..models.records import DEFAULT_QUEUE, Batch, Worker
from .estimates import COST_DECIMALS

RATE_DECIMALS = 3  # A batch that finishes a job every few minutes still shows a rate.
SLOWEST_RATE = 1e-6  # A slower batch has stalled, and its time left would mean nothing.


def with_forecast(batch: Batch, workers: list[Worker], has_own_workers: bool) -> Batch:
    """Raises if this process has started workers for the batch and they cannot serve it, since waiting is vain."""
    eligible = eligible_workers(batch, workers)
    if has_own_workers:  # What a fleet beside them lacks does not matter then.
        eligible = [worker for worker in eligible if worker.only_batch or "declined" not in report_on(batch, worker)]
    rate = 0
    if not batch.settled:
        rate = sum(report_on(batch, worker).get("rate", 0) for worker in eligible)
    return replace(
        batch,
        waiting_for=_waiting_for(batch, eligible, has_own_workers),
        jobs_per_second=round(rate, RATE_DECIMALS) if rate else None,
        seconds_left=round((batch.jobs - batch.finished) / rate) if rate > SLOWEST_RATE else None,
        forecast_cost=_forecast_cost(batch),
    )


def eligible_workers(batch: Batch, workers: list[Worker]) -> list[Worker]:
    return [worker for worker in workers if worker.may_serve(batch.number, batch.project, batch.queue)]


def report_on(batch: Batch, worker: Worker) -> dict[str, Any]:
    """The report is empty until the worker has seen the batch."""
    return worker.report.get(str(batch.number), {})


def _waiting_for(batch: Batch, eligible: list[Worker], has_own_workers: bool) -> list[str]:
    if batch.paused or batch.settled:
        waits = _waits_while_stopped(batch)
    else:
        waits = _waits_while_active(batch, eligible, has_own_workers)
    # While an active batch has delegated jobs, its waiting jobs may only be waiting for those.
    may_wait_for_children = not batch.settled and any(batch.children.values())
    if batch.counts["waiting"] and not may_wait_for_children:
        waits.append(f"a person's word: see `reactq jobs {batch.id} --status waiting`")
    return waits


def _waits_while_stopped(batch: Batch) -> list[str]:
    if batch.is_out_of_budget:
        return [f"`reactq resume {batch.id}` with a higher budget"]
    if batch.paused or batch.counts["paused"]:
        return [f"`reactq resume {batch.id}`"]
    return []


def _waits_while_active(batch: Batch, eligible: list[Worker], has_own_workers: bool) -> list[str]:
    if not eligible:
        return [] if has_own_workers else [_advice_to_start_a_worker(batch)]  # Its own may yet be starting.
    reports = [report_on(batch, worker) for worker in eligible]
    # Workers that have withdrawn from the batch are about to pause it, and the pause will say why.
    if not all("declined" in report and not report["withdrawn"] for report in reports):
        return _delays(reports)
    lack = f"a worker that can serve it. The one on {eligible[0].host} cannot: {reports[0]['declined']}"
    if has_own_workers:
        raise ReactqError(f"{batch.id} needs {lack}. Restore that, and run the command again (not --fresh).")
    return [f"{lack}. A worker reads its settings and tools once, so restart it after a change"]


def _advice_to_start_a_worker(batch: Batch) -> str:
    of_project = f" in {batch.project}" if batch.project else ""
    if batch.queue != DEFAULT_QUEUE:
        return f"a worker on its queue. Start one{of_project} with `reactq worker --queue {batch.queue}`"
    return f"a worker. Start one{of_project} with `reactq worker`, or `reactq run` its file"


def _delays(reports: list[dict[str, Any]]) -> list[str]:
    """A worker knows only the errors of its own calls, so a delay with its error replaces the same one without."""
    delays = dict.fromkeys(delay for report in reports for delay in report.get("waiting_for", []))
    explained = {delay.partition(" (")[0] for delay in delays if " (" in delay}
    return [delay for delay in delays if delay not in explained]


def _forecast_cost(batch: Batch) -> Decimal | None:
    """Scales the cost so far to the whole batch. A job that has begun is taken to be half done."""
    done = batch.counts["answered"] + batch.counts["failed"]
    if batch.cost is None or not done:
        return None
    begun = batch.counts["running"] + batch.counts["waiting"]
    cost_per_job = (batch.cost + batch.unrecorded_cost) / (done + Decimal(begun) / 2)
    return round(cost_per_job * (batch.jobs - batch.counts["cancelled"]), COST_DECIMALS)
