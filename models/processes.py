"""Whether a worker's process is known to have ended, which need not wait for its lease to run out."""

import socket
from functools import cache
from pathlib import Path
from typing import Any

import psutil


@cache
def pid_space() -> str:
    """A name that two processes share only if they can see each other's pids."""
    namespace = Path("/proc/self/ns/pid")
    boot = Path("/proc/sys/kernel/random/boot_id")
    if namespace.exists() and boot.exists():
        return f"{boot.read_text().strip()} {namespace.stat().st_ino}"
    return f"{socket.gethostname()} {psutil.boot_time():.0f}"


def known_dead(worker: Any) -> bool:
    """`worker` is anything with its `pid` and `pid_space`."""
    if worker.pid_space != pid_space():
        return False
    try:
        return psutil.Process(worker.pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return not psutil.pid_exists(worker.pid)  # /proc may hide other users' processes.
    except psutil.AccessDenied:
        return False
