"""Carries out one job's moves, for one attempt."""

import contextlib
import json
import logging
from typing import TYPE_CHECKING, Any

from ..agent import caveats, loop
from ..agent.state import State
from ..models.queue import claims
from ..models.records import Row
from ..trail.chain import NO_METER, Chain
from ..trail.steps import KINDS, Answer, Failure, Meter, Step, Waiting
from ..upstream.retries.caller import AccountProblem, Caller, Interrupted
from .journal import JobLost, TrailWriter
from .moves import guards
from .moves.delegation import delegate
from .moves.learning import find_examples
from .moves.model_calls import ask_model
from .moves.tool_calls import run_tools
from .process import Process
from .store import DATABASE_ERRORS

if TYPE_CHECKING:
    from .served_batch import ServedBatch

log = logging.getLogger(__name__)


class Job:
    def __init__(self, process: Process, batch: "ServedBatch", claimed: Row, earlier: list[Step], order: int) -> None:
        self.id: int = claimed.id
        self.process = process
        self.batch = batch
        self.agent = batch.agent.member(claimed.agent)
        self.state = State(earlier)
        chain = Chain(
            f"job:{self.id}", claimed.length, claimed.head, process.redactor, claimed.attempt, process.worker_id
        )
        self.trail = TrailWriter(claimed, chain, self.state, process.journal)
        self.caller = Caller(batch.row.priority, order, self.record, process.holds_lease)
        # Calls that were due or under way when a worker died may be what killed it.
        self.suspect_calls = (
            set(self.state.pending) if claimed.orphaned else self.state.started.keys() & self.state.pending.keys()
        )
        self.awaits_reply = False
        self._request: Step | None = None
        self.substitutes: dict[str, str] = {}  # by call: the agent that is to replace one that failed
        self._row: str | None = claimed.fields
        self._is_child = claimed.parent is not None
        if not claimed.length:
            self.trail.stage(claims.opening_step(claimed, batch.row.snapshot))

    async def run(self) -> None:
        with contextlib.suppress(JobLost):
            try:
                await self._make_moves()
            except AccountProblem as problem:
                self.batch.withdraw(self._signed(str(problem)))
                await self._hand_back()
            except Interrupted:
                await self._hand_back()
            except JobLost:
                raise
            except Exception as error:
                log.exception("a job met a fault in reactq", extra={"job": self.id})
                self.trail.stage(Failure(f"A fault in reactq: {type(error).__name__}: {error}", "internal"))
                await self._finish(None)

    @property
    def row(self) -> dict[str, Any]:
        """Empty for a child."""
        return json.loads(self._row or "{}")

    def close(self) -> None:
        del self.caller  # it refers back to the job, whose whole trail would stay in memory until a collection

    async def _make_moves(self) -> None:
        while True:
            match await self._next_move():
                case loop.AskModel():
                    await self._commit_before_effects()
                    await ask_model(self)
                case loop.RunTools(actions):
                    await self._commit_before_effects()
                    await run_tools(self, actions)
                case loop.Delegate(actions):
                    await self._commit_before_effects()
                    if not await delegate(self, actions):
                        await self.trail.commit("delegating", error="It waits for the jobs that it delegated to.")
                        return self.batch.on_new_jobs()
                case loop.FindExamples():
                    self.trail.stage(await find_examples(self))
                case loop.Record(step):
                    await self.hold_back_if_all_fail(step)
                    self.trail.stage(step)
                case loop.Stop(waiting):
                    return await self._finish(waiting)

    async def _next_move(self) -> loop.Move:
        move = loop.next_move(self.agent, self.state)
        if isinstance(move, loop.RunTools | loop.Delegate):
            if waiting := await guards.reason_to_wait(self, move.actions):
                return loop.Stop(waiting)
        elif isinstance(move, loop.Stop) and move.step:
            return loop.Stop(await guards.with_repeat(self, move.step))
        return move

    async def _commit_before_effects(self) -> None:
        if self.trail.has_news:
            await self.commit()
        self.caller.check()

    async def commit(self) -> None:
        asked = await self.trail.commit()
        if asked.requested:
            self.obey(asked)
        elif asked.paused:
            self.caller.interrupt()

    async def record(self, step: Step, meter: Meter = NO_METER) -> None:
        self.trail.stage(step, meter)
        await self.commit()

    def obey(self, asked: Row) -> None:
        """A person has paused or cancelled the job. It stops once the calls in flight are recorded."""
        self._request = KINDS[asked.requested](**asked.request)
        self.caller.interrupt()

    async def hold_back_if_all_fail(self, step: Step) -> None:
        """Where nearly every job fails the same way, pause the batch instead, with this job still open."""
        if isinstance(step, Failure) and self.batch.nearly_all_fail(step):
            reason = f"Nearly every job fails the same way: {step.text} Fix the cause, or resume to go on regardless."
            with contextlib.suppress(*DATABASE_ERRORS):
                await self.batch.pause(self._signed(reason), self.batch.row.resumes)
            raise Interrupted

    def _signed(self, reason: str) -> str:
        """A batch's pause may quote this job's text, which `erase` finds by the job's number."""
        return f"{reason} (Met by job {self.id}.)"

    async def _hand_back(self) -> None:
        self.trail.release_reservation()
        if self._request:
            self.trail.stage(self._request)
        await self.trail.commit("queued")

    async def _finish(self, waiting: Waiting | None) -> None:
        ending = self.state.ending
        warnings = caveats.warnings(self.agent, self.state) or None
        self.trail.release_reservation()
        if ending and not self._is_child:
            self.batch.count_ending(ending if isinstance(ending, Failure) else None)
        if isinstance(ending, Answer):
            await self.trail.commit("answered", answer=ending.text, value=ending.value, warnings=warnings)
        elif ending:
            await self.trail.commit("failed", error=ending.text, value=ending.value, warnings=warnings)
            log.info("job failed", extra={"job": self.id, "reason": ending.text})
        elif waiting:
            self.trail.stage(waiting)
            advice = f"Run `reactq approve {self.id}` to run it, or `reactq deny {self.id}` to go on without."
            if fork := self.state.fork:
                has_made = fork.has_made(self.state.pending[waiting.call])
                advice = f"Job {fork.job} {'has already made' if has_made else 'did not make'} this call. {advice}"
            await self.trail.commit("waiting", error=f"{waiting.text} {advice}", warnings=warnings)
            log.info("job waits for a person", extra={"job": self.id, "reason": waiting.text})
        if self._is_child:
            self.batch.on_new_jobs()  # its parent may be queued again
