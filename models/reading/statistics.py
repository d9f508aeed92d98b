"""Outside calls and tool runs, by model and by tool.

These come from the steps. The tallies behind `status` know neither who was called nor how long it took.
"""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, case, func, select
from sqlalchemy.dialects.postgresql import array

from ..tables import jobs, steps

_MODEL_CALLS = ("thought", "failure", "trim", "history", "fallback")  # all but the first stand for a refused call


def of_calls(connection: Connection, batch: int | None, since: datetime | None) -> list[dict[str, Any]]:
    s = steps.c
    made = s.tries > 0  # a cache hit made none
    # A try or a probe that was billed is a step of its own. Only a model's has tokens.
    is_model = s.kind.in_(_MODEL_CALLS) | s.input_tokens.is_not(None)
    query = (
        select(
            case((is_model, "model"), else_="tool").label("type"),
            s.name,
            func.count().label("calls"),
            func.count().filter(s.failed).label("failed"),
            func.count().filter(s.tries == 0, ~s.failed).label("cached"),
            func.coalesce(func.sum(s.tries), 0).label("tries"),
            func.percentile_disc(array([0.5, 0.9, 0.99])).within_group(s.duration_ms).filter(made).label("latency"),
            func.sum(s.wait_ms).label("wait_ms"),
            func.coalesce(func.sum(s.input_tokens), 0).label("input_tokens"),
            func.coalesce(func.sum(s.output_tokens), 0).label("output_tokens"),
            case((func.bool_and(s.cost.is_not(None)), func.sum(s.cost))).label("cost"),
        )
        .where(s.name.is_not(None))
        .group_by("type", s.name)
        .order_by("type", s.name)
    )
    if batch is not None:
        query = query.join(jobs, jobs.c.id == s.job).where(jobs.c.batch_id == batch)
    if since:
        query = query.where(s.at >= since)
    return [_with_rates(row._asdict()) for row in connection.execute(query)]


def _with_rates(row: dict[str, Any]) -> dict[str, Any]:
    latency = row.pop("latency") or [None] * 3
    wait = int(row.pop("wait_ms") or 0)
    return row | {
        "success_rate": 1 - row["failed"] / row["calls"],
        **dict(zip(("p50_ms", "p90_ms", "p99_ms"), latency, strict=True)),
        "mean_wait_ms": round(wait / row["calls"]),
    }
