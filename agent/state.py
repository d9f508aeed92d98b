"""What an agent knows, folded from its recorded steps and from nothing else."""

import copy
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..trail import steps as kinds
from ..trail.lineage import steps_in_force
from ..trail.steps import Action, Correction, Observation, Step, Thought
from .prompts import fill
from .snapshot import READ_MORE, Snapshot, ToolSpec


class Turn(NamedTuple):
    """An earlier question of a chat, and its answer."""

    question: str
    answer: str


@dataclass
class Cycle:
    """One time round the loop: a reply from the model, and what came of it."""

    thought: Thought
    calls: list[Action | Correction] = field(
        default_factory=list
    )  # in the reply's order; an unusable call is corrected
    correction: Correction | None = None  # of the whole reply
    notices: list[str] = field(default_factory=list)


@dataclass
class ForkOrigin:
    """The job that this one was forked from."""

    job: int
    unchanged_tools: list[str]
    original: "State"  # as that job stood when it was forked

    def recorded(self, action: Action, occurrence: int) -> Observation | None:
        """The result that the original got from the same call. `occurrence` counts repeats of the call from 0."""
        if action.tool not in self.unchanged_tools:
            return None
        twins = self._twins(action)
        if occurrence >= len(twins):
            return None
        result = self.original.observations.get(twins[occurrence].call)
        return result if result and not result.failed else None

    def has_made(self, action: Action) -> bool:
        """Whether the original started the same call, or was given its result."""
        for twin in self._twins(action):
            result = self.original.observations.get(twin.call)
            if twin.call in self.original.started or (result and not result.failed):
                return True
        return False

    def _twins(self, action: Action) -> list[Action]:
        # The original may share this very step. Against a copy of it, all of the original's calls count as earlier.
        return self.original.earlier_twins(replace(action))


