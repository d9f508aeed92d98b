"""Derives a job's decisions again from its record, with the code that made them and no outside call."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ..agent import chat, loop, replies
from ..agent.snapshot import Snapshot
from ..agent.state import State
from ..errors import InputError
from ..trail import steps as kinds
from ..trail.encoding import encode_text
from ..trail.steps import Step, Thought


@dataclass(frozen=True)
class Difference:
    job: int
    seq: int
    text: str


@dataclass(frozen=True)
class Request:
    seq: int
    body: bytes
    matches: bool  # the hash that was recorded when it was sent


@dataclass(frozen=True)
class Replay:
    jobs: int
    steps: int
    erased: int  # jobs whose text is gone, so that they cannot be replayed
    differences: list[Difference]
    superseded: list[Difference]  # decisions that an earlier reactq made, by rules that have changed since


# A job's id, its member of the batch's team, its inherited steps, and its own, or None if any of those are gone.
Recorded = tuple[int, str | None, list[Step], list[Step] | None]


def replay_all(leader: Snapshot, recorded: Iterable[Recorded]) -> Replay:
    jobs = steps = erased = 0
    differences: list[Difference] = []
    superseded: list[Difference] = []
    for job, member, earlier, own in recorded:
        jobs, steps, erased = jobs + 1, steps + len(own or ()), erased + (own is None)
        if own and (found := first_difference(job, leader.member(member), earlier, own, superseded.append)):
            differences.append(found)
    return Replay(jobs, steps, erased, differences, superseded)


def nth_request(leader: Snapshot, recorded: Recorded, number: int) -> Request:
    job, member, earlier, own = recorded
    if own is None:
        raise InputError(f"Job {job}, or one that it continues, is erased (or left out of the bundle).")
    made = 0
    for made, request in enumerate(requests(leader.member(member), earlier, own), 1):
        if made == number:
            return request
    raise InputError(f"Job {job} made {made} model call(s). Give a number from 1 to that.")


def _rebuild(agent: Snapshot, state: State, thought: Thought) -> tuple[bytes, bool]:
    model = next((model for model in agent.models if str(model) == thought.model), agent.models[0])
    body = chat.build_request(agent, state, model, thought.output_cap)
    return body, hashlib.sha256(body).hexdigest() == thought.request_hash


def requests(agent: Snapshot, earlier: list[Step], own: list[Step]) -> Iterator[Request]:
    """What the model was sent at each of a job's calls."""
    state = State(earlier)
    for seq, step in enumerate(own, 1):
        if isinstance(step, Thought):
            yield Request(seq, *_rebuild(agent, state, step))
        state.add(step)


def first_difference(
    job: int,
    agent: Snapshot,
    earlier: list[Step],
    own: list[Step],
    on_superseded: Callable[[Difference], None] = lambda _: None,
) -> Difference | None:
    """Only the first, as all that follows builds on it."""
    state = State(earlier)
    previous: Step | None = None
    owed: list[Step] = []  # what the last reply leads to
    has_departed = False  # since the last reply, which was read by an earlier format's rules
    for seq, step in enumerate(own, 1):
        try:
            objection = None
            if isinstance(step, Thought) and not owed:
                if not _rebuild(agent, state, step)[1]:
                    return Difference(job, seq, "The request, rebuilt, is not the one that was sent.")
                if not isinstance(move := loop.next_move(agent, state), loop.AskModel):
                    objection = f"The model was called, where the agent's move is {_describe(move)}."
                owed, has_departed = replies.steps_for_reply(agent, state, step), False
            if owed:
                derived = owed.pop(0)
                # An earlier format may part thought from answer elsewhere. What was decided is in the steps after it.
                if not (isinstance(step, Thought) and _is_of_earlier_format(step, state)):
                    objection = objection or _compare(step, derived)
            elif not (has_departed or _is_given(step, state) or _goes_on_with(previous, step)):
                objection = _check_move(loop.next_move(agent, state), step)
            if objection and not _is_of_earlier_format(step, state):
                return Difference(job, seq, objection)
            if objection:
                on_superseded(Difference(job, seq, objection))
                owed, has_departed = [], True
            state.add(step)
            previous = previous if isinstance(step, kinds.Retry) else step
        except (LookupError, AttributeError, TypeError) as error:
            return Difference(job, seq, f"This step cannot follow those before it ({type(error).__name__}: {error}).")
    return Difference(job, len(own) + 1, f"The trail ends without {_describe(owed[0])}.") if owed else None


def _is_of_earlier_format(step: Step, state: State) -> bool:
    if isinstance(step, Thought):
        return step.format < kinds.READING_RULES_SINCE
    return bool(state.cycles) and state.cycles[-1].thought.format < kinds.READING_RULES_SINCE


def _is_given(step: Step, state: State) -> bool:
    """Whether the world decided it, and not the agent."""
    if isinstance(step, kinds.Observation):
        original_is_absent = state.fork is not None and not state.fork.original.cycles  # as from a fork's bundle
        return step.edited or (original_is_absent and step.reused_from is not None)
    if isinstance(step, kinds.Waiting):  # A worker has reasons of its own to ask.
        return step.call in state.pending
    return isinstance(step, kinds.Question | kinds.Act | kinds.Retry | kinds.Fallback | kinds.Trim | kinds.Unfinished)


def _goes_on_with(previous: Step | None, step: Step) -> bool:
    """Whether it is the result of a call that has just started, or its next try. Until then it reads as uncertain."""
    if not isinstance(previous, kinds.Started) or not isinstance(step, kinds.Observation | kinds.Started):
        return False
    is_safe_to_repeat = previous.key is not None
    return previous.call == step.call and (isinstance(step, kinds.Observation) or is_safe_to_repeat)


def _check_move(move: loop.Move, step: Step) -> str | None:
    match move, step:
        case (loop.Record(expected), _):
            return _compare(step, expected)
        case (
            loop.RunTools(actions) | loop.Delegate(actions),
            kinds.Started() | kinds.Observation() | kinds.Delegated(),
        ):
            if any(action.call == step.call for action in actions):
                return None
        case (loop.RunTools() | loop.AskModel(), kinds.Failure()) | (loop.AskModel(), kinds.History()):
            return None  # a tool crashed, or the provider refused
        case (loop.FindExamples(), kinds.Examples()):
            return None
    return f"It is {_describe(step)}, where the agent's move is {_describe(move)}."


def _compare(recorded: Step, derived: Step) -> str | None:
    same = recorded.kind == derived.kind and encode_text(recorded.payload()) == encode_text(derived.payload())
    return None if same else f"It is {_describe(recorded)}, and derives as {_describe(derived)}."


def _describe(what: Step | loop.Move) -> str:
    if not isinstance(what, Step):
        return type(what).__name__
    shown = {name: value for name, value in what.payload().items() if name not in ("raw", "request_hash")}
    return f"{what.kind} {encode_text(shown)[:300]}"
