"""Whether a worker's process is known to have ended, which need not wait for its lease to run out."""

import socket
from functools import cache
from pathlib import Path
from typing import Any

import psutil


@cache
def pid_space() -> str:
    """The same for two processes only if they can see each other's pids."""
    namespace, boot = Path("/proc/self/ns/pid"), Path("/proc/sys/kernel/random/boot_id")
    if namespace.exists() and boot.exists():
        return f"{boot.read_text().strip()} {namespace.stat().st_ino}"
    return f"{socket.gethostname()} {psutil.boot_time():.0f}"


def known_dead(worker: Any) -> bool:
    if worker.pid_space != pid_space():
        return False
    try:
        return psutil.Process(worker.pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return not psutil.pid_exists(worker.pid)  # /proc may hide other users' processes
    except psutil.AccessDenied:
        return False
