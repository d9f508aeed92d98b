"""Finds the batch or the job that an id or a name refers to."""

import re

from ..agent.snapshot import Snapshot
from ..config.suggestions import nearest_name, suggest
from ..errors import InputError, NotFound
from ..models import batches
from ..models.reading import listing
from ..models.records import Batch, Job, batch_label
from ..models.selection import Selection
from .context import Context

BatchRef = Batch | str  # The string is a batch's id or its name.
JobRef = Job | int | str
Target = BatchRef | JobRef

_JOB_ID = re.compile("[0-9]{1,18}")  # More digits could overflow Postgres's bigint.


def job_id(target: object) -> int | None:
    """Returns None if the target does not name a job."""
    if isinstance(target, Job):
        return target.id
    if isinstance(target, Batch) or not _JOB_ID.fullmatch(str(target)):
        return None
    return int(str(target))


def find_job(context: Context, job: JobRef) -> Job:
    number = job_id(job)
    if number is None:
        raise InputError(f"{job!r} is not a job's id. `reactq jobs` lists them.")
    if found := jobs_by_id(context, [number]).get(number):
        return found
    if not context.servers.run(batches.read, limit=1):
        raise NotFound(f"There is no job {number}, nor any batch. For a bundle: `reactq show FILE {number}`.")
    raise NotFound(f"There is no job {number}. `reactq jobs` lists them.")


def jobs_by_id(context: Context, ids: list[int]) -> dict[int, Job]:
    """An id that no job has is left out."""
    with context.servers.transaction() as connection:
        return {job.id: job for job in listing.read_jobs(connection, Selection(ids=ids))}


def find_batch(context: Context, batch: BatchRef) -> Batch:
    """Returns the batch as it is now, even if a `Batch` is given."""
    return read_batch(context, find_batch_number(context, batch))


def read_batch(context: Context, number: int) -> Batch:
    return context.servers.run(batches.read, number)[0]


def find_batch_and_job(context: Context, target: Target) -> tuple[Batch, Job | None]:
    """Returns the batch that is named, or the job that is named with its batch."""
    if isinstance(target, Batch) or (isinstance(target, str) and job_id(target) is None):
        return find_batch(context, target), None
    job = find_job(context, target)
    return find_batch(context, job.batch), job


def find_own_batch(context: Context, batch: BatchRef) -> Batch:
    """An act may reach another project's batch by its id, but not by a name, which both projects may use."""
    found = find_batch(context, batch)
    if batch == found.name and not is_own(context, found):
        raise NotFound(f"This project has no batch {batch!r}. That of {found.project} has the id {found.id}.")
    return found


def find_batch_number(context: Context, batch: BatchRef) -> int:
    """A name is looked for in this project first, and then in the others."""
    if isinstance(batch, Batch):
        return batch.number
    number = context.servers.run(batches.find, str(batch), context.settings.project)
    if number is not None:
        return number
    elsewhere = context.servers.run(batches.named, str(batch))
    if not elsewhere:
        raise NotFound(f"There is no batch {batch!r}. {_hint_for_missing_batch(context, batch)}")
    if len(elsewhere) > 1:
        labels = ", ".join(map(batch_label, elsewhere))
        raise InputError(f"Several other projects have a batch named {batch!r}. Give its id: {labels}.")
    return elsewhere[0]


def _hint_for_missing_batch(context: Context, reference: str) -> str:
    if job_id(reference) is not None:
        return f"Batch ids start with b, as in b{reference}."
    if from_file := context.servers.run(batches.newest_of_file, reference):
        return f"The newest from a file of that name is {batch_label(from_file)}."
    if not batches.LOOKS_LIKE_AN_ID.fullmatch(reference):
        names = context.servers.run(batches.names)
        if nearest_name(reference, names):
            return suggest(reference, names)
    return "`reactq batches` lists them."


def is_own(context: Context, batch: Batch) -> bool:
    return batch.belongs_to(context.settings.project)


def snapshot_of(context: Context, batch: Batch) -> Snapshot:
    return context.servers.run(batches.snapshot, batch.snapshot)
