"""What someone who has waited for a job, or for a batch, is given once it has ended."""

from typing import Any

from sqlalchemy import Connection

from ..errors import ReactqError
from ..models import batches
from ..models.reading import listing
from ..models.records import batch_label
from ..models.selection import Selection
from .inspecting import as_json, with_status


class NoResult(ReactqError):
    """There is nothing to give, and waiting longer would not change that."""

    code = "no_result"


class JobFailed(NoResult):
    """The job failed, or was cancelled."""


def result_of(connection: Connection, batch: int, job: int | None) -> dict[str, Any]:
    """Returns the job or, without one, the batch, as --json prints it."""
    found = batches.read(connection, batch)
    if not found:
        raise NoResult(f"{batch_label(batch)} has been pruned.")
    if job is None:
        return as_json(with_status(connection, found[0], has_own_workers=False))
    [ended] = listing.read_jobs(connection, Selection(ids=[job]))
    if ended.status == "cancelled":
        raise JobFailed(f"Job {job} was cancelled.")
    if ended.status != "answered":
        raise JobFailed(f"Job {job} failed: {ended.error}")
    return as_json(ended)
