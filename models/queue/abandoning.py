"""Failing a job that no worker can carry on, because it cannot be read or Postgres refuses what it writes."""

import contextlib
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import Connection, func, select, update
from sqlalchemy.exc import DBAPIError

from ...trail.redaction import Redactor
from ...trail.steps import Failure
from ..database import is_refusal
from ..selection import Selection
from ..tables import jobs
from . import appending

# The refused values may be absurd ones, which must not be refused a second time.
MOST_LOST_TOKENS = 10**12
MOST_LOST_COST = Decimal(10**6)


@dataclass(frozen=True)
class Abandonment:
    """Which attempt gives up its job, and why, in words."""

    job: int
    attempt: int
    reason: str
    # These two are the job's totals with the steps that could not be stored.
    tokens: int = 0
    cost: Decimal = Decimal(0)


def abandon(connection: Connection, abandonment: Abandonment, redactor: Redactor) -> None:
    """Like a worker's other writes, it is fenced by the attempt, and can be repeated."""
    job = jobs.c
    held = (job.id == abandonment.job) & (job.attempt == abandonment.attempt) & job.status.in_(("running", "queued"))
    if not connection.scalar(select(job.id).where(held).with_for_update(key_share=True)):
        return
    failure = Failure(redactor.text(abandonment.reason), "internal")
    try:
        with connection.begin_nested():
            _end_trail(connection, abandonment.job, failure, redactor)
    except DBAPIError as error:  # If Postgres refuses even this step, the job fails without it.
        if not is_refusal(error):
            raise
    unrecorded_tokens = min(abandonment.tokens, MOST_LOST_TOKENS) - job.tokens
    unrecorded_cost = min(abandonment.cost, MOST_LOST_COST) - job.cost
    changes = {
        "status": "failed",
        "error": failure.text,
        "finished_at": func.now(),
        "requested": None,
        "request": None,
        "lost_tokens": job.lost_tokens + func.greatest(job.reserved_tokens, unrecorded_tokens),
        "lost_cost": job.lost_cost + func.greatest(job.reserved_cost, unrecorded_cost),
        "reserved_tokens": 0,
        "reserved_cost": 0,
    }
    connection.execute(update(jobs).where(held).values(changes))


def _end_trail(connection: Connection, job: int, failure: Failure, redactor: Redactor) -> None:
    """A job whose own row cannot be read gets no step, since a trail begins with its question."""
    with contextlib.suppress(ValueError):
        for chunk in appending.locked_chunks(connection, Selection(ids=[job])):
            appending.append_steps(connection, chunk, [[*appending.opening(row), failure] for row in chunk], redactor)
