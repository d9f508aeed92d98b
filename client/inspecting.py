"""The client's reading side: batches, jobs, trails, statistics and exports."""

import time
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any, Unpack

from ..models import batches, listing, workers
from ..models.records import FINISHED, Batch, Job, Worker
from ..models.selection import Selection
from ..tools.loading import configured_tools, tool_spec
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

    def jobs(self, *targets: Target, limit: int | None = None, **filters: Unpack[Filters]) -> Iterator[Job]:
        """The jobs of a batch, or those with the given ids, in the order of their rows."""
        selection = self._select(targets, **filters)

        def stream() -> Iterator[Job]:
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
        """A job's trail, after the trail of any job that it continues. `after` skips to its own later steps."""
        found = self.job(job)
        earlier = self.steps(found.continues) if found.continues and not after else []
        return earlier + self.servers.run(listing.read_steps, found.id, after)

    def follow(self, job: JobRef) -> Iterator[dict[str, Any]]:
        """A job's steps as they are recorded, until it finishes or needs a person."""
        seen = 0
        while True:
            found = self.job(job)
            for step in self.steps(found, seen):
                seen = step["seq"]
                yield step
            if found.status not in ("queued", "running"):
                return
            time.sleep(POLL_SECONDS)

    def acts(self, batch: BatchRef) -> list[dict[str, Any]]:
        """What has been done to a batch as a whole, and by whom."""
        return self.servers.run(listing.read_acts, self._number(batch))

    def stats(self, batch: BatchRef | None = None, since: datetime | None = None) -> list[dict[str, Any]]:
        """Calls, success rate, latency, waits and cost, by model and by tool."""
        number = None if batch is None else self._number(batch)
        return self.servers.run(listing.call_statistics, Selection(number, since=since))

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
                rows = results.result_rows(listing.read_jobs(connection, Selection(found.number)))
                written = files.write_results(path, layout, results.COLUMNS, rows, format=format, **guard)
        for note in written.notes:
            self._say(note)
        return written.path
