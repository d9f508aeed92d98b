"""One worker process: a Celery worker on the main thread, and the jobs' event loop on another.

`launch.py` starts it, and its orders come as one line of JSON on standard input. It drains and ends when that input
closes, so it outlives no parent. Celery's prefork pool is not used: a task that returns at once leaves its child idle,
and the pool then gives nearly every message to that same child.
"""

import contextlib
import json
import logging
import os
import resource
import signal
import sys
import threading
import uuid
from pathlib import Path
from typing import Any

from celery import Celery

from ..config.settings import Settings
from ..models.database import WrongSchema
from ..upstream.providers.provider import known_secrets
from ..worker import streams
from ..worker.runtime import Assignment, Runtime
from . import logs
from .app import WORK, make_app, send_turns, worker_queue
from .sealer import Sealer

log = logging.getLogger(__name__)


def main() -> None:
    # The parent reads both, and what a tool prints must not fail if the parent is killed.
    streams.forgive_stdout()
    streams.forgive_stderr()
    parent = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    if not (line := parent.readline()):
        return
    orders = json.loads(line)
    os.environ.clear()  # what it inherited may have been lent to another project's tool at that moment
    os.environ.update(orders["environment"])
    settings = Settings.model_validate(orders["settings"])
    logs.set_up(known_secrets(settings), quiet=orders["only_batch"] is not None)
    _allow_many_sockets()
    _leave_another_project(settings.folder)
    if any(path.stem in sys.stdlib_module_names for path in Path().glob("*.py")):
        os.environ["PYTHONSAFEPATH"] = "1"  # or a user's email.py would break the processes that anyio starts

    queue, pulse_pipe = f"worker-{uuid.uuid4().hex[:12]}", int(sys.argv[1])
    os.set_blocking(pulse_pipe, False)
    os.set_inheritable(pulse_pipe, False)

    def pulse(trouble: str) -> None:
        with contextlib.suppress(OSError):
            os.write(pulse_pipe, f"{trouble}\n".encode(errors="replace"))

    app = make_app(str(settings.redis_url))
    assignment = Assignment(settings, queue, orders["concurrency"], orders["only_batch"])
    sealer = Sealer(settings, serves_all=assignment.only_batch is None)

    def send_turn(batch: int) -> None:
        sealer.watch(batch)  # here too, since without Redis the turn never arrives
        send_turns(app, batch, [queue])

    runtime = Runtime(assignment, send_turn, pulse)

    @app.task(name=WORK)
    def work(batch: int) -> None:
        sealer.watch(batch)
        runtime.take_turn(batch)

    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:  # nohup is respected
            signal.signal(number, lambda *_: runtime.stop())
    threading.Thread(target=lambda: (parent.read(), runtime.stop()), daemon=True).start()
    celery_failed = threading.Event()
    threading.Thread(target=_run_then_exit, args=[runtime, sealer, celery_failed], daemon=True).start()
    try:
        _consume(app, queue)
    except Exception:
        log.exception("Celery stopped")
        celery_failed.set()
    finally:
        runtime.stop()  # even if Celery gives up, the calls in flight are recorded first
        threading.Event().wait()


def _leave_another_project(own: Path) -> None:
    """Or a tool's relative paths would reach that project's files."""
    are_projects = os.path.exists("reactq.toml") and os.path.exists(own / "reactq.toml")
    if are_projects and not own.resolve().is_relative_to(Path.cwd()):
        os.chdir(own)


def _allow_many_sockets() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (65536 if most < 0 else min(most, 65536), most))


def _run_then_exit(runtime: Runtime, sealer: Sealer, celery_failed: threading.Event) -> None:
    """Exits without Celery's shutdown, which has nothing to save, and without waiting for a hung tool's thread."""
    code = 0
    try:
        runtime.run()
        sealer.stop()
    except* WrongSchema as errors:
        log.error("cannot serve this database", extra={"reason": errors.exceptions[0]})
        code = os.EX_CONFIG
    except* BaseException:
        log.exception("a worker process failed")
        code = 1
    with contextlib.suppress(OSError, ValueError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(os.EX_SOFTWARE if celery_failed.is_set() else code)


def _consume(app: Celery, queue: str) -> None:
    app.conf.update(task_queues=[worker_queue(queue)], task_default_queue=queue)
    controller: Any = app.WorkController
    controller(hostname=queue, pool="solo", without_gossip=True, without_mingle=True, without_heartbeat=True).start()
