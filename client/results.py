"""A batch's jobs and steps as the rows of a file."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..models.records import Job
from ..trail.encoding import encode_text

COLUMNS = {
    "agent_answer": "text",
    "agent_status": "text",
    "agent_error": "text",
    "agent_warnings": "text",
    "agent_job": "integer",
    "agent_steps": "integer",
    "agent_tokens": "integer",
    "agent_cost": "number",
}


def result_rows(jobs: Iterable[Job]) -> Iterator[tuple[dict[str, Any], list[Any]]]:
    for job in jobs:
        warnings = "; ".join(job.warnings) or None
        cost = None if job.cost is None else job.cost.normalize()
        yield job.fields, [job.answer, job.status, job.error, warnings, job.id, job.steps, job.tokens, cost]


STEP_COLUMNS = {
    **dict.fromkeys(("job", "seq"), "integer"),
    **dict.fromkeys(("kind", "at", "tool", "args", "text", "model"), "text"),
    **dict.fromkeys(("duration_ms", "input_tokens", "output_tokens"), "integer"),
    "cost": "number",
}


def step_rows(steps: Iterable[dict[str, Any]]) -> Iterator[tuple[dict[str, Any], list[Any]]]:
    """Steps for a spreadsheet. Only the JSON formats hold every field."""
    for step in steps:
        flat = step | {"at": step["at"].isoformat(), "args": encode_text(step["args"]) if "args" in step else None}
        yield {}, [flat.get(column) for column in STEP_COLUMNS]
