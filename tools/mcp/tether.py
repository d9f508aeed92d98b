"""`python tether.py PARENT_PID COMMAND...` runs a command, and ends its whole process group once the parent is gone.

An MCP server should end when its input closes, but many do not, and a killed worker cannot end them itself.
"""

import contextlib
import os
import signal
import subprocess
import sys

GRACE_SECONDS = 2


def main() -> None:
    parent, command = int(sys.argv[1]), sys.argv[2:]
    try:
        child = subprocess.Popen(command)
    except OSError as error:
        sys.exit(f"its command cannot be run ({error.strerror})")
    while os.getppid() == parent and child.poll() is None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.wait(0.5)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.killpg(os.getpid(), signal.SIGTERM)  # the SDK starts this process as the leader of a new group
    with contextlib.suppress(subprocess.TimeoutExpired):
        child.wait(GRACE_SECONDS)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main()
