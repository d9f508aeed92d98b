"""What an agent knows, folded from its recorded steps and from nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..trail import steps as kinds
from ..trail.steps import Action, Correction, Observation, Step, Thought
from .snapshot import Snapshot, ToolSpec


@dataclass
class Turn:
    """One model reply, and what came of it."""

    thought: Thought
    calls: list[Action | Correction] = field(default_factory=list)  # in the reply's order
    correction: Correction | None = None  # of the whole reply
    notices: list[str] = field(default_factory=list)


class State:
    question: kinds.Question  # every trail opens with it

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.turns: list[Turn] = []
        self.earlier_messages: list[dict[str, str]] = []  # user and assistant pairs that come before the question
        self.shown_tools: list[str] | None = None  # None for all
        self.opening_notices: list[str] = []
        self.observations: dict[str, Observation] = {}  # by call id, as are the next five
        self.pending: dict[str, Action] = {}
        self.started: set[str] = set()
        self.approved: set[str] = set()
        self.denied: dict[str, str] = {}
        self.limits: dict[str, int] = {}
        self.awaited_call: str | None = None
        self.ending: kinds.Answer | kinds.Failure | None = None
        # A retry starts these afresh.
        self.model_calls = 0
        self.unusable_in_a_row = 0
        self.on_last_step = False
        self.just_trimmed = False
        self.refused_by: set[str] = set()  # the models that have refused the coming step
        for step in steps:
            self.add(step)

    def add(self, step: Step) -> None:
        match step:
            case Thought():
                self.turns.append(Turn(step))
                self.model_calls += 1
                self.unusable_in_a_row += 1  # until an action shows otherwise
                self.just_trimmed = False
            case Action():
                self.turns[-1].calls.append(step)
                self.pending[step.call] = step
                self.refused_by.clear()
                self.unusable_in_a_row = 0
            case Observation():
                self.observations[step.call] = step
                del self.pending[step.call]
            case kinds.Question():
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
            case kinds.Trim():
                self.limits |= dict.fromkeys(step.calls, step.limit)
                self.just_trimmed = True
            case kinds.Fallback(discards_reply=True):
                self.turns.pop()
                self.model_calls -= 1
                self.unusable_in_a_row -= 1
                self.refused_by.add(step.model)
            case kinds.Started():
                self.started.add(step.call)
                self.approved.discard(step.call)  # one word, one run
            case kinds.Waiting():
                self.awaited_call = step.call
            case kinds.Approved() if self.awaited_call:
                self.approved.add(self.awaited_call)
            case kinds.Denied() if self.awaited_call:
                self.denied[self.awaited_call] = step.reason or ""
            case kinds.Retried():
                self.ending = None
                self.model_calls = self.unusable_in_a_row = 0
                self.refused_by.clear()
                self.just_trimmed = False

    def tools(self, agent: Snapshot) -> list[ToolSpec]:
        """The tools that the model is shown."""
        return [tool for tool in agent.tools if self.shown_tools is None or tool.name in self.shown_tools]

    def system_prompt(self, agent: Snapshot) -> str:
        return agent.prompt.replace("{date}", self.question.date)

    def earlier_twins(self, action: Action) -> list[Action]:
        """The actions before this one that have its tool and arguments."""
        twins: list[Action] = []
        for turn in self.turns:
            for call in turn.calls:
                if call is action:
                    return twins
                if isinstance(call, Action) and call.tool == action.tool and call.args == action.args:
                    twins.append(call)
        return twins
