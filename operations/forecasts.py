"""Tells from the workers' reports what a batch is waiting for, its pace, and where its cost is heading."""

from dataclasses import replace
from decimal import Decimal

from ..errors import ReactqError
from ..models.records import DEFAULT_QUEUE, Batch, Worker
from ..models.reports import BatchReport
from ..trail.reasons import Reason
from .estimates import COST_DECIMALS

RATE_DECIMALS = 3  # A batch that finishes a job every few minutes still shows a rate.
SLOWEST_RATE = 1e-6  # A slower batch has stalled, and its time left would mean nothing.


def with_forecast(batch: Batch, workers: list[Worker], has_own_workers: bool) -> Batch:
    """Raises if this process has started workers for the batch and they cannot serve it, since waiting is vain."""
    eligible = eligible_workers(batch, workers)
    if has_own_workers:  # What a fleet beside them lacks does not matter then.
        eligible = [worker for worker in eligible if worker.only_batch or not worker.report_on(batch.number).declined]
    rate = 0
    if not batch.settled:
        rate = sum(worker.report_on(batch.number).rate for worker in eligible)
    waits = _waits(batch, eligible, has_own_workers)
    return replace(
        batch,
        waits=waits,
        waiting_for=[wait.in_words() for wait in waits],
        jobs_per_second=round(rate, RATE_DECIMALS) if rate else None,
        seconds_left=round((batch.jobs - batch.finished) / rate) if rate > SLOWEST_RATE else None,
        forecast_cost=_forecast_cost(batch),
    )


def eligible_workers(batch: Batch, workers: list[Worker]) -> list[Worker]:
    return [worker for worker in workers if worker.may_serve(batch.number, batch.project, batch.queue)]


def _waits(batch: Batch, eligible: list[Worker], has_own_workers: bool) -> list[Reason]:
    if batch.paused or batch.settled:
        waits = _waits_while_stopped(batch)
    else:
        waits = _waits_while_active(batch, eligible, has_own_workers)
    # While an active batch has delegated jobs, its waiting jobs may only be waiting for those.
    may_wait_for_children = not batch.settled and any(batch.children.values())
    if batch.counts["waiting"] and not may_wait_for_children:
        waits.append(Reason("decision", batch.id))
    return waits


def _waits_while_stopped(batch: Batch) -> list[Reason]:
    if batch.is_out_of_budget:
        return [Reason("higher_budget", batch.id)]
    if batch.paused or batch.counts["paused"]:
        return [Reason("resume", batch.id)]
    return []


def _waits_while_active(batch: Batch, eligible: list[Worker], has_own_workers: bool) -> list[Reason]:
    if not eligible:
        return [] if has_own_workers else [_lack_of_a_worker(batch)]  # Its own may yet be starting.
    reports = [worker.report_on(batch.number) for worker in eligible]
    # Workers that have withdrawn from the batch are about to pause it, and the pause will say why.
    refusals = [report.declined for report in reports if report.declined and not report.withdrawn]
    if len(refusals) < len(reports):
        return _delays(reports)
    host = eligible[0].host
    why = refusals[0].in_words()
    if has_own_workers:
        raise ReactqError(
            f"{batch.id} needs a worker that can serve it. The one on {host} cannot: {why}. "
            "Restore that, and run the command again (not --fresh)."
        )
    return [Reason("able_worker", host, why)]


def _lack_of_a_worker(batch: Batch) -> Reason:
    where = f" in {batch.project}" if batch.project else ""
    return Reason("worker" if batch.queue == DEFAULT_QUEUE else "queue_worker", batch.queue, where)


def _delays(reports: list[BatchReport]) -> list[Reason]:
    """A worker knows only the errors of its own calls, so a delay with its error replaces the same one without."""
    delays = dict.fromkeys(delay for report in reports for delay in report.delays)
    explained = {delay.gist() for delay in delays if delay.detail}
    return [delay for delay in delays if delay not in explained]


def _forecast_cost(batch: Batch) -> Decimal | None:
    """Scales the cost so far to the whole batch. A job that has begun is taken to be half done."""
    done = batch.counts["answered"] + batch.counts["failed"]
    if batch.cost is None or not done:
        return None
    begun = batch.counts["running"] + batch.counts["waiting"]
    cost_per_job = (batch.cost + batch.unrecorded_cost) / (done + Decimal(begun) / 2)
    return round(cost_per_job * (batch.jobs - batch.counts["cancelled"]), COST_DECIMALS)
