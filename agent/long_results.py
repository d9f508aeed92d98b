"""A result that is too long to show at once. It is stored whole, and the model can read on in it with `read_more`."""

from collections.abc import Iterator
from typing import Any

from ..trail.steps import Action, Observation
from .prompts import fill
from .snapshot import READ_MORE, Snapshot
from .state import State

_MOST_DIGITS = 11  # No result is longer than this allows, and `int` refuses a very long number.


def is_reading_on(agent: Snapshot, action: Action) -> bool:
    return agent.can_read_on and action.tool == READ_MORE.name


def part(agent: Snapshot, result: Observation, start: int) -> str:
    """As much as the model is shown at once, and how to get the rest."""
    end = start + agent.max_observation_chars
    text = result.text[start:end]
    if end >= len(result.text):
        return text
    text += fill(agent.wording["cut"], shown=end, total=len(result.text))
    if agent.can_read_on:
        text += fill(agent.wording["read_on"], result=result.call, start=end)
    return text


def read_on(agent: Snapshot, state: State, action: Action) -> Observation:
    """Carry out a call of `read_more`."""

    def refuse(text: str) -> Observation:
        return Observation(f"Error: {text}", action.tool, action.call, failed=True)

    result = state.observations.get(str(action.args.get("result")))
    start = _position(action.args.get("start"))
    if not result or not agent.is_cut(result) or state.limits.get(result.call) == 0:
        return refuse("No such result was cut. Give result exactly as the note at the cut has it.")
    if start is None or start >= len(result.text):
        return refuse(f"start must be a whole number from 0 to {len(result.text) - 1}.")
    return Observation(part(agent, result, start), action.tool, action.call)


def partly_read(agent: Snapshot, state: State) -> Iterator[Observation]:
    """The results of which the model has not seen all."""
    for result in filter(agent.is_cut, state.observations.values()):
        seen_up_to = agent.max_observation_chars
        for start in sorted(_starts_read(agent, state, result)):
            if start <= seen_up_to:
                seen_up_to = max(seen_up_to, start + agent.max_observation_chars)
        if seen_up_to < len(result.text):
            yield result


def _starts_read(agent: Snapshot, state: State, result: Observation) -> Iterator[int]:
    for action in state.actions():
        if is_reading_on(agent, action) and str(action.args.get("result")) == result.call:
            start = _position(action.args.get("start"))
            if start is not None and action.call in state.observations:
                yield start


def _position(given: Any) -> int | None:
    """Models also write a number as "8,000" or 8000.0."""
    digits = str(given).strip().replace(",", "").removesuffix(".0")
    return int(digits) if digits.isdecimal() and len(digits) <= _MOST_DIGITS else None
