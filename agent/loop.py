"""The ReAct loop as pure decisions: recorded steps in, the next move out. The worker carries the moves out."""

from dataclasses import dataclass
from typing import Any

from ..trail.encoding import encode_text
from ..trail.redaction import MARK
from ..trail.steps import Action, Correction, Failure, Notice, Observation, Step, Waiting
from . import long_results, opening
from .dialects import reply_of
from .prompts import fill
from .snapshot import Snapshot
from .state import State
from .typed_answers import drafts

MOST_IDEMPOTENT_RUNS = 3  # a call that keeps timing out is a matter for a person after all
LONGEST_EXCERPT = 200  # of a reply, in a failure's reason
NEEDS_APPROVAL = "needs approval."
HAS_RUN = "has side effects, and has already run with these arguments."
_HOLDS_THE_MARK = (
    f"Error: this call was not run, as it holds {MARK}, which stands for a secret that you were not shown. "
    "Running it could put that mark in the secret's place."
)


@dataclass
class AskModel:
    pass


@dataclass
class RunTools:
    actions: list[Action]  # several only when all are read-only


@dataclass
class Delegate:
    actions: list[Action]


@dataclass
class FindExamples:
    pass


@dataclass
class Record:
    step: Step


@dataclass
class Stop:
    step: Waiting | None = None  # None when the trail has its ending


Move = AskModel | RunTools | Delegate | FindExamples | Record | Stop


def next_move(agent: Snapshot, state: State) -> Move:
    if state.ending:
        return Stop()
    if state.pending:
        return _next_action(agent, state)
    if not state.turns:
        if agent.max_tools and not state.toolset:
            return Record(opening.choose_tools(agent, state))
        if agent.learn and not state.examples:
            return FindExamples()
        if step := opening.shorten_history(state, agent.max_history_tokens):
            return Record(step)
    steps_left = agent.max_steps - state.model_calls
    if steps_left <= 0:
        return _fail(agent, state, f"No answer within max_steps = {agent.max_steps}.", "max_steps")
    if state.unusable_in_a_row > agent.max_corrections:
        return _fail(agent, state, f"{state.unusable_in_a_row} replies in a row could not be used.", "unusable_replies")
    if (steps_left == 1) != state.on_last_step:
        about = "retried" if state.on_last_step else "last_step"
        return Record(Notice(agent.wording[about], about))
    if state.turns and not state.turns[-1].notices:
        for call in state.turns[-1].calls:
            if isinstance(call, Action) and state.earlier_twins(call):
                return Record(Notice(fill(agent.wording["repeated"], tool=call.tool), "repeated"))
    return AskModel()


def _next_action(agent: Snapshot, state: State) -> Move:
    tools, actions = agent.tools_by_name, list(state.pending.values())
    if not all(tools[action.tool].read_only for action in actions):
        actions = actions[:1]
    for action in actions:
        if obstacle := _obstacle(agent, state, action):
            return obstacle
    own = [action for action in actions if not tools[action.tool].is_agent]
    return RunTools(own) if own else Delegate(actions)


def _obstacle(agent: Snapshot, state: State, action: Action) -> Record | Stop | None:
    """What must come before this action, or instead of it."""
    tool, call = agent.tools_by_name[action.tool], action.call
    runs = state.started[call]

    def refuse(text: str) -> Record:
        return Record(Observation(text.strip(), tool.name, call, failed=True))

    def ask(why: str) -> Stop:
        return Stop(waiting(agent, state, action, why))

    if long_results.is_reading_on(agent, action):
        return Record(long_results.read_on(agent, state, action))
    if call in state.denied:
        return refuse(fill(agent.wording["denied_after_start" if runs else "denied"], reason=state.denied[call]))
    if tool.is_agent and state.question.depth >= agent.max_depth:
        return refuse(agent.wording["too_deep"])
    if not runs and not tool.is_agent and MARK in repr(arguments(agent, state, action)):
        return refuse(_HOLDS_THE_MARK)
    if call in state.approved or call in state.delegated:
        return None
    if state.fork and (recorded := state.fork.recorded(action, len(state.earlier_twins(action)))):
        return Record(Observation(recorded.text, tool.name, call, reused_from=state.fork.job, caveats=recorded.caveats))
    if state.fork and not tool.read_only and not runs:
        return ask("has side effects, which a fork does not repeat unasked.")
    if tool.needs_approval and not runs:
        return ask(NEEDS_APPROVAL)
    if tool.read_only or (tool.idempotent and 0 < runs < MOST_IDEMPOTENT_RUNS):
        return None
    if runs:
        return ask("was started and gave no result, so it may or may not have taken effect.")
    if any(_is_in_doubt(state, earlier) for earlier in state.earlier_calls(action)):
        return ask("has side effects, and an earlier call of it may or may not have taken effect.")
    if not tool.idempotent and any(map(state.has_begun, state.earlier_twins(action))):
        return ask(HAS_RUN)
    return None


def _is_in_doubt(state: State, action: Action) -> bool:
    """In other words, the model could have the same effect again."""
    result = state.observations.get(action.call)
    was_given_up = action.call in state.denied and action.call in state.started
    return was_given_up or bool(result and "may_have_acted" in result.caveats)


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
    """What was wrong with it, if anything, and how it began."""
    turn = state.turns[-1]
    corrections = [step for step in (turn.correction, *turn.calls) if isinstance(step, Correction)]
    if not corrections:
        return ""
    message = reply_of(turn.thought, agent.models).message
    written = message.get("content") or message.get("tool_calls") or ""
    text = written if isinstance(written, str) else encode_text(written)
    excerpt = text if len(text) <= LONGEST_EXCERPT else f"{text[:LONGEST_EXCERPT]}…"
    return f"The last reply: {encode_text(excerpt)}. Its fault: {corrections[0].fault}"
