"""Derives a job's decisions again from its record, with the code that made them and no outside call."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ..agent import loop, model_requests, replies
from ..agent.snapshot import Snapshot
from ..agent.state import State
from ..errors import InputError
from ..trail import steps as kinds
from ..trail.encoding import encode_text
from ..trail.lineage import RecordedJob
from ..trail.steps import Step, Thought

LONGEST_DESCRIPTION = 300  # A difference quotes only this much of a step. `show` has the rest.
# People and outside services decide these steps, so a replay takes them as they are recorded.
_GivenStep = kinds.Question | kinds.Act | kinds.Retry | kinds.Fallback | kinds.Trim | kinds.Unfinished


@dataclass(frozen=True)
class Difference:
    job: int
    seq: int
    text: str


@dataclass(frozen=True)
class RebuiltRequest:
    seq: int
    body: bytes
    matches: bool  # whether its hash is the one that was recorded when it was sent


@dataclass(frozen=True)
class Replay:
    jobs: int
    steps: int
    erased: int  # jobs whose text is gone, so that they cannot be replayed
    differences: list[Difference]
    superseded: list[Difference]  # decisions that an earlier reactq made, by rules that have changed since


def replay_all(leader: Snapshot, recorded: Iterable[RecordedJob]) -> Replay:
    jobs = 0
    steps = 0
    erased = 0
    differences: list[Difference] = []
    superseded: list[Difference] = []
    for job, member, inherited, own in recorded:
        jobs += 1
        if own is None:
            erased += 1
        elif own:
            steps += len(own)
            if difference := first_difference(job, leader.member(member), inherited, own, superseded.append):
                differences.append(difference)
    return Replay(jobs, steps, erased, differences, superseded)


def nth_request(leader: Snapshot, recorded: RecordedJob, number: int) -> RebuiltRequest:
    job, member, inherited, own = recorded
    if own is None:
        raise InputError(f"Job {job}, or one that it continues, is erased (or left out of the bundle).")
    made = 0
    for request in requests(leader.member(member), inherited, own):
        made += 1
        if made == number:
            return request
    raise InputError(f"Job {job} made {made} model call(s). Give a number from 1 to that.")


def requests(agent: Snapshot, inherited: list[Step], own: list[Step]) -> Iterator[RebuiltRequest]:
    """What the model was sent at each of a job's calls."""
    state = State(inherited)
    for seq, step in enumerate(own, 1):
        if isinstance(step, Thought):
            yield _rebuild_request(agent, state, step, seq)
        state.add(step)


def first_difference(
    job: int,
    agent: Snapshot,
    inherited: list[Step],
    own: list[Step],
    on_superseded: Callable[[Difference], None] = lambda _: None,
) -> Difference | None:
    """Find the first step that the agent would not take again. All later steps build on it, so they tell nothing."""
    state = State(inherited)
    replayer = _Replayer(agent, state)
    for seq, step in enumerate(own, 1):
        try:
            if isinstance(step, Thought) and not replayer.due and not _rebuild_request(agent, state, step, seq).matches:
                return Difference(job, seq, "The request, rebuilt, is not the one that was sent.")
            if objection := replayer.objection_to(step):
                if not _was_read_by_earlier_rules(step, state):
                    return Difference(job, seq, objection)
                on_superseded(Difference(job, seq, objection))
                replayer.accept_all_until_next_reply()
            replayer.add(step)
        except (LookupError, AttributeError, TypeError) as error:
            return Difference(job, seq, f"This step cannot follow those before it ({type(error).__name__}: {error}).")
    if replayer.due:
        return Difference(job, len(own) + 1, f"The trail ends without {_describe(replayer.due[0])}.")
    return None


