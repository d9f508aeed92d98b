"""`reactq retry`."""

from .common import steering

retry = steering.command(
    "retry", "Queued again", "failed or cancelled, and not yet retried", "Continue failed jobs as new jobs."
)
