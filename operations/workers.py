"""Starts worker processes on this machine, and wakes the workers that are running anywhere."""

import contextlib
import functools
import time
from collections.abc import Iterator
from typing import Any

from ..config.settings import Settings
from ..errors import InputError
from ..models import batches
from ..models.queue import workers
from ..models.reading import listing
from ..models.records import Batch, Worker
from ..tools.loading import configured_tools
from ..trail.steps import Resumed
from ..worker.supervisor import DEFAULT_CONCURRENCY, Workers, default_processes
from .actor import Actor
from .context import Context
from .lookup import BatchRef, find_batch, is_own

SMALL_BATCH = 50  # Up to this many jobs get one process, which starts sooner than several.
REGISTRATION_POLL_SECONDS = 0.05  # A paused batch stays paused for up to this long after its workers are up.


def live_workers(context: Context) -> list[Worker]:
    return context.servers.run(workers.alive)


def release_jobs_of_dead_workers(context: Context) -> None:
    """Until then, a killed worker's jobs count as running, and neither an act nor another worker reaches them."""
    context.servers.run(workers.sweep)


def start_workers(context: Context, batch: BatchRef | None, processes: int | None, concurrency: int | None) -> Workers:
    """Starts workers for one batch, or for all of the project's."""
    agents = context.settings.agents | context.prepared_agents
    settings = context.settings.model_copy(update={"agents": agents})
    configured_tools(settings)  # A tool that cannot load is reported here, and not in each process.
    release_jobs_of_dead_workers(context)
    context.servers.check_redis()
    if batch is None:
        return _start_processes(context, settings, None, processes, concurrency)
    found = find_batch(context, batch)
    if not is_own(context, found):
        raise InputError(f"{found.id} belongs to the project {found.project}, and only its workers serve it.")
    return _start_processes(context, settings, found.number, processes, concurrency)


def _start_processes(
    context: Context, settings: Settings, only_batch: int | None, processes: int | None, concurrency: int | None
) -> Workers:
    if any(number is not None and number < 1 for number in (processes, concurrency)):
        raise InputError("processes and concurrency take a number of 1 or more.")
    urls = {"database_url": context.servers.database_url, "redis_url": context.servers.redis_url}
    return Workers(
        settings.model_copy(update=urls),
        processes or default_processes(),
        concurrency or DEFAULT_CONCURRENCY,
        only_batch,
        context.say,
    )


@contextlib.contextmanager
def working_on(
    context: Context,
    actor: Actor,
    batch: Batch,
    worker_settings: Settings | None,
    processes: int | None = None,
    concurrency: int | None = None,
) -> Iterator[None]:
    """Lifts any pause. With `worker_settings`, it also keeps workers of the batch's own running during the block."""
    if worker_settings is None:
        _lift_pause(context, actor, batch, None)
        yield
        return
    if not processes:
        processes = 1 if batch.jobs - batch.finished <= SMALL_BATCH else None
    with _start_processes(context, worker_settings, batch.number, processes, concurrency) as own:
        context.own_workers[batch.number] = own
        try:
            _lift_pause(context, actor, batch, own)
            yield
        finally:
            context.own_workers.pop(batch.number, None)


def check_own_workers(context: Context, number: int) -> None:
    """Raises if this process started workers for the batch, and they failed to start."""
    if own := context.own_workers.get(number):
        own.check()


def _lift_pause(context: Context, actor: Actor, batch: Batch, own: Workers | None) -> None:
    """A worker elsewhere with a bad key can pause the batch, even anew, until the batch's own have registered."""
    may_be_paused_meanwhile = own is not None and not batch.paused and _has_fleet(context, batch)
    if not batch.paused and not may_be_paused_meanwhile:
        return
    if own:
        _wait_until_registered(context, own)
    last_act = context.servers.run(listing.read_acts, batch.number)[-1]
    was_paused_by_a_worker = last_act["kind"] == "paused" and last_act["by"] == "reactq"
    if batch.paused or was_paused_by_a_worker:
        act = Resumed(actor.name, "The batch was run again.")
        context.servers.run(batches.resume, batch.number, act, context.redactor)
        wake_workers(context, batch.number)


def _wait_until_registered(context: Context, own: Workers) -> None:
    while not any(own.has(worker) for worker in live_workers(context)):
        own.check()
        time.sleep(REGISTRATION_POLL_SECONDS)


def _has_fleet(context: Context, batch: Batch) -> bool:
    serving = (worker for worker in live_workers(context) if worker.may_serve(batch.number, batch.project))
    return any(worker.only_batch is None for worker in serving)


def wake_workers(context: Context, number: int) -> None:
    """Tells the running workers that a batch has jobs for them."""
    queues = {worker.queue for worker in live_workers(context) if worker.only_batch in (None, number)}
    if not queues:
        return
    from ..tasks import app  # Celery is slow to import.

    # Each worker gets two messages, so that it has one to use while the other travels.
    app.send_turns(_celery_app(context.servers.redis_address), number, [*queues, *queues])


@functools.cache
def _celery_app(redis_address: str) -> Any:
    from ..tasks import app

    return app.make_app(redis_address)
