"""What a process does once a second: sweep, look for work, renew its lease, and pass on what people have asked."""

import asyncio
import contextlib
import logging
import time
from dataclasses import replace
from typing import Any

from ..models import batches, parking
from ..models.queue import claims, workers
from ..models.records import Worker, batch_label
from ..models.reports import BatchReport
from ..trail.reasons import Reason
from .assignment import Assignment
from .dispatcher import Dispatcher
from .services import Services
from .serving.batch import ServedBatch
from .store import DATABASE_ERRORS, describe

log = logging.getLogger(__name__)
LONGEST_INTERVAL_SECONDS = 1  # A pause or a cancel takes up to this long to reach a running job.
BEATS_PER_LEASE = 5  # Several can fail before the lease runs out.


class Heartbeat:
    def __init__(self, services: Services, assignment: Assignment, dispatcher: Dispatcher) -> None:
        self.reports: dict[str, dict[str, Any]] = {}  # This is by batch id, for `celery inspect batches`.
        self._store = services.store
        self._lease = services.lease
        self._dispatcher = dispatcher
        self._batches = dispatcher.batches
        self._is_in_fleet = assignment.is_in_fleet
        self._interval = min(LONGEST_INTERVAL_SECONDS, assignment.settings.lease_seconds / BEATS_PER_LEASE)

    async def run(self) -> None:
        is_failing = False
        while True:
            self._dispatcher.needs_beat.clear()
            try:
                await self._beat()
                is_failing = False
            except DATABASE_ERRORS as error:
                if not is_failing:
                    log.warning("cannot reach Postgres", extra={"error": describe(error)})
                is_failing = True
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self._interval):
                    await self._dispatcher.needs_beat.wait()

    async def _beat(self) -> None:
        await self._lease.register_if_new()
        await self._sweep()
        looked_at = time.monotonic()
        await self._batches.refresh()
        await self._renew_lease()
        await self._pass_on_requests()
        for batch in list(self._batches):
            if batch.is_withdrawn and not batch.row.paused:
                await self._pause_if_no_one_can_serve(batch)
        self._dispatcher.batches_refreshed(looked_at)

    async def _sweep(self) -> None:
        """Every worker does this upkeep for all, so that none of them is special."""
        freed = await self._store.transaction(workers.sweep, self._lease.worker_id, self._lease.length)
        if freed:
            log.warning("freed the jobs of a dead worker", extra={"jobs": freed})
        await self._store.transaction(parking.wake_due)
        await self._store.statement(batches.forget_empty_queues)

    async def _renew_lease(self) -> None:
        reports = {
            number: self._with_database_trouble(report).to_json() for number, report in self._batches.reports().items()
        }
        self.reports = {batch_label(number): report for number, report in reports.items()}
        was_held = await self._lease.renew({str(number): report for number, report in reports.items()})
        if not was_held:
            for attempt in self._dispatcher.running:
                attempt.interrupt()

    def _with_database_trouble(self, report: BatchReport) -> BatchReport:
        trouble = self._store.trouble
        if not trouble:
            return report
        if self._is_in_fleet:  # Otherwise the command that started this worker says so.
            report = replace(report, delays=[*report.delays, Reason("postgres", detail=trouble)])
        return replace(report, database_trouble=trouble)

    async def _pass_on_requests(self) -> None:
        """Tell the attempts whose jobs a person has paused or cancelled."""
        if not self._dispatcher.running:
            return
        requests = {row.id: row for row in await self._store.statement(claims.told_to_stop, self._lease.worker_id)}
        if not requests:
            return
        for attempt in self._dispatcher.running:
            if attempt.job_id in requests:
                attempt.pause_or_cancel(requests[attempt.job_id])

    async def _pause_if_no_one_can_serve(self, batch: ServedBatch) -> None:
        alive = await self._store.statement(workers.alive)
        if batch.declined and not any(_might_serve(worker, batch) for worker in alive):
            await batch.pause(batch.declined, batch.resumes)


def _might_serve(worker: Worker, batch: ServedBatch) -> bool:
    report = worker.report_on(batch.number)
    has_declined = report.declined is not None and report.resumes == batch.resumes
    return worker.may_serve(batch.number, batch.row.project, batch.row.queue) and not has_declined
