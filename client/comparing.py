"""Comparing answers with the expected ones, and one run with another."""

import contextlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from ..agent.changes import changes
from ..agent.snapshot import Snapshot
from ..audit.scoring import diff, scores
from ..config.settings import suggest
from ..errors import InputError
from ..models.reading import listing
from ..models.records import Batch, Job
from ..models.selection import Selection
from ..tools.loading import load_object
from .base import BatchRef, Target, check_columns, job_id
from .inspecting import Inspecting

MetricChoice = str | scores.Metric | Sequence[str | scores.Metric] | None


class Comparing(Inspecting):
    def score(self, batch: BatchRef, expected: str, metric: MetricChoice = None) -> scores.Score:
        """Compare the answers with a column. A job without an answer counts as wrong.

        `metric` is same_value, numeric, exact_match, f1, or a function of the answer and the expected value (also as
        FILE.py:FUNCTION), or a list of those. The default is what suits the answers and the column.
        """
        found = self.batch(batch)
        metrics = self._metrics([found], expected, metric)
        with contextlib.closing(self.jobs(found)) as jobs:
            return scores.score(jobs, expected, metrics)

    def diff(
        self, a: Target, b: Target, expected: str | None = None, metric: str | scores.Metric | None = None
    ) -> diff.Diff:
        """What changed from one batch or job to another, question by question. `expected` adds the change in score."""
        scored = None
        if expected:
            batches = [self._batch_and_job(side)[0] for side in (a, b)]
            if not metric and expected not in batches[1].columns:
                metric = scores.SAME_VALUE  # nothing shows whether another would suit b's answers
            name, measure = next(iter(self._metrics(batches, expected, metric).items()))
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

    def _metrics(
        self, batches: list[Batch], expected: str, metric: MetricChoice
    ) -> dict[str, Callable[[Job, Any], float]]:
        check_columns(batches[0], [expected])
        with contextlib.closing(job for batch in batches for job in self.jobs(batch)) as jobs:
            return choose_metrics(metric, jobs, expected, self.settings.folder)


def choose_metrics(
    metric: MetricChoice, jobs: Iterable[Job], expected: str, folder: Path
) -> dict[str, Callable[[Job, Any], float]]:
    """By name. A user's own file is looked for in `folder`."""
    given = [metric] if isinstance(metric, str) or callable(metric) else metric
    chosen: dict[str, Callable[[Job, Any], float]] = {}
    for position, each in enumerate(dict.fromkeys(given or scores.suitable_metrics(jobs, expected)), 1):
        name, measure = _metric(each, folder)
        chosen[f"{name}_{position}" if name in chosen else name] = measure  # two functions may share a name
    return chosen


def _metric(metric: str | scores.Metric, folder: Path) -> tuple[str, Callable[[Job, Any], float]]:
    if isinstance(metric, str) and metric in scores.BUILT_IN:
        return metric, scores.built_in(metric)
    if isinstance(metric, str) and ":" not in metric:
        advice = f"{suggest(metric, scores.BUILT_IN)} Your own is FILE.py:FUNCTION."
        raise InputError(f"Unknown metric {metric!r}. {advice}")
    function = load_object(metric, folder) if isinstance(metric, str) else metric
    if not callable(function):
        raise InputError(f"The metric {metric!r} is not a function.")
    return getattr(function, "__name__", "score"), scores.users_own(cast(scores.Metric, function))
