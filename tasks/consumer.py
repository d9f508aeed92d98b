"""The two parts of Celery's worker that reactq adjusts."""

import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery.concurrency.thread import TaskPool
from celery.worker import consumer, state
from kombu.connection import Connection
from kombu.message import Message

from .node import current_node

log = logging.getLogger(__name__)
MOST_THREADS = 30_000  # above the jobs that one process can hold; threads are made on demand
PUBLIC_TASKS_AT_ONCE = 4  # each takes a connection to Postgres for a moment
RECONNECT_SECONDS = 0.5


class Pool(TaskPool):
    """Celery's thread pool, with a thread for every task. Its concurrency counts jobs, which the dispatcher limits."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.executor = ThreadPoolExecutor(MOST_THREADS)

    def terminate_job(self, pid: int, signal: int | None = None) -> None:
        """A cold shutdown asks this for each task. A thread cannot be killed, and the process is about to end."""

    def on_stop(self) -> None:
        is_cold = state.should_terminate is not None
        self.executor.shutdown(wait=not is_cold, cancel_futures=True)


class Consumer(consumer.Consumer):
    task_consumer: Any

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"initial_prefetch_count": PUBLIC_TASKS_AT_ONCE})

    def create_task_handler(self, *args: Any, **kwargs: Any) -> Any:
        """A message carries a summary of its arguments, which Celery would pass on to Flower as it is."""
        handle = super().create_task_handler(*args, **kwargs)
        redactor = current_node().context.redactor

        def redact_and_handle(message: Message) -> None:
            headers = message.headers or {}
            for name in ("argsrepr", "kwargsrepr"):
                if isinstance(headers.get(name), str):
                    headers[name] = redactor.text(headers[name])
            handle(message)

        return redact_and_handle

    def on_connection_error_after_connected(self, exc: Exception) -> None:
        # Handing its messages back through a lost connection would crash kombu. Any that Redis keeps come again.
        if self.task_consumer:
            self.task_consumer.channel.do_restore = False
        super().on_connection_error_after_connected(exc)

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
            callback=state.maybe_shutdown,
        )
        self.first_connection_attempt = False
        self.broker_connection_retry_attempt = 0
        return conn
