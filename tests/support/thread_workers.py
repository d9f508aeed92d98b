"""Runs workers on threads of the test's process, in place of the supervisor and Celery.

All else is real: the event loop, its claims and leases in Postgres, and the limiter in Redis. What a fleet's
process does besides, which is sealing batches and serving the public tasks, needs `real_processes`.
"""

import asyncio
import contextlib
import logging
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from reactq.operations import running
from reactq.worker import broker, launch, runtime
from reactq.worker.services import Services

MOST_THREADS = 1000  # They are made on demand.
POLL_SECONDS = 0.08  # Each look at a batch takes the processor from its workers, and no person is waiting.
_threads = ThreadPoolExecutor(MOST_THREADS)
_running = set()
_this_thread = threading.local()


@contextlib.contextmanager
def workers_on_threads():
    wake_processes = broker.wake_workers

    def wake_all(redis_url):
        wake_processes(redis_url)
        for worker in list(_running):
            worker.runtime.look_for_work()

    with (
        mock.patch("reactq.operations.workers.Supervisor", ThreadWorkers),
        mock.patch.object(launch, "started_ahead", contextlib.nullcontext),
        mock.patch.object(broker, "wake_workers", wake_all),
        mock.patch.object(running, "SHORTEST_POLL_SECONDS", POLL_SECONDS),
        mock.patch.object(runtime, "Services", _remembered_services),
    ):
        yield


def _remembered_services(*arguments):
    _this_thread.services = Services(*arguments)
    return _this_thread.services


class ThreadWorkers:
    """Stands in for the supervisor. An error that a worker logs fails the test."""

    def __init__(self, assignment, count, say):
        self._batch = assignment.only_batch
        self._errors = _ErrorLog()
        logging.getLogger("reactq").addHandler(self._errors)
        self._workers = [ThreadWorker(assignment) for _ in range(count)]

    def check(self):
        for worker in self._workers:
            if worker.ended.done():
                worker.ended.result()

    def has(self, worker):
        return worker.pid == os.getpid() and worker.only_batch == self._batch

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for worker in self._workers:
            worker.runtime.stop()
        try:
            for worker in self._workers:
                worker.ended.result()
        finally:
            logging.getLogger("reactq").removeHandler(self._errors)
        assert self._errors.tracebacks == []


class _ErrorLog(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.tracebacks = []

    def emit(self, record):
        if record.exc_info:
            self.tracebacks.append(self.format(record))


class ThreadWorker:
    """One worker, which is also its own broker: each task that it publishes comes straight back to it."""

    def __init__(self, assignment):
        self.runtime = runtime.Runtime(assignment, self)
        self.ended = _threads.submit(self._run)

    def join(self, queues):
        pass

    def take_tasks(self, has_room):
        pass

    def publish(self, batch, queue):
        _threads.submit(self.runtime.work, batch)

    def _run(self):
        _running.add(self)
        try:
            self.runtime.run()
        finally:
            _running.discard(self)
        self.runtime._loop.run_until_complete(_close(_this_thread.services))


async def _close(services):
    """Frees what a real worker leaves to the end of its process."""
    left_over = asyncio.all_tasks() - {asyncio.current_task()}
    for each in left_over:
        each.cancel()
    await asyncio.gather(*left_over, return_exceptions=True)
    await services.upstream.http.close()
    await services.upstream.redis.aclose()
    await services.store._engine.dispose()
    await services.store._direct.dispose()
