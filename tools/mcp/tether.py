"""`python tether.py PARENT_PID COMMAND...` runs a command, and ends its whole process group once the parent is gone.

An MCP server should end when its input closes, but many do not, and a killed worker cannot end them itself.
"""

import contextlib
import os
import signal
import subprocess
import sys

POLL_SECONDS = 0.5  # No signal tells a process portably that its parent is gone, so it looks this often.
GRACE_SECONDS = 2  # The command gets this long between SIGTERM and SIGKILL.


def main() -> None:
    parent = int(sys.argv[1])
    command = sys.argv[2:]
    try:
        child = subprocess.Popen(command)
    except OSError as error:
        sys.exit(f"its command cannot be run ({error.strerror})")
    while os.getppid() == parent and child.poll() is None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.wait(POLL_SECONDS)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.killpg(os.getpid(), signal.SIGTERM)  # The SDK starts this process as the leader of a new group.
    with contextlib.suppress(subprocess.TimeoutExpired):
        child.wait(GRACE_SECONDS)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main()
