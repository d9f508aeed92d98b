"""What an agent knows, folded from its recorded steps and from nothing else."""

import copy
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from ..trail import steps as kinds
from ..trail.steps import Action, Correction, Observation, Step, Thought
from .prompts import fill
from .snapshot import READ_MORE, Snapshot, ToolSpec


@dataclass
class Turn:
    """One model reply, and what came of it."""

    thought: Thought
    calls: list[Action | Correction] = field(default_factory=list)  # in the reply's order
    correction: Correction | None = None  # of the whole reply
    notices: list[str] = field(default_factory=list)


@dataclass
class Fork:
    job: int
    unchanged_tools: list[str]
    original: "State"  # as that job stood when it was forked

    def recorded(self, action: Action, occurrence: int) -> Observation | None:
        """What the original got from this very call, the same time round."""
        # A copy, so that all of the original's calls count as earlier, even where it shares this very step.
        twins = self.original.earlier_twins(replace(action))[occurrence:] if action.tool in self.unchanged_tools else []
        found = self.original.observations.get(twins[0].call) if twins else None
        return None if not found or found.failed else found

    def has_made(self, action: Action) -> bool:
        """Whether the original started this very call, or was given its result."""
        original = self.original
        made = {*original.started, *(call for call, seen in original.observations.items() if not seen.failed)}
        return any(twin.call in made for twin in original.earlier_twins(replace(action)))


class State:
    question: kinds.Question  # every trail opens with it

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.conversation: list[tuple[str, str]] = []  # earlier questions of a chat, with their answers
        self.earlier_effects: list[Action] = []  # the calls with side effects that those questions began
        self.fork: Fork | None = None
        self._steps: list[Step] = []
        self._begin_question()
        for step in steps:
            self.add(step)

    def _begin_question(self) -> None:
        self.turns: list[Turn] = []
        self.ending: kinds.Answer | kinds.Failure | None = None
        self.left_out = 0  # of the conversation's first turns
        self.toolset: kinds.Toolset | None = None
        self.examples: kinds.Examples | None = None
        self.opening_notices: list[str] = []
        self.awaited_call: str | None = None
        self._longest_result = 0
        self._approval_used: set[str] = set()  # by the calls' last starts
        # By call id.
        self.observations: dict[str, Observation] = {}
        self.pending: dict[str, Action] = {}
        self.started: Counter[str] = Counter()
        self.idempotency_keys: dict[str, str] = {}
        self.delegated: dict[str, list[str]] = {}  # the agents that have been asked
        self.approved: set[str] = set()
        self.denied: dict[str, str] = {}
        self.limits: dict[str, int] = {}
        self.on_last_step = False
        self._begin_allowance()

    def _begin_allowance(self) -> None:
        """What a retry starts afresh."""
        self.model_calls = 0
        self.unusable_in_a_row = 0
        self.just_trimmed = False
        self.refused_by: set[str] = set()  # the models that have refused the coming step

    def add(self, step: Step) -> None:
        self._steps.append(step)
        match step:
            case Thought():
                self.turns.append(Turn(step))
                self.model_calls += 1
                self.unusable_in_a_row += 1  # until an action shows otherwise
                self.just_trimmed = False
            case Action():
                self.turns[-1].calls.append(step)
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
                    self.conversation.append((self.question.text, self.ending.text))
                self.earlier_effects += filter(self.has_begun, self.actions())
                self._begin_question()
                self.question = step
            case kinds.Answer() | kinds.Failure():
                self.ending = step
            case Correction(call=None):
                self.turns[-1].correction = step
            case Correction():
                self.turns[-1].calls.append(step)
            case kinds.Notice():
                (self.turns[-1].notices if self.turns else self.opening_notices).append(step.text)
                self.on_last_step = step.about == "last_step" or (self.on_last_step and step.about != "retried")
            case kinds.Fallback(discards_reply=True):
                self.turns.pop()
                self.model_calls -= 1
                self.unusable_in_a_row -= 1
                self.refused_by.add(step.model)
            case kinds.Forked():
                self._go_back(step)
            case _:
                self._add_what_is_shown(step)
                self._add_what_may_run(step)

    def _go_back(self, forked: kinds.Forked) -> None:
        original, kept = copy.copy(self), State()
        for step in _still_in_force(self._steps):
            if isinstance(step, kinds.Forked):
                kept.approved.clear()  # An approval was for the other job.
                kept._disown_children()
            else:
                kept.add(step)
        original.fork = None
        fork = Fork(forked.details["job"], forked.details["reuse"], original)
        vars(self).update(vars(kept), _steps=self._steps, fork=fork)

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
        """The turns of a chat that come before the question."""
        return [
            {"role": role, "content": text}
            for turn in self.conversation[self.left_out :]
            for role, text in zip(("user", "assistant"), turn, strict=True)
        ]

    def tools(self, agent: Snapshot) -> list[ToolSpec]:
        """The tools that the model is shown."""
        shown = [tool for tool in agent.tools if tool.name in self.toolset.tools] if self.toolset else agent.tools
        if self._longest_result > agent.max_observation_chars and agent.can_read_on:
            return [*shown, READ_MORE]
        return shown

    def system_prompt(self, agent: Snapshot) -> str:
        prompt = agent.prompt.replace("{date}", self.question.date)
        if agent.answer_schema and agent.format > 1:
            prompt += "\n\n" + agent.wording["unknown"]
        if self.toolset:
            prompt = fill(prompt, tools=self.toolset.listing, tool_names=", ".join(self.toolset.tools))
        return f"{prompt}\n\n{self.examples.text}" if self.examples and self.examples.text else prompt

    def actions(self) -> Iterator[Action]:
        return (call for turn in self.turns for call in turn.calls if isinstance(call, Action))

    def earlier_calls(self, action: Action) -> list[Action]:
        """The actions before this one that have its tool."""
        earlier: list[Action] = []
        for turn in self.turns:
            for call in turn.calls:
                if call is action:
                    return earlier
                if isinstance(call, Action) and call.tool == action.tool:
                    earlier.append(call)
        return earlier

    def earlier_twins(self, action: Action) -> list[Action]:
        """The actions before this one that have its tool and arguments."""
        return [call for call in self.earlier_calls(action) if call.args == action.args]

    def has_begun(self, action: Action) -> bool:
        """Whether a call with side effects may have had them."""
        return action.call in self.started or action.call in self.delegated


def _still_in_force(steps: list[Step]) -> list[Step]:
    """The steps without those that a later fork went back on. Each is then folded once, however deep the forks go."""
    kept: list[Step] = []
    length = len(steps)
    while length:
        step = steps[length - 1]
        kept.append(step)
        length = min(step.details["keep"], length - 1) if isinstance(step, kinds.Forked) else length - 1
    return kept[::-1]
