"""What `Client` can tell about a batch, told from a bundle: no database, no settings and no outside call."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from ..agent.snapshot import Snapshot
from ..audit import checks, replay, scoring
from ..audit.bundles import Bundle
from ..audit.metrics import METRICS
from ..errors import InputError
from ..models.records import STATUSES, Job
from ..tools.loading import load_object
from ..trail.encoding import encode_text
from ..trail.seals import Facts
from ..trail.steps import Step, decode_step
from .base import Filters, known_names
from .rerunning import Replay

Target = int | str  # a job's id, or the batch's id or name


class _Lineage(NamedTuple):
    job: int
    agent: Snapshot
    earlier: list[Step]
    own: list[Step] | None  # None if it, or a job that it continues, is erased or not in the bundle


class BundleReader(Bundle):
    """The methods are those of `Client`. With no target, each is about the whole bundle."""

    def jobs(self, *targets: Target, limit: int | None = None, **filters: Unpack[Filters]) -> Iterator[Job]:
        ids, since, where = self._ids(targets), filters.get("since"), filters.get("where", {})
        statuses = known_names(filters.get("status", ()), STATUSES, "a status")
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

    def check(self, *, kind: str | Sequence[str] = ()) -> Iterator[checks.Finding]:
        kinds = known_names(kind, list(checks.KINDS), "a kind of finding")
        with self.reading():
            return iter([each for each in checks.check(self.trails(), self.agent) if not kinds or each.kind in kinds])

    def score(self, expected: str, metric: str | scoring.Metric | None = None) -> scoring.Score:
        known_names(expected, self.batch.columns, "a column of the batch")
        if isinstance(metric, str) and ":" in metric:
            metric = load_object(metric, Path.cwd())
        jobs = list(self.jobs())
        with self.reading():
            if callable(metric):
                return scoring.score(jobs, expected, {getattr(metric, "__name__", "score"): scoring.users_own(metric)})
            names = (
                known_names(metric, list(METRICS), "a metric") if metric else scoring.suitable_metrics(jobs, expected)
            )
            return scoring.score(jobs, expected, {name: scoring.built_in(name) for name in names})

    def request(self, job: Target, number: int) -> replay.Request:
        if not (ids := self._ids([job])):
            raise InputError("A request belongs to one job. Give its id.")
        with self.reading():
            found = next(self._lineages(ids))
            if found.own is None:
                raise InputError(f"Job {job}, or one that it continues, is erased or not in {self.path}.")
            for made, request in enumerate(replay.requests(found.agent, found.earlier, found.own), 1):
                if made == number:
                    return request
        calls = sum(step.kind == "thought" for step in found.own)
        raise InputError(f"Job {job} made {calls} model call(s). Give a number from 1 to that.")

    def replay(self, *targets: Target) -> Replay:
        """`erased` also counts the jobs that continue one outside the bundle, as a fork's do."""
        ids, jobs, steps, erased = self._ids(targets), 0, 0, 0
        differences: list[replay.Difference] = []
        with self.reading():
            for job, agent, earlier, own in self._lineages(ids):
                jobs, steps, erased = jobs + 1, steps + len(own or ()), erased + (own is None)
                if own and (found := replay.first_difference(job, agent, earlier, own)):
                    differences.append(found)
        return Replay(jobs, steps, erased, differences)

    def _ids(self, targets: Sequence[Target]) -> set[int]:
        """Empty for the whole batch."""
        wanted = set(map(str, targets)) - {self.batch.id, self.batch.name}
        held = {str(record.job) for record in islice(self._records(), 1, None)} if wanted else set()
        for missing in sorted(wanted - held):
            raise InputError(f"{self.path} has no job {missing}.")
        return {int(each) for each in wanted if each}

    def _lineages(self, ids: set[int]) -> Iterator[_Lineage]:
        # Only the trails that another job continues are kept, so memory does not grow with the batch.
        continued = {(record.facts or {})["continues"] for record in islice(self._records(), 1, None)}
        kept: dict[int | None, list[Facts] | None] = {None: []}
        for record in islice(self._records(), 1, None):
            facts, own = record.facts or {}, list(record.steps or ())
            earlier = kept.get(facts["continues"])
            if any(step["salt"] is None for step in own):
                earlier = None
            if record.job in continued:
                passed_on = [step for step in own if step["kind"] not in ("feedback", "erased")]
                kept[record.job] = None if earlier is None else earlier + passed_on
            if not ids or record.job in ids:
                agent = self.agent.team[facts["agent"]] if facts["agent"] else self.agent
                yield _Lineage(record.job, agent, _decoded(earlier or []), None if earlier is None else _decoded(own))


def _decoded(steps: list[Facts]) -> list[Step]:
    return [decode_step(step["kind"], step["payload"]) for step in steps]


def _row_has(row: dict[str, Any], where: Mapping[str, str]) -> bool:
    """A value that is not text is compared as JSON writes it, as in the database."""
    return all(name in row and value in (row[name], encode_text(row[name])) for name, value in where.items())
