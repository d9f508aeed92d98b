"""Turns Celery's `work(batch)` tasks into running jobs.

A task is held until its batch has room and no more urgent one has work. It then claims some jobs, publishes its
successor if more remain, and lasts until its jobs have left the process. Wherever a batch has work and room but no
task, as at its start or after Redis was emptied, the dispatcher publishes one.
"""

import asyncio
import contextlib
import itertools
import logging
import math
from collections import Counter, defaultdict

from ..models.queue import claims
from ..models.queue.abandoning import Abandonment
from ..models.records import Row
from ..trail.steps import Step
from .assignment import Assignment
from .attempt import Attempt
from .broker import Broker
from .claiming import LARGEST_CLAIM, claim_jobs
from .services import Services
from .serving.batch import ServedBatch
from .serving.batches import ServedBatches
from .store import DATABASE_ERRORS, describe
from .subscriptions import Subscriptions
from .work_tasks import Supply, WorkTask

log = logging.getLogger(__name__)
MOST_DROPS = 3  # of one job in one process; each may repeat a call that was paid for
# A provider's or a budget's room opens with no event, so the dispatcher looks this often while any batch has work.
BUSY_POLL_SECONDS = 0.05
IDLE_POLL_SECONDS = 1
DATABASE_PAUSE_SECONDS = 0.5
BATCHES_ASKED_FOR = 4  # at a time. With more, tasks would queue up, seem lost, and be published again.
# One claim of many jobs costs far less than many of one, so a full process is not woken until this share is free.
REFILL_SHARE = 1 / 8


