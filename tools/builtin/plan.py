"""The `plan` tool. Each call is a revision, kept in the trail like any other action."""

from pydantic import BaseModel

from ...agent.plans import DONE, OPEN
from .kinds import quick_tool


class Item(BaseModel):
    text: str
    done: bool = False


@quick_tool(read_only=True, aliases=["计划"])
async def plan(items: list[Item | str]) -> str:
    """Write down or revise your checklist for a task of several steps. Send the whole list each time.

    Args:
        items: Every item, in order. Mark finished ones as done, and leave out those that are no longer needed.
    """
    checklist = [item if isinstance(item, Item) else _from_text(item) for item in items]
    return "\n".join(f"{DONE if item.done else OPEN}{' '.join(item.text.split())}" for item in checklist) or "No plan."


def _from_text(line: str) -> Item:
    done = line.lower().startswith(DONE)
    return Item(text=line[len(DONE) :] if done else line.removeprefix(OPEN), done=done)
