"""A Celery node: `python -m reactq.tasks.node`, started by `client.workers` with one line of JSON on standard input.

It stops when that input closes, so it outlives no parent. Celery's own shutdown does not wait for jobs that were
handed to an event loop, so the node drains its processes itself.
"""

import contextlib
import json
import logging
import os
import resource
import select
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path

import psutil

from ..config import Settings
from ..upstream.providers import known_secrets
from . import logs, work
from .app import make_app

log = logging.getLogger("reactq.tasks.node")
TICK = 0.25


class Supervisor:
    def __init__(self, folder: Path, patience: float, parent: int) -> None:
        self.told_to_stop = False
        self._folder = folder
        self._patience = patience
        self._parent = parent
        self._pulses: dict[int, float] = {}
        self._silence: Counter[int] = Counter()

    def run(self) -> None:
        while not self.told_to_stop and not select.select([self._parent], [], [], TICK)[0]:
            self._kill_stuck_processes(TICK)
        (self._folder / work.STOPPING).touch()
        while self._processes():
            time.sleep(0.01)
            self._kill_stuck_processes(0.01)
        for process in psutil.Process().children():
            with contextlib.suppress(psutil.Error):
                process.kill()
        shutil.rmtree(self._folder, ignore_errors=True)
        os._exit(0)

    def _processes(self) -> list[psutil.Process]:
        found: list[psutil.Process] = []
        for pulse in self._folder.glob("[0-9]*"):
            with contextlib.suppress(psutil.Error):
                process = psutil.Process(int(pulse.name))
                if process.ppid() == os.getpid() and process.status() != psutil.STATUS_ZOMBIE:
                    found.append(process)
                    continue
            pulse.unlink(missing_ok=True)
        return found

    def _kill_stuck_processes(self, elapsed: float) -> None:
        """A tool can block a process's event loop for good. Time is counted in ticks, so a laptop's sleep is none."""
        for process in self._processes():
            with contextlib.suppress(OSError, psutil.Error):
                pid, pulse = process.pid, (self._folder / str(process.pid)).stat().st_mtime
                still = pulse > 0 and pulse == self._pulses.get(pid)  # 0 while it imports its tools
                self._pulses[pid] = pulse
                self._silence[pid] = self._silence[pid] + round(elapsed * 1000) if still else 0
                if self._silence[pid] > self._patience * 1000:
                    log.warning("killed a process whose event loop was blocked", extra={"killed": pid})
                    process.kill()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to interpret
    if not (line := sys.stdin.readline()):
        return
    node = json.loads(line)
    parent = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    settings = Settings.model_validate(node["settings"])
    logs.set_up(known_secrets(settings), node["quiet"])
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError, OSError):  # each call in flight holds a socket
        resource.setrlimit(resource.RLIMIT_NOFILE, (65536 if most_files < 0 else min(most_files, 65536), most_files))

    node["folder"] = tempfile.mkdtemp(prefix="reactq-node-")
    supervisor = Supervisor(Path(node["folder"]), settings.lease_seconds, parent)
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:  # nohup is respected
            signal.signal(number, lambda *_: setattr(supervisor, "told_to_stop", True))
    threading.Thread(target=supervisor.run, daemon=True).start()

    app = make_app(str(settings.redis_url))
    app.conf.update(reactq_node=node, imports=[work.__name__], task_default_queue=node["queue"])
    app.set_current()
    quietly = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
    app.WorkController(hostname=node["queue"], concurrency=node["processes"], pool="prefork", **quietly).start()  # pyright: ignore
    sys.exit(1)


if __name__ == "__main__":
    main()
