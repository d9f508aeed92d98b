"""The RunTools move: give each action's tool a context for its call, and make the calls.

How a call is made is up to its tool (`tools/definition.py`).
"""

import asyncio
import uuid
from collections.abc import Set
from decimal import Decimal

from ...agent.snapshot import Snapshot, ToolSpec
from ...agent.state import State
from ...config.settings import Settings, ToolSettings
from ...tools.context import ToolContext
from ...tools.mcp.names import name_at_server
from ...tools.toolbox import Toolbox
from ...tools.tries import Tries
from ...trail.steps import Action
from ...upstream.connections import Upstream
from ...upstream.limiter.gate import Gate
from ...upstream.retries.caller import Billing, Caller, Effort
from ..budgeting.billing import Bill, ServiceBilling
from ..budgeting.budget import Budget
from ..journal import Journal
from ..store import Store
from .repeated_calls import identical_calls
from .tool_call import ToolCall

_DEFAULT_TABLE = ToolSettings()


class ToolRunner:
    def __init__(
        self,
        agent: Snapshot,
        state: State,
        journal: Journal,
        caller: Caller,
        budget: Budget,
        upstream: Upstream,
        *,
        toolbox: Toolbox,
        settings: Settings,
        store: Store,
        suspect_calls: Set[str],
    ) -> None:
        """`suspect_calls` were due or under way when a worker died."""
        self._agent = agent
        self._state = state
        self._journal = journal
        self._caller = caller
        self._budget = budget
        self._upstream = upstream
        self._prices = upstream.prices
        self._toolbox = toolbox
        self._settings = settings
        self._store = store
        self._suspect_calls = suspect_calls

    async def run(self, actions: list[Action]) -> None:
        """Run at least the first action. The loop asks again for any that are left."""
        calls = [self._call_for(action) for action in actions]
        # A job holds one reservation at a time, so calls that need one cannot run together.
        must_reserve = self._budget.is_set and any(call.price for call in calls)
        if len(calls) == 1 or must_reserve:
            await calls[0].run()
            return
        # All finish before any exception is raised, so that no result that was paid for is dropped.
        outcomes = await asyncio.gather(*map(self._run_and_commit, calls), return_exceptions=True)
        errors = [outcome for outcome in outcomes if outcome is not None]
        if errors:
            raise errors[0]

    async def _run_and_commit(self, call: ToolCall) -> None:
        await call.run()
        if self._state.pending and not self._state.ending:  # A slow sibling must not put this result at risk.
            await self._journal.commit()

    def _call_for(self, action: Action) -> ToolCall:
        spec = self._agent.tools_by_name[action.tool]
        loaded = self._toolbox[spec]
        gates = loaded.tool.gates(spec, self._upstream)
        price = self._prices.of_service(spec.provider)
        effort = Effort()
        billing = self._billing(spec, gates, price, effort)
        inputs = self._state.question.inputs
        context = ToolContext(
            spec=spec,
            written_arguments=action.args,
            row={column: inputs[column] for column in spec.from_row},
            job_id=self._journal.job_id,
            timeout=self._timeout(spec),
            idempotency_key=self._idempotency_key(action, spec) if spec.idempotent else None,
            is_suspect=action.call in self._suspect_calls,
            reference=loaded.reference,
            imports_digest=loaded.imports_digest,
            caller=self._caller,
            http=self._upstream.http,
            tries=Tries(spec, action.call, self._caller, gates, effort, billing, self._journal.record),
            settings=self._settings,
            transaction=self._store.patiently,
        )
        return ToolCall(action, loaded.tool, context, effort, price, self._state, self._journal, self._upstream.cache)

    def _timeout(self, spec: ToolSpec) -> float:
        tables = self._settings.tools
        table = tables.get(spec.name) or tables.get(name_at_server(spec), _DEFAULT_TABLE)
        return table.timeout

    def _idempotency_key(self, action: Action, spec: ToolSpec) -> str:
        """A call keeps its key when it runs again, and a repeat of an earlier call has that call's key."""
        for same in (action, *identical_calls(action, spec, self._state, self._toolbox)):
            if key := self._state.idempotency_keys.get(same.call):
                return key
        return str(uuid.uuid4())

    def _billing(self, spec: ToolSpec, gates: list[Gate], price: Decimal | None, effort: Effort) -> Billing | None:
        if not spec.provider or price == 0:
            return None
        [gate] = gates
        bill = Bill(self._journal, spec.name, gate.name, effort)
        return ServiceBilling(bill, price, self._budget, self._caller).hooks()
