"""The two parts of Celery's worker that reactq adjusts."""

import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery.concurrency.thread import TaskPool
from celery.worker import consumer
from celery.worker.state import maybe_shutdown
from kombu.connection import Connection

log = logging.getLogger(__name__)
MOST_THREADS = 30_000  # above the jobs that one process can hold; threads are made on demand
PUBLIC_TASKS_AT_ONCE = 4  # each takes a connection to Postgres for a moment
RECONNECT_SECONDS = 0.5


class Pool(TaskPool):
    """Celery's thread pool, with a thread for every task. Its concurrency counts jobs, which the dispatcher limits."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.executor = ThreadPoolExecutor(MOST_THREADS)


class Consumer(consumer.Consumer):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"initial_prefetch_count": PUBLIC_TASKS_AT_ONCE})

    def ensure_connected(self, conn: Connection) -> Connection:
        """Celery's own pauses grow to 30 s, for which a batch would stand still after Redis is back."""

        def note(error: Exception, _pause: float) -> None:
            self.broker_connection_retry_attempt += 1
            if self.broker_connection_retry_attempt == 1:
                log.warning("cannot reach Redis", extra={"error": error})

        conn.ensure_connection(
            note,
            interval_start=RECONNECT_SECONDS,
            interval_step=0,
            interval_max=RECONNECT_SECONDS,
            callback=maybe_shutdown,
        )
        self.first_connection_attempt = False
        self.broker_connection_retry_attempt = 0
        return conn
