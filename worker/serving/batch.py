"""A batch as one process serves it: what its attempts share, and when they must stop."""

import contextlib
import logging
import math
import time
from collections.abc import Callable, Iterator

from ...agent.snapshot import Snapshot
from ...errors import InputError
from ...models import batches
from ...models.records import Row, batch_label
from ...models.reports import BatchReport
from ...trail.reasons import Reason
from ...trail.steps import Answer, Failure
from ...upstream.retries.caller import Caller
from ..budgeting.budget import Budget
from ..moves.replaced_rows import ReplacedRows
from ..services import Services
from . import report, requirements
from .breaker import FailureBreaker
from .room import BatchGates

log = logging.getLogger(__name__)
WITHDRAWAL_SECONDS = 300  # After this long the account is tried again, as someone may have topped it up.


class ServedBatch:
    def __init__(self, services: Services, row: Row, agent: Snapshot, on_new_jobs: Callable[[], None]) -> None:
        """`on_new_jobs` is called when one of its jobs has queued others."""
        self.number: int = row.id
        self.row = row
        self.agent = agent
        self.team = agent.team
        self.snapshot_digest: str = row.snapshot
        self.has_work = False
        self._is_claiming = False
        self.claimed_at = 0.0
        self.declined: Reason | None = None  # why this process does not serve it
        self.held_up = 0  # how many of its attempts were in a long wait at the last heartbeat
        self._services = services
        self._redactor = services.redactor
        self._store = services.store
        self._on_new_jobs = on_new_jobs
        self._callers: set[Caller] = set()  # one for each of its attempts
        self._account_problem: Reason | None = None
        self._withdrawn_at = -math.inf
        self._finish_rate = report.FinishRate()
        self._breaker = FailureBreaker()
        self.awaiting_reply = self._breaker.awaiting_reply
        self.budget = Budget(services.store, row, self._callers, self.pause)
        self.replaced_rows = ReplacedRows(services.store, row.id)

        self._lack: Reason | None = None  # what the agent needs and this process does not have
        self.toolbox = services.toolbox
        self.gates = BatchGates([], [])
        try:
            self.toolbox, self.gates = requirements.equip(agent, services.toolbox, services.settings, services.upstream)
        except InputError as error:
            self._lack = Reason("unequipped", detail=str(error))
        self.refresh(row)

    def refresh(self, row: Row) -> None:
        """Take in the batch's database row, as the heartbeat has just read it."""
        was_resumed = row.resumes != self.resumes
        if was_resumed:
            self._breaker.reset()
        if was_resumed or time.monotonic() - self._withdrawn_at > WITHDRAWAL_SECONDS:
            self._account_problem = None
        self.row = row
        self.has_work = row.has_work
        self.budget.refresh(row)
        self.held_up = len(self._long_waits())
        self.declined = self._why_not_served()
        if row.paused or self.declined:
            self.interrupt()

    def _why_not_served(self) -> Reason | None:
        services = self._services
        return (
            requirements.other_currency(self.row, services.settings)
            or self._lack
            or requirements.missing_prices(self.row, self.agent, services.upstream)
            or self._account_problem
        )

    @property
    def priority(self) -> int:
        return self.row.priority

    @property
    def resumes(self) -> int:
        """How often a person has resumed it."""
        return self.row.resumes

    @property
    def is_watched(self) -> bool:
        """Whether someone reads its replies as they are written."""
        return self.row.stream

    @property
    def is_withdrawn(self) -> bool:
        return self._account_problem is not None

    @property
    def running(self) -> int:
        """How many attempts it has in this process."""
        return len(self._callers)

    @property
    def standing_aside(self) -> int:
        """How many of its attempts wait to go last, because the budget cannot cover them."""
        return len(self.budget.standing_aside)

    @property
    def is_idle(self) -> bool:
        return not self._callers and not self._is_claiming

    @contextlib.contextmanager
    def claiming(self) -> Iterator[None]:
        """Keeps the batch from being forgotten while jobs of it are on their way from Postgres."""
        self._is_claiming = True
        try:
            yield
        finally:
            self._is_claiming = False

    def note_claim(self, *, may_have_more: bool) -> None:
        self.has_work = may_have_more
        self.claimed_at = time.monotonic()

    def room(self) -> int:
        """How many more of its jobs the providers and the budget could keep busy."""
        if self.budget.is_tight:
            return 0
        return self.gates.room(self.priority, self.running)

    def enter(self, caller: Caller, *, has_budget: bool) -> None:
        """An attempt begins. `has_budget` is what its claim found."""
        self._callers.add(caller)
        self.budget.update_is_set(has_budget)

    def leave(self, caller: Caller) -> None:
        self._callers.discard(caller)

    def announce_new_jobs(self) -> None:
        """One of its jobs has queued others, which need not wait for the next heartbeat to be found."""
        self.has_work = True
        self._on_new_jobs()

    def count_ending(self, ending: Answer | Failure) -> None:
        self._finish_rate.count()
        self._breaker.count(ending)

    def nearly_all_fail(self, failure: Failure) -> bool:
        return self._breaker.trips(failure, self.resumes)

    def interrupt(self) -> None:
        for caller in self._callers:
            caller.interrupt()

    def withdraw(self, problem: Reason) -> None:
        """Leave the batch to workers whose keys work. It is paused once there are none."""
        if not self._account_problem:
            self._account_problem = problem.redacted(self._redactor)
            self.declined = self._account_problem
            self._withdrawn_at = time.monotonic()
            log.warning(
                "withdrew from a batch", extra={"batch": batch_label(self.number), "reason": problem.in_words()}
            )
        self.interrupt()

    async def pause(self, reason: Reason, resumes: int) -> None:
        """Pause it for every worker, unless it has been resumed more than `resumes` times by now."""
        if await self._store.transaction(batches.pause_for, self.number, reason, resumes, self._redactor):
            log.warning("paused a batch", extra={"batch": batch_label(self.number), "reason": reason.in_words()})
        self.has_work = False
        self.interrupt()

    def report(self) -> BatchReport:
        if self.declined:
            declined = self.declined.redacted(self._redactor)
            return BatchReport(declined=declined, withdrawn=self.is_withdrawn, resumes=self.resumes)
        delays = report.delays(self.gates, self._long_waits(), self.budget)
        redacted_delays = [delay.redacted(self._redactor) for delay in delays]
        return BatchReport(jobs=self.running, rate=self._finish_rate.per_second(), delays=redacted_delays)

    def _long_waits(self) -> list[Reason]:
        return [caller.waiting_for for caller in self._callers if caller.waiting_for]
