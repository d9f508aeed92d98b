"""A plan is the checklist that the model last gave to the built-in `plan` tool."""

from typing import Any

from pydantic import BaseModel

from .parsing.loose_json import parse_whole
from .snapshot import Snapshot
from .state import State

# The model may write an item as a line of a Markdown task list, and it is shown its plan as one.
OPEN = "[ ] "
DONE = "[x] "
_MEANS_DONE = ("true", "t", "yes", "y", "on", "1", "1.0")  # what pydantic takes for True


# It has no docstring, because that would be sent to the model as part of the tool's schema.
class Item(BaseModel):
    text: str
    done: bool = False


def as_item(given: Item | str) -> Item:
    """An item in either of the forms that the tool takes, with its text on one line."""
    if isinstance(given, Item):
        text = given.text
        done = given.done
    else:
        done = given.lower().startswith(DONE)
        text = given[len(DONE) :] if done else given.removeprefix(OPEN)
    return Item(text=" ".join(text.split()), done=done)


def open_items(agent: Snapshot, state: State) -> list[str]:
    tool = agent.tools_by_name.get("plan")
    if tool is None or tool.source_digest or tool.is_agent or "mcp" in tool.options:
        return []  # Another tool of that name may mean anything.
    accepted = {call for call, observation in state.observations.items() if not observation.failed}
    revisions = [action for action in state.actions() if action.tool == "plan" and action.call in accepted]
    if not revisions:
        return []
    return [item.text for item in _checklist(revisions[-1].args) if not item.done]


def _checklist(args: dict[str, Any]) -> list[Item]:
    """The tool has accepted these arguments, but they are recorded with the slips that it mended."""
    items = args.get("items", [])  # An erased action has no arguments.
    if isinstance(items, str):
        items = parse_whole(items)
    checklist: list[Item] = []
    for given in items:
        if isinstance(given, dict):
            done = str(given.get("done")).strip().lower() in _MEANS_DONE
            checklist.append(as_item(Item(text=str(given["text"]), done=done)))
        else:
            checklist.append(as_item(str(given)))
    return checklist
