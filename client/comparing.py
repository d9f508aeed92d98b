"""Comparing answers with the expected ones, and one run with another."""

import contextlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from ..agent.changes import changes
from ..agent.snapshot import Snapshot
from ..audit import diff, scoring
from ..audit.metrics import METRICS
from ..config import suggest
from ..errors import InputError
from ..models import listing
from ..models.records import Batch, Job
from ..models.selection import Selection
from ..tools.loading import load_object
from .base import BatchRef, Target, check_columns, job_id
from .inspecting import Inspecting

MetricChoice = str | scoring.Metric | Sequence[str | scoring.Metric] | None


class Comparing(Inspecting):
    def score(self, batch: BatchRef, expected: str, metric: MetricChoice = None) -> scoring.Score:
        """Compare the answers with a column. A job without an answer counts as wrong.

        `metric` is exact_match, f1, numeric, or a function of the answer and the expected value (also as
        FILE.py:FUNCTION), or a list of those. By default it is numeric if every expected value is,
        and else the first two.
        """
        found = self.batch(batch)
        metrics = self._metrics(found, expected, metric)
        with contextlib.closing(self.jobs(found)) as jobs:
            return scoring.score(jobs, expected, metrics)

    def diff(
        self, a: Target, b: Target, expected: str | None = None, metric: str | scoring.Metric | None = None
    ) -> diff.Diff:
        """What changed from one batch or job to another, question by question. `expected` adds the change in score."""
        scored = None
        if expected:
            batch, _ = self._batch_and_job(a)
            name, measure = next(iter(self._metrics(batch, expected, metric).items()))
            scored = expected, name, measure
        if job_id(a) is None or job_id(b) is None:
            pairing = diff.pair_by_question(self.jobs(a), self.jobs(b))
        else:
            pairing = diff.Pairing([(self.job(str(job_id(a))).id, self.job(str(job_id(b))).id)])
        found = diff.compare(pairing, self._jobs_by_id, self._steps_by_job, scored)
        return replace(found, agent_changes=changes(self._agent_of(a), self._agent_of(b)))

    def _agent_of(self, target: Target) -> Snapshot:
        batch, job = self._batch_and_job(target)
        return self._snapshot(batch).member(job.agent if job else None)

    def _jobs_by_id(self, ids: list[int]) -> dict[int, Job]:
        with self.servers.transaction() as connection:
            return {job.id: job for job in listing.read_jobs(connection, Selection(ids=ids))}

    def _steps_by_job(self, jobs: list[Job]) -> dict[int, list[dict[str, Any]]]:
        own = self.servers.run(listing.steps_by_job, [job.id for job in jobs if not job.continues])
        return own | {job.id: self.steps(job) for job in jobs if job.continues}

    def _metrics(self, found: Batch, expected: str, metric: MetricChoice) -> dict[str, Callable[[Job, Any], float]]:
        check_columns(found, [expected])
        with contextlib.closing(self.jobs(found)) as jobs:
            return choose_metrics(metric, jobs, expected, self.settings.folder)


def choose_metrics(
    metric: MetricChoice, jobs: Iterable[Job], expected: str, folder: Path
) -> dict[str, Callable[[Job, Any], float]]:
    """By name. A user's own file is looked for in `folder`."""
    given = [metric] if isinstance(metric, str) or callable(metric) else metric
    chosen: dict[str, Callable[[Job, Any], float]] = {}
    for position, each in enumerate(dict.fromkeys(given or scoring.suitable_metrics(jobs, expected)), 1):
        name, measure = _metric(each, folder)
        chosen[f"{name}_{position}" if name in chosen else name] = measure  # two functions may share a name
    return chosen


def _metric(metric: str | scoring.Metric, folder: Path) -> tuple[str, Callable[[Job, Any], float]]:
    if isinstance(metric, str) and metric in METRICS:
        return metric, scoring.built_in(metric)
    if isinstance(metric, str) and ":" not in metric:
        raise InputError(f"Unknown metric {metric!r}. {suggest(metric, METRICS)} Your own is FILE.py:FUNCTION.")
    function = load_object(metric, folder) if isinstance(metric, str) else metric
    if not callable(function):
        raise InputError(f"The metric {metric!r} is not a function.")
    return getattr(function, "__name__", "score"), scoring.users_own(cast(scoring.Metric, function))
