"""The `remember` and `recall` tools: notes that outlast a job, in Postgres, by namespace."""

from typing import Annotated

from pydantic import Field

from ...agent.prompts import fill
from ...models import memories
from ..context import ToolContext
from ..outcomes import ToolError
from .kinds import quick_tool

LONGEST_NOTE = 4000
MOST_RECALLED = 5


@quick_tool(idempotent=True, aliases=["记住"])
async def remember(text: Annotated[str, Field(min_length=1, max_length=LONGEST_NOTE)], context: ToolContext) -> str:
    """Keep a fact for later questions. Write it so that it makes sense on its own."""
    await context.transaction(memories.remember, context.settings.project, _namespace(context), context.job_id, text)
    return "Remembered."


@quick_tool(read_only=True, aliases=["回忆"])
async def recall(query: str, context: ToolContext) -> str:
    """Find facts that were kept during earlier questions, by their words."""
    project = context.settings.project
    notes = await context.transaction(memories.recall, project, _namespace(context), query, MOST_RECALLED)
    context.quoted_jobs += sorted({note.job for note in notes})
    lines = [f"- {note.body} (job {note.job}, {note.created_at:%Y-%m-%d})" for note in notes]
    return "\n".join(lines) or "Nothing that was kept shares a word with that."


def _namespace(context: ToolContext) -> str:
    """It comes from the agent's settings and the job's row, so that a model cannot choose it."""
    # All rows with a blank in such a column would otherwise share one memory.
    blank = [column for column, value in context.row.items() if value is None or not str(value).strip()]
    if blank:
        raise ToolError(f"This question has no {blank[0]}, so it has no memory.")
    return fill(context.spec.options["namespace"], **context.row)
