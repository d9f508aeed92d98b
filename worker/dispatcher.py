"""Turns Celery's `work(batch)` messages into claimed jobs.

A message is a turn to claim. The process holds it until it has room, claims some jobs, and queues it again while
jobs remain. Messages carry no state, so losing or doubling them does no harm.
"""

import asyncio
import contextlib
import itertools
import logging
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from ..models.queue import claims
from ..models.queue.abandoning import Hopeless
from ..models.records import Row
from ..trail.steps import Step
from .attempt import Attempt
from .process import Process
from .served_batch import ServedBatch
from .store import DATABASE_ERRORS, describe, is_passing

log = logging.getLogger(__name__)
LARGEST_CLAIM = 64
TURNS_HELD = 2  # of one batch; more are dropped, which bounds their number
BROKER_PATIENCE_SECONDS = 3
MOST_DROPS = 3  # of one job in one process; each may repeat a call that was paid for


@dataclass
class _Turns:
    held: int = 0
    arrived_at: float = 0.0
    missed_since: float | None = None


class Dispatcher:
    def __init__(self, process: Process, concurrency: int, send_turn: Callable[[int], None]) -> None:
        self.batches: dict[int, ServedBatch] = {}
        self.running: dict[Attempt, asyncio.Task[None]] = {}
        self.stopping = False
        self.needs_beat = asyncio.Event()
        self._process = process
        self._concurrency = concurrency
        self._send_turn = send_turn
        self._turns: dict[int, _Turns] = {}
        self._order = itertools.count()
        self._change = asyncio.Event()
        self._may_hold_strays = False
        self._drops: Counter[int] = Counter()  # by job
        self._held_up = 0  # the sum over the batches

    def take_turn(self, number: int) -> None:
        turns = self._turns.setdefault(number, _Turns())
        turns.held, turns.arrived_at, turns.missed_since = min(turns.held + 1, TURNS_HELD), time.monotonic(), None
        if number not in self.batches or self.batches[number].is_withdrawn:
            self.needs_beat.set()
        self._change.set()

    def wake_batches(self, looked_at: float) -> None:
        """Send turns for batches that have work and none going round, as after Redis was emptied."""
        now = time.monotonic()
        self._held_up = sum(batch.held_up for batch in self.batches.values())
        # A turn that came after the batches were read may be for a batch that is newer than that.
        self._turns = {
            n: turns for n, turns in self._turns.items() if n in self.batches or turns.arrived_at > looked_at
        }
        for batch in self._servable():
            turns = self._turns.setdefault(batch.number, _Turns())
            if batch.has_work and not turns.held and now - turns.arrived_at > 0.5 and self._room(batch) > 0:
                turns.missed_since = turns.missed_since or now
                if now - turns.missed_since > BROKER_PATIENCE_SECONDS:
                    self.take_turn(batch.number)  # Celery can look alive and deliver nothing after Redis restarts
                else:
                    for _ in range(TURNS_HELD):
                        self._send_turn(batch.number)
        self._change.set()

    async def run(self) -> None:
        while not self.stopping:
            self._change.clear()
            try:
                if self._may_hold_strays:
                    await self._release_strays()
                if self._process.holds_lease() and await self._use_a_turn():
                    continue
            except DATABASE_ERRORS as error:
                log.warning("cannot claim jobs", extra={"error": describe(error)})
                self._may_hold_strays = True  # the claim may have been committed
                await asyncio.sleep(0.5)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(0.05 if any(turns.held for turns in self._turns.values()) else 1):
                    await self._change.wait()

    def stop(self) -> None:
        self.stopping = True
        self._change.set()
        for job in self.running:
            job.interrupt()

    def _servable(self) -> list[ServedBatch]:
        return [batch for batch in self.batches.values() if not batch.declined and not batch.row.paused]

    async def _use_a_turn(self) -> bool:
        batches = self._servable()
        holding = [batch for batch in batches if batch.number in self._turns and self._turns[batch.number].held]
        holding.sort(key=lambda batch: (-batch.row.priority, batch.running, batch.claimed_at))
        share = -(-self._concurrency // max(sum(batch.has_work for batch in batches), 1))
        for batch in holding:
            turns, room = self._turns[batch.number], min(self._room(batch), share, LARGEST_CLAIM)
            if room > 0 and not any(self._outranks(other, batch) for other in batches):
                turns.held -= 1
                await self._claim(batch, room)
                return True
        return False

    def _outranks(self, other: ServedBatch, batch: ServedBatch) -> bool:
        return other.row.priority > batch.row.priority and other.has_work and self._room(other) > 0

    def _room(self, batch: ServedBatch) -> int:
        # Jobs that wait for some other provider or site do not count, so that it cannot hold this batch up.
        own = set(batch.gates)
        held_up = sum(gate.waiting() for gate in self._process.outside.gates() if gate not in own)
        held_up += max(self._held_up - batch.held_up, 0)
        # Nor do a few that wait to go last, because the budget cannot cover them.
        held_up += min(batch.standing_aside, LARGEST_CLAIM)
        return min(self._concurrency - len(self.running) + held_up, batch.room())

    async def _claim(self, batch: ServedBatch, most: int) -> None:
        batch.is_claiming = True
        try:
            claimed = await self._take_jobs(batch, most)
        finally:
            batch.is_claiming = False
        batch.has_work, batch.claimed_at = len(claimed) == most, time.monotonic()
        if batch.has_work:
            self._send_turn(batch.number)
        unreadable: list[Hopeless] = []
        for row, earlier in claimed:
            try:
                if isinstance(earlier, Exception):
                    raise earlier
                self._start(batch, row, earlier)
            except Exception as error:
                reason = f"What is stored of it cannot be read: {type(error).__name__}: {describe(error)}"
                unreadable.append(Hopeless(row.id, row.attempt, reason))
        for hopeless in unreadable:
            await self._process.store.abandon(hopeless)

    async def _take_jobs(self, batch: ServedBatch, most: int) -> list[claims.Claimed]:
        store, worker, delegates = self._process.store, self._process.worker_id, bool(batch.agent.team)
        try:
            return await store.statement(claims.claim, batch.number, worker, most, delegates)
        except DATABASE_ERRORS as error:
            if is_passing(error):
                raise
        # Postgres refuses one of the jobs, so they are taken one by one.
        claimed: list[claims.Claimed] = []
        for job in await store.statement(claims.next_in_queue, batch.number, most + LARGEST_CLAIM, delegates):
            try:
                claimed += await store.statement(claims.claim_one, batch.number, worker, job.id)
            except DATABASE_ERRORS as error:
                if is_passing(error):
                    raise
                await store.abandon(Hopeless(job.id, job.attempt, f"Postgres refused to start it: {describe(error)}"))
            if len(claimed) == most:
                break
        return claimed

    def _start(self, batch: ServedBatch, row: Row, earlier: list[Step]) -> None:
        job = Attempt(self._process, batch, row, earlier, next(self._order))
        if self.stopping or batch.declined:
            job.interrupt()
        self.running[job] = asyncio.create_task(self._run(batch, job))

    async def _run(self, batch: ServedBatch, job: Attempt) -> None:
        try:
            await job.run()
        except BaseException as error:  # it must not stay `running` under a live lease
            log.exception("a job was dropped", extra={"job": job.job_id})
            self._drops[job.job_id] += 1
            if self._drops[job.job_id] >= MOST_DROPS:
                reason = f"It broke off {MOST_DROPS} times: {type(error).__name__}: {describe(error)}"
                await self._process.store.abandon(Hopeless(job.job_id, job.number, reason))
            self._may_hold_strays = True
        finally:
            del self.running[job]
            job.close()
            if batch.is_withdrawn and not batch.running:
                self.needs_beat.set()
            # A full process waits for a few free slots, as one claim of many costs far less than many of one.
            if self._concurrency - len(self.running) >= self._concurrency // 8:
                self._change.set()

    async def _release_strays(self) -> None:
        known = [job.job_id for job in self.running]
        await self._process.store.statement(claims.release, [self._process.worker_id], known)
        self._may_hold_strays = False
