"""A process's lease: its row in `workers`. While that lasts, no other worker takes its jobs."""

import logging
import time
from datetime import timedelta
from typing import Any

from ..models import database
from ..models.queue import workers
from .assignment import Assignment
from .store import Store

log = logging.getLogger(__name__)
TRUSTED_SHARE = 0.8  # No call starts in the rest, so that none begins just as another worker takes its job.


class Lease:
    def __init__(self, store: Store, assignment: Assignment) -> None:
        self.worker_id = 0  # It gets its number when it registers.
        self.length = timedelta(seconds=assignment.settings.lease_seconds)
        self._store = store
        self._assignment = assignment
        self._trusted_seconds = assignment.settings.lease_seconds * TRUSTED_SHARE
        self._renewed_at = 0.0

    def is_held(self) -> bool:
        # This uses the wall clock, because the monotonic one stands still while a laptop sleeps.
        return abs(time.time() - self._renewed_at) < self._trusted_seconds

    async def register_if_new(self) -> None:
        if not self.is_held():  # While it is held, the schema cannot be migrated.
            await self._store.statement(database.check_schema)
        if self.worker_id:
            return
        assignment = self._assignment
        self.worker_id = await self._store.statement(
            workers.register, assignment.settings.project, list(assignment.queues), assignment.only_batch, self.length
        )
        log.info("worker started", extra={"worker": self.worker_id})

    async def renew(self, report: dict[str, Any]) -> bool:
        """Returns False if it had lapsed, so that other workers may have its jobs by now."""
        began = time.time()
        await self._store.statement(workers.renew, self.worker_id, self.length, report)
        was_held = self.is_held()
        if not was_held:  # The process may have been frozen through a migration since it last looked.
            await self._store.statement(database.check_schema)
        self._renewed_at = began
        return was_held

    async def give_up(self) -> None:
        await self._store.transaction(workers.retire, [self.worker_id])