class Dispatcher:
    def __init__(self, services: Services, assignment: Assignment, broker: Broker) -> None:
        self._change = asyncio.Event()
        self.batches = ServedBatches(services, assignment, self._change.set)  # The heartbeat refreshes it.
        self.running: dict[Attempt, asyncio.Task[None]] = {}
        self.needs_beat = asyncio.Event()
        self._services = services
        self._lease = services.lease
        self._concurrency = assignment.concurrency
        self._queues = assignment.queues
        self._broker = broker
        self._subscriptions = Subscriptions(broker, assignment.is_in_fleet)
        self._supplies: defaultdict[int, Supply] = defaultdict(Supply)  # by batch
        self._order = itertools.count()
        self._is_stopping = False
        self._may_hold_strays = False
        self._drops: Counter[int] = Counter()  # by job
        self._held_up = 0  # the sum over the batches

    def receive(self, task: WorkTask) -> None:
        if self._is_stopping:
            return task.end_if_idle()
        self._supplies[task.batch].receive(task)
        batch = self.batches.get(task.batch)
        if not batch or batch.is_withdrawn:  # It may be new, or have been resumed.
            self.needs_beat.set()
        self._change.set()

    def batches_refreshed(self, looked_at: float) -> None:
        """The heartbeat has brought `batches` up to date, as they stood at that time."""
        self._held_up = sum(batch.held_up for batch in self.batches)
        self._subscriptions.update(batch for batch in self.batches if batch.row.queue in self._queues)
        servable = {batch.number for batch in self._servable()}
        for number, supply in list(self._supplies.items()):
            # A task that came later may be for a batch that is newer than the look.
            if number not in servable and all(task.arrived_at < looked_at for task in supply.held):
                self._supplies.pop(number).end_held()
        self._change.set()

    async def run(self) -> None:
        """Returns once it has been stopped, and its jobs have been handed back."""
        while not self._is_stopping:
            self._change.clear()
            try:
                if self._may_hold_strays:
                    await self._release_strays()
                if self._lease.is_held() and await self._use_a_task():
                    continue
            except DATABASE_ERRORS as error:
                log.warning("cannot claim jobs", extra={"error": describe(error)})
                self._may_hold_strays = True  # the claim may have been committed
                await asyncio.sleep(DATABASE_PAUSE_SECONDS)
            self._ask_for_tasks()
            await self._wait_for_change()
        await asyncio.gather(*self.running.values())

    def stop(self) -> None:
        self._is_stopping = True
        self._change.set()
        self._broker.take_tasks(False)
        for supply in self._supplies.values():
            supply.end_held()
        for attempt in self.running:
            attempt.interrupt()

    async def _wait_for_change(self) -> None:
        is_busy = any(batch.has_work or self._supplies[batch.number].held for batch in self._servable())
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(BUSY_POLL_SECONDS if is_busy else IDLE_POLL_SECONDS):
                await self._change.wait()

    def _servable(self) -> list[ServedBatch]:
        """The most deserving comes first: by priority, and then the one that has had least."""
        batches = [batch for batch in self.batches if self._can_serve(batch)]
        return sorted(batches, key=lambda batch: (-batch.row.priority, batch.running, batch.claimed_at))

    def _can_serve(self, batch: ServedBatch) -> bool:
        """A batch that is paused, or has moved to another queue, stays in `batches` until its jobs here have left."""
        return not batch.declined and not batch.row.paused and batch.row.queue in self._queues

    def _ready(self) -> list[ServedBatch]:
        """The first of the batches that could start a job now."""
        ready = (batch for batch in self._servable() if batch.has_work and self._room(batch) > 0)
        return list(itertools.islice(ready, BATCHES_ASKED_FOR))

    def _ask_for_tasks(self) -> None:
        can_claim = self._lease.is_held() and not self._is_stopping
        ready = self._ready() if can_claim else []
        for batch in ready:
            if self._supplies[batch.number].is_overdue():
                self._publish(batch)
        self._broker.take_tasks(can_claim and (bool(ready) or self._free_slots() > 0))

    def _publish(self, batch: ServedBatch) -> None:
        self._supplies[batch.number].expect()
        self._broker.publish(batch.number, self._subscriptions.queue_of(batch))

    async def _use_a_task(self) -> bool:
        batches = self._servable()
        fair_share = math.ceil(self._concurrency / max(sum(batch.has_work for batch in batches), 1))
        least_priority = -math.inf
        for batch in batches:
            if batch.row.priority < least_priority:
                break
            held = self._supplies[batch.number].held
            if not held and not batch.has_work:
                continue
            room = min(self._room(batch), fair_share, LARGEST_CLAIM)
            if room > 0 and held:
                await self._claim(held.popleft(), batch, room)
                return True
            if room > 0:  # Its task is on the way, and no less urgent batch may take its room.
                least_priority = batch.row.priority
        return False

    def _free_slots(self) -> int:
        return self._concurrency - len(self.running)

    def _room(self, batch: ServedBatch) -> int:
        """How many more of its jobs to start. Jobs that are held up elsewhere lend it their slots."""
        # Otherwise another batch's slow provider or site would fill the process, and stop this batch too.
        own = set(batch.gates)
        held_up = sum(gate.waiting() for gate in self._services.upstream.gates() if gate not in own)
        held_up += max(self._held_up - batch.held_up, 0)
        # Its own jobs that are too large for what is left of the budget wait for smaller ones, which must start.
        held_up += min(batch.standing_aside, LARGEST_CLAIM)
        return min(self._free_slots() + held_up, batch.room())

    async def _claim(self, task: WorkTask, batch: ServedBatch, most: int) -> None:
        store = self._services.store
        try:
            with batch.claiming():
                claimed = await claim_jobs(store, self._lease.worker_id, batch.number, most, bool(batch.agent.team))
            batch.note_claim(may_have_more=len(claimed) == most)
            if batch.has_work:
                self._publish(batch)  # This is the task's successor, which any worker with room may take.
            unreadable = self._start_all(task, batch, claimed)
        finally:
            task.end_if_idle()
        for abandonment in unreadable:
            await store.abandon(abandonment)

    def _start_all(self, task: WorkTask, batch: ServedBatch, claimed: list[claims.Claimed]) -> list[Abandonment]:
        """Returns those that cannot be read."""
        unreadable: list[Abandonment] = []
        for row, earlier in claimed:
            try:
                if isinstance(earlier, Exception):
                    raise earlier
                self._start(task, batch, row, earlier)
            except Exception as error:
                reason = f"What is stored of it cannot be read: {type(error).__name__}: {describe(error)}"
                unreadable.append(Abandonment(row.id, row.attempt, reason))
        return unreadable

    def _start(self, task: WorkTask, batch: ServedBatch, row: Row, earlier: list[Step]) -> None:
        attempt = Attempt(self._services, batch, row, earlier, next(self._order))
        if self._is_stopping or batch.declined:
            attempt.interrupt()
        task.job_started()
        self.running[attempt] = asyncio.create_task(self._run(task, batch, attempt))

    async def _run(self, task: WorkTask, batch: ServedBatch, attempt: Attempt) -> None:
        try:
            await attempt.run()
        except BaseException as error:
            await self._drop(attempt, error)
        finally:
            del self.running[attempt]
            attempt.close()
            task.job_ended()
            if batch.is_withdrawn and not batch.running:
                self.needs_beat.set()
            if self._free_slots() >= self._concurrency * REFILL_SHARE:
                self._change.set()

    async def _drop(self, attempt: Attempt, error: BaseException) -> None:
        """An attempt has broken off. Its job must not stay `running` under a live lease."""
        job = attempt.job_id
        log.exception("a job was dropped", extra={"job": job})
        self._drops[job] += 1
        if self._drops[job] >= MOST_DROPS:
            reason = f"It broke off {MOST_DROPS} times: {type(error).__name__}: {describe(error)}"
            await self._services.store.abandon(Abandonment(job, attempt.number, reason))
        self._may_hold_strays = True

    async def _release_strays(self) -> None:
        """Hand back the jobs that Postgres has down to this worker, and that it is not running."""
        self._may_hold_strays = False  # This comes first, as another job may be dropped while Postgres answers.
        known = [attempt.job_id for attempt in self.running]
        await self._services.store.statement(claims.release, [self._lease.worker_id], known)
