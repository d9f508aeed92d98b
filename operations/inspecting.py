"""Reads batches, jobs, trails and statistics."""

import json
import time
from collections.abc import Generator, Iterator
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from ..models import batches, lineages, parking
from ..models.queue import workers
from ..models.reading import listing, statistics
from ..models.records import FINISHED, Batch, Job
from ..models.selection import Selection
from ..tools.loading import configured_tools, tool_spec
from ..trail.encoding import encode_text
from .context import Context
from .forecasts import with_forecast
from .lookup import BatchRef, JobRef, find_batch_number, find_job, read_batch
from .sealing import seal_if_settled
from .selecting import Filters, Targets, select_jobs
from .workers import check_own_workers

POLL_SECONDS = 0.1  # A person does not notice this delay, and Postgres does not notice the load.
PAGE_SIZE = 1000  # `results` reads this many new jobs at a time, which bounds its memory.


def as_json(record: Job | Batch) -> dict[str, Any]:
    """Returns a job as `jobs --json` prints it, or the result of `status` as `status --json` does."""
    fields = record.to_json() if isinstance(record, Batch) else vars(record)
    return json.loads(encode_text(fields))


def list_batches(context: Context, limit: int | None = None) -> list[Batch]:
    return context.servers.run(batches.read, limit=limit)


def newest_batch(context: Context) -> Batch | None:
    number = context.servers.run(batches.newest, context.settings.project)
    return read_batch(context, number) if number else None


def status(context: Context, batch: BatchRef) -> Batch:
    """Returns the batch with its forecasts, and with what it is waiting for."""
    number = find_batch_number(context, batch)
    check_own_workers(context, number)
    with context.servers.transaction() as connection:
        [found] = batches.read(connection, number)
        return with_status(connection, found, has_own_workers=number in context.own_workers)


def with_status(connection: Connection, batch: Batch, *, has_own_workers: bool) -> Batch:
    batch = with_forecast(batch, workers.alive(connection), has_own_workers=has_own_workers)
    if batch.settled:
        return replace(batch, jobs_with_warnings=batches.count_warned(connection, batch.number))
    return batch


def count_left_out(context: Context, batch: BatchRef) -> int:
    return context.servers.run(listing.count_left_out, find_batch_number(context, batch))


def list_jobs(context: Context, targets: Targets, filters: Filters, limit: int | None = None) -> Generator[Job]:
    """A bad target or filter raises at once, and not when the first job is read."""
    selection = select_jobs(context, targets, filters, for_act=False)
    return _stream_jobs(context, selection, limit)


def _stream_jobs(context: Context, selection: Selection, limit: int | None) -> Generator[Job]:
    with context.servers.transaction() as connection:
        yield from listing.read_jobs(connection, selection, limit)


def results(context: Context, batch: BatchRef) -> Iterator[Job]:
    """Yields each job as it finishes, until no more can.

    Jobs finish roughly in the order of their ids. So it reads up to the newest finished job, and looks again only
    at the unfinished ones that it has passed.
    """
    number = find_batch_number(context, batch)
    last_id_read = 0
    unfinished_ids: list[int] = []
    while True:
        with context.servers.transaction() as connection:
            is_settled = batches.read(connection, number)[0].settled
            newest_finished = listing.newest_finished(connection, number)
            found = _jobs_of_batch(connection, number, unfinished_ids)
            page = listing.next_ids(connection, number, last_id_read, newest_finished, PAGE_SIZE)
            found += _jobs_of_batch(connection, number, page)
        last_id_read = max([last_id_read, *page])
        unfinished_ids = [job.id for job in found if job.status not in FINISHED]
        yield from (job for job in found if job.status in FINISHED)
        if len(page) == PAGE_SIZE:
            continue
        if is_settled:
            seal_if_settled(context, number)
            return
        time.sleep(POLL_SECONDS)


def _jobs_of_batch(connection: Connection, number: int, ids: list[int]) -> list[Job]:
    if not ids:
        return []
    return list(listing.read_jobs(connection, Selection(batches=[number], ids=ids)))


def steps(context: Context, job: JobRef, after: int = 0) -> list[dict[str, Any]]:
    """Returns a job's steps, preceded by those that it inherits. With `after`, only its own later steps."""
    found = find_job(context, job)
    if after:
        return context.servers.run(listing.read_steps, found.id, after)
    return context.servers.run(lineages.steps_to_show, found.id)


def trails(context: Context, batch: BatchRef) -> Generator[tuple[Job, list[dict[str, Any]]]]:
    number = find_batch_number(context, batch)
    with context.servers.transaction() as connection:
        yield from listing.read_trails(connection, number)


def follow(context: Context, job: JobRef) -> Iterator[dict[str, Any]]:
    last_seq = 0
    while True:
        found = find_job(context, job)
        for step in steps(context, found, last_seq):
            last_seq = step["seq"]
            yield step
        if has_stopped(context, found):
            return
        time.sleep(POLL_SECONDS)


def has_stopped(context: Context, job: Job) -> bool:
    """Returns whether the job has finished, or will go no further unless a person acts."""
    if job.status == "waiting":
        return context.servers.run(parking.is_stuck, job.id)
    return job.status not in ("queued", "running")


def acts(context: Context, batch: BatchRef) -> list[dict[str, Any]]:
    return context.servers.run(listing.read_acts, find_batch_number(context, batch))


def call_statistics(context: Context, batch: BatchRef | None, since: datetime | None) -> list[dict[str, Any]]:
    number = None if batch is None else find_batch_number(context, batch)
    return context.servers.run(statistics.of_calls, number, since)


def list_tools(context: Context) -> list[dict[str, Any]]:
    settings = context.settings
    agents = {name: settings.agent(name) for name in settings.agents or ["default"]}
    described: list[dict[str, Any]] = []
    for tool in configured_tools(settings, with_mcp=True):
        spec = context.redactor.value(asdict(tool_spec(tool, settings)))
        users = [name for name, agent in agents.items() if tool.reference in agent.tools]
        described.append(spec | {"agents": users})
    return described
