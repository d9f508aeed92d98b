"""What `Client` can tell about a batch, told from a bundle: no database, no settings and no outside call."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack

from ..audit import replay
from ..audit.checks import findings
from ..audit.proof.bundles import Bundle
from ..audit.scoring import scores
from ..audit.scoring.own_answers import jobs_shown_own_answer
from ..errors import InputError
from ..models.records import Job
from ..operations.auditing.checking import of_kinds
from ..operations.auditing.scoring import MetricChoice, choose_metrics
from ..operations.selecting import Filters, known_names, read_filters
from ..trail.encoding import encode_text

Target = int | str  # a job's id, or the batch's id or name


class BundleReader(Bundle):
    """The methods are those of `Client`. With no target, each is about the whole bundle."""

    def jobs(self, *targets: Target, limit: int | None = None, **filters: Unpack[Filters]) -> Iterator[Job]:
        selection = read_filters(filters)
        statuses, since, where = selection.statuses, selection.since, selection.where
        ids = self._ids(targets)
        known_names(list(where), self.batch.columns, "a column of the batch")

        def is_wanted(job: Job) -> bool:
            # As in the database, a delegated job is listed only if it is named, or when looking for those that wait.
            is_listed = job.id in ids if ids else job.row is not None or (job.parent and "waiting" in statuses)
            return bool(
                is_listed
                and (not statuses or job.status in statuses)
                and (not since or (job.finished_at and job.finished_at >= since))
                and _row_has(job.fields, where)
            )

        with self.reading():
            found = [job for job, _ in self.trails() if is_wanted(job)]
            return iter(sorted(found, key=lambda job: (job.row is None, job.row))[:limit])

    def check(self, *, kind: str | Sequence[str] = ()) -> Iterator[findings.Finding]:
        with self.reading():
            return iter(list(of_kinds(findings.check(self.trails(), self.agent), kind)))

    def score(self, expected: str, metric: MetricChoice = None) -> scores.Score:
        known_names(expected, self.batch.columns, "a column of the batch")
        jobs = list(self.jobs())
        metrics = choose_metrics(metric, jobs, expected, Path.cwd())
        with self.reading():
            return scores.score(jobs, expected, metrics, jobs_shown_own_answer(self.trails()))

    def request(self, job: Target, number: int) -> replay.Request:
        if not (ids := self._ids([job])):
            raise InputError("A request belongs to one job. Give its id.")
        with self.reading():
            return replay.nth_request(self.agent, next(self.recorded_jobs(ids)), number)

    def replay(self, *targets: Target) -> replay.Replay:
        """`erased` also counts the jobs that continue one outside the bundle, as a fork from a later step does."""
        with self.reading():
            return replay.replay_all(self.agent, self.recorded_jobs(self._ids(targets)))

    def _ids(self, targets: Sequence[Target]) -> set[int]:
        """Empty for the whole batch."""
        wanted = set(map(str, targets)) - {self.batch.id, self.batch.name}
        held = {str(job) for job in self.job_ids()} if wanted else set()
        if missing := wanted - held:
            raise InputError(f"{self.path} has no job {min(missing)}.")
        return {int(each) for each in wanted if each}


def _row_has(row: dict[str, Any], where: Mapping[str, str]) -> bool:
    """A value that is not text is compared as JSON writes it, as in the database."""
    return all(name in row and value in (row[name], encode_text(row[name])) for name, value in where.items())
