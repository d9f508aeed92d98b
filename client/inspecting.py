"""The client's reading side: batches, jobs, trails and statistics."""

import time
from collections.abc import Generator, Iterator
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any, Unpack

from ..models import batches
from ..models.queue import children, workers
from ..models.reading import listing, statistics
from ..models.records import FINISHED, Batch, Job, Worker
from ..models.selection import Selection
from ..operations.estimates import with_forecast
from ..tools.loading import configured_tools, tool_spec
from .base import BatchRef, Filters, JobRef, Target
from .proving import Proving

POLL_SECONDS = 0.1
PAGE = 1000


class Inspecting(Proving):
    def batches(self, limit: int | None = None) -> list[Batch]:
        """Newest first."""
        return self.servers.run(batches.read, limit=limit)

    def newest_batch(self) -> Batch | None:
        """This project's or, if it has none, anyone's."""
        number = self.servers.run(batches.newest, self.settings.project)
        return self.servers.run(batches.read, number)[0] if number else None

    def status(self, batch: BatchRef) -> Batch:
        """A batch with its forecasts, and what it is waiting for."""
        number = self._number(batch)
        if own := self._own_workers.get(number):
            own.check()
        with self.servers.transaction() as connection:
            found = with_forecast(batches.read(connection, number)[0], workers.alive(connection), bool(own))
            if found.settled:
                return replace(found, jobs_with_warnings=batches.count_warned(connection, number))
            return found

    def left_out(self, batch: BatchRef) -> int:
        """How many of a batch's questions have lost their rows, to an edit of the file or a smaller `limit`."""
        return self.servers.run(listing.count_left_out, self._number(batch))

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
                    self._seal_if_settled(number)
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
        return self.servers.run(statistics.of_calls, number, since)

    def tools(self) -> list[dict[str, Any]]:
        """The built-in tools and those of every agent, as models are shown them."""
        agents = {name: self.settings.agent(name) for name in self.settings.agents or ["default"]}
        return [
            self.redactor.value(asdict(tool_spec(loaded, self.settings)))
            | {"agents": [name for name, agent in agents.items() if loaded.reference in agent.tools]}
            for loaded in configured_tools(self.settings, with_mcp=True)
        ]
