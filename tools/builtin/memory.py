"""The `remember` and `recall` tools: notes that outlast a job, in Postgres, by namespace."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from ...models import memories
from ..definition import Tool

LONGEST_NOTE = 4000
MOST_RECALLED = 5


@dataclass
class Memory:
    """Supplied by the worker, so that a model cannot choose the namespace."""

    project: str
    namespace: str
    job: int
    transaction: Callable[..., Awaitable[Any]]


async def _remember(text: Annotated[str, Field(min_length=1, max_length=LONGEST_NOTE)], memory: Memory) -> str:
    """Keep a fact for later questions. Write it so that it makes sense on its own."""
    await memory.transaction(memories.remember, memory.project, memory.namespace, memory.job, text)
    return "Remembered."


async def _recall(query: str, memory: Memory) -> str:
    """Find facts that were kept during earlier questions, by their words."""
    notes = await memory.transaction(memories.recall, memory.project, memory.namespace, query, MOST_RECALLED)
    lines = [f"- {note.body} (job {note.job}, {note.created_at:%Y-%m-%d})" for note in notes]
    return "\n".join(lines) or "Nothing that was kept shares a word with that."


remember = Tool(_remember, "remember", idempotent=True, aliases=["记住"], supplied=["memory"])
recall = Tool(_recall, "recall", read_only=True, aliases=["回忆"], supplied=["memory"])
