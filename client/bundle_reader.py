"""Reads a bundle as `Client` reads a batch, with no database, no settings and no outside call."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from ..audit import replay
from ..audit.checks import findings
from ..audit.proof.bundles import Bundle
from ..audit.scoring import scores
from ..audit.scoring.own_answers import jobs_shown_own_answer
from ..errors import InputError, NotFound
from ..models.records import Job
from ..models.selection import Selection
from ..operations.auditing.checking import of_kinds
from ..operations.auditing.scoring import MetricChoice, choose_metrics
from ..operations.selecting import Filters, known_names, read_filters
from ..trail.encoding import encode_text

Target = int | str  # This is a job's id, or the batch's id or name.


class BundleReader(Bundle):
    """The methods are those of `Client`. With no target, each is about the whole bundle."""

    def jobs(self, *targets: Target, limit: int | None = None, **filters: Unpack[Filters]) -> Iterator[Job]:
        selection = replace(read_filters(filters), ids=list(self._job_ids_among(targets)))
        self._check_columns(selection.where)
        with self.reading():
            found = [job for job, _ in self.trails() if _is_selected(job, selection)]
            found.sort(key=lambda job: (job.row is None, job.row))  # Jobs that have no row come last.
        return iter(found[:limit])

    def check(self, *, kind: str | Sequence[str] = ()) -> Iterator[findings.Finding]:
        with self.reading():
            found = list(of_kinds(findings.check(self.trails(), self.agent), kind))
        return iter(found)

    def score(self, expected: str, metric: MetricChoice = None) -> scores.Score:
        self._check_columns([expected])
        jobs = list(self.jobs())
        metrics = choose_metrics(metric, jobs, expected, Path.cwd())
        with self.reading():
            return scores.score(jobs, expected, metrics, jobs_shown_own_answer(self.trails()))

    def request(self, job: Target, number: int) -> replay.RebuiltRequest:
        ids = self._job_ids_among([job])
        if not ids:
            raise InputError("A request belongs to one job. Give its id.")
        with self.reading():
            return replay.nth_request(self.agent, next(self.recorded_jobs(ids)), number)

    def replay(self, *targets: Target) -> replay.Replay:
        """`erased` also counts the jobs that continue one outside the bundle, as a fork from a later step does."""
        with self.reading():
            return replay.replay_all(self.agent, self.recorded_jobs(self._job_ids_among(targets)))

    def _check_columns(self, columns: Iterable[str]) -> None:
        known_names(list(columns), self.batch.columns, "a column of the batch")

    def _job_ids_among(self, targets: Sequence[Target]) -> set[int]:
        """The set is empty if the targets name only the batch, or nothing."""
        batch_names = (self.batch.id, self.batch.name)
        wanted = {str(target) for target in targets if str(target) not in batch_names}
        if not wanted:
            return set()
        if missing := wanted - {str(job) for job in self.job_ids()}:
            raise NotFound(f"{self.path} has no job {min(missing)}.")
        return {int(job) for job in wanted}


def _is_selected(job: Job, selection: Selection) -> bool:
    """This does in memory what `Selection.condition` does in SQL."""
    if selection.ids:
        is_named = job.id in selection.ids
    else:
        is_named = job.row is not None or (selection.children and job.parent is not None)
    if not is_named:
        return False
    if selection.statuses and job.status not in selection.statuses:
        return False
    if selection.since and (job.finished_at is None or job.finished_at < selection.since):
        return False
    return all(_row_has(job.fields, column, value) for column, value in selection.where.items())


def _row_has(row: dict[str, Any], column: str, value: str) -> bool:
    """A field that is not text is compared as JSON writes it."""
    return column in row and value in (row[column], encode_text(row[column]))
