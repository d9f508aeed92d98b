"""The RunTools move: each action runs under its provider's limits and its time cap, and gives an observation."""

import asyncio
import uuid
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import anyio
import anyio.to_process

from ..agent.prompts import fill
from ..config import ToolSettings
from ..models.budgets import Amount
from ..tools.context import Context
from ..tools.definition import ToolError, Weakened
from ..tools.memory import Memory
from ..tools.running import run_alone, run_async, run_sync
from ..tools.standalone import Call, OutcomeUnknown, Standalone
from ..trail.encoding import encode
from ..trail.steps import Action, Failure, Observation, Started, Unfinished
from ..upstream.caller import Billing, Effort
from ..upstream.faults import Fault
from ..upstream.prices import FREE
from .model_calls import meter

if TYPE_CHECKING:
    from .job import Job

_DEFAULTS = ToolSettings()
PROCESS_START_SECONDS = 10


class _Crashed(Exception): ...


async def run_tools(job: "Job", actions: list[Action]) -> None:
    calls = [ToolCall(job, action) for action in actions]
    if len(calls) == 1 or (job.batch.has_budget and any(call.price for call in calls)):
        return await calls[0].run()  # a job holds one reservation at a time

    async def run_and_commit(call: ToolCall) -> None:
        await call.run()
        if job.state.pending and not job.state.ending:  # a slow sibling must not put this result at risk
            await job.commit()

    # All finish before any fault is raised, so that no result that was paid for is dropped.
    for outcome in await asyncio.gather(*map(run_and_commit, calls), return_exceptions=True):
        if outcome:
            raise outcome


