"""Inside each of Celery's pool processes: the event loop, and the task that hands it turns."""

import logging
import os
import signal
import threading
from pathlib import Path
from typing import Any

from celery import current_app, shared_task, signals

from ..config import Settings
from ..upstream.providers import known_secrets
from ..worker.runtime import Assignment, Runtime
from . import logs
from .app import WORK, send_turns

log = logging.getLogger(__name__)
STOPPING = "stopping"  # a file in the node's folder, beside one for each process, named by its pid
_runtime: Runtime | None = None


@shared_task(name=WORK)
def work(batch: int) -> None:
    if runtime := _runtime:
        # The pool replaces any handler that is set earlier than this with one that drops the calls in flight.
        signal.signal(signal.SIGTERM, lambda *_: runtime.stop())
        runtime.take_turn(batch)


@signals.setup_logging.connect
def _keep_our_logging(**_: Any) -> None:
    """That there is a receiver tells Celery to leave logging alone."""


@signals.worker_process_init.connect
def _start_runtime(**_: Any) -> None:
    global _runtime
    app = current_app._get_current_object()  # pyright: ignore[reportAttributeAccessIssue, reportFunctionMemberAccess]
    node = app.conf.reactq_node
    folder = Path(node["folder"])
    settings = Settings.model_validate(node["settings"])
    logs.set_up(known_secrets(settings), node["quiet"])
    pulse = folder / str(os.getpid())
    assignment = Assignment(settings, node["queue"], node["concurrency"], node["only_batch"])

    def touch_pulse() -> bool:
        pulse.touch()
        return not (folder / STOPPING).exists()

    runtime = _runtime = Runtime(assignment, lambda batch: send_turns(app, batch, [node["queue"]]), touch_pulse)

    def serve() -> None:
        try:
            runtime.run()
        except BaseException:
            log.exception("a worker process failed")
            os._exit(1)
        pulse.unlink(missing_ok=True)
        if not (folder / STOPPING).exists():
            os._exit(0)  # only this process was told to stop, and Celery will replace it

    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)  # the node hears them too, and says when to stop
    # Known to the node before it takes any job, so that the node cannot stop without waiting for it.
    pulse.touch()
    os.utime(pulse, (0, 0))
    if (folder / STOPPING).exists():
        pulse.unlink()
    else:
        threading.Thread(target=serve, daemon=True).start()
