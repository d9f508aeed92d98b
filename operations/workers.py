"""Starts worker processes on this machine, and wakes the workers that are running anywhere."""

import contextlib
import time
from collections.abc import Iterator, Sequence

from ..config.settings import Settings
from ..errors import InputError
from ..models import batches
from ..models.queue import workers
from ..models.reading import listing
from ..models.records import DEFAULT_QUEUE, Batch, Worker
from ..tools.loading import configured_tools
from ..trail.steps import Resumed
from ..worker import broker
from ..worker.assignment import DEFAULT_CONCURRENCY, Assignment
from ..worker.supervisor import Supervisor, default_processes
from .actor import Actor
from .context import Context
from .limits import checked_queue
from .lookup import BatchRef, find_batch, is_own
from .sealing import make_first_key

SMALL_BATCH = 50  # Up to this many jobs get one process, which starts sooner than several.
REGISTRATION_POLL_SECONDS = 0.05  # A paused batch stays paused for up to this long after its workers are up.


def live_workers(context: Context) -> list[Worker]:
    return context.servers.run(workers.alive)


def release_jobs_of_dead_workers(context: Context) -> None:
    """Until then, a killed worker's jobs count as running, and neither an act nor another worker reaches them."""
    context.servers.run(workers.sweep)


def start_workers(
    context: Context, batch: BatchRef | None, processes: int | None, concurrency: int | None, queues: Sequence[str]
) -> Supervisor:
    """Starts workers for one batch, or for all of the project's on these queues."""
    if batch is None:
        return _start_processes(context, fleet_assignment(context, concurrency, queues), processes)
    if queues:
        raise InputError("Workers for one batch take that batch's queue. Leave the queue out.")
    settings = _checked_settings(context)
    found = find_batch(context, batch)
    if not is_own(context, found):
        raise InputError(f"{found.id} belongs to the project {found.project}, and only its workers serve it.")
    return _start_processes(
        context, _assignment(context, settings, concurrency, [found.queue], found.number), processes
    )


def fleet_assignment(context: Context, concurrency: int | None, queues: Sequence[str]) -> Assignment:
    """Returns what a worker of the fleet is to do, once it is known that it can."""
    names = [checked_queue(name) for name in queues] or [DEFAULT_QUEUE]
    settings = _checked_settings(context)
    if "postgres" in context.servers.private_names:  # This machine is the whole deployment, so its key is the one.
        make_first_key(context)
    return _assignment(context, settings, concurrency, names, only_batch=None)


def _checked_settings(context: Context) -> Settings:
    """A tool that cannot load, or a server that cannot be reached, is reported here and not in each process."""
    agents = context.settings.agents | context.prepared_agents
    settings = context.settings.model_copy(update={"agents": agents})
    configured_tools(settings)
    release_jobs_of_dead_workers(context)
    context.servers.check_redis()
    return settings


def _assignment(
    context: Context, settings: Settings, concurrency: int | None, queues: list[str], only_batch: int | None
) -> Assignment:
    _check_count(concurrency)
    urls = {"database_url": context.servers.database_url, "redis_url": context.servers.redis_url}
    return Assignment(
        settings=settings.model_copy(update=urls),
        concurrency=concurrency or DEFAULT_CONCURRENCY,
        queues=tuple(queues),
        only_batch=only_batch,
    )


def _start_processes(context: Context, assignment: Assignment, processes: int | None) -> Supervisor:
    _check_count(processes)
    return Supervisor(assignment, processes or default_processes(), context.say)


def _check_count(number: int | None) -> None:
    if number is not None and number < 1:
        raise InputError("processes and concurrency take a number of 1 or more.")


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
    if worker_settings is None or batch.queue != DEFAULT_QUEUE:  # A named queue has its own workers.
        _lift_pause(context, actor, batch, None)
        yield
        return
    if not processes:
        processes = 1 if batch.jobs - batch.finished <= SMALL_BATCH else None
    assignment = _assignment(context, worker_settings, concurrency, [batch.queue], batch.number)
    with _start_processes(context, assignment, processes) as own:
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


def _lift_pause(context: Context, actor: Actor, batch: Batch, own: Supervisor | None) -> None:
    """A worker elsewhere with a bad key can pause the batch, even anew, until the batch's own have registered."""
    may_be_paused_meanwhile = own is not None and not batch.paused and _has_fleet(context, batch)
    if not batch.paused and not may_be_paused_meanwhile:
        return
    if own:
        _wait_until_registered(context, own)
    last_act = context.servers.run(listing.read_acts, batch.number)[-1]
    was_paused_by_a_worker = last_act["kind"] == "paused" and last_act["by"] == batches.WORKERS_NAME
    if batch.paused or was_paused_by_a_worker:
        act = Resumed(actor.name, "The batch was run again.")
        context.servers.run(batches.resume, batch.number, act, context.redactor)
        wake_workers(context, batch.number)


def _wait_until_registered(context: Context, own: Supervisor) -> None:
    while not any(own.has(worker) for worker in live_workers(context)):
        own.check()
        time.sleep(REGISTRATION_POLL_SECONDS)


def _has_fleet(context: Context, batch: Batch) -> bool:
    serving = (worker for worker in live_workers(context) if worker.may_serve(batch.number, batch.project, batch.queue))
    return any(worker.only_batch is None for worker in serving)


def wake_workers(context: Context, number: int) -> None:
    """Tells the running workers that a batch has jobs for them."""
    if any(worker.only_batch in (None, number) for worker in live_workers(context)):
        broker.wake_workers(context.servers.redis_address)
