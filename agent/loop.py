"""The ReAct loop as pure decisions: recorded steps in, the next move out. The worker carries the moves out."""

from dataclasses import dataclass

from ..trail.encoding import encode_text
from ..trail.steps import Action, Correction, Failure, Notice, Observation, Step, Waiting
from . import opening
from .prompts import fill
from .snapshot import Snapshot
from .state import State

MOST_IDEMPOTENT_RUNS = 3  # a call that keeps timing out is a matter for a person after all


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
        return Record(Failure(f"No answer within max_steps = {agent.max_steps}. {_last_fault(state)}", "max_steps"))
    if state.unusable_in_a_row > agent.max_corrections:
        text = f"{state.unusable_in_a_row} replies in a row could not be used. {_last_fault(state)}"
        return Record(Failure(text, "unusable_replies"))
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
        return Stop(Waiting(f"{tool.name}({encode_text(action.args)}) {why}", tool.name, call))

    if call in state.denied:
        return refuse(fill(agent.wording["denied_after_start" if runs else "denied"], reason=state.denied[call]))
    if tool.is_agent and state.question.depth >= agent.max_depth:
        return refuse(agent.wording["too_deep"])
    if call in state.approved or call in state.delegated:
        return None
    if state.fork and (recorded := state.fork.recorded(action, len(state.earlier_twins(action)))):
        return Record(Observation(recorded.text, tool.name, call, reused_from=state.fork.job))
    if state.fork and not tool.read_only and not runs:
        return ask("has side effects, which a fork does not repeat unasked.")
    if tool.needs_approval and not runs:
        return ask("needs approval.")
    if tool.read_only or (tool.idempotent and runs < MOST_IDEMPOTENT_RUNS):
        return None
    if runs:
        return ask("was started and gave no result, so it may or may not have taken effect.")
    if any(twin.call in state.started or twin.call in state.delegated for twin in state.earlier_twins(action)):
        return ask("has side effects, and has already run with these arguments.")
    return None


def _last_fault(state: State) -> str:
    turn = state.turns[-1]
    corrections = [step for step in (turn.correction, *turn.calls) if isinstance(step, Correction)]
    return f"The last reply: {corrections[0].fault}" if corrections else ""
