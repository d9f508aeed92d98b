"""Compares answers with the expected ones, and one run with another."""

import contextlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, cast

from ...agent.changes import changes
from ...agent.snapshot import Snapshot
from ...audit.scoring import diff, scores
from ...audit.scoring.own_answers import jobs_shown_own_answer
from ...config.suggestions import suggest
from ...errors import InputError
from ...models.reading import listing
from ...models.records import Batch, Job
from ...tools.loading import load_object
from ..context import Context
from ..inspecting import list_jobs, steps
from ..lookup import BatchRef, Target, find_batch, find_batch_and_job, find_job, job_id, jobs_by_id, snapshot_of
from ..selecting import check_columns

TRAILS_AT_ONCE = 200  # This bounds the steps that are in memory.
MetricChoice = str | scores.Metric | Sequence[str | scores.Metric] | None
Measure = Callable[[Job, Any], float]  # It scores a job against the expected value.


def score(context: Context, batch: BatchRef, expected: str, metric: MetricChoice) -> scores.Score:
    """`expected` names the column that holds the right answers."""
    found = find_batch(context, batch)
    metrics = _metrics_for(context, [found], expected, metric)
    shown_own_answer = _shown_own_answer(context, found)
    with contextlib.closing(list_jobs(context, [found], {})) as jobs:
        return scores.score(jobs, expected, metrics, shown_own_answer)


def _shown_own_answer(context: Context, batch: Batch) -> set[int]:
    found: set[int] = set()
    if not snapshot_of(context, batch).learn:
        return found
    # Each such job has a warning, so the others' trails need not be read.
    warned = [job for job in list_jobs(context, [batch], {}) if job.warnings]
    for start in range(0, len(warned), TRAILS_AT_ONCE):
        page = warned[start : start + TRAILS_AT_ONCE]
        trails = _steps_by_job(context, page)
        found |= jobs_shown_own_answer((job, trails[job.id]) for job in page)
    return found


def compare(
    context: Context, a: Target, b: Target, expected: str | None, metric: str | scores.Metric | None
) -> diff.Diff:
    scored = None
    if expected:
        name, measure = _metric_for_both(context, a, b, expected, metric)
        scored = (expected, name, measure)
    pairing = _pair_jobs(context, a, b)
    found = diff.compare(pairing, partial(jobs_by_id, context), partial(_steps_by_job, context), scored)
    return replace(found, agent_changes=changes(_agent_of(context, a), _agent_of(context, b)))


def _metric_for_both(
    context: Context, a: Target, b: Target, expected: str, metric: str | scores.Metric | None
) -> tuple[str, Measure]:
    first, _ = find_batch_and_job(context, a)
    second, _ = find_batch_and_job(context, b)
    if not metric and expected not in second.columns:
        metric = scores.SAME_VALUE  # Nothing shows whether another metric would suit the second batch's answers.
    metrics = _metrics_for(context, [first, second], expected, metric)
    return next(iter(metrics.items()))


def _pair_jobs(context: Context, a: Target, b: Target) -> diff.Pairing:
    """Two named jobs are compared even if their questions differ."""
    first_id = job_id(a)
    second_id = job_id(b)
    if first_id is None or second_id is None:
        return diff.pair_by_question(list_jobs(context, [a], {}), list_jobs(context, [b], {}))
    return diff.Pairing([(find_job(context, first_id).id, find_job(context, second_id).id)])


def _agent_of(context: Context, target: Target) -> Snapshot:
    batch, job = find_batch_and_job(context, target)
    return snapshot_of(context, batch).member(job.agent if job else None)


def _steps_by_job(context: Context, jobs: list[Job]) -> dict[int, list[dict[str, Any]]]:
    """The jobs that inherit no steps are read in one query."""
    found = context.servers.run(listing.steps_by_job, [job.id for job in jobs if not job.continues])
    return found | {job.id: steps(context, job) for job in jobs if job.continues}


def _metrics_for(context: Context, batches: list[Batch], expected: str, metric: MetricChoice) -> dict[str, Measure]:
    """The expected values come from the first batch."""
    check_columns(batches[:1], [expected])
    with contextlib.closing(job for batch in batches for job in list_jobs(context, [batch], {})) as jobs:
        return choose_metrics(metric, jobs, expected, context.settings.folder)


def choose_metrics(metric: MetricChoice, jobs: Iterable[Job], expected: str, folder: Path) -> dict[str, Measure]:
    """Returns the metrics by name. A user's own file is looked for in `folder`."""
    wanted = [metric] if isinstance(metric, str) or callable(metric) else metric
    if not wanted:
        wanted = scores.suitable_metrics(jobs, expected)
    chosen: dict[str, Measure] = {}
    for position, each in enumerate(dict.fromkeys(wanted), 1):
        name, measure = _load_metric(each, folder)
        if name in chosen:  # Two functions may share a name.
            name = f"{name}_{position}"
        chosen[name] = measure
    return chosen


def _load_metric(metric: str | scores.Metric, folder: Path) -> tuple[str, Measure]:
    if isinstance(metric, str) and metric in scores.BUILT_IN:
        return metric, scores.built_in(metric)
    if isinstance(metric, str) and ":" not in metric:
        advice = f"{suggest(metric, scores.BUILT_IN)} Your own is FILE.py:FUNCTION."
        raise InputError(f"Unknown metric {metric!r}. {advice}")
    function = load_object(metric, folder) if isinstance(metric, str) else metric
    if not callable(function):
        raise InputError(f"The metric {metric!r} is not a function.")
    return getattr(function, "__name__", "score"), scores.users_own(cast(scores.Metric, function))