class State:
    question: kinds.Question  # Every trail opens with it.

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.conversation: list[Turn] = []
        self.earlier_effects: list[Action] = []  # the calls with side effects that earlier questions of a chat began
        self.fork: ForkOrigin | None = None
        self._steps: list[Step] = []
        self._begin_question()
        for step in steps:
            self.add(step)

    def _begin_question(self) -> None:
        """Reset what belongs to one question. A chat asks several in one state."""
        self.cycles: list[Cycle] = []
        self.ending: kinds.Answer | kinds.Failure | None = None
        self.on_last_step = False

        # These decide what the model is shown.
        self.left_out = 0  # how many of the conversation's first turns are not shown
        self.toolset: kinds.Toolset | None = None
        self.examples: kinds.Examples | None = None
        self.opening_notices: list[str] = []
        self._longest_result = 0

        # These follow each call, by its id.
        self.pending: dict[str, Action] = {}  # the calls that have no result yet
        self.observations: dict[str, Observation] = {}
        self.limits: dict[str, int] = {}  # how many characters of a trimmed result are shown
        self.started: Counter[str] = Counter()  # how often a call with side effects may have run
        self.idempotency_keys: dict[str, str] = {}
        self.delegated: dict[str, list[str]] = {}  # the agents that have been asked
        self.awaited_call: str | None = None  # the last that a person was asked about
        self.approved: set[str] = set()
        self.denied: dict[str, str] = {}  # with the person's reason
        self._approval_used: set[str] = set()  # the calls whose last start used up an approval

        self._begin_allowance()

    def _begin_allowance(self) -> None:
        """Reset what a retry starts afresh."""
        self.model_calls = 0
        self.unusable_in_a_row = 0
        self.just_trimmed = False
        self.refused_by: set[str] = set()  # the models that have refused to write the coming reply

    def add(self, step: Step) -> None:
        """Fold in the next step. The commonest kinds are tried first."""
        self._steps.append(step)
        match step:
            case Thought():
                self.cycles.append(Cycle(step))
                self.model_calls += 1
                self.unusable_in_a_row += 1  # A reply counts as unusable until an action shows otherwise.
                self.just_trimmed = False
            case Action():
                self.cycles[-1].calls.append(step)
                self.pending[step.call] = step
                self.unusable_in_a_row = 0
                self.refused_by.clear()
            case Observation():
                self.observations[step.call] = step
                del self.pending[step.call]
                if step.refused:
                    del self.started[step.call]
                self._longest_result = max(self._longest_result, len(step.text))
            case kinds.Question():
                if isinstance(self.ending, kinds.Answer):
                    self.conversation.append(Turn(self.question.text, self.ending.text))
                self.earlier_effects += filter(self.has_begun, self.actions())
                self._begin_question()
                self.question = step
            case kinds.Answer() | kinds.Failure():
                self.ending = step
            case Correction(call=None):
                self.cycles[-1].correction = step
            case Correction():
                self.cycles[-1].calls.append(step)
            case kinds.Notice():
                self._add_notice(step)
            case kinds.Fallback(discards_reply=True):
                self.cycles.pop()
                self.model_calls -= 1
                self.unusable_in_a_row -= 1
                self.refused_by.add(step.model)
            case kinds.Forked():
                self._go_back(step)
            case _:
                self._add_what_is_shown(step)
                self._add_what_may_run(step)

    def _add_notice(self, notice: kinds.Notice) -> None:
        notices = self.cycles[-1].notices if self.cycles else self.opening_notices
        notices.append(notice.text)
        if notice.about == "last_step":
            self.on_last_step = True
        elif notice.about == "retried":
            self.on_last_step = False

    def _go_back(self, forked: kinds.Forked) -> None:
        """Become the state of the steps that the fork keeps, and remember the present one as the original."""
        original = copy.copy(self)
        original.fork = None
        kept = State()
        for step in steps_in_force(self._steps):
            if isinstance(step, kinds.Forked):
                kept.approved.clear()  # An approval was for the other job.
                kept._disown_children()
            else:
                kept.add(step)
        kept._steps = self._steps  # A later fork counts the steps that it keeps in the whole lineage.
        kept.fork = ForkOrigin(forked.details["job"], forked.details["reuse"], original)
        vars(self).update(vars(kept))

    def _disown_children(self) -> None:
        """Another job's children are not this job's, and what they did is uncertain."""
        for call in self.pending.keys() & self.delegated.keys():
            del self.delegated[call]
            self.started[call] += 1
            self.approved.discard(call)

    def _add_what_is_shown(self, step: Step) -> None:
        match step:
            case kinds.Trim():
                self.limits |= dict.fromkeys(step.calls, step.limit)
                self.just_trimmed = True
            case kinds.History():
                self.left_out = step.left_out
            case kinds.Toolset():
                self.toolset = step
            case kinds.Examples():
                self.examples = step

    def _add_what_may_run(self, step: Step) -> None:
        match step:
            case kinds.Started():
                self.started[step.call] += 1
                if step.call in self.approved:  # An approval is good for one run.
                    self.approved.remove(step.call)
                    self._approval_used.add(step.call)
                else:
                    self._approval_used.discard(step.call)
                if step.key:
                    self.idempotency_keys[step.call] = step.key
            case kinds.Retry(call=str(call)):
                # The service turned the call away, so its last start did nothing and its approval still holds.
                self.started -= Counter([call])
                if call in self._approval_used:
                    self.approved.add(call)
            case kinds.Delegated():
                self.delegated.setdefault(step.call, []).append(step.agent)
            case kinds.Waiting():
                self.awaited_call = step.call
            case kinds.Approved() if self.awaited_call:
                self.approved.add(self.awaited_call)
            case kinds.Denied() if self.awaited_call:
                self.denied[self.awaited_call] = step.reason or ""
            case kinds.Retried():
                self.ending = None
                self._begin_allowance()
                self._disown_children()

    @property
    def earlier_messages(self) -> list[dict[str, str]]:
        """The turns of a chat that are shown before the question."""
        messages: list[dict[str, str]] = []
        for turn in self.conversation[self.left_out :]:
            messages.append({"role": "user", "content": turn.question})
            messages.append({"role": "assistant", "content": turn.answer})
        return messages

    def tools(self, agent: Snapshot) -> list[ToolSpec]:
        """The tools that the model is shown."""
        shown = agent.tools
        if self.toolset:
            shown = [tool for tool in agent.tools if tool.name in self.toolset.tools]
        if self._longest_result > agent.max_observation_chars and agent.can_read_on:
            return [*shown, READ_MORE]
        return shown

    def system_prompt(self, agent: Snapshot) -> str:
        prompt = agent.prompt.replace("{date}", self.question.date)
        if agent.answer_schema and agent.format > 1:
            prompt += "\n\n" + agent.wording["unknown"]
        if self.toolset:
            prompt = fill(prompt, tools=self.toolset.listing, tool_names=", ".join(self.toolset.tools))
        if self.examples and self.examples.text:
            prompt += "\n\n" + self.examples.text
        return prompt

    def actions(self) -> Iterator[Action]:
        return (call for cycle in self.cycles for call in cycle.calls if isinstance(call, Action))

    def earlier_calls(self, action: Action) -> list[Action]:
        """The actions before this one that have its tool."""
        earlier: list[Action] = []
        for cycle in self.cycles:
            for call in cycle.calls:
                if call is action:
                    return earlier
                if isinstance(call, Action) and call.tool == action.tool:
                    earlier.append(call)
        return earlier

    def earlier_twins(self, action: Action) -> list[Action]:
        """The actions before this one that have its tool and its arguments."""
        return [call for call in self.earlier_calls(action) if call.args == action.args]

    def has_begun(self, action: Action) -> bool:
        """Whether a call with side effects may have had them."""
        return action.call in self.started or action.call in self.delegated
