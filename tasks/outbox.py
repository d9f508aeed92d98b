"""Sends the outbox's messages: the results of public tasks, and the tasks that follow them.

Redis can be emptied at any moment. A key there holds a random *epoch*, so a new value shows that it has been. All that
was sent in an earlier epoch is then sent again, apart from the tasks that their workers are known to have taken.
"""

import logging
import uuid
from collections import defaultdict
from datetime import timedelta
from functools import cached_property
from typing import Any

from celery.utils.saferepr import saferepr
from kombu.transport.redis import PRIORITY_STEPS, Channel
from redis import Redis
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from ..errors import ReactqError
from ..models import database
from ..models.queue import outbox
from ..models.records import Row
from ..operations import endings
from ..operations.context import Context
from ..worker.broker import REDIS_ERRORS, SOCKET_SECONDS
from . import callbacks
from .celery import app
from .chore import Chore

log = logging.getLogger(__name__)
EPOCH_KEY = "reactq:epoch"
RESULTS_LAST = timedelta(days=1)  # Celery's default
IDLE_SECONDS = 1
BUSY_SECONDS = 0.1  # while any message waits
SENT_AT_ONCE = 50  # a crash repeats at most these
SHOWN_RESULT_CHARACTERS = 1024  # This is how much of a result Celery's own events carry.
LONGEST_QUEUE_READ = 1000  # reading a longer one would slow Redis for its other users


class Outbox(Chore):
    def __init__(self, context: Context, hostname: str) -> None:
        super().__init__(self._send_and_confirm)
        self._context = context
        self._hostname = hostname
        self._project = context.settings.project
        self._epoch: str | None = None
        self._is_failing = False

    @cached_property
    def _redis(self) -> Any:
        return Redis.from_url(app.redis_url, socket_timeout=SOCKET_SECONDS, socket_connect_timeout=SOCKET_SECONDS)

    def _send_and_confirm(self) -> float:
        run = self._context.servers.run
        try:
            epoch = self._current_epoch()
            if epoch != self._epoch:
                run(outbox.send_lost_again, self._project, epoch, RESULTS_LAST)
                self._epoch = epoch
            sent = run(self._send_due, epoch)
            if sent < SENT_AT_ONCE:
                self._confirm_taken(epoch)
            is_busy = sent > 0 or run(outbox.has_unsent, self._project)
        except Exception as error:  # whatever it was, the messages are still in Postgres
            if not self._is_failing:
                log.warning("cannot send callbacks for now", extra={"error": error})
            self._is_failing = True
            return IDLE_SECONDS
        self._is_failing = False
        if sent == SENT_AT_ONCE:
            return 0
        return BUSY_SECONDS if is_busy else IDLE_SECONDS

    def _current_epoch(self) -> str:
        _, epoch = self._redis.pipeline().set(EPOCH_KEY, uuid.uuid4().hex, nx=True).get(EPOCH_KEY).execute()
        return epoch.decode()

    def _send_due(self, connection: Connection, epoch: str) -> int:
        database.end_if_silent(connection, self._context.settings.lease_seconds)
        due = outbox.lock_due(connection, self._project, SENT_AT_ONCE)
        for chord in {message.chord for message in due if message.chord and not message.taken}:
            _restore_if_lost(connection, chord)
        for message in due:
            with callbacks.noting_published() as published:
                self._send(connection, message)
            outbox.mark_sent(connection, message.key, epoch, published)
        return len(due)

    def _send(self, connection: Connection, message: Row) -> None:
        try:
            result = endings.result_of(connection, message.batch, message.job)
        except endings.NoResult as error:
            return self._fail(message.key, message.body, error)
        except DBAPIError:
            raise
        except Exception as error:  # Otherwise it would undo this round, whose other messages would be sent for ever.
            unreadable = endings.NoResult(f"What is stored of it cannot be read ({type(error).__name__}).")
            return self._fail(message.key, message.body, unreadable)
        try:
            callbacks.succeed(message.key, message.body, result)
        except REDIS_ERRORS:
            raise
        except Exception as error:  # what was to follow cannot be sent, and must hold up no other message
            log.exception("cannot send a task's callbacks", extra={"task": message.key})
            rest = callbacks.without_successors(message.body)
            return self._fail(message.key, rest, ReactqError(f"What was to follow it cannot be sent: {error}"))
        self._announce("task-succeeded", message.key, result=saferepr(result, maxlen=SHOWN_RESULT_CHARACTERS))

    def _fail(self, task_id: str, kept: dict[str, Any], error: Exception) -> None:
        try:
            callbacks.fail(task_id, kept, error)
        except REDIS_ERRORS:
            raise
        except Exception:
            log.exception("cannot send a task's error callbacks", extra={"task": task_id})
        self._announce("task-failed", task_id, exception=repr(error))

    def _announce(self, event: str, task_id: str, **fields: Any) -> None:
        """Tell Flower, which has seen the task start and not yet end."""
        with app.events.default_dispatcher(self._hostname) as dispatcher:
            dispatcher.send(event, uuid=task_id, **fields)

    def _confirm_taken(self, epoch: str) -> None:
        run = self._context.servers.run
        together: dict[str, list[Row]] = defaultdict(list)  # a chord can only be sent again whole
        for message in run(outbox.not_yet_taken, self._project, epoch):
            together[message.chord or message.key].append(message)
        queues: dict[str, bytes | None] = {}
        taken: list[str] = []
        for messages in together.values():
            if self._have_left_redis(messages, queues):
                taken += [message.key for message in messages]
        if taken and self._current_epoch() == epoch:  # or they were not taken, but lost
            run(outbox.mark_taken, taken, epoch)

    def _have_left_redis(self, messages: list[Row], queues: dict[str, bytes | None]) -> bool:
        """`queues` holds the contents of those that have been read."""
        if messages[0].chord and _is_collecting(messages):
            return False
        for queue, task_id in (each for message in messages for each in message.published):
            if queue not in queues:
                queues[queue] = self._read_queue(queue)
            contents = queues[queue]
            if contents is None or task_id.encode() in contents:
                return False
        return True

    def _read_queue(self, queue: str) -> bytes | None:
        """All its messages, or None if there are too many. Celery keeps a list for each priority."""
        lists = [f"{queue}{Channel.sep}{priority}" if priority else queue for priority in PRIORITY_STEPS]
        if any(self._redis.llen(name) > LONGEST_QUEUE_READ for name in lists):
            return None
        return b"".join(message for name in lists for message in self._redis.lrange(name, 0, -1))


def _is_collecting(parts: list[Row]) -> bool:
    """Whether Redis still expects more of a chord. It drops the size once the chord has succeeded or failed."""
    chord = parts[0].chord
    if callbacks.chord_size(chord) is not None:
        return True
    was_size_ever_set = any(part.chord_size for part in parts)  # If not, the caller may still be sending parts.
    return not was_size_ever_set and callbacks.has_chord_results(chord)


def _restore_if_lost(connection: Connection, chord: str) -> None:
    """Redis loses a chord's size when it is emptied, or when a person takes longer than results last."""
    if callbacks.chord_size(chord) is None and (size := outbox.chord_size(connection, chord)):
        callbacks.restore_chord_size(chord, size)
        outbox.send_chord_again(connection, chord)
