"""What someone who has waited for a job, or for a batch, is given once it has ended."""

from typing import Any

from ..errors import InputError, ReactqError
from ..models.records import batch_label
from .context import Context
from .inspecting import as_json, status
from .lookup import find_job


class NoResult(ReactqError):
    """There is nothing to give, and waiting longer would not change that."""

    code = "no_result"


class JobFailed(NoResult):
    """The job failed, or was cancelled."""


def result_of(context: Context, batch: int, job: int | None) -> dict[str, Any]:
    """Returns the job or, without one, the batch, as --json prints it."""
    try:
        found = status(context, batch_label(batch)) if job is None else find_job(context, job)
    except InputError as error:  # It has been pruned.
        raise NoResult(str(error)) from None
    result = as_json(found)
    if job is not None and result["status"] == "cancelled":
        raise JobFailed(f"Job {job} was cancelled.")
    if job is not None and result["status"] != "answered":
        raise JobFailed(f"Job {job} failed: {result['error']}")
    return result
