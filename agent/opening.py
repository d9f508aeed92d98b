"""What is decided once for each question, before its first model call: which tools and how much history to show."""

from functools import lru_cache

from ..trail.steps import History, Toolset
from .prompts import list_tools
from .ranking import rank, terms
from .snapshot import Snapshot, ToolSpec
from .state import State

BYTES_PER_TOKEN = 3  # on the safe side for English, and right for Chinese
ALWAYS_SHOWN = ("plan",)  # no question's words would call for it


def choose_tools(agent: Snapshot, state: State) -> Toolset:
    # A follow-up such as "and tomorrow?" needs the tools of the question before it.
    asked = " ".join([*(question for question, _ in state.conversation[-1:]), state.question.text])
    chosen = most_relevant(asked, agent.tools, agent.max_tools or len(agent.tools))
    chosen = [tool for tool in agent.tools if tool in chosen or tool.name in ALWAYS_SHOWN]
    names = [tool.name for tool in chosen]
    text = f"The model is shown {len(names)} of {len(agent.tools)} tools: {', '.join(names)}."
    return Toolset(text, names, list_tools(chosen) if agent.protocol == "text" else "")


def most_relevant(question: str, tools: list[ToolSpec], count: int) -> list[ToolSpec]:
    """Where too few tools match, the first of the others make up the number."""
    best = rank(terms(question), [_terms_of(_description(tool)) for tool in tools])
    return [tools[index] for index in list(dict.fromkeys([*best, *range(len(tools))]))[:count]]


def _description(tool: ToolSpec) -> str:
    properties = tool.parameters.get("properties", {}).items()
    arguments = (
        f"{name} {schema.get('description', '') if isinstance(schema, dict) else ''}" for name, schema in properties
    )
    return " ".join([tool.name, tool.name, *tool.aliases, tool.description, *arguments])


_terms_of = lru_cache(maxsize=4096)(terms)


def shorten_history(state: State, tokens: float, why: str = "") -> History | None:
    """Leave out the oldest turns of a conversation until the rest fits in so many tokens."""
    left_out, room = len(state.conversation), tokens * BYTES_PER_TOKEN
    while left_out > state.left_out and (room := room - _size(state.conversation[left_out - 1])) >= 0:
        left_out -= 1
    if left_out == state.left_out:
        return None
    last = state.conversation[left_out - 1][0][:60]
    return History(f"The first {left_out} turn(s) are left out, up to and including {last!r}. {why}".strip(), left_out)


def history_tokens(state: State) -> float:
    return sum(map(_size, state.conversation[state.left_out :])) / BYTES_PER_TOKEN


def _size(turn: tuple[str, str]) -> int:
    return sum(len(text.encode(errors="replace")) for text in turn)
