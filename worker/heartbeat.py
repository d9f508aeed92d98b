"""What a process does once a second: renew its lease, look for work and for people's requests, and sweep."""

import asyncio
import contextlib
import logging
import time
from datetime import timedelta
from typing import Any

from ..agent.snapshot import Snapshot
from ..models import batches, database, parking
from ..models.queue import claims, workers
from ..models.records import Row, Worker, batch_label
from .assignment import Assignment
from .dispatcher import Dispatcher
from .process import Process
from .served_batch import ServedBatch
from .store import DATABASE_ERRORS, describe, is_passing

log = logging.getLogger(__name__)


class Heartbeat:
    def __init__(self, process: Process, assignment: Assignment, dispatcher: Dispatcher) -> None:
        self._process = process
        self._dispatcher = dispatcher
        self._queues = list(assignment.queues)
        self._only_batch = assignment.only_batch
        self.reports: dict[str, dict[str, Any]] = {}  # by batch id, for `celery inspect batches`
        self._lease = timedelta(seconds=process.settings.lease_seconds)
        self._unreadable: dict[int, dict[str, Any]] = {}  # what it reports of the batches that it cannot read

    async def run(self) -> None:
        failing = False
        while True:
            self._dispatcher.needs_beat.clear()
            try:
                await self._beat()
                failing = False
            except DATABASE_ERRORS as error:
                if not failing:
                    log.warning("cannot reach Postgres", extra={"error": describe(error)})
                failing = True
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(min(1, self._lease.total_seconds() / 5)):
                    await self._dispatcher.needs_beat.wait()

    async def _beat(self) -> None:
        process, store, dispatcher = self._process, self._process.store, self._dispatcher
        if not process.holds_lease():  # while it holds one, the schema cannot be migrated
            await store.statement(database.check_schema)
        if not process.worker_id:
            process.worker_id = await store.statement(
                workers.register, process.settings.project, self._queues, self._only_batch, self._lease
            )
            log.info("worker started", extra={"worker": process.worker_id})
        if freed := await store.transaction(workers.sweep, process.worker_id, self._lease):
            log.warning("freed the jobs of a dead worker", extra={"jobs": freed})
        await store.transaction(parking.wake_due)
        await store.statement(batches.forget_empty_queues)
        looked_at = time.monotonic()
        await self._refresh_batches()
        await self._renew_lease()
        if dispatcher.running:
            asked = {row.id: row for row in await store.statement(claims.told_to_stop, process.worker_id)}
            for job in dispatcher.running if asked else ():
                if job.job_id in asked:
                    job.obey(asked[job.job_id])
        for batch in list(dispatcher.batches.values()):
            if batch.is_withdrawn and not batch.row.paused:
                await self._pause_if_no_one_can_serve(batch)
        dispatcher.batches_refreshed(looked_at)

    async def _renew_lease(self) -> None:
        process, began = self._process, time.time()
        reports = {number: batch.report() for number, batch in self._dispatcher.batches.items()} | self._unreadable
        if trouble := process.store.trouble:
            for each in reports.values():
                each["database_trouble"] = trouble
                if self._only_batch is None:  # otherwise the command that started this worker says so
                    each.setdefault("waiting_for", []).append(f"Postgres to take writes ({trouble})")
        self.reports = {batch_label(number): each for number, each in reports.items()}
        report = {str(number): each for number, each in reports.items()}
        await process.store.statement(workers.renew, process.worker_id, self._lease, report)
        if not process.holds_lease():  # it had lapsed, so other workers may have these jobs by now
            await process.store.statement(database.check_schema)  # again, as it may have frozen since the first look
            for job in self._dispatcher.running:
                job.interrupt()
        process.lease_renewed_at = began

    async def _refresh_batches(self) -> None:
        process, served = self._process, self._dispatcher.batches
        busy = [number for number, batch in served.items() if batch.running or batch.is_withdrawn]
        found = await process.store.statement(
            batches.to_serve, process.settings.project, self._queues, self._only_batch, busy
        )
        rows = {row.id: row for row in found}
        for number, batch in list(served.items()):
            if number not in rows and not batch.running and not batch.is_claiming:
                del served[number]
        agents = {batch.row.snapshot: batch.agent for batch in served.values()}
        unreadable: dict[int, dict[str, Any]] = {}
        for number, row in rows.items():
            try:
                await self._serve(row, agents)
            except Exception as error:  # the other batches go on, and this one is tried again at each beat
                if is_passing(error):
                    raise
                reason = process.redactor.text(f"it cannot read the batch: {type(error).__name__}: {describe(error)}")
                unreadable[number] = {"declined": reason, "withdrawn": False, "resumes": row.resumes}
                if number not in self._unreadable:
                    log.warning("cannot serve a batch", extra={"batch": f"b{number}", "reason": reason})
        self._unreadable = unreadable

    async def _serve(self, row: Row, agents: dict[str, Snapshot]) -> None:
        """`agents` holds the snapshots that are read already, by digest."""
        process, served = self._process, self._dispatcher.batches
        if row.id in served:
            return served[row.id].refresh(row)
        if row.snapshot not in agents:
            agents[row.snapshot] = await process.store.statement(batches.snapshot, row.snapshot)
        served[row.id] = batch = ServedBatch(process, row, agents[row.snapshot], self._dispatcher.on_new_jobs)
        event = "cannot serve a batch" if batch.declined else "serving a batch"
        log.info(event, extra={"batch": f"b{row.id}", "reason": batch.declined and batch.declined.in_words()})

    async def _pause_if_no_one_can_serve(self, batch: ServedBatch) -> None:
        def might_serve(worker: Worker) -> bool:
            report = worker.report.get(str(batch.number), {})
            declined = "declined" in report and report["resumes"] == batch.row.resumes
            return worker.may_serve(batch.number, batch.row.project, batch.row.queue) and not declined

        if not any(map(might_serve, await self._process.store.statement(workers.alive))) and batch.declined:
            await batch.pause(batch.declined, batch.row.resumes)
