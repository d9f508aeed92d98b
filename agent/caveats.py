"""What a reader of an answer should know about how it came about. It fills the row's `agent_warnings`."""

from collections.abc import Iterator

from ..trail.reasons import Reason
from ..trail.redaction import MARK
from ..trail.steps import Answer, Caveat
from . import long_results, plans
from .snapshot import Snapshot
from .state import State

# A search that finds little has still worked, so these give no warning. `reactq check` looks at what came of them.
_ORDINARY_CAVEATS: tuple[Caveat, ...] = ("nothing_found", "no_exact_match")


def warnings(agent: Snapshot, state: State) -> list[Reason]:
    found = list(_of_observations(agent, state))
    if isinstance(state.ending, Answer):
        found += _of_answer(agent, state, state.ending)
    if state.examples and state.examples.has_own_answer:
        found.append(Reason("own_answer_shown"))
    first_choice = str(agent.models[0])
    for cycle in state.cycles:
        if cycle.thought.model != first_choice:
            found.append(Reason("fallback_answered", cycle.thought.model))
    return list(dict.fromkeys(found))


def _of_observations(agent: Snapshot, state: State) -> Iterator[Reason]:
    for observation in state.observations.values():
        if observation.failed:
            yield Reason("tool_failed", observation.tool)
        for caveat in observation.caveats:
            if caveat not in _ORDINARY_CAVEATS:
                yield Reason(caveat, observation.tool)
    for observation in long_results.partly_read(agent, state):
        yield Reason("partly_read", observation.tool, f"{agent.max_observation_chars:,}")
    if any(state.started[call] for call in state.denied):
        yield Reason("effect_in_doubt")
    if state.limits:
        yield Reason("trimmed")


def _of_answer(agent: Snapshot, state: State, answer: Answer) -> Iterator[Reason]:
    for caveat in answer.caveats:
        yield Reason(caveat)
    if MARK in answer.text:
        yield Reason("holds_mark")
    if state.on_last_step and state.model_calls > 1:
        yield Reason("forced")
    if plans.open_items(agent, state):
        yield Reason("open_plan")
