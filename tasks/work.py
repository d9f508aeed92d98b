"""The task that carries the work."""

from .celery import WORK, app
from .node import current_node


@app.task(name=WORK, ignore_result=True, shared=False)
def work(batch: int) -> int:
    """Claim some of a batch's jobs, and last until they have ended or parked. Returns how many that was."""
    return current_node().work(batch)
