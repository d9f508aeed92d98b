"""Makes a Celery worker one of reactq's, whether `celery worker`, `reactq worker` or `reactq run` started it."""

import contextlib
import gc
import os
import resource
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from celery import bootsteps, signals

from ..models.records import DEFAULT_QUEUE
from ..operations import workers
from ..operations.context import Context
from ..tools.printing import printing_redacted
from ..worker.assignment import Assignment
from .celery import app, plain_errors
from .consumer import Pool
from .node import Node, current_node
from .public import project_queue

MOST_OPEN_FILES = 65536  # each call in flight has a socket
# Jobs make many short-lived objects and few cycles, so the collector need not run as often as it does by default.
GC_THRESHOLDS = (100_000, 20, 20)


class NodeStep(bootsteps.StartStopStep):
    """Starts the node before Celery takes any task, and stops it as part of a warm shutdown."""

    requires = ("celery.worker.components:Pool",)

    def __init__(
        self, worker: Any, assignment: Assignment | None = None, pulse: Callable[[str], None] | None = None, **_: Any
    ) -> None:
        """A supervisor passes `assignment` and `pulse`. Otherwise Celery's own flags say what to do."""
        context = Context(app.settings)
        self._is_supervised = assignment is not None
        with plain_errors():
            self._assignment = assignment or _assignment_from_flags(worker, context)
        self._node = worker.node = Node(self._assignment, context, worker.hostname, pulse)
        worker.pool_cls = Pool  # whatever --pool says: the jobs run on an event loop in this process
        worker.options.update(without_gossip=True, without_mingle=True)  # workers know each other through Postgres
        _choose_public_queues(self._assignment)

    def start(self, parent: Any) -> None:
        _prepare_process(self._assignment.settings.folder)
        if not self._is_supervised:  # a supervisor does both for its processes
            os.environ.update(app.settings.environment)
            self._node.before_exit.enter_context(printing_redacted(self._node.context.redactor))
        # Celery itself would first wait for Redis, while jobs went on making calls.
        signals.worker_shutting_down.connect(self._on_signal)
        self._node.start()

    def close(self, parent: Any) -> None:
        self._node.runtime.stop()

    def stop(self, parent: Any) -> None:
        self._node.join()
        self._node.before_exit.close()

    def terminate(self, parent: Any) -> None:
        """A cold shutdown abandons the calls in flight, as a crash would."""
        self._node.exit_code = 1
        self._node.exit()

    def _on_signal(self, how: str, **_: Any) -> None:
        if how == "Cold":  # It may be a second Ctrl-C, with Celery still waiting in the warm shutdown of the first.
            self.terminate(None)
        self._node.runtime.stop()


class WorkQueuesStep(bootsteps.StartStopStep):
    """Celery runs a consumer's steps again each time that it connects to Redis."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def start(self, parent: Any) -> None:
        current_node().work_queues.connect(parent)

    def stop(self, parent: Any) -> None:
        current_node().work_queues.disconnect(parent)

    shutdown = stop


def _assignment_from_flags(worker: Any, context: Context) -> Assignment:
    return workers.fleet_assignment(context, worker.concurrency, list(app.amqp.queues.consume_from))


def _choose_public_queues(assignment: Assignment) -> None:
    """A name given to -Q is one of reactq's queues. Celery's own of that name may be another app's, and is not read."""
    queues = app.amqp.queues
    queues.deselect(list(queues.consume_from))
    if assignment.is_in_fleet and DEFAULT_QUEUE in assignment.queues:
        queues.select([DEFAULT_QUEUE, project_queue(assignment.settings.project)])


def _prepare_process(folder: Path) -> None:
    _allow_many_sockets()
    _leave_another_project(folder)
    if any(path.stem in sys.stdlib_module_names for path in Path().glob("*.py")):
        os.environ["PYTHONSAFEPATH"] = "1"  # or a user's email.py would break the processes that run tools apart
    gc.freeze()  # what has been imported stays for good, and need never be walked
    gc.set_threshold(*GC_THRESHOLDS)
    gc.enable()


def _allow_many_sockets() -> None:
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_OPEN_FILES if hard_limit == resource.RLIM_INFINITY else min(hard_limit, MOST_OPEN_FILES)
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard_limit))


def _leave_another_project(own: Path) -> None:
    """In another project's folder, a tool's relative paths would reach that project's files."""
    are_projects = os.path.exists("reactq.toml") and os.path.exists(own / "reactq.toml")
    if are_projects and not own.resolve().is_relative_to(Path.cwd()):
        os.chdir(own)


app.steps["worker"].add(NodeStep)
app.steps["consumer"].add(WorkQueuesStep)
