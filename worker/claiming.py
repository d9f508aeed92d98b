"""Taking a batch's next jobs from Postgres. One that Postgres refuses fails alone, and holds up no other."""

from ..models.queue import claims
from ..models.queue.abandoning import Abandonment
from .store import DATABASE_ERRORS, Store, describe, is_passing

LARGEST_CLAIM = 64  # a larger one saves little more, and spreads a batch less evenly over workers


async def claim_jobs(store: Store, worker: int, batch: int, most: int, delegates: bool) -> list[claims.Claimed]:
    """`delegates` says whether the batch's agent can have child jobs."""
    try:
        return await store.statement(claims.claim, batch, worker, most, delegates)
    except DATABASE_ERRORS as error:
        if is_passing(error):
            raise
    return await _claim_one_by_one(store, worker, batch, most, delegates)


async def _claim_one_by_one(store: Store, worker: int, batch: int, most: int, delegates: bool) -> list[claims.Claimed]:
    claimed: list[claims.Claimed] = []
    # It looks further than it needs, since some of these will be refused.
    for job in await store.statement(claims.next_in_queue, batch, most + LARGEST_CLAIM, delegates):
        try:
            claimed += await store.statement(claims.claim_one, batch, worker, job.id)
        except DATABASE_ERRORS as error:
            if is_passing(error):
                raise
            await store.abandon(Abandonment(job.id, job.attempt, f"Postgres refused to start it: {describe(error)}"))
        if len(claimed) == most:
            break
    return claimed
