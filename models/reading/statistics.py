"""Outside calls and tool runs, by model and by tool.

These come from the steps. The tallies behind `status` know neither who was called nor how long it took.
"""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, case, func, select
from sqlalchemy.dialects.postgresql import array

from ..tables import jobs, steps

_MODEL_CALLS = ("thought", "failure", "trim", "history", "fallback")  # All but the first stand for a refused call.
_PERCENTILES = {"p50_ms": 0.5, "p90_ms": 0.9, "p99_ms": 0.99}


def of_calls(connection: Connection, batch: int | None, since: datetime | None) -> list[dict[str, Any]]:
    step = steps.c
    # A try or a probe that was billed is a step of its own. Only a model's has tokens.
    is_model = step.kind.in_(_MODEL_CALLS) | step.input_tokens.is_not(None)
    was_sent = step.tries > 0  # A result from the cache took no try.
    latencies = func.percentile_disc(array(list(_PERCENTILES.values()))).within_group(step.duration_ms).filter(was_sent)
    all_are_priced = func.bool_and(step.cost.is_not(None))
    query = (
        select(
            case((is_model, "model"), else_="tool").label("type"),
            step.name,
            func.count().label("calls"),
            func.count().filter(step.failed).label("failed"),
            func.count().filter(step.tries == 0, ~step.failed).label("cached"),
            func.coalesce(func.sum(step.tries), 0).label("tries"),
            latencies.label("latencies"),
            func.sum(step.wait_ms).label("wait_ms"),
            func.coalesce(func.sum(step.input_tokens), 0).label("input_tokens"),
            func.coalesce(func.sum(step.output_tokens), 0).label("output_tokens"),
            case((all_are_priced, func.sum(step.cost))).label("cost"),
        )
        .where(step.name.is_not(None))
        .group_by("type", step.name)
        .order_by("type", step.name)
    )
    if batch is not None:
        query = query.join(jobs, jobs.c.id == step.job).where(jobs.c.batch_id == batch)
    if since:
        query = query.where(step.at >= since)
    return [_with_rates(row._asdict()) for row in connection.execute(query)]


def _with_rates(row: dict[str, Any]) -> dict[str, Any]:
    latencies = row.pop("latencies") or [None for _ in _PERCENTILES]
    total_wait = int(row.pop("wait_ms") or 0)
    return row | {
        "success_rate": 1 - row["failed"] / row["calls"],
        **dict(zip(_PERCENTILES, latencies, strict=True)),
        "mean_wait_ms": round(total_wait / row["calls"]),
    }
