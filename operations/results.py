"""A batch's jobs and steps as the rows of a file."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..agent.typed_answers.shapes import Shape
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


_KINDS = {"number": "number", "integer": "integer", "boolean": "boolean"}


def _kind(shape: Shape) -> str:
    return _KINDS.get(shape.sole_type or "", "text")


class Results:
    """The added columns. Each field of a structured answer has one of its own."""

    def __init__(self, schema: dict[str, Any] | None) -> None:
        shape = Shape.of(schema or {})
        self._is_typed = schema is not None
        self._numeric = shape.sole_type in ("number", "integer")
        self._fields = {name: _kind(shape.field(name)) for name in shape.names}
        self.columns = COLUMNS | ({"agent_answer": _kind(shape)} if self._numeric else {})
        for name, kind in self._fields.items():
            column = f"agent_{name}"
            while column in self.columns:
                column = column.replace("agent_", "agent_answer_", 1)
            self.columns[column] = kind

    def row(self, job: Job) -> tuple[dict[str, Any], list[Any]]:
        is_null = self._is_typed and job.value is None
        answer = job.value if self._numeric or is_null else job.answer
        cost = None if job.cost is None else float(job.cost)
        values = [answer, job.status, job.error, "; ".join(job.warnings) or None, job.id, job.steps, job.tokens, cost]
        for name, kind in self._fields.items():
            value = job.value.get(name) if isinstance(job.value, dict) else None
            values.append(encode_text(value) if kind == "text" and not isinstance(value, str | None) else value)
        return job.fields, values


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
