"""The ReAct loop as pure decisions: recorded steps in, the next move out. The worker carries the moves out."""

from dataclasses import dataclass
from typing import Literal

from ..trail.steps import (
    Action,
    Answer,
    Correction,
    Failure,
    Fallback,
    Notice,
    Observation,
    Step,
    Thought,
    Trim,
    Waiting,
)
from .prompts import fill
from .reading import Call, Reading
from .snapshot import Snapshot
from .state import State

MOST_CALLS_IN_A_REPLY = 64


@dataclass
class AskModel:
    pass


@dataclass
class RunTools:
    actions: list[Action]  # several only when all are read-only


@dataclass
class Record:
    step: Step


@dataclass
class Stop:
    step: Waiting | None = None  # None when the trail has its ending


Move = AskModel | RunTools | Record | Stop


def next_move(agent: Snapshot, state: State) -> Move:
    if state.ending:
        return Stop()
    if state.pending:
        return _next_action(agent, state)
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
    actions = list(state.pending.values())
    if all(agent.tools_by_name[action.tool].read_only for action in actions):
        return RunTools(actions)
    action = actions[0]
    interrupted = action.call in state.started
    if action.call in state.denied:
        text = fill(agent.wording["denied_after_start" if interrupted else "denied"], reason=state.denied[action.call])
        return Record(Observation(text.strip(), action.tool, action.call, failed=True))
    if agent.tools_by_name[action.tool].read_only or action.call in state.approved:
        return RunTools([action])
    if interrupted:
        text = f"{action.tool} was started and gave no result, so it may or may not have taken effect."
        return Stop(Waiting(text, action.tool, action.call))
    if any(twin.call in state.started for twin in state.earlier_twins(action)):
        text = f"{action.tool} has side effects, and has already run with these arguments."
        return Stop(Waiting(text, action.tool, action.call))
    return RunTools([action])


def _last_fault(state: State) -> str:
    turn = state.turns[-1]
    corrections = [step for step in (turn.correction, *turn.calls) if isinstance(step, Correction)]
    return f"The last reply: {corrections[0].fault}" if corrections else ""


def steps_for_reply(
    agent: Snapshot, state: State, thought: Thought, reading: Reading, refusal: str | None
) -> list[Step]:
    """The steps that record a model's reply. They are committed together."""

    def correction(fault: str, call: Call | None = None, call_id: str | None = None) -> Correction:
        text = fill(agent.wording["correction"], fault=fault)
        return Correction(text, fault, call.tool, call.args, call_id) if call else Correction(text, fault)

    if refusal and {str(model) for model in agent.models} - state.refused_by - {thought.model}:
        return [thought, Fallback(refusal, thought.model, discards_reply=True)]
    if refusal:
        return [thought, correction(refusal), Failure(refusal, "filtered")]
    if reading.answer is not None:
        return [thought, Answer(reading.answer)]
    if reading.fault:
        return [thought, correction(reading.fault)]
    if len(reading.calls) > MOST_CALLS_IN_A_REPLY:
        return [thought, correction(f"A reply may hold at most {MOST_CALLS_IN_A_REPLY} calls.")]

    obstacle = None
    if state.on_last_step:
        obstacle = "It called a tool when no steps were left."
    elif any(call.fault for call in reading.calls) and not all(
        call.fault or agent.tools_by_name[call.tool].read_only for call in reading.calls
    ):
        obstacle = "It was not run, because another call in the reply is faulty."  # it may depend on that one
    used_ids = {call.call for turn in state.turns for call in turn.calls}
    steps: list[Step] = [thought]
    for call in reading.calls:
        call_id, number = call.id, len(used_ids)
        while not call_id or call_id in used_ids:
            number += 1
            call_id = f"call{number:05}"  # nine letters and digits: the strictest rule of any provider
        used_ids.add(call_id)
        fault = call.fault or obstacle
        steps.append(correction(fault, call, call_id) if fault else Action(call.tool, call.args, call_id))
    return steps


def step_for_rejection(
    agent: Snapshot, state: State, cause: Literal["too_long", "filtered", "rejected"], message: str
) -> Trim | Failure:
    """After the provider refused a request: try once more without what may have caused it, or fail."""
    if not state.just_trimmed and cause == "filtered" and state.turns:
        if calls := [call.call for call in state.turns[-1].calls if isinstance(call, Action)]:
            return Trim(f"The newest observations are withheld from the model. {message}", calls, 0)
    elif not state.just_trimmed and cause == "too_long":
        shown = {
            call: min(len(observation.text), state.limits.get(call, agent.max_observation_chars))
            for call, observation in state.observations.items()
        }
        limit = max(max(shown.values(), default=0) // 8, 200)
        if calls := [call for call, length in shown.items() if length > limit]:
            return Trim(f"Observations are shortened to {limit} characters for the model. {message}", calls, limit)
    return Failure(message, cause)


def warnings(agent: Snapshot, state: State) -> list[str]:
    """What a reader of the answer should know about how it came about."""
    found = [f"{step.tool} failed" for step in state.observations.values() if step.failed]
    if state.on_last_step and state.model_calls > 1 and isinstance(state.ending, Answer):
        found.append("the answer was forced at the last step")
    if state.limits:
        found.append("an observation was shortened or withheld")
    primary = str(agent.models[0])
    found += [f"fallback model {turn.thought.model} answered" for turn in state.turns if turn.thought.model != primary]
    return list(dict.fromkeys(found))
