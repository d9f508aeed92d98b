"""The RunTools move: each action runs under its provider's limits and its time cap, and gives an observation."""

import asyncio
import random
import time
import uuid
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import anyio
import anyio.to_process

from ...agent.prompts import fill
from ...agent.snapshot import Snapshot
from ...agent.state import State
from ...config.settings import ToolSettings
from ...models.queue.budgets import Amount
from ...tools.builtin.memory import Memory
from ...tools.context import Context
from ...tools.definition import ToolError, Weakened, weakened
from ...tools.mcp.gates import mcp_gates
from ...tools.mcp.listing import name_at_server
from ...tools.outcomes import Mishap
from ...tools.running import run_alone, run_async, run_sync
from ...tools.standalone import Attempt, Call, OutcomeUnknown, Standalone, TurnedAway
from ...tools.tool_loop import LoopStuck, tool_loop
from ...tools.toolbox import Toolbox
from ...trail.encoding import encode
from ...trail.steps import Action, Caveat, Failure, Observation, Retry, Started, Unfinished
from ...upstream.limiter.gate import LONGEST_BLOCK, Gate
from ...upstream.providers.prices import FREE
from ...upstream.retries.blame import Failures
from ...upstream.retries.caller import LONGEST_BACKOFF, AccountProblem, Billing, Caller, Effort
from ...upstream.retries.faults import Fault
from ..budget import Budget
from ..journal import Journal
from ..process import Process
from .billing import Bill, ServiceBilling, meter
from .repeated_calls import identical_calls

_DEFAULTS = ToolSettings()
PROCESS_START_SECONDS = 10
_last_success: dict[str, float] = {}  # by tool, for those that have no provider


class _Crashed(Exception): ...


@dataclass
class ToolRunner:
    agent: Snapshot
    state: State
    journal: Journal
    caller: Caller
    budget: Budget
    toolbox: Toolbox
    process: Process
    suspect_calls: set[str]

    async def run(self, actions: list[Action]) -> None:
        calls = [ToolCall(self, action) for action in actions]
        if len(calls) == 1 or (self.budget.is_set and any(call.price for call in calls)):
            return await calls[0].run()  # a job holds one reservation at a time

        async def run_and_commit(call: ToolCall) -> None:
            await call.run()
            if self.state.pending and not self.state.ending:  # a slow sibling must not put this result at risk
                await self.journal.commit()

        # All finish before any fault is raised, so that no result that was paid for is dropped.
        for outcome in await asyncio.gather(*map(run_and_commit, calls), return_exceptions=True):
            if outcome:
                raise outcome


