"""The steps that record what a model call came to: a reply, or the provider's refusal of the request."""

from typing import Literal

from ..trail.steps import Action, Answer, Correction, Failure, Fallback, History, Step, Thought, Trim
from . import opening, plans
from .dialects import reply_of
from .parsing.reading import Call
from .prompts import fill
from .snapshot import Snapshot
from .state import State
from .typed_answers import answers, drafts
from .typed_answers.shapes import Schema

MOST_CALLS_IN_A_REPLY = 64
_LONGEST_QUOTE = 300


def steps_for_reply(agent: Snapshot, state: State, received: Thought) -> list[Step]:
    """The steps that record a reply, which are committed together. `received` need only have the raw reply."""
    reply = reply_of(received, agent.models)
    refusal = reply.refusal()
    reading = drafts.read(agent, state, reply)
    said = None if reading.said == (reply.message.get("content") or "") else reading.said
    thought = Thought(**vars(received) | {"text": reading.thought, "said": said, "repaired": reading.repaired})

    def correction(fault: str, call: Call | None = None, call_id: str | None = None) -> Correction:
        text = fill(agent.wording["correction"], fault=fault)
        return Correction(text, fault, call.tool, call.args, call_id) if call else Correction(text, fault)

    if refusal and {str(model) for model in agent.models} - state.refused_by - {thought.model}:
        return [thought, Fallback(refusal, thought.model, discards_reply=True)]
    if refusal:
        return [thought, correction(refusal), Failure(refusal, "filtered")]
    if reading.answer is not None:
        outcome = _accept(agent, state, reading.answer, reading.conclusion)
        if isinstance(outcome[0], Answer) and reply.holds_media():
            outcome[0].caveats.append("reply_not_text")
        return [thought, *outcome]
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
) -> Trim | History | Failure:
    """After the provider refused a request: try once more without what may have caused it, or fail."""
    if cause == "too_long" and (step := opening.shorten_history(state, opening.history_tokens(state) / 2, message)):
        return step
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


def _accept(agent: Snapshot, state: State, text: str, conclusion: str | None) -> list[Step]:
    if (items := plans.open_items(state)) and not state.on_last_step:
        reminder = fill(agent.wording["open_items"], items="; ".join(items))
        if not any(turn.correction and turn.correction.text == reminder for turn in state.turns):
            return [Correction(reminder, f"The plan has open items: {'; '.join(items)}.")]
    if agent.answer_schema is None:
        return [Answer(text)]
    return _accept_typed(agent, state, conclusion or text, agent.answer_schema)


def _accept_typed(agent: Snapshot, state: State, text: str, schema: Schema) -> list[Step]:
    def correction(fault: Exception) -> Correction:
        told = fill(agent.wording["correction"], fault=f"{fault} {agent.wording['unknown']}")
        return Correction(told, str(fault))

    earlier = drafts.sent_back(agent, state)
    try:
        plain, value = answers.fit(drafts.completed(text, earlier, schema), schema, state.question.text)
    except answers.Misfit as misfit:
        return [correction(misfit)]
    except answers.NotFound as gap:
        # The correction is sent only if a person retries the job. The model's words may say why it found nothing.
        reason = str(gap) if gap.found else f"{gap} It said: {text[:_LONGEST_QUOTE]}"
        return [correction(gap), Failure(reason, "not_found", gap.found)]
    is_changed = any(drafts.differs(draft.text, value) for draft in earlier)
    return [Answer(plain, value, ["corrected"] if is_changed else [])]
