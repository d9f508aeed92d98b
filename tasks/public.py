"""The tasks that other Celery apps send: `reactq.ask` and `reactq.wait`.

Each puts what is to follow it in the outbox, and gives up its thread. `outbox.py` ends it when its job or batch ends.
"""

import time
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NoReturn

from celery import Task
from celery.exceptions import Ignore, Reject
from psycopg.errors import ReadOnlySqlTransaction
from redis import RedisError
from sqlalchemy import Connection

from ..errors import InputError, ReactqError
from ..models import database
from ..models.queue import outbox, workers
from ..models.records import DEFAULT_QUEUE, batch_number
from ..operations.actor import Actor
from ..operations.agent_setup.preparing import PreparedAgent, prepare_agent
from ..operations.lookup import find_batch, is_own
from ..operations.servers import DatabaseAway
from ..operations.submitting.submit import submit_question
from . import callbacks
from .celery import ASK, WAIT, app
from .node import current_node

RETRY_SECONDS = 1  # while a server is away
Subject = tuple[int, int | None]  # the batch, and the job if only that is waited for


class PublicTask(Task):
    acks_late = True  # Its message is acknowledged only once it is in Postgres.
    throws = (InputError,)  # Bad input is for the caller to see, and is no traceback in the worker's log.

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return self.run(*args, **kwargs)
        except (ReactqError, RedisError) as error:
            if _will_pass(error):
                time.sleep(RETRY_SECONDS)
                raise Reject(error, requeue=True) from None
            # The error may quote the caller's arguments, and goes to Redis and to Flower.
            raise type(error)(current_node().context.redactor.text(str(error))) from None


def project_queue(project: str) -> str:
    """The queue of one project's public tasks, for where several share a broker."""
    return f"{DEFAULT_QUEUE}:{project}"


@app.task(name=ASK, base=PublicTask, bind=True, shared=False)
def ask(task: Task, question: str, row: Mapping[str, Any] | None = None, agent: str | None = None) -> NoReturn:
    """Answer one question. Its result is the job."""
    context = current_node().context
    if not isinstance(question, str):
        raise InputError(f"A question is text, and this is a {type(question).__name__}.")
    if not isinstance(row, Mapping | None) or not isinstance(agent, str | None):
        raise InputError("row takes columns and their values, and agent the name of one in reactq.toml.")
    prepared = _prepared(agent or "default")

    def submit(connection: Connection) -> Subject:
        actor = Actor(f"celery:{task.request.origin}")
        job = submit_question(context, actor, connection, prepared, question, row or {})
        return batch_number(job.batch), job.id

    _end_later(task, submit)


@app.task(name=WAIT, base=PublicTask, bind=True, shared=False)
def wait(task: Task, batch: str) -> NoReturn:
    """Wait for a batch, by its id or its name. Its result is the batch."""
    context = current_node().context
    if not isinstance(batch, str):
        raise InputError(f"wait takes a batch's id or name, as in b1, and this is a {type(batch).__name__}.")
    found = find_batch(context, batch)
    if not is_own(context, found):
        raise InputError(f"{found.id} belongs to another project.")
    _end_later(task, lambda _: (found.number, None))


@cache
def _prepared(agent: str) -> PreparedAgent:
    """A worker reads its settings once, so it prepares each agent once."""
    return prepare_agent(current_node().context, {"agent": agent}, fleet=True)


def _end_later(task: Task, make_subject: Callable[[Connection], Subject]) -> NoReturn:
    node = current_node()
    node.context.servers.run(_store, task.request, make_subject)
    node.runtime.look_for_work()
    node.outbox.wake()
    raise Ignore


def _will_pass(error: Exception) -> bool:
    """Waiting is not failing: a server that is away, or takes no writes for now, only delays the task."""
    return isinstance(error, DatabaseAway | RedisError) or isinstance(error.__cause__, ReadOnlySqlTransaction)


def _store(connection: Connection, request: Any, make_subject: Callable[[Connection], Subject]) -> None:
    """One commit has the job and what is to follow it, so a message that comes twice finds both, or neither."""
    settings = current_node().context.settings
    database.end_if_silent(connection, settings.lease_seconds)
    chord = request.group if request.chord else None
    size = callbacks.chord_size(chord) if chord else None
    if not outbox.add(connection, request.id, settings.project, callbacks.what_to_keep(request), chord, size):
        return outbox.send_again(connection, request.id)
    if request.delivery_info["routing_key"] == DEFAULT_QUEUE:
        _refuse_if_ambiguous(connection, settings.project)
    outbox.follow(connection, request.id, *make_subject(connection))


def _refuse_if_ambiguous(connection: Connection, project: str) -> None:
    """The task came to this project by chance, and another's agent, tools and money may have been meant."""
    fleet = [worker for worker in workers.alive(connection) if worker.only_batch is None]
    projects = {worker.project or "" for worker in fleet if DEFAULT_QUEUE in worker.queues} | {project}
    if len(projects) > 1:
        queues = " or ".join(repr(project_queue(each)) for each in sorted(projects))
        raise InputError(f"Workers of several projects read the queue {DEFAULT_QUEUE}. Send the task to {queues}.")
