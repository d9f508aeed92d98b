"""Turns a bundle's facts, which are in the form that is hashed, into the records that the database would give."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from decimal import Decimal
from types import SimpleNamespace
from typing import Any

from ...models import batches
from ...models.reading import listing
from ...models.records import DEFAULT_QUEUE, Batch, Job, batch_label
from ...models.tables import TALLIED, batch_steps, steps
from ...trail.lineage import StepDict
from ...trail.seals import Facts

_PARSERS: dict[str, Callable[[str], Any]] = {
    "at": datetime.fromisoformat,
    "created_at": datetime.fromisoformat,
    "finished_at": datetime.fromisoformat,
    "cost": Decimal,
    "child_cost": Decimal,
    "max_cost": Decimal,
    "hash": bytes.fromhex,
}
# No seal covers these, so a bundle lacks them. A new column of `batches` that `Batch` reads must be listed here.
_UNSEALED_COLUMNS_OF_BATCH = {"project": None, "pause_code": None, "queue": DEFAULT_QUEUE}
_JSON_COLUMNS_OF_BATCH = ("submitted_by", "source", "layout", "paused")
_JSON_COLUMNS_OF_JOB = ("question", "answer", "error", "warnings", "fields", "value")


def to_batch(facts: Facts, jobs: Iterable[Facts]) -> Batch:
    """A bundle holds no tallies, so they are summed from its jobs."""
    tallies: dict[str, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    for job in jobs:
        tally = tallies[job["status"]]
        tally["jobs"] += 0 if job["position"] is None else 1
        tally["children"] += 0 if job["parent"] is None else 1
        for column in TALLIED:
            tally[column] += Decimal(job[column])
    by_status: dict[str, Any] = {status: SimpleNamespace(**tally) for status, tally in tallies.items()}
    row = _database_row(_UNSEALED_COLUMNS_OF_BATCH | facts, _JSON_COLUMNS_OF_BATCH)
    return batches.from_row(row, by_status)


def to_job(facts: Facts, batch_is_paused: bool) -> Job:
    job = _database_row(facts, _JSON_COLUMNS_OF_JOB)
    is_priced = not job.unpriced and not job.child_unpriced
    return Job(
        id=job.id,
        batch=batch_label(job.batch_id),
        row=job.position,
        question=job.question,
        status="paused" if batch_is_paused and job.status == "queued" else job.status,
        answer=job.answer,
        error=job.error,
        warnings=job.warnings or [],
        steps=job.model_calls,
        tokens=job.tokens + (job.child_tokens or 0),
        cost=job.cost + (job.child_cost or 0) if is_priced else None,
        attempts=job.attempt,
        continues=job.continues,
        finished_at=job.finished_at,
        fields=job.fields or {},
        value=job.value,
        parent=job.parent,
        agent=job.agent,
    )


def to_step(facts: Facts, job: int) -> StepDict:
    return listing.shown_step(_database_row(facts | {"job": job}), steps)


def to_act(facts: Facts, batch: int) -> StepDict:
    return listing.shown_step(_database_row(facts | {"batch": batch}), batch_steps)


def _database_row(facts: Facts, json_columns: Collection[str] = ()) -> Any:
    """The facts as the database's driver would give them: as attributes, with their columns' types."""
    parsers = _PARSERS | dict.fromkeys(json_columns, json.loads)
    parsed = {column: parse(facts[column]) for column, parse in parsers.items() if facts.get(column) is not None}
    return SimpleNamespace(**facts | parsed)
