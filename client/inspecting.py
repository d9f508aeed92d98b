"""The client's reading side: batches, jobs, trails, statistics and exports."""

import contextlib
import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any, Unpack

from ..audit import scoring
from ..audit.metrics import METRICS
from ..config import suggest
from ..errors import InputError
from ..models import batches, children, listing, workers
from ..models.records import FINISHED, Batch, Job, Worker
from ..models.selection import Selection
from ..tools.loading import configured_tools, load_object, tool_spec
from ..trail.encoding import encode, json_lines
from . import files, results
from .base import Base, BatchRef, Filters, JobRef, Target
from .estimates import with_forecast

POLL_SECONDS = 0.1
PAGE = 1000


class Inspecting(Base):
    def batches(self, limit: int | None = None) -> list[Batch]:
        """Newest first."""
        return self.servers.run(batches.read, limit=limit)

    def status(self, batch: BatchRef) -> Batch:
        """A batch with its forecasts, and what it is waiting for."""
        number = self._number(batch)
        with self.servers.transaction() as connection:
            return with_forecast(batches.read(connection, number)[0], workers.alive(connection))

    def live_workers(self) -> list[Worker]:
        return self.servers.run(workers.alive)

    def jobs(self, *targets: Target, limit: int | None = None, **filters: Unpack[Filters]) -> Generator[Job]:
        """The jobs of a batch, or those with the given ids, in the order of their rows."""
        selection = self._select(targets, **filters)

        def stream() -> Generator[Job]:
            with self.servers.transaction() as connection:
                yield from listing.read_jobs(connection, selection, limit)

        return stream()

    def results(self, batch: BatchRef) -> Iterator[Job]:
        """Each job as it finishes, until no more can. Workers must be running, here or elsewhere."""
        number = self._number(batch)
        seen_up_to, still_open = 0, []
        while True:
            with self.servers.transaction() as connection:
                settled = batches.read(connection, number)[0].settled
                newest = listing.newest_finished(connection, number)
                found = list(listing.read_jobs(connection, Selection(number, still_open))) if still_open else []
                page = listing.next_ids(connection, number, seen_up_to, newest, PAGE)
                found += listing.read_jobs(connection, Selection(number, page)) if page else []
            seen_up_to = max([seen_up_to, *page])
            still_open = [job.id for job in found if job.status not in FINISHED]
            yield from (job for job in found if job.status in FINISHED)
            if len(page) < PAGE:
                if settled:
                    return
                time.sleep(POLL_SECONDS)

    def steps(self, job: JobRef, after: int = 0) -> list[dict[str, Any]]:
        """A job's trail, after the trail of any job that it retries or forks. `after` skips to its own later steps."""
        steps = self.servers.run(listing.read_steps, self.job(job).id, after)
        while steps and steps[0]["kind"] in ("retried", "forked") and not after:
            link = steps[0].get("details", {})
            if not (earlier := link and self.servers.run(listing.read_steps, link["job"])[: link.get("seq")]):
                break
            steps = earlier + steps
        return steps

    def trails(self, batch: BatchRef) -> Generator[tuple[Job, list[dict[str, Any]]]]:
        """Every job that a batch has had, by id, with its own steps: retried jobs and children too."""
        number = self._number(batch)
        with self.servers.transaction() as connection:
            yield from listing.read_trails(connection, number)

    def follow(self, job: JobRef) -> Iterator[dict[str, Any]]:
        """A job's steps as they are recorded, until it finishes or needs a person."""
        seen = 0
        while True:
            found = self.job(job)
            for step in self.steps(found, seen):
                seen = step["seq"]
                yield step
            if self.has_stopped(found):
                return
            time.sleep(POLL_SECONDS)

    def has_stopped(self, job: Job) -> bool:
        """Whether it has finished, or will go no further unless a person acts."""
        if job.status != "waiting":
            return job.status not in ("queued", "running")
        return self.servers.run(children.is_stuck, job.id)

    def acts(self, batch: BatchRef) -> list[dict[str, Any]]:
        """What has been done to a batch as a whole, and by whom."""
        return self.servers.run(listing.read_acts, self._number(batch))

    def stats(self, batch: BatchRef | None = None, since: datetime | None = None) -> list[dict[str, Any]]:
        """Calls, success rate, latency, waits and cost, by model and by tool."""
        number = None if batch is None else self._number(batch)
        return self.servers.run(listing.call_statistics, Selection(number, since=since))

    def score(self, batch: BatchRef, expected: str, metric: str | scoring.Metric | None = None) -> scoring.Score:
        """Compare the answers with a column. A job without an answer counts as wrong.

        `metric` is exact_match, f1, numeric, or a function of the answer and the expected value (also as
        FILE.py:FUNCTION). By default it is numeric if every expected value is, and else the first two.
        """
        found = self.batch(batch)
        metrics = self._metrics(found, expected, metric)
        with contextlib.closing(self.jobs(found)) as jobs:
            return scoring.score(jobs, expected, metrics)

    def _metrics(
        self, found: Batch, expected: str, metric: str | scoring.Metric | None
    ) -> dict[str, Callable[[Job, Any], float]]:
        if expected not in found.columns:
            raise InputError(f"The batch has no column {expected!r}. {suggest(expected, found.columns)}")
        if isinstance(metric, str) and metric not in METRICS:
            if ":" not in metric:
                raise InputError(f"Unknown metric {metric!r}. {suggest(metric, METRICS)} Your own is FILE.py:FUNCTION.")
            metric = load_object(metric, self.settings.folder)
        if callable(metric):
            return {getattr(metric, "__name__", "score"): scoring.users_own(metric)}
        with contextlib.closing(self.jobs(found)) as jobs:
            names = [metric] if metric else scoring.suitable_metrics(jobs, expected)
        return {name: scoring.built_in(name) for name in names}

    def tools(self) -> list[dict[str, Any]]:
        """The built-in tools and those of every agent, as models are shown them."""
        agents = {name: self.settings.agent(name) for name in self.settings.agents or ["default"]}
        return [
            self.redactor.value(asdict(tool_spec(loaded, self.settings)))
            | {"agents": [name for name, agent in agents.items() if loaded.reference in agent.tools]}
            for loaded in configured_tools(self.settings, with_mcp=True)
        ]

    def export(
        self, batch: BatchRef, output: Path | str | None, *, steps: bool = False, format: str | None = None
    ) -> Path | None:
        """Write the results, or with `steps` every trail, to a file or to standard output.

        Returns where they went: beside `output`, if that is a file that reactq did not write.
        """
        found = self.batch(batch)
        path = None if output is None or output == "-" else Path(output).expanduser()
        if path:
            files.check_destination(path, Path(found.source) if found.source else None, format)
        guard: dict[str, Any] = {
            "is_ours": lambda digest: self.servers.run(listing.is_export, digest),
            "remember": lambda digest: self.servers.run(listing.note_export, digest),
        }
        with self.servers.transaction() as connection:
            # One view of the database, in case the batch is being submitted again meanwhile.
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            suffix = format or (path.suffix.lower().lstrip(".") if path else "") or "jsonl"
            if steps and suffix in ("json", "jsonl", "ndjson"):
                lines = map(encode, listing.read_all_steps(connection, found.number))
                written = files.write_lines(path, json_lines(lines, array=suffix == "json"), **guard)
            elif steps:
                rows = results.step_rows(listing.read_all_steps(connection, found.number))
                written = files.write_results(path, {"columns": []}, results.STEP_COLUMNS, rows, format=format, **guard)
            else:
                layout = batches.layout(connection, found.number)
                table = results.Results(batches.snapshot(connection, found.snapshot).answer_schema)
                rows = map(table.row, listing.read_jobs(connection, Selection(found.number)))
                written = files.write_results(path, layout, table.columns, rows, format=format, **guard)
        for note in written.notes:
            self._say(note)
        return written.path
