"""Finds out whether a call with side effects has been made before, by this job or by one like it."""

import json
from functools import partial
from typing import Any

from ...agent import loop
from ...agent.likeness import essence
from ...agent.snapshot import Snapshot, ToolSpec
from ...agent.state import State
from ...models.queue import effects
from ...models.queue.effects import Effect
from ...tools.toolbox import Toolbox
from ...trail.steps import Action
from ..store import Store
from .replaced_rows import ReplacedRows


def comparable_arguments(
    spec: ToolSpec, toolbox: Toolbox, args: dict[str, Any], inputs: dict[str, Any]
) -> dict[str, Any]:
    """The arguments as the tool would get them, or as they were written if it would refuse them."""
    if spec.is_agent:
        return args
    from_row = {column: inputs.get(column) for column in spec.from_row}
    try:
        return toolbox[spec].tool.comparable(args, from_row)
    except Exception:  # The user's own validators may raise anything.
        return args | from_row


def identical_calls(action: Action, spec: ToolSpec, state: State, toolbox: Toolbox) -> list[Action]:
    """The job's earlier calls for which the tool got exactly these arguments, however the model wrote them."""
    earlier = state.earlier_calls(action)
    if not earlier:
        return []
    comparable = partial(comparable_arguments, spec, toolbox, inputs=state.question.inputs)
    wanted = comparable(action.args)
    return [call for call in earlier if call.args == action.args or comparable(call.args) == wanted]


class RepeatFinder:
    def __init__(
        self,
        agent: Snapshot,
        state: State,
        toolbox: Toolbox,
        store: Store,
        replaced_rows: ReplacedRows,
        *,
        job_id: int,
        row_json: str | None,
        has_relatives: bool,
    ) -> None:
        """`row_json` is None for a child. Only in a batch that delegates can a job have relatives."""
        self._agent = agent
        self._state = state
        self._toolbox = toolbox
        self._store = store
        self._replaced_rows = replaced_rows
        self._job_id = job_id
        self._row_json = row_json
        self._has_relatives = has_relatives

    async def find(self, action: Action) -> str | None:
        """Why the call looks like one that has been made, if it does. The words follow the call's name."""
        state = self._state
        spec = self._agent.tools_by_name[action.tool]
        if spec.idempotent and any(map(state.has_begun, identical_calls(action, spec, state, self._toolbox))):
            return None  # It runs under the earlier call's key.
        # The loop stops only a repeat that is written the same way. This also finds "25" after 25.
        if any(self._are_alike(action, call) for call in state.earlier_calls(action) if state.has_begun(call)):
            return loop.HAS_RUN
        if spec.is_agent or not spec.acts_outside:
            return None
        if any(self._are_alike(action, call) for call in state.earlier_effects):
            return "has side effects, and has already run with these arguments in an earlier turn."
        if earlier := await self._made_by_a_relative(action):
            return f"has side effects, and job {earlier.job} has already run it with these arguments."
        if earlier := await self._made_before_an_edit(action, spec):
            return f"has side effects, and job {earlier.job} has already called it for this row before an edit."
        return None

    def _are_alike(self, action: Action, other: Action | Effect) -> bool:
        if other.tool != action.tool:
            return False
        spec = self._agent.tools_by_name[action.tool]
        comparable = partial(comparable_arguments, spec, self._toolbox, inputs=self._state.question.inputs)
        return essence(comparable(other.args)) == essence(comparable(action.args))

    async def _made_by_a_relative(self, action: Action) -> Effect | None:
        if not self._has_relatives:
            return None
        made = await self._store.patiently(effects.of_relatives, self._job_id)
        return next((effect for effect in made if self._are_alike(action, effect)), None)

    async def _made_before_an_edit(self, action: Action, spec: ToolSpec) -> Effect | None:
        await self._replaced_rows.refresh(self._job_id)
        question = self._state.question
        row = json.loads(self._row_json or "{}")
        new = Effect(self._job_id, "this_batch", question.text, question.inputs, row, spec.name, action.args)
        return self._replaced_rows.find(new, partial(comparable_arguments, spec, self._toolbox))
