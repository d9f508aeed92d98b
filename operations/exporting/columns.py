"""The columns that an export gives to a job, and to a step."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...agent.typed_answers.shapes import Shape
from ...models.records import Job
from ...trail.encoding import encode_text

ExportedRow = tuple[dict[str, Any], list[Any]]  # It holds the input's fields, and the values of the added columns.

JOB_COLUMNS = {
    "agent_answer": "text",
    "agent_status": "text",
    "agent_error": "text",
    "agent_warnings": "text",
    "agent_job": "integer",
    "agent_steps": "integer",
    "agent_tokens": "integer",
    "agent_cost": "number",
}
STEP_COLUMNS = {
    "job": "integer",
    "seq": "integer",
    "kind": "text",
    "at": "text",
    "tool": "text",
    "args": "text",
    "text": "text",
    "model": "text",
    "duration_ms": "integer",
    "input_tokens": "integer",
    "output_tokens": "integer",
    "cost": "number",
}


class ResultColumns:
    """The columns that are added to the input's. Each field of a structured answer gets one of its own."""

    def __init__(self, answer_schema: dict[str, Any] | None) -> None:
        shape = Shape.of(answer_schema or {})
        self._is_typed = answer_schema is not None
        self._is_numeric = shape.sole_type in ("number", "integer")
        self._field_kinds = {name: _column_kind(shape.field(name)) for name in shape.names}
        self.kinds = dict(JOB_COLUMNS)
        if self._is_numeric:
            self.kinds["agent_answer"] = _column_kind(shape)
        for name, kind in self._field_kinds.items():
            column = f"agent_{name}"
            while column in self.kinds:  # A field that is named `status` becomes `agent_answer_status`.
                column = column.replace("agent_", "agent_answer_", 1)
            self.kinds[column] = kind

    def row(self, job: Job) -> ExportedRow:
        is_null = self._is_typed and job.value is None
        answer = job.value if self._is_numeric or is_null else job.answer
        warnings = "; ".join(job.warnings) or None
        cost = None if job.cost is None else float(job.cost)
        values = [answer, job.status, job.error, warnings, job.id, job.steps, job.tokens, cost]
        for name, kind in self._field_kinds.items():
            value = job.value.get(name) if isinstance(job.value, dict) else None
            if kind == "text" and not isinstance(value, str | None):
                value = encode_text(value)
            values.append(value)
        return job.fields, values


def _column_kind(shape: Shape) -> str:
    if shape.sole_type in ("number", "integer", "boolean"):
        return shape.sole_type
    return "text"


def step_rows(steps: Iterable[dict[str, Any]]) -> Iterator[ExportedRow]:
    """Flattens steps for a spreadsheet. Only the JSON formats hold every field."""
    for step in steps:
        flat = step | {"at": step["at"].isoformat()}
        if "args" in step:
            flat["args"] = encode_text(step["args"])
        yield {}, [flat.get(column) for column in STEP_COLUMNS]
