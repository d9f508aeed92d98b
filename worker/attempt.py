"""One worker's hold on a job: it asks the loop for each move, carries it out, and records what came of it."""

import contextlib
import logging

from ..agent import caveats, loop
from ..agent.state import State
from ..models.queue import claims
from ..models.records import Row
from ..trail.chain import Chain
from ..trail.reasons import Reason
from ..trail.steps import KINDS, Action, Answer, Failure, Step, Waiting
from ..upstream.retries.caller import AccountProblem, Caller, Interrupted
from .journal import JobLost, Journal
from .moves.ask_model import ModelAsker
from .moves.delegate import delegate
from .moves.find_examples import find_examples
from .moves.guards import Guards
from .moves.repeated_calls import RepeatFinder
from .moves.run_tools import ToolRunner
from .services import Services
from .serving.batch import ServedBatch
from .store import DATABASE_ERRORS

log = logging.getLogger(__name__)


class Attempt:
    """It counts among its batch's running attempts from when it is made until it is closed."""

    def __init__(self, services: Services, batch: ServedBatch, claimed: Row, earlier: list[Step], order: int) -> None:
        """`earlier` is the job's trail so far. Among jobs of one priority, a lower `order` passes a gate first."""
        self.job_id: int = claimed.id
        self.number: int = claimed.attempt
        self._services = services
        self._batch = batch
        self._is_child = claimed.parent is not None
        self._agent = batch.agent.member(claimed.agent)
        self._state = State(earlier)
        chain = Chain(
            f"job:{self.job_id}", claimed.length, claimed.head, services.redactor, self.number, services.lease.worker_id
        )
        self._journal = Journal(claimed, chain, self._state, services.commits, on_stop=self._on_stop_requested)
        self._caller = Caller(batch.priority, order, self._journal.record, services.lease.is_held)
        repeats = RepeatFinder(
            self._agent,
            self._state,
            batch.toolbox,
            services.store,
            batch.replaced_rows,
            job_id=self.job_id,
            row_json=claimed.fields,
            has_relatives=bool(batch.team),
        )
        self._guards = Guards(self._agent, self._state, batch.toolbox, services.settings, repeats)
        self._suspect_calls = _suspect_calls(self._state, claimed.orphaned)
        self._requested_act: Step | None = None  # a person's pause or cancellation, which is yet to be recorded
        self._substitutes: dict[str, str] = {}  # by call: the agent that is to replace one that failed
        if not claimed.length:
            self._journal.stage(claims.opening_step(claimed, batch.snapshot_digest))
        batch.enter(self._caller, has_budget=claimed.has_budget)

    async def run(self) -> None:
        """Returns once the job has ended, parked, been handed back, or been taken by someone else."""
        with contextlib.suppress(JobLost):
            try:
                await self._make_moves()
            except AccountProblem as problem:
                self._batch.withdraw(Reason("account", detail=str(problem), job=self.job_id))
                await self._hand_back()
            except Interrupted:
                await self._hand_back()
            except JobLost:
                raise
            except Exception as error:
                log.exception("a job met a fault in reactq", extra={"job": self.job_id})
                self._journal.stage(Failure(f"A fault in reactq: {type(error).__name__}: {error}", "internal"))
                await self._end_or_park(None)

    def interrupt(self) -> None:
        """Hand the job back once the calls in flight are recorded."""
        self._caller.interrupt()

    def pause_or_cancel(self, asked: Row) -> None:
        """A person has paused or cancelled the job. It stops once the calls in flight are recorded."""
        self._requested_act = KINDS[asked.requested](**asked.request)
        self.interrupt()

    def close(self) -> None:
        """Let go of what the attempt holds in this process, once it is no longer running."""
        self._batch.leave(self._caller)
        self._journal.close()

    def _on_stop_requested(self, asked: Row) -> None:
        """A commit has found that the job is asked to stop, or that its batch is paused."""
        if asked.requested:
            self.pause_or_cancel(asked)
        else:
            self.interrupt()

    async def _make_moves(self) -> None:
        while True:
            move = await self._guards.review(loop.next_move(self._agent, self._state))
            match move:
                case loop.AskModel():
                    await self._ask_model()
                case loop.RunTools(actions):
                    await self._run_tools(actions)
                case loop.Delegate(actions):
                    must_wait = await self._delegate(actions)
                    if must_wait:
                        await self._wait_for_children()
                        return
                case loop.FindExamples():
                    await self._find_examples()
                case loop.Record(step):
                    await self._pause_batch_if_all_fail(step)
                    self._journal.stage(step)
                case loop.Stop(waiting):
                    await self._end_or_park(waiting)
                    return

    async def _ask_model(self) -> None:
        await self._commit_before_effects()
        asker = ModelAsker(
            self._agent,
            self._state,
            self._journal,
            self._caller,
            self._batch.budget,
            self._services.upstream,
            awaiting_reply=self._batch.awaiting_reply,
            is_watched=self._batch.is_watched,
        )
        outcome = await asker.ask()
        await self._pause_batch_if_all_fail(outcome.step)
        self._journal.stage(outcome.step, outcome.meter)
        for step in outcome.consequences:
            self._journal.stage(step)

    async def _run_tools(self, actions: list[Action]) -> None:
        await self._commit_before_effects()
        runner = ToolRunner(
            self._agent,
            self._state,
            self._journal,
            self._caller,
            self._batch.budget,
            self._services.upstream,
            toolbox=self._batch.toolbox,
            settings=self._services.settings,
            store=self._services.store,
            suspect_calls=self._suspect_calls,
        )
        await runner.run(actions)

    async def _delegate(self, actions: list[Action]) -> bool:
        """Returns whether the job must now wait for its children."""
        await self._commit_before_effects()
        outcome = await delegate(
            actions,
            self._agent,
            self._state,
            self._caller,
            self._services.delegations,
            job_id=self.job_id,
            attempt=self.number,
            team=self._batch.team,
            substitutes=self._substitutes,
        )
        if outcome.status == "disowned":
            await self._journal.commit()  # This finds that the job is lost, or what a person has asked of it.
            raise Interrupted
        for step in outcome.steps:
            self._journal.stage(step)
        self._substitutes |= outcome.substitutes
        return outcome.status == "waiting"

    async def _find_examples(self) -> None:
        settings = self._services.settings
        examples = await find_examples(self._agent, self._state, self._services.store, settings.project)
        self._journal.stage(examples)

    async def _commit_before_effects(self) -> None:
        if self._journal.has_news:
            await self._journal.commit()
        self._caller.check()

    async def _pause_batch_if_all_fail(self, step: Step) -> None:
        """Where nearly every job fails the same way, pause the batch instead, with this job still open."""
        if isinstance(step, Failure) and self._batch.nearly_all_fail(step):
            reason = Reason("all_fail", detail=step.text, job=self.job_id)
            with contextlib.suppress(*DATABASE_ERRORS):
                await self._batch.pause(reason, self._batch.resumes)
            raise Interrupted

    async def _hand_back(self) -> None:
        self._journal.release_reservation()
        if self._requested_act:
            self._journal.stage(self._requested_act)
        await self._journal.commit_last("queued")

    async def _wait_for_children(self) -> None:
        await self._journal.park(Reason("children"))
        self._batch.announce_new_jobs()

    async def _end_or_park(self, waiting: Waiting | None) -> None:
        """End the job if its trail has an ending, and otherwise park it until a person decides."""
        ending = self._state.ending
        warnings = [warning.in_words() for warning in caveats.warnings(self._agent, self._state)] or None
        self._journal.release_reservation()
        if ending:
            await self._commit_ending(ending, warnings)
        elif waiting:
            await self._wait_for_person(waiting, warnings)
        if self._is_child:
            self._batch.announce_new_jobs()  # Its parent may be queued again.

    async def _commit_ending(self, ending: Answer | Failure, warnings: list[str] | None) -> None:
        if not self._is_child:
            self._batch.count_ending(ending)
        if isinstance(ending, Answer):
            await self._journal.commit_last("answered", answer=ending.text, value=ending.value, warnings=warnings)
        else:
            await self._journal.commit_last("failed", error=ending.text, value=ending.value, warnings=warnings)
            log.info("job failed", extra={"job": self.job_id, "reason": ending.text})

    async def _wait_for_person(self, waiting: Waiting, warnings: list[str] | None) -> None:
        self._journal.stage(waiting)
        advice = f"Run `reactq approve {self.job_id}` to run it, or `reactq deny {self.job_id}` to go on without."
        if fork := self._state.fork:
            action = self._state.pending[waiting.call]
            did = "has already made" if fork.has_made(action) else "did not make"
            advice = f"Job {fork.job} {did} this call. {advice}"
        await self._journal.park(Reason("approval", detail=f"{waiting.text} {advice}"), warnings=warnings)
        log.info("job waits for a person", extra={"job": self.job_id, "reason": waiting.text})


def _suspect_calls(state: State, worker_died: bool) -> set[str]:
    """The calls that were due or under way when a worker died. One of them may be what killed it."""
    if worker_died:
        return set(state.pending)
    return state.started.keys() & state.pending.keys()
