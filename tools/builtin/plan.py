"""The `plan` tool. Each call is a revision, kept in the trail like any other action."""

from ...agent.plans import DONE, OPEN, Item, as_item
from .kinds import quick_tool


@quick_tool(read_only=True, aliases=["计划"])
async def plan(items: list[Item | str]) -> str:
    """Write down or revise your checklist for a task of several steps. Send the whole list each time.

    Args:
        items: Every item, in order. Mark finished ones as done, and leave out those that are no longer needed.
    """
    lines: list[str] = []
    for item in map(as_item, items):
        box = DONE if item.done else OPEN
        lines.append(box + item.text)
    return "\n".join(lines) or "No plan."
