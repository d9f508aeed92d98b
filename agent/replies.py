"""The steps that record what a model call came to: a reply, or the provider's refusal of the request."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from ..trail.steps import Action, Answer, Correction, Failure, Fallback, History, Step, Thought, Trim
from . import opening, plans
from .dialects import reply_of
from .dialects.reply import ModelReply
from .parsing.written_calls import ParsedCall, ParsedReply
from .prompts import fill
from .snapshot import Snapshot
from .state import State
from .typed_answers import agreement, answers, drafts
from .typed_answers.shapes import Schema

MOST_CALLS_IN_A_REPLY = 64  # A model that asks for more is stuck in a loop.
TRIM_FACTOR = 8  # A request that was too long gets one more try, so its results are cut deeply.
SHORTEST_TRIM = 200  # A result that is cut shorter than this tells the model nothing.
_LONGEST_QUOTE = 300  # A failure's reason quotes this much of an answer.


def steps_for_reply(agent: Snapshot, state: State, received: Thought) -> list[Step]:
    """The steps that record a reply, which are committed together.

    The first is `received`, with the fields that come from reading its raw reply filled in.
    """
    reply = reply_of(received, agent.models)
    parsed = drafts.read(agent, state, reply)
    is_said_as_sent = parsed.said == (reply.message.get("content") or "")
    thought = Thought(**vars(received))  # This is several times quicker than `dataclasses.replace`.
    thought.text = parsed.thought
    thought.said = None if is_said_as_sent else parsed.said
    thought.repaired = parsed.repaired
    return [thought, *_consequences(agent, state, thought.model, reply, parsed)]


def _consequences(agent: Snapshot, state: State, model: str, reply: ModelReply, parsed: ParsedReply) -> list[Step]:
    if refusal := reply.refusal():
        untried_models = {str(each) for each in agent.models} - state.refused_by - {model}
        if untried_models:
            return [Fallback(refusal, model, discards_reply=True)]
        # The correction is sent only if a person retries the job.
        return [_correction(agent, refusal), Failure(refusal, "filtered")]
    if parsed.answer is not None:
        steps = _accept(agent, state, parsed.answer, parsed.conclusion)
        if isinstance(steps[0], Answer) and reply.holds_media():
            steps[0].caveats.append("reply_not_text")
        return steps
    if parsed.problem:
        return [_correction(agent, parsed.problem)]
    if len(parsed.calls) > MOST_CALLS_IN_A_REPLY:
        return [_correction(agent, f"A reply may hold at most {MOST_CALLS_IN_A_REPLY} calls.")]
    return _steps_for_calls(agent, state, parsed.calls)


def _correction(agent: Snapshot, problem: str) -> Correction:
    return Correction(fill(agent.wording["correction"], fault=problem), problem)


def _steps_for_calls(agent: Snapshot, state: State, calls: Sequence[ParsedCall]) -> list[Step]:
    """An action for each call that may run, and a correction for each that may not."""
    obstacle = _obstacle_to_all(agent, state, calls)
    used_ids = {call.call for cycle in state.cycles for call in cycle.calls}
    steps: list[Step] = []
    for call in calls:
        call_id = _unique_id(call.id, used_ids)
        used_ids.add(call_id)
        if problem := call.problem or obstacle:
            steps.append(replace(_correction(agent, problem), tool=call.tool, args=call.args, call=call_id))
        else:
            steps.append(Action(call.tool, call.args, call_id))
    return steps


def _obstacle_to_all(agent: Snapshot, state: State, calls: Sequence[ParsedCall]) -> str | None:
    """Why even the sound calls of a reply may not run."""
    if state.on_last_step:
        return "It called a tool when no steps were left."
    sound = [call for call in calls if not call.problem]
    # A side effect may depend on the call that cannot run.
    if len(sound) < len(calls) and not all(agent.tools_by_name[call.tool].read_only for call in sound):
        return "It was not run, because another call in the reply is faulty."
    return None


def _unique_id(given: str, used: set[str | None]) -> str:
    """The provider's id for a call, unless it is blank or repeats an earlier one."""
    call_id = given
    number = len(used)
    while not call_id or call_id in used:
        number += 1
        call_id = f"call{number:05}"  # Nine letters and digits meet the strictest rule of any provider.
    return call_id


def step_for_rejection(
    agent: Snapshot, state: State, cause: Literal["too_long", "filtered", "rejected"], message: str
) -> Trim | History | Failure:
    """After the provider has refused a request, try once more without what may have caused that, or fail."""
    step = None
    if cause == "too_long":
        step = opening.shorten_history(state, opening.history_tokens(state) / 2, message)
        if not step and not state.just_trimmed:
            step = _shorten_results(agent, state, message)
    elif cause == "filtered" and not state.just_trimmed:
        step = _withhold_newest_results(state, message)
    return step or Failure(message, cause)


def _withhold_newest_results(state: State, message: str) -> Trim | None:
    newest = state.cycles[-1].calls if state.cycles else []
    calls = [call.call for call in newest if isinstance(call, Action)]
    if not calls:
        return None
    return Trim(f"The newest observations are withheld from the model. {message}", calls, limit=0)


def _shorten_results(agent: Snapshot, state: State, message: str) -> Trim | None:
    shown_lengths = {
        call: min(len(observation.text), state.limits.get(call, agent.max_observation_chars))
        for call, observation in state.observations.items()
    }
    limit = max(max(shown_lengths.values(), default=0) // TRIM_FACTOR, SHORTEST_TRIM)
    calls = [call for call, length in shown_lengths.items() if length > limit]
    if not calls:
        return None
    return Trim(f"Observations are shortened to {limit} characters for the model. {message}", calls, limit)


def _accept(agent: Snapshot, state: State, text: str, conclusion: str | None) -> list[Step]:
    """The answer, or the correction that sends it back."""
    if reminder := _reminder_of_plan(agent, state):
        return [reminder]
    if agent.answer_schema is None:
        return [Answer(text)]
    return _accept_typed(agent, state, conclusion or text, agent.answer_schema)


def _reminder_of_plan(agent: Snapshot, state: State) -> Correction | None:
    """A model that answers while its plan has open items is reminded of them, though only once of the same ones."""
    items = plans.open_items(agent, state)
    if not items or state.on_last_step:
        return None
    listed = "; ".join(items)
    reminder = fill(agent.wording["open_items"], items=listed)
    if any(cycle.correction and cycle.correction.text == reminder for cycle in state.cycles):
        return None
    return Correction(reminder, f"The plan has open items: {listed}.")


def _accept_typed(agent: Snapshot, state: State, text: str, schema: Schema) -> list[Step]:
    def correction(problem: Exception) -> Correction:
        told = fill(agent.wording["correction"], fault=f"{problem} {agent.wording['unknown']}")
        return Correction(told, str(problem))

    earlier = drafts.sent_back(agent, state)
    try:
        plain, value = answers.fit(drafts.completed(text, earlier, schema), schema, state.question.text)
    except answers.Misfit as misfit:
        return [correction(misfit)]
    except answers.UnknownAnswer as gap:
        # The correction is sent only if a person retries the job. The model's words may say why it found nothing.
        reason = str(gap) if gap.found else f"{gap} It said: {text[:_LONGEST_QUOTE]}"
        return [correction(gap), Failure(reason, "not_found", gap.found)]
    is_changed = any(agreement.differs(draft.text, value) for draft in earlier)
    return [Answer(plain, value, ["corrected"] if is_changed else [])]
