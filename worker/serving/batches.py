"""The batches that a process knows of: those with jobs to claim, and those whose jobs it is running."""

import logging
from collections.abc import Callable, Iterator

from ...agent.snapshot import Snapshot
from ...models import batches
from ...models.records import Row, batch_label
from ...models.reports import BatchReport
from ...trail.reasons import Reason
from ..assignment import Assignment
from ..services import Services
from ..store import describe, is_passing
from .batch import ServedBatch

log = logging.getLogger(__name__)


class ServedBatches:
    def __init__(self, services: Services, assignment: Assignment, on_new_jobs: Callable[[], None]) -> None:
        self._services = services
        self._assignment = assignment
        self._on_new_jobs = on_new_jobs
        self._by_number: dict[int, ServedBatch] = {}
        self._unreadable: dict[int, BatchReport] = {}  # This is what it reports of those that it cannot read.

    def __iter__(self) -> Iterator[ServedBatch]:
        return iter(self._by_number.values())

    def get(self, number: int) -> ServedBatch | None:
        return self._by_number.get(number)

    def reports(self) -> dict[int, BatchReport]:
        return {batch.number: batch.report() for batch in self} | self._unreadable

    async def refresh(self) -> None:
        assignment = self._assignment
        # A batch that it has withdrawn from is kept, so that it can be paused once no other worker serves it.
        kept = [batch.number for batch in self if batch.running or batch.is_withdrawn]
        rows = await self._services.store.statement(
            batches.to_serve, assignment.settings.project, assignment.queues, assignment.only_batch, kept
        )
        found = {row.id for row in rows}
        for batch in list(self):
            if batch.number not in found and batch.is_idle:
                del self._by_number[batch.number]

        agents = {batch.row.snapshot: batch.agent for batch in self}
        unreadable: dict[int, BatchReport] = {}
        for row in rows:
            try:
                await self._add_or_refresh(row, agents)
            except Exception as error:  # The other batches go on, and this one is tried again at each heartbeat.
                if is_passing(error):
                    raise
                unreadable[row.id] = self._report_unreadable(row, error)
        self._unreadable = unreadable

    async def _add_or_refresh(self, row: Row, agents: dict[str, Snapshot]) -> None:
        """`agents` holds the snapshots that have been read, by digest."""
        if known := self.get(row.id):
            return known.refresh(row)
        if row.snapshot not in agents:
            agents[row.snapshot] = await self._services.store.statement(batches.snapshot, row.snapshot)
        batch = ServedBatch(self._services, row, agents[row.snapshot], self._on_new_jobs)
        self._by_number[row.id] = batch
        if batch.declined:
            log.info("cannot serve a batch", extra={"batch": batch_label(row.id), "reason": batch.declined.in_words()})
        else:
            log.info("serving a batch", extra={"batch": batch_label(row.id)})

    def _report_unreadable(self, row: Row, error: Exception) -> BatchReport:
        detail = self._services.redactor.text(f"{type(error).__name__}: {describe(error)}")
        reason = Reason("unreadable", detail=detail)
        if row.id not in self._unreadable:
            log.warning("cannot serve a batch", extra={"batch": batch_label(row.id), "reason": reason.in_words()})
        return BatchReport(declined=reason, resumes=row.resumes)
