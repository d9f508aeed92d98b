"""`reactq pause`."""

from . import steering

pause = steering.command("pause", "Paused", "queued or running", "Stop starting calls. Those in flight finish.")
