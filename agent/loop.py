"""The ReAct loop as pure decisions: recorded steps in, the next move out. The worker carries the moves out."""

from dataclasses import dataclass
from typing import Any

from ..trail.encoding import encode_text
from ..trail.redaction import MARK
from ..trail.steps import Action, Correction, Failure, Notice, Observation, Step, Waiting
from . import long_results, opening
from .dialects import reply_of
from .prompts import fill
from .snapshot import Snapshot, ToolSpec
from .state import State
from .typed_answers import drafts

MOST_IDEMPOTENT_RUNS = 3  # A call that keeps timing out is a matter for a person after all.
LONGEST_EXCERPT = 200  # A failure's reason quotes this much of the last reply, which fits in a few lines.
NEEDS_APPROVAL = "needs approval."
HAS_RUN = "has side effects, and has already run with these arguments."
_HOLDS_THE_MARK = (
    f"Error: this call was not run, as it holds {MARK}, which stands for a secret that you were not shown. "
    "Running it could put that mark in the secret's place."
)


@dataclass
class AskModel:
    """Get the model's next reply."""


@dataclass
class RunTools:
    """Run these calls. There are several only when all are read-only."""

    actions: list[Action]


@dataclass
class Delegate:
    """Hand these calls to other agents as child jobs, or collect their answers."""

    actions: list[Action]


@dataclass
class FindExamples:
    """Look up the rated cases that are most like the question."""


@dataclass
class Record:
    """Add a step that the loop has decided by itself."""

    step: Step


@dataclass
class Stop:
    """Go no further: the trail has its ending, or `step` asks for a person's word."""

    step: Waiting | None = None


Move = AskModel | RunTools | Delegate | FindExamples | Record | Stop


def next_move(agent: Snapshot, state: State) -> Move:
    if state.ending:
        return Stop()
    if state.pending:
        return _next_action(agent, state)
    if not state.cycles and (move := _opening_move(agent, state)):
        return move
    steps_left = agent.max_steps - state.model_calls
    if steps_left <= 0:
        return _fail(agent, state, f"No answer within max_steps = {agent.max_steps}.", "max_steps")
    if state.unusable_in_a_row > agent.max_corrections:
        return _fail(agent, state, f"{state.unusable_in_a_row} replies in a row could not be used.", "unusable_replies")
    if notice := _due_notice(agent, state, steps_left):
        return Record(notice)
    return AskModel()


def _opening_move(agent: Snapshot, state: State) -> Move | None:
    """What is still to be settled before the question's first model call."""
    if agent.max_tools and not state.toolset:
        return Record(opening.choose_tools(agent, state))
    if agent.learn and not state.examples:
        return FindExamples()
    if step := opening.shorten_history(state, agent.max_history_tokens):
        return Record(step)
    return None


def _due_notice(agent: Snapshot, state: State, steps_left: int) -> Notice | None:
    """What the model must be told before it is asked again."""
    if steps_left == 1 and not state.on_last_step:
        return Notice(agent.wording["last_step"], "last_step")
    if steps_left > 1 and state.on_last_step:  # A retry has given it more steps.
        return Notice(agent.wording["retried"], "retried")
    if state.cycles and not state.cycles[-1].notices:
        for call in state.cycles[-1].calls:
            if isinstance(call, Action) and state.earlier_twins(call):
                return Notice(fill(agent.wording["repeated"], tool=call.tool), "repeated")
    return None


def _next_action(agent: Snapshot, state: State) -> Move:
    tools = agent.tools_by_name
    actions = list(state.pending.values())
    if not all(tools[action.tool].read_only for action in actions):
        actions = actions[:1]  # Side effects happen one at a time, in the model's order.
    for action in actions:
        if obstacle := _obstacle(agent, state, action):
            return obstacle
    tool_calls = [action for action in actions if not tools[action.tool].is_agent]
    return RunTools(tool_calls) if tool_calls else Delegate(actions)


