"""What is decided once for each question, before its first model call: which tools and how much history to show."""

from functools import lru_cache

from ..trail.steps import History, Toolset
from .json_values import as_object
from .prompts import list_tools
from .ranking import rank, terms
from .snapshot import Snapshot, ToolSpec
from .state import State, Turn

BYTES_PER_TOKEN = 3  # This is on the safe side for English, and right for Chinese.
ALWAYS_SHOWN = ("plan",)  # No question's words would call for it.
LONGEST_QUOTED_QUESTION = 60  # This is enough for a reader to recognise a question by.

_terms_of = lru_cache(maxsize=4096)(terms)  # Every job of a batch ranks the same descriptions.


def choose_tools(agent: Snapshot, state: State) -> Toolset:
    # A follow-up such as "and tomorrow?" needs the tools of the question before it.
    asked = state.question.text
    if state.conversation:
        asked = f"{state.conversation[-1].question} {asked}"
    relevant = most_relevant(asked, agent.tools, agent.max_tools or len(agent.tools))
    chosen = [tool for tool in agent.tools if tool in relevant or tool.name in ALWAYS_SHOWN]
    names = [tool.name for tool in chosen]
    text = f"The model is shown {len(names)} of {len(agent.tools)} tools: {', '.join(names)}."
    return Toolset(text, names, list_tools(chosen) if agent.protocol == "text" else "")


def most_relevant(question: str, tools: list[ToolSpec], count: int) -> list[ToolSpec]:
    """Where too few tools match, the first of the others make up the number."""
    best = rank(terms(question), [_terms_of(_description(tool)) for tool in tools])
    others = sorted(set(range(len(tools))) - set(best))
    return [tools[index] for index in [*best, *others][:count]]


def _description(tool: ToolSpec) -> str:
    """The text by which a tool is ranked. Its name is there twice, to count for more."""
    properties = tool.parameters.get("properties", {})
    arguments = [f"{name} {as_object(schema).get('description', '')}" for name, schema in properties.items()]
    return " ".join([tool.name, tool.name, *tool.aliases, tool.description, *arguments])


def shorten_history(state: State, tokens: float, why: str = "") -> History | None:
    """Leave out the oldest turns of a conversation until the rest fits in so many tokens."""
    room = tokens * BYTES_PER_TOKEN
    left_out = len(state.conversation)
    while left_out > state.left_out:
        room -= _size(state.conversation[left_out - 1])
        if room < 0:
            break
        left_out -= 1
    if left_out == state.left_out:
        return None
    last = state.conversation[left_out - 1].question[:LONGEST_QUOTED_QUESTION]
    return History(f"The first {left_out} turn(s) are left out, up to and including {last!r}. {why}".strip(), left_out)


def history_tokens(state: State) -> float:
    return sum(map(_size, state.conversation[state.left_out :])) / BYTES_PER_TOKEN


def _size(turn: Turn) -> int:
    return sum(len(text.encode(errors="replace")) for text in turn)
