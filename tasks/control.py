"""Commands for `celery -A reactq.tasks inspect` and `control`."""

from typing import Any

from celery.worker import control

from ..worker.broker import LOOK_FOR_WORK
from .node import current_node


@control.inspect_command()
def batches(state: Any) -> dict[str, dict[str, Any]]:
    """The batches that the worker serves, with its jobs in each, or why it cannot serve one."""
    return current_node().runtime.reports()


@control.inspect_command()
def active_queues(state: Any) -> list[dict[str, Any]]:
    """The queues that the worker reads."""
    # This replaces Celery's own command, which does not know of the work queues.
    public = state.consumer.task_consumer.queues if state.consumer.task_consumer else []
    return [dict(queue.as_dict(recurse=True)) for queue in (*public, *current_node().work_queues.joined)]


@control.control_command(name=LOOK_FOR_WORK)
def look_for_work(state: Any) -> dict[str, str]:
    """Look for new batches now, and not at the next heartbeat."""
    current_node().runtime.look_for_work()
    return control.ok("looking")