class ToolCall:
    def __init__(self, job: "Job", action: Action) -> None:
        self.job = job
        self.action = action
        self.spec = job.agent.tools_by_name[action.tool]
        self.loaded = job.batch.tools[self.spec.name, self.spec.source_digest]
        self.price = job.process.outside.prices.of_service(self.spec.provider)
        self.timeout = job.process.settings.tools.get(self.spec.name, _DEFAULTS).timeout
        self.effort = Effort()
        self.row = {column: job.state.question.inputs[column] for column in self.spec.from_row}
        self.key = None
        if self.spec.idempotent:  # a repeat of an earlier call has that call's key
            known = (job.state.idempotency_keys.get(each.call) for each in (action, *job.earlier_twins(action)))
            self.key = next(filter(None, known), str(uuid.uuid4()))

    def _supplied(self) -> dict[str, Any]:
        """The arguments that come from the worker."""
        job, wanted = self.job, self.loaded.tool.supplied
        if "memory" in wanted:
            # Or all the strangers with a blank there would share one.
            if blank := [column for column, value in self.row.items() if value is None or not str(value).strip()]:
                raise ToolError(f"This question has no {blank[0]}, so it has no memory.")
            namespace = fill(self.spec.options["namespace"], **self.row)
            return {"memory": Memory(job.process.settings.project, namespace, job.id, job.process.store.patiently)}
        return dict.fromkeys(wanted, self.key)

    async def run(self) -> None:
        job, action = self.job, self.action
        failed, cached_at = True, None
        try:
            text, cached_at = await self._result(self.loaded.tool.check(action.args, self.row) | self._supplied())
            failed = False
        except ToolError as error:
            text = f"Error: {error}"
        except (Fault, _Crashed, OutcomeUnknown) as trouble:
            job.trail.release_reservation(forfeit=True)
            if not self.spec.read_only:  # started, with no result: the next move asks a person
                return job.trail.stage(Unfinished(str(trouble) or "Its server gave no result.", action.call))
            if isinstance(trouble, _Crashed):
                if not job.state.ending:
                    job.trail.stage(Failure(f"The tool {action.tool} {trouble}, also when run alone.", "tool_crashed"))
                return
            text = f"Error: {action.tool} failed, which says nothing about what there is to find. {trouble}"
        job.trail.release_reservation()
        paid_calls = self.effort.successes
        cost = FREE if not paid_calls else None if self.price is None else self.price * paid_calls
        caveats = text.caveats if isinstance(text, Weakened) else []
        observation = Observation(str(text), action.tool, action.call, failed, cached_at, caveats=caveats)
        job.trail.stage(observation, meter(action.tool, self.effort, cost, failed=failed))

    async def _result(self, arguments: dict[str, Any]) -> tuple[str, str | None]:
        job, spec, tool = self.job, self.spec, self.loaded.tool
        if not spec.provider:
            return await self.effort.timed(lambda: self._execute(arguments)), None
        outside = job.process.outside
        gate = outside.gate(spec.provider, needs_url=not spec.source_digest)

        async def reserve() -> None:
            if not job.trail.reserved.cost:
                await job.reserve([Amount(0, self.price or FREE)])

        billing = Billing(reserve, job.give_up_reservation) if job.batch.has_budget and self.price else None

        async def fetch() -> str:
            if tool.context_parameter:  # it makes its own calls, and waiting for them is not hanging
                context = Context(spec.options, gate, outside.http, job.caller, self.effort, billing)
                return await tool(**arguments, **{tool.context_parameter: context})
            attempt = partial(self._execute, arguments)
            once = not (spec.read_only or spec.idempotent)
            return await job.caller.call(gate, attempt, self.effort, once=once, billing=billing)

        identity = encode(
            [
                gate.provider.account,
                spec.name,
                spec.source_digest,
                spec.options,
                sorted(self.action.args.items()),
                self.row,
            ]
        )
        seconds = gate.provider.cache_seconds if spec.read_only else 0
        return await outside.cache.get_or_fetch(job.caller, identity, seconds, fetch)

    async def _execute(self, arguments: dict[str, Any]) -> str:
        job, tool = self.job, self.loaded.tool
        if isinstance(tool, Standalone):
            call = Call(job.process.settings, self.timeout, job.caller, self._record_start, self._within_limits)
            return await tool.run(arguments, call)
        if self.spec.source_digest is None:
            return await run_async(tool, arguments)  # the calculator, which bounds its own time
        if self.action.call in job.suspect_calls:
            return await self._execute_alone()
        await self._record_start()
        if tool.is_async:
            return await self._within_time(self.timeout, lambda: run_async(tool, arguments))
        loop = asyncio.get_running_loop()
        return await self._within_time(
            self.timeout, lambda: loop.run_in_executor(job.process.threads, run_sync, tool, arguments)
        )

    async def _execute_alone(self) -> str:
        """In a process of its own, where a crash or a hang is certainly this call's, and harms no other job."""
        process = self.job.process
        call = self.loaded.reference, process.settings.folder, self.spec.source_digest
        call += self.action.args, self.row, self._supplied()
        async with process.isolation_slots:
            self.job.caller.check()
            await self._record_start()
            try:
                return await self._within_time(
                    self.timeout + PROCESS_START_SECONDS,
                    lambda: anyio.to_process.run_sync(
                        run_alone, *call, cancellable=True, limiter=anyio.CapacityLimiter(1)
                    ),
                )
            except Fault as fault:
                if not fault.timed_out or self.spec.provider:
                    raise
                raise _Crashed(f"hung for {self.timeout:g} s") from None
            except anyio.BrokenWorkerProcess:
                self.job.caller.check()  # a signal to the whole worker is not the tool's doing
                raise _Crashed("crashed its process") from None

    async def _within_limits(self, attempt: Callable[[], Awaitable[Any]]) -> Any:
        gate = self.job.process.outside.gate(self.spec.options["mcp"], needs_url=False)
        return await self.job.caller.call(gate, attempt, Effort(), once=True)

    async def _record_start(self) -> None:
        if not self.spec.read_only:
            await self.job.record(Started(self.action.tool, self.action.call, self.key))

    async def _within_time(self, seconds: float, work: Callable[[], Awaitable[str]]) -> str:
        try:
            async with asyncio.timeout(seconds):
                return await work()
        except TimeoutError:
            raise Fault("transient", f"no result in {self.timeout:g} s", maybe_paid=True, timed_out=True) from None
