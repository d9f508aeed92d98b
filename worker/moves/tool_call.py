"""What is common to the call of any tool: check the arguments, look in the cache, run it, and stage its outcome."""

from decimal import Decimal
from typing import Any

from ...agent.state import State
from ...models.queue.budgets import Amount
from ...tools.context import ToolContext
from ...tools.definition import Tool
from ...tools.outcomes import Mishap, OutcomeUnknown, ToolCrashed, ToolError, caveats_of
from ...trail.encoding import encode
from ...trail.steps import FORMAT, Action, Caveat, Failure, Observation, Unfinished
from ...upstream.cache import Cache
from ...upstream.faults import Fault
from ...upstream.providers.prices import FREE
from ...upstream.retries.caller import Effort
from ..budgeting.billing import meter
from ..journal import Journal


class ToolCall:
    def __init__(
        self,
        action: Action,
        tool: Tool,
        context: ToolContext,
        effort: Effort,
        price: Decimal | None,
        state: State,
        journal: Journal,
        cache: Cache,
    ) -> None:
        """`price` is that of one request to the tool's service, or None if it is unknown."""
        self.price = price
        self._tool = tool
        self._context = context
        self._spec = context.spec
        self._action = action
        self._tries = context.tries
        self._effort = effort
        self._state = state
        self._journal = journal
        self._cache = cache

    async def run(self) -> None:
        try:
            observation = await self._observe()
        except Mishap as mishap:
            self._count_as_unrecorded()
            self._stage(self._observation_of_mishap(mishap))
        except ToolError as refusal:
            self._stage(self._observation_of_refusal(refusal))
        except Fault as fault:  # Each of its tries was billed as it failed.
            self._stage_lack_of_result(fault)
        except (ToolCrashed, OutcomeUnknown) as trouble:
            self._count_as_unrecorded()
            self._stage_lack_of_result(trouble)
        else:
            self._stage(observation)

    async def _observe(self) -> Observation:
        context = self._context
        arguments = self._tool.check(self._action.args, context.row)

        async def run_tool() -> tuple[str, list[Caveat], list[int]]:
            result = await self._tool.run(arguments, context)
            return str(result), caveats_of(result), context.quoted_jobs

        cached_at = None
        if self._spec.provider and self._spec.read_only:
            provider = self._tries.gate.provider
            identity = self._cache_identity(provider.account)
            (text, caveats, quotes), cached_at = await self._cache.get_or_fetch(
                context.caller, identity, provider.cache_seconds, run_tool
            )
        else:
            text, caveats, quotes = await run_tool()
        return Observation(
            text, self._action.tool, self._action.call, cached_at=cached_at, caveats=list(caveats), quotes=quotes
        )

    def _cache_identity(self, account: str) -> bytes:
        spec = self._spec
        version = [FORMAT, spec.name, spec.source_digest, self._context.imports_digest, spec.options]
        return encode([account, version, sorted(self._action.args.items()), self._context.row])

    def _observation_of_mishap(self, mishap: Mishap) -> Observation:
        """An error that quotes an argument is taken to have come before any side effect."""
        arguments = self._action.args | self._context.row
        may_have_acted = not self._spec.read_only and not mishap.is_about(arguments.values())
        return self._failed(str(mishap), caveats=["may_have_acted"] if may_have_acted else [])

    def _observation_of_refusal(self, refusal: ToolError) -> Observation:
        is_only_start = self._state.started[self._action.call] == 1  # An earlier start of this call may have acted.
        return self._failed(str(refusal), refused=is_only_start and self._tool.refusal_proves_no_effect)

    def _failed(self, why: str, **facts: Any) -> Observation:
        return Observation(f"Error: {why}", self._action.tool, self._action.call, failed=True, **facts)

    def _stage_lack_of_result(self, trouble: Fault | ToolCrashed | OutcomeUnknown) -> None:
        self._journal.forfeit_reservation()
        name = self._action.tool
        if self._state.started.get(self._action.call):  # It may have taken effect, so the next move asks a person.
            self._journal.stage(Unfinished(str(trouble) or "Its server gave no result.", self._action.call))
        elif not isinstance(trouble, ToolCrashed):
            self._stage(self._failed(f"{name} failed, which says nothing about what there is to find. {trouble}"))
        elif not self._state.ending:  # A sibling may have failed the job already.
            self._journal.stage(Failure(f"The tool {name} {trouble}, also when run alone.", "tool_crashed"))

    def _stage(self, observation: Observation) -> None:
        self._journal.release_reservation()
        took = meter(self._action.tool, self._effort, self._cost(), failed=observation.failed)
        self._journal.stage(observation, took)

    def _cost(self) -> Decimal | None:
        paid_requests = self._effort.successes
        if not paid_requests:
            return FREE
        return None if self.price is None else self.price * paid_requests

    def _count_as_unrecorded(self) -> None:
        """A tool that broke may have had its reply first, which its service will bill."""
        if self.price:
            self._journal.forfeit_reservation(Amount(0, self.price))
