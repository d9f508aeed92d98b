"""`reactq pause`."""

from .common import steering

pause = steering.command("pause", "Paused", "queued or running", "Stop starting calls. Those in flight finish.")
