"""A worker's place on the shared queues of `work` tasks.

They have a channel of their own. A full worker stops reading it, and still takes public tasks on Celery's usual one,
since those are safe only once they are in Postgres.
"""

import logging
import threading
import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from kombu.common import ignore_errors
from kombu.entity import Queue
from kombu.message import Message
from kombu.messaging import Consumer

from ..worker.broker import REDIS_ERRORS
from .celery import WORK, app

log = logging.getLogger(__name__)
QUEUE_LIFETIME_SECONDS = 3600  # so that Redis forgets a queue that no one uses
MOST_UNSENT = 256  # tasks must not pile up while Redis is away
# Other workers may take all the tasks that this one publishes. After this long it sends them to a queue of its own.
UNHEARD_SECONDS = 3
# If even those do not arrive by this time, its consumer looks alive and hears nothing.
DEAF_SECONDS = 20


def _queue(name: str) -> Queue:
    # With no exchange, a task needs no binding, which emptying Redis would lose.
    return Queue(name, routing_key=name, expires=QUEUE_LIFETIME_SECONDS)


class WorkQueues:
    """The dispatcher's `Broker`. Only Celery's main thread touches the channel, and only the sender's publishes."""

    def __init__(self, on_deaf: Callable[[], None]) -> None:
        self._on_deaf = on_deaf
        self._own_queue = f"reactq.work.worker.{uuid.uuid4().hex[:12]}"
        self._wanted: set[str] = set()
        self._has_room = False
        self._celery_consumer: Any = None
        self._consumer: Any = None
        self._sender = ThreadPoolExecutor(max_workers=1)
        self._unsent = threading.Semaphore(MOST_UNSENT)
        self._sent_at = 0.0
        self._unheard_seconds = 0.0

    @property
    def joined(self) -> list[Queue]:
        return list(self._consumer.queues) if self._consumer else []

    def connect(self, celery_consumer: Any) -> None:
        """Celery calls this at the start, and again each time that it has lost Redis."""
        handle = celery_consumer.create_task_handler()

        def receive(message: Message) -> None:
            self._has_room = False  # until the dispatcher has seen what this task claims
            handle(message)

        channel = celery_consumer.connection.channel()
        # A lost task is published again, so Redis need not keep these until they are acknowledged.
        channel.basic_ack = lambda *_, **__: None
        channel.qos.can_consume = lambda: self._has_room  # kombu asks before each read
        self._consumer = Consumer(channel, on_message=receive, no_ack=True, accept=["json"])
        self._celery_consumer = celery_consumer
        self._update_subscriptions()

    def disconnect(self, celery_consumer: Any) -> None:
        consumer = self._consumer
        self._consumer = None
        if consumer:
            ignore_errors(celery_consumer, consumer.cancel)
            ignore_errors(celery_consumer, consumer.channel.close)

    def join(self, queues: set[str]) -> None:
        if queues != self._wanted:
            self._wanted = queues
            self._wake_celery()

    def take_tasks(self, has_room: bool) -> None:
        had_room = self._has_room
        self._has_room = has_room
        if has_room and not had_room:
            self._wake_celery()

    def publish(self, batch: int, queue: str) -> None:
        if self._unsent.acquire(blocking=False):
            self._sender.submit(self._send, batch, queue)

    def note_delivery(self) -> None:
        """A task has come all the way, through Redis and Celery's pool."""
        self._unheard_seconds = 0

    def _wake_celery(self) -> None:
        if self._celery_consumer:
            self._celery_consumer.call_soon(self._update_subscriptions)

    def _update_subscriptions(self) -> None:
        if not self._consumer:
            return
        wanted = self._wanted | {self._own_queue}
        current = {queue.name for queue in self._consumer.queues}
        for name in current - wanted:
            self._consumer.cancel_by_queue(name)
        for name in wanted - current:
            self._consumer.add_queue(_queue(name))
            self._consumer.consume()

    def _send(self, batch: int, queue: str) -> None:
        """Runs on the sender's thread."""
        try:
            self._count_unheard_time()
            if self._unheard_seconds > UNHEARD_SECONDS:
                queue = self._own_queue
            app.send_task(WORK, [batch], queue=_queue(queue), ignore_result=True, retry=False)
            if self._unheard_seconds > DEAF_SECONDS:
                self._on_deaf()
        except REDIS_ERRORS:
            self._unheard_seconds = 0  # Redis is away, which is not deafness. The dispatcher asks again.
        except Exception:
            log.exception("cannot publish a task")
        finally:
            self._unsent.release()

    def _count_unheard_time(self) -> None:
        """A gap of over a second counts as one: the worker was idle or frozen, and expected nothing."""
        now = time.monotonic()
        self._unheard_seconds += min(now - self._sent_at, 1)
        self._sent_at = now