class _Replayer:
    """Follows a trail, and knows at each step what the agent would record next."""

    def __init__(self, agent: Snapshot, state: State) -> None:
        self._state = state
        self.due: list[Step] = []  # the steps that the last reply leads to, and that are still to come
        self._agent = agent
        self._previous: Step | None = None
        self._accepts_all = False

    def objection_to(self, step: Step) -> str | None:
        """Say why the agent would not record this step next, or return None if it would."""
        if self.due:
            return self._compare_with_due(step)
        if isinstance(step, Thought):
            return self._objection_to_reply(step)
        if self._accepts_all or _is_given(step, self._state) or _follows_its_start(self._previous, step):
            return None
        return _compare_with_move(step, loop.next_move(self._agent, self._state))

    def accept_all_until_next_reply(self) -> None:
        """A reply was read by rules that have changed since, so today's rules cannot say what follows from it."""
        self.due = []
        self._accepts_all = True

    def add(self, step: Step) -> None:
        self._state.add(step)
        if not isinstance(step, kinds.Retry):  # Retries may come between the start of a call and its result.
            self._previous = step

    def _objection_to_reply(self, thought: Thought) -> str | None:
        move = loop.next_move(self._agent, self._state)
        self.due = replies.steps_for_reply(self._agent, self._state, thought)
        self._accepts_all = False
        objection = self._compare_with_due(thought)
        if not isinstance(move, loop.AskModel):
            return f"The model was called, where the agent's move is {_describe(move)}."
        return objection

    def _compare_with_due(self, step: Step) -> str | None:
        derived = self.due.pop(0)
        # Earlier rules may part the thought from the answer elsewhere. What was decided is in the steps after it.
        if isinstance(step, Thought) and _was_read_by_earlier_rules(step, self._state):
            return None
        return _compare(step, derived)


def _rebuild_request(agent: Snapshot, state: State, thought: Thought, seq: int) -> RebuiltRequest:
    model = next((model for model in agent.models if str(model) == thought.model), agent.models[0])
    body = model_requests.build_request(agent, state, model, thought.output_cap)
    return RebuiltRequest(seq, body, matches=hashlib.sha256(body).hexdigest() == thought.request_hash)


def _was_read_by_earlier_rules(step: Step, state: State) -> bool:
    """Whether the step is, or follows from, a reply that an earlier reactq read."""
    if isinstance(step, Thought):
        return step.format < kinds.READING_RULES_SINCE
    return bool(state.cycles) and state.cycles[-1].thought.format < kinds.READING_RULES_SINCE


def _is_given(step: Step, state: State) -> bool:
    """Whether the world decided the step, and not the agent."""
    if isinstance(step, kinds.Observation):
        original_is_absent = state.fork is not None and not state.fork.original.cycles  # A fork's bundle lacks it.
        return step.edited or (original_is_absent and step.reused_from is not None)
    if isinstance(step, kinds.Waiting):  # A worker has reasons of its own to ask a person.
        return step.call in state.pending
    return isinstance(step, _GivenStep)


def _follows_its_start(previous: Step | None, step: Step) -> bool:
    """Whether the step is the result of a call that has just started, or the call's next try.

    Between the two, the agent's own move would be to ask a person, since the call's effect is uncertain.
    """
    if not isinstance(previous, kinds.Started):
        return False
    if isinstance(step, kinds.Observation):
        return step.call == previous.call
    is_safe_to_repeat = previous.key is not None
    return isinstance(step, kinds.Started) and step.call == previous.call and is_safe_to_repeat


def _compare_with_move(step: Step, move: loop.Move) -> str | None:
    if isinstance(move, loop.Record):
        return _compare(step, move.step)
    if _may_come_of(move, step):
        return None
    return f"It is {_describe(step)}, where the agent's move is {_describe(move)}."


def _may_come_of(move: loop.Move, step: Step) -> bool:
    """Whether a worker that carries out the move may record the step."""
    if isinstance(step, kinds.Started | kinds.Observation | kinds.Delegated):
        makes_calls = isinstance(move, loop.RunTools | loop.Delegate)
        return makes_calls and any(action.call == step.call for action in move.actions)
    if isinstance(step, kinds.Failure):  # A tool crashed, or the provider refused.
        return isinstance(move, loop.RunTools | loop.AskModel)
    if isinstance(step, kinds.History):
        return isinstance(move, loop.AskModel)
    return isinstance(step, kinds.Examples) and isinstance(move, loop.FindExamples)


def _compare(recorded: Step, derived: Step) -> str | None:
    if recorded.kind == derived.kind and encode_text(recorded.payload()) == encode_text(derived.payload()):
        return None
    return f"It is {_describe(recorded)}, and derives as {_describe(derived)}."


def _describe(step_or_move: Step | loop.Move) -> str:
    if not isinstance(step_or_move, Step):
        return type(step_or_move).__name__
    fields = {name: value for name, value in step_or_move.payload().items() if name not in ("raw", "request_hash")}
    return f"{step_or_move.kind} {encode_text(fields)[:LONGEST_DESCRIPTION]}"
