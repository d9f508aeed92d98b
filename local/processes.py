"""Detach processes, and find them again by their command lines."""

import contextlib
import os
import signal
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import psutil

NOBODY = 65534  # the uid and gid of the user `nobody`
# A server outlives the command that started it, and has no use for that command's API keys.
INHERITED = ("PATH", "HOME", "TMPDIR", "PYTHONPATH", "LD_LIBRARY_PATH", "RAYON_NUM_THREADS")

Match = Callable[[list[str]], bool]  # a test of a process's command line


def clean_environment() -> dict[str, str]:
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    # Without a valid locale, Postgres refuses to start on macOS.
    return inherited | {"LC_ALL": "C", "NO_COLOR": "1"}


def detach(command: list[str], log: BinaryIO, folder: Path) -> int:
    """Run a command in a new session, and return its pid. The shell exits at once, so it is no child of ours."""
    shell = subprocess.run(
        ["/bin/sh", "-c", '"$@" >&2 & echo $!', "sh", *command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=log,
        cwd=folder,
        env=clean_environment(),
        umask=0o077,
        start_new_session=True,
        check=True,
    )
    return int(shell.stdout)


def find(match: Match) -> list[int]:
    """Return the pids of this user's processes whose command lines match."""
    users = {0, NOBODY} if os.geteuid() == 0 else {os.geteuid()}  # Root may run Postgres as nobody.
    found = []
    for pid in psutil.pids():
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(pid)
            if process.uids().effective in users and match(process.cmdline()):
                found.append(pid)
    return found


def send(number: signal.Signals, match: Match) -> list[int]:
    """Signal the processes that match, and return their pids."""
    pids = find(match)
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, number)
    return pids


def is_alive(pid: int) -> bool:
    # In a container without an init process, the dead stay as zombies. But a process shows as one as soon as its
    # first thread ends, while the others still hold its sockets.
    try:
        process = psutil.Process(pid)
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.NoSuchProcess:
        return False
