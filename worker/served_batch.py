"""A batch as one process serves it: whether it can, how much more it can take, and when to pause it."""

import contextlib
import logging
import math
import time
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..agent.snapshot import Snapshot
from ..errors import InputError
from ..models import batches
from ..models.queue import budgets
from ..models.records import OUT_OF_BUDGET, Row, batch_label
from ..tools.loading import prepare_tools
from ..trail.steps import Failure, Paused
from ..upstream.limiter.gate import Gate
from .budget import Purse
from .moves.mcp_gates import mcp_gates
from .process import Process
from .replaced_rows import ReplacedRows
from .store import DATABASE_ERRORS

if TYPE_CHECKING:
    from .attempt import Job

log = logging.getLogger(__name__)
WITHDRAWAL_SECONDS = 300
FAILURES_BEFORE_PAUSE = 20
RATE_MEMORY_SECONDS = 30
QUIET_SECONDS = 0.5  # a batch that does nothing for so long has no other job that can go on


class ServedBatch:
    def __init__(self, process: Process, row: Row, agent: Snapshot, take_turn: Callable[[int], None]) -> None:
        self._take_turn = take_turn
        self.number: int = row.id
        self.agent = agent
        self.row = row
        self.has_work = False
        self.has_budget = False
        self.declined: str | None = None  # why this process does not serve it
        self.is_claiming = False
        self.claimed_at = 0.0
        self.jobs: set[Job] = set()
        # Those that go last because the budget cannot cover them, and the most that their own text can take.
        self.standing_aside: dict[Job, budgets.Amount] = {}
        self.held_up = 0  # of them, how many were in a long wait at the last heartbeat
        self.purse = Purse(process.store, row.id, self._pause_for_budget)
        self.replaced_rows = ReplacedRows(process.store, row.id)
        self.model_gates: list[Gate] = []
        self.other_gates: list[Gate] = []  # of its tools, and of the agents that it delegates to
        self._process = process
        self.tools = dict(process.tools)  # with its own MCP tools, whose side effects another batch may rate otherwise
        self._lack = self._find_lack()
        self._account_problem: str | None = None
        self._withdrawn_at = -math.inf
        self._failures: Counter[str] = Counter()
        self._began = self._counted_at = time.monotonic()
        self._recently_finished = 0.0
        self.refresh(row)

    def refresh(self, row: Row) -> None:
        if row.resumes != self.row.resumes or time.monotonic() - self._withdrawn_at > WITHDRAWAL_SECONDS:
            self._account_problem = None
        if row.resumes != self.row.resumes:
            self._failures.clear()
        self.row, self.has_work = row, row.has_work
        self.has_budget = row.max_cost is not None or row.token_budget is not None
        self.held_up = sum(bool(job.caller.waiting_for) for job in self.jobs)
        self.declined = self._why_not_served()
        if row.paused or self.declined:
            self.interrupt()

    def _find_lack(self) -> str | None:
        process = self._process
        try:
            self.model_gates = [process.outside.endpoint(model).gate for model in self.agent.models]
            for member in self.agent.team.values():
                self.other_gates += [process.outside.endpoint(model).gate for model in member.models]
            self.tools |= prepare_tools(self.agent.all_tools, process.settings)
            for tool in self.agent.all_tools:
                if (tool.name, tool.source_digest) not in self.tools:
                    differs = any(name == tool.name for name, _ in self.tools)
                    return f"it has {'another version of' if differs else 'no'} tool {tool.name}"
                if tool.imports_digest not in (None, self.tools[tool.name, tool.source_digest].imports_digest):
                    return f"it has another version of a module that the tool {tool.name} imports"
                self.other_gates += mcp_gates(process.outside, tool)
                if tool.provider:
                    self.other_gates.append(process.outside.gate(tool.provider, needs_url=not tool.source_digest))
        except InputError as error:
            return str(error)
        return None

    @property
    def is_withdrawn(self) -> bool:
        return self._account_problem is not None

    def _why_not_served(self) -> str | None:
        process = self._process
        if self.row.currency != process.settings.currency:
            return f"its prices are in {process.settings.currency}, not {self.row.currency}"
        if not self._lack and self.row.max_cost is not None and process.outside.prices.lines_to_add(self.agent):
            return "it lacks prices that --max-cost needs"
        return self._lack or self._account_problem

    def room(self) -> int:
        """How many more of its jobs the providers and the budget could keep busy."""
        if self.purse.is_tight:
            return 0
        priority = self.row.priority
        model = next((gate for gate in self.model_gates if not gate.down), None)
        for_model = model.room(priority) if model else 8 - len(self.jobs)
        return min([for_model, *(gate.room(priority) for gate in self.other_gates)])

    def on_new_jobs(self) -> None:
        """One of its jobs has queued others, which need not wait for the next heartbeat to be found."""
        self.has_work = True
        self._take_turn(self.number)

    def interrupt(self) -> None:
        for job in self.jobs:
            job.caller.interrupt()

    def withdraw(self, problem: str) -> None:
        """Leave the batch to workers whose keys work. It is paused once there are none."""
        if not self._account_problem:
            self._account_problem = self.declined = self._process.redactor.text(problem)
            self._withdrawn_at = time.monotonic()
            log.warning("withdrew from a batch", extra={"batch": batch_label(self.number), "reason": problem})
        self.interrupt()

    async def pause(self, reason: str, resumes: int) -> None:
        process = self._process
        act = Paused("reactq", reason)
        if await process.store.transaction(batches.pause, self.number, act, process.redactor, resumes):
            log.warning("paused a batch", extra={"batch": batch_label(self.number), "reason": reason})
        self.has_work = False
        self.interrupt()

    async def _pause_for_budget(self, advice: str, resumes: int) -> None:
        await self.pause(f"{OUT_OF_BUDGET} {advice}", resumes)

    async def let_others_go_first(self, job: "Job", need: budgets.Amount) -> None:
        """Returns once they have had their turn, here and on other workers, or the budget may have been raised."""
        self.standing_aside[job] = need
        resumes, before = self.row.resumes, None
        try:
            while self.row.resumes == resumes:
                await job.caller.sleep(QUIET_SECONDS)
                now = None
                if self.jobs <= self.standing_aside.keys():
                    with contextlib.suppress(*DATABASE_ERRORS):
                        now = await self._process.store.statement(budgets.activity, self.number)
                if now and now == before:
                    return
                before = now
        finally:
            del self.standing_aside[job]

    def count_ending(self, failure: Failure | None) -> None:
        now = time.monotonic()
        self._recently_finished = self._finished_lately(now) + 1
        self._counted_at = now
        for cause in self._failures:  # one other ending in ten keeps a count from growing
            if not failure or cause != failure.cause:
                self._failures[cause] = max(self._failures[cause] - 9, 0)
        if failure:
            self._failures[failure.cause] += 1

    def nearly_all_fail(self, failure: Failure) -> bool:
        enough = FAILURES_BEFORE_PAUSE * 2 ** min(self.row.resumes, 4)  # a person who resumed wants to see more
        if failure.cause in ("too_long", "filtered", "rejected"):
            # A refusal comes back sooner than an answer, so those still in flight count against it.
            enough = max(enough, 2 * sum(job.awaits_reply for job in self.jobs))
        return self._failures[failure.cause] >= enough

    def _finished_lately(self, now: float) -> float:
        return self._recently_finished * math.exp((self._counted_at - now) / RATE_MEMORY_SECONDS)

    def report(self) -> dict[str, Any]:
        """For `status`, and for the other workers."""
        if self.declined:
            reason = self._process.redactor.text(self.declined)
            return {"declined": reason, "withdrawn": self.is_withdrawn, "resumes": self.row.resumes}
        now = time.monotonic()
        seconds = RATE_MEMORY_SECONDS * (1 - math.exp((self._began - now) / RATE_MEMORY_SECONDS))
        waits = [gate.hold_up() for gate in (*self.model_gates, *self.other_gates)]
        waits.append(next((job.caller.waiting_for for job in self.jobs if job.caller.waiting_for), None))
        waits.append("calls in flight hold the rest of the budget" if self.purse.is_tight else None)
        return {
            "jobs": len(self.jobs),
            "rate": self._finished_lately(now) / max(seconds, 0.1),
            "waiting_for": self._process.redactor.value([wait for wait in waits if wait]),
        }
