"""A plan is the checklist in the `plan` tool's latest observation."""

from .state import State

OPEN = "[ ] "
DONE = "[x] "


def open_items(state: State) -> list[str]:
    plans = [step for step in state.observations.values() if step.tool == "plan" and not step.failed]
    lines = plans[-1].text.split("\n") if plans else []
    return [line.removeprefix(OPEN) for line in lines if line.startswith(OPEN)]