def _obstacle(agent: Snapshot, state: State, action: Action) -> Record | Stop | None:
    """What must come before this action, or instead of it."""
    if long_results.is_reading_on(agent, action):
        return Record(long_results.read_on(agent, state, action))
    tool = agent.tools_by_name[action.tool]
    refusal = _refusal(agent, state, action, tool)
    if refusal is not None:
        return Record(Observation(refusal.strip(), tool.name, action.call, failed=True))
    if action.call in state.approved or action.call in state.delegated:
        return None
    if reused := _result_of_original(state, action):
        return Record(reused)
    if why := _why_ask_a_person(state, action, tool):
        return Stop(waiting(agent, state, action, why))
    return None


def _refusal(agent: Snapshot, state: State, action: Action, tool: ToolSpec) -> str | None:
    """What the model is told in place of a result, if the call must not run."""
    has_run = state.started[action.call] > 0
    if action.call in state.denied:
        wording = agent.wording["denied_after_start" if has_run else "denied"]
        return fill(wording, reason=state.denied[action.call])
    if tool.is_agent and state.question.depth >= agent.max_depth:
        return agent.wording["too_deep"]
    if not has_run and not tool.is_agent and MARK in repr(arguments(agent, state, action)):
        return _HOLDS_THE_MARK
    return None


def _result_of_original(state: State, action: Action) -> Observation | None:
    """A fork is given the result that the original job got from the same call."""
    if not state.fork:
        return None
    recorded = state.fork.recorded(action, occurrence=len(state.earlier_twins(action)))
    if not recorded:
        return None
    return Observation(recorded.text, action.tool, action.call, reused_from=state.fork.job, caveats=recorded.caveats)


def _why_ask_a_person(state: State, action: Action, tool: ToolSpec) -> str | None:
    """Why a call that has no approval needs one. No side effect is repeated without a person's word."""
    runs = state.started[action.call]
    if state.fork and not tool.read_only and not runs:
        return "has side effects, which a fork does not repeat unasked."
    if tool.needs_approval and not runs:
        return NEEDS_APPROVAL
    if tool.read_only or (tool.idempotent and 0 < runs < MOST_IDEMPOTENT_RUNS):
        return None
    if runs:
        return "was started and gave no result, so it may or may not have taken effect."
    if any(_is_in_doubt(state, earlier) for earlier in state.earlier_calls(action)):
        return "has side effects, and an earlier call of it may or may not have taken effect."
    # The trail shows only exact repeats. The worker's `RepeatFinder` knows the tool's types, and finds near ones too.
    if not tool.idempotent and any(map(state.has_begun, state.earlier_twins(action))):
        return HAS_RUN
    return None


def _is_in_doubt(state: State, action: Action) -> bool:
    """Whether an earlier call may have taken effect unseen. The model could then repeat it with other arguments."""
    if action.call in state.denied and action.call in state.started:
        return True
    result = state.observations.get(action.call)
    return result is not None and "may_have_acted" in result.caveats


def arguments(agent: Snapshot, state: State, action: Action) -> dict[str, Any]:
    """All that the tool is called with: the model's arguments, and the row's."""
    columns = agent.tools_by_name[action.tool].from_row
    return action.args | {column: state.question.inputs.get(column) for column in columns}


def waiting(agent: Snapshot, state: State, action: Action, why: str) -> Waiting:
    args = arguments(agent, state, action)
    return Waiting(f"{action.tool}({encode_text(args)}) {why}", action.tool, action.call, args)


def _fail(agent: Snapshot, state: State, why: str, cause: str) -> Record:
    return Record(Failure(f"{why} {_last_reply(agent, state)}", cause, drafts.found(agent, state)))


def _last_reply(agent: Snapshot, state: State) -> str:
    """How the last reply began and what was wrong with it, or nothing if it was sound."""
    cycle = state.cycles[-1]
    corrections = [step for step in (cycle.correction, *cycle.calls) if isinstance(step, Correction)]
    if not corrections:
        return ""
    message = reply_of(cycle.thought, agent.models).message
    written = message.get("content") or message.get("tool_calls") or ""
    text = written if isinstance(written, str) else encode_text(written)
    excerpt = text if len(text) <= LONGEST_EXCERPT else f"{text[:LONGEST_EXCERPT]}…"
    return f"The last reply: {encode_text(excerpt)}. Its fault: {corrections[0].fault}"
