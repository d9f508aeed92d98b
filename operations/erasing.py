"""Erases the text of jobs, and every copy of it."""

from collections.abc import Callable
from itertools import islice

import redis

from ..audit.proof.notary import BrokenRecord
from ..errors import InputError, ReactqError
from ..models.records import batch_number
from ..models.retention import copies, erasing
from ..models.retention.copies import Erasure
from ..trail.steps import Erased
from .actor import Actor
from .confirming import require_confirmation
from .context import Context
from .lookup import find_batch, is_own
from .phrases import first_few
from .sealing import make_first_key
from .selecting import Filters, Targets, select_jobs
from .workers import release_jobs_of_dead_workers

# All keys of these two kinds are deleted. They are digests, so one job's cannot be told from another's, and losing
# them costs only time.
REDIS_COPIES = ("reactq:cache:*", "reactq:live:*")
KEYS_PER_COMMAND = 1000  # Redis serves no one else during a command, so each is kept short.
REDIS_CONNECT_SECONDS = 5
REDIS_REPLY_SECONDS = 30  # A thousand cached results can be slow to free.


def erase(
    context: Context,
    actor: Actor,
    targets: Targets,
    filters: Filters,
    reason: str | None,
    confirm: Callable[[Erasure], object] | None,
) -> Erasure:
    selection = select_jobs(context, targets, filters, for_act=True)
    release_jobs_of_dead_workers(context)
    context.servers.check_redis()
    plan = context.servers.run(copies.plan, selection)
    if unmatched := context.servers.run(copies.without_known_rows, selection, plan.jobs):
        context.say(
            f"An earlier reactq did not keep the replaced rows of some jobs ({first_few(unmatched)}), so --where "
            "cannot tell whose they are. Look at them with `reactq jobs`, and erase any by id."
        )
    if not plan.jobs:
        raise InputError("No jobs match.")
    for label in plan.batches:
        batch = find_batch(context, label)
        if not is_own(context, batch):
            context.say(f"This reaches {batch.id}, which belongs to the project {batch.project}.")
    if confirm:
        require_confirmation(confirm, plan)

    for label in plan.batches:
        _record_any_tampering(context, label)
    context.servers.run(erasing.erase, selection, plan, Erased(actor.name, reason), context.redactor)
    for label in plan.batches:
        _seal_erasure(context, label)
    _empty_caches(context)
    return plan


def _record_any_tampering(context: Context, label: str) -> None:
    """Text may be erased from a batch that was tampered with, but that must not make it pass verification."""
    # Any key is trusted here, because erasing does not hide whose key sealed the batch.
    with context.notary.verified_view(batch_number(label), trusted=None) as (_, verdict):
        if not any(problem["job"] for problem in verdict.problems):
            return
    make_first_key(context)
    if not context.notary.keys.exists():
        raise BrokenRecord(
            f"{label} fails verification, and erasing could hide that. Nothing was erased. Run this where the "
            "signing key is, which records the failure first."
        )
    context.notary.record_as_broken(batch_number(label))
    context.say(f"Warning: {label} fails verification. Its seal now says so for good.")


def _seal_erasure(context: Context, label: str) -> None:
    """Even a running batch is sealed at once, because the old seal's digests could confirm a guess at the text."""
    try:
        make_first_key(context)
        context.notary.seal(batch_number(label))
    except (ReactqError, OSError) as error:
        context.say(f"Warning: the erasure in {label} is left unsealed. {error}")


def _empty_caches(context: Context) -> None:
    try:
        with redis.Redis.from_url(
            context.servers.redis_url, socket_connect_timeout=REDIS_CONNECT_SECONDS, socket_timeout=REDIS_REPLY_SECONDS
        ) as store:
            for pattern in REDIS_COPIES:
                keys = store.scan_iter(pattern, count=KEYS_PER_COMMAND)
                while chunk := list(islice(keys, KEYS_PER_COMMAND)):
                    store.delete(*chunk)
    except (redis.RedisError, OSError):
        raise ReactqError("The text is gone from Postgres, but Redis went away. Erase again.") from None
