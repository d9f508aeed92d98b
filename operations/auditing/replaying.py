"""Rebuilds a job's requests and decisions from its trail."""

from ...audit import replay
from ...models import lineages
from ...models.reading import listing
from ..context import Context
from ..lookup import JobRef, Target, find_batch, find_batch_and_job, find_job, snapshot_of


def rebuild_request(context: Context, job: JobRef, number: int) -> replay.RebuiltRequest:
    """`number` counts the job's model calls from 1."""
    found = find_job(context, job)
    leader = snapshot_of(context, find_batch(context, found.batch))
    with context.servers.transaction() as connection:
        return replay.nth_request(leader, next(lineages.recorded_jobs(connection, [found.id])), number)


def replay_decisions(context: Context, target: Target) -> replay.Replay:
    batch, job = find_batch_and_job(context, target)
    leader = snapshot_of(context, batch)
    with context.servers.transaction() as connection:
        pages = [[job.id]] if job else listing.pages_of_ids(connection, batch.number)
        recorded = (each for page in pages for each in lineages.recorded_jobs(connection, page))
        return replay.replay_all(leader, recorded)