class ToolCall:
    def __init__(self, job: ToolRunner, action: Action) -> None:
        self.job = job
        self.action = action
        self.spec = job.agent.tools_by_name[action.tool]
        self.loaded = job.toolbox[self.spec]
        self.price = job.process.outside.prices.of_service(self.spec.provider)
        tables = job.process.settings.tools
        self.timeout = (tables.get(self.spec.name) or tables.get(name_at_server(self.spec), _DEFAULTS)).timeout
        self.effort = Effort()
        self._is_started = False  # this try
        self._refusals: Failures | None = None
        self.row = {column: job.state.question.inputs[column] for column in self.spec.from_row}
        self.key = None
        if self.spec.idempotent:  # a repeat of an earlier call has that call's key
            known = (
                job.state.idempotency_keys.get(each.call)
                for each in (action, *identical_calls(action, self.spec, job.state, job.toolbox))
            )
            self.key = next(filter(None, known), str(uuid.uuid4()))

    def _supplied(self) -> dict[str, Any]:
        """The arguments that come from the worker."""
        job, wanted = self.job, self.loaded.tool.supplied
        if "memory" in wanted:
            # All rows with a blank there would otherwise share one memory.
            if blank := [column for column, value in self.row.items() if value is None or not str(value).strip()]:
                raise ToolError(f"This question has no {blank[0]}, so it has no memory.")
            namespace = fill(self.spec.options["namespace"], **self.row)
            return {
                "memory": Memory(
                    job.process.settings.project, namespace, job.journal.job_id, job.process.store.patiently
                )
            }
        return dict.fromkeys(wanted, self.key)

    async def run(self) -> None:
        job, action = self.job, self.action
        observation = Observation("", action.tool, action.call, failed=True)
        try:
            arguments = self.loaded.tool.check(action.args, self.row) | self._supplied()
            text, observation.cached_at = await self._result(arguments)
            observation.text, observation.failed = str(text), False
            observation.caveats = text.caveats if isinstance(text, Weakened) else []
        except Mishap as error:
            self._count_as_unrecorded()
            observation.text = f"Error: {error}"
            if not self.spec.read_only and not error.is_about((action.args | self.row).values()):
                observation.caveats = ["may_have_acted"]
        except ToolError as error:
            observation.text = f"Error: {error}"
            # A server's error may stand for a crash, and an earlier start of this call may have acted.
            observation.refused = job.state.started[action.call] == 1 and not isinstance(self.loaded.tool, Standalone)
        except (Fault, _Crashed, OutcomeUnknown) as trouble:
            if not isinstance(trouble, Fault):  # which was billed as it happened
                self._count_as_unrecorded()
            job.journal.forfeit_reservation()
            if job.state.started.get(action.call):  # with no result, so the next move asks a person
                return job.journal.stage(Unfinished(str(trouble) or "Its server gave no result.", action.call))
            if isinstance(trouble, _Crashed):
                if not job.state.ending:
                    job.journal.stage(
                        Failure(f"The tool {action.tool} {trouble}, also when run alone.", "tool_crashed")
                    )
                return
            observation.text = f"Error: {action.tool} failed, which says nothing about what there is to find. {trouble}"
        job.journal.release_reservation()
        paid_calls = self.effort.successes
        cost = FREE if not paid_calls else None if self.price is None else self.price * paid_calls
        job.journal.stage(observation, meter(action.tool, self.effort, cost, failed=observation.failed))

    def _count_as_unrecorded(self) -> None:
        """A tool that broke may have had its reply first, which its service will bill."""
        if self.price:
            self.job.journal.forfeit_reservation(Amount(0, self.price))

    async def _result(self, arguments: dict[str, Any]) -> tuple[str, str | None]:
        job, spec, tool = self.job, self.spec, self.loaded.tool
        attempt = partial(self._execute, arguments)
        if not spec.provider and (isinstance(tool, Standalone) or not spec.source_digest):
            return await self.effort.timed(attempt), None
        attempt = partial(self._try, attempt)
        if not spec.provider:
            return await self._until_accepted(partial(self.effort.timed, attempt)), None
        outside = job.process.outside
        gate = outside.gate(spec.provider, needs_url=not spec.source_digest)
        bill = Bill(job.journal, spec.name, gate.name, self.effort)
        billing = None if self.price == 0 else ServiceBilling(bill, self.price, job.budget, job.caller).hooks()

        async def fetch() -> str:
            if tool.context_parameter:  # it makes its own calls, and waiting for them is not hanging
                context = Context(spec.options, gate, outside.http, job.caller, self.effort, billing)
                return await tool(**arguments, **{tool.context_parameter: context})
            if spec.read_only or spec.idempotent:
                return await job.caller.call(gate, attempt, self.effort, billing=billing)
            return await self._until_accepted(partial(self._once, gate, attempt, self.effort, billing))

        async def fetch_with_caveats() -> tuple[str, list[Caveat]]:
            text = await fetch()
            return str(text), text.caveats if isinstance(text, Weakened) else []

        version = [spec.name, spec.source_digest, self.loaded.imports_digest, spec.options]
        identity = encode([gate.provider.account, version, sorted(self.action.args.items()), self.row])
        seconds = gate.provider.cache_seconds if spec.read_only else 0
        (text, caveats), cached_at = await outside.cache.get_or_fetch(job.caller, identity, seconds, fetch_with_caveats)
        return weakened(text, *caveats), cached_at

    async def _until_accepted(self, attempt: Callable[[], Awaitable[str]]) -> str:
        """Send the call again after each 429.

        A provider's limit is waited out. Without one, the 429 may be for this call alone, so the wait ends once no
        call to the tool has got through for as long as its timeout.
        """
        began, name = time.monotonic(), self.spec.name
        while True:
            try:
                result = await attempt()
                _last_success[name] = time.monotonic()
                return result
            except Fault as caught:
                if caught.kind != "throttled":
                    raise
                fault = caught
            if not self.spec.provider and time.monotonic() - max(began, _last_success.get(name, 0)) > self.timeout:
                raise ToolError(f"Its service kept turning this call away, so it was not made. {fault.message}")
            if self.spec.read_only and self.effort.tries.bit_count() == 1:  # a long wait must not flood the trail
                await self.job.journal.record(Retry(fault.message, name, self.effort.tries))
            backoff = min(0.25 * 2 ** min(self.effort.tries, 10), LONGEST_BACKOFF) * random.uniform(0.5, 1)
            pause = max(min(fault.retry_after or 0, LONGEST_BLOCK), backoff)
            self.effort.waited += pause
            self.job.caller.waiting_for = f"the service behind {name} asked for a pause ({fault.message})"
            try:
                await self.job.caller.sleep(pause)
            finally:
                self.job.caller.waiting_for = None
            self.job.caller.check()

    async def _try(self, attempt: Attempt) -> Any:
        """One try. If it is turned away, the trail says so, and no one need be asked whether it took effect."""
        try:
            return await attempt()
        except (Fault, TurnedAway) as trouble:
            if self._is_started and (isinstance(trouble, TurnedAway) or trouble.kind in ("throttled", "account")):
                await self.job.journal.record(Retry(str(trouble), self.spec.name, self.effort.tries, self.action.call))
            raise
        finally:
            self._is_started = False

    async def _execute(self, arguments: dict[str, Any]) -> str:
        job, tool = self.job, self.loaded.tool
        if isinstance(tool, Standalone):
            call = Call(job.process.settings, self.timeout, job.caller, self._record_start, self._within_limits)
            return await tool.run(arguments, call)
        if self.spec.source_digest is None:
            return await run_async(tool, arguments)  # the calculator, which bounds its own time
        if self.action.call in job.suspect_calls:
            return await self._execute_alone()
        if tool.is_async:
            return await self._execute_async(arguments)
        await self._record_start()
        loop = asyncio.get_running_loop()
        return await self._within_time(
            self.timeout, lambda: loop.run_in_executor(job.process.threads, run_sync, tool, arguments)
        )

    async def _execute_async(self, arguments: dict[str, Any]) -> str:
        async def before_start() -> None:
            self.job.caller.check()  # it may have waited long for its turn
            await self._record_start()

        try:
            return await tool_loop().run(partial(run_async, self.loaded.tool, arguments), self.timeout, before_start)
        except TimeoutError:
            raise self._timed_out() from None
        except LoopStuck as stuck:
            if stuck.had_begun and not self.spec.read_only:
                raise OutcomeUnknown(str(stuck)) from None
        return await self._execute_alone()

    async def _execute_alone(self) -> str:
        """In a process of its own, where a crash or a hang is certainly this call's, and harms no other job."""
        process = self.job.process
        digests = self.loaded.source_digest, self.loaded.imports_digest
        call = self.loaded.reference, process.settings.folder, digests, self.action.args, self.row, self._supplied()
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

    async def _within_limits(self, attempt: Attempt) -> Any:
        attempt = partial(self._try, attempt)
        for gate in reversed(mcp_gates(self.job.process.outside, self.spec)):
            attempt = partial(self._once, gate, attempt, Effort(), None)
        return await attempt()

    async def _once(self, gate: Gate, attempt: Attempt, effort: Effort, billing: Billing | None) -> Any:
        """One try under the limiter. A 429 that never clears pauses the batch."""
        try:
            return await self.job.caller.call(gate, attempt, effort, once=True, billing=billing)
        except Fault as fault:
            if fault.kind == "throttled":
                self._refusals = self._refusals or Failures(gate, can_probe=False)
                if self._refusals.judge(fault):
                    raise AccountProblem(gate, fault) from None
            raise

    async def _record_start(self) -> None:
        if not self.spec.read_only and not self._is_started:
            await self.job.journal.record(Started(self.action.tool, self.action.call, self.key))
            self._is_started = True

    async def _within_time(self, seconds: float, work: Callable[[], Awaitable[str]]) -> str:
        try:
            async with asyncio.timeout(seconds):
                return await work()
        except TimeoutError:
            raise self._timed_out() from None

    def _timed_out(self) -> Fault:
        return Fault("transient", f"no result in {self.timeout:g} s", maybe_paid=True, timed_out=True)
