"""Ends a public task long after its message was taken: stores its result, and sends on what was to follow it.

Celery does this itself for a task that returns. These are the same steps, from what the outbox has kept of the request.
"""

import contextlib
import threading
from collections.abc import Iterator
from typing import Any

from celery import signals
from celery.app.task import Context as TaskRequest
from celery.backends.redis import RedisBackend

from .celery import app

# The parts of a task's request that say where its result goes and what follows it. Its arguments are not among them.
_KEPT = (
    "root_id",
    "parent_id",
    "reply_to",
    "correlation_id",
    "ignore_result",
    "callbacks",
    "errbacks",
    "chain",
    "chord",
    "group",
    "group_index",
)


def what_to_keep(request: TaskRequest) -> dict[str, Any]:
    return {name: request.get(name) for name in _KEPT if request.get(name) is not None}


def without_successors(kept: dict[str, Any]) -> dict[str, Any]:
    """For when they cannot be sent. The error callbacks, and any chord, must still hear of that."""
    return {name: value for name, value in kept.items() if name not in ("callbacks", "chain")}


def succeed(task_id: str, kept: dict[str, Any], result: Any) -> None:
    request = _request(task_id, kept)
    origin = {"parent_id": task_id, "root_id": request.root_id or task_id}
    for callback in request.callbacks or []:
        app.signature(callback).apply_async((result,), **origin)
    if request.chain:
        *later, following = request.chain  # Celery keeps a chain in reverse
        app.signature(following).apply_async((result,), chain=later, **origin)
    app.backend.mark_as_done(task_id, result, request=request)


def fail(task_id: str, kept: dict[str, Any], error: Exception) -> None:
    app.backend.mark_as_failure(task_id, error, request=_request(task_id, kept))


def _request(task_id: str, kept: dict[str, Any]) -> Any:
    return TaskRequest(kept, id=task_id, delivery_info={})


@contextlib.contextmanager
def noting_published() -> Iterator[list[tuple[str, str]]]:
    """Collects the queue and the id of each task that this thread publishes within the block."""
    published: list[tuple[str, str]] = []
    thread = threading.get_ident()

    def note(routing_key: str, headers: dict[str, Any], **_: Any) -> None:
        if threading.get_ident() == thread:
            published.append((routing_key, headers["id"]))

    signals.after_task_publish.connect(note)
    try:
        yield published
    finally:
        signals.after_task_publish.disconnect(note)


def chord_size(chord: str) -> int | None:
    """How many parts Redis expects of a chord. The caller sets it just before it sends the last one."""
    size = _chord_value(chord, ".s", "get")
    return int(size) if size else None


def restore_chord_size(chord: str, size: int) -> None:
    app.backend.set_chord_size(chord, size)


def has_chord_results(chord: str) -> bool:
    return bool(_chord_value(chord, ".j", "exists"))


def _chord_value(chord: str, suffix: str, command: str) -> Any:
    backend = app.backend
    if not isinstance(backend, RedisBackend):  # the others do not keep a chord where emptying Redis would lose it
        return None
    return backend.client.execute_command(command, backend.get_key_for_group(chord, suffix))
