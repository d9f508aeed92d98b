"""The client's two ways to take something out of the record: erase and prune."""

from collections.abc import Callable
from datetime import datetime
from itertools import islice
from typing import Unpack

from ..errors import InputError, ReactqError
from ..models import copies, erasing, pruning, workers
from ..models.copies import Erasure
from ..models.pruning import Pruning
from ..models.records import batch_number
from ..trail.steps import Erased
from .base import BatchRef, Filters, Target
from .proving import Proving
from .submitting import who

# Their keys are digests, so one job's entries cannot be told from another's. Both are only ever a saving.
REDIS_COPIES = ("reactq:cache:*", "reactq:live:*")


class Erasing(Proving):
    def erase(
        self,
        *targets: Target,
        reason: str | None = None,
        confirm: Callable[[Erasure], None] | None = None,
        **filters: Unpack[Filters],
    ) -> Erasure:
        """Remove the jobs' text and every copy of it, for good. `confirm` is shown the plan, and raises to stop."""
        selection = self._select_some(targets, **filters)
        self.servers.run(workers.sweep)  # a killed worker's jobs would count as running
        self.servers.check_redis()
        plan = self.servers.run(copies.plan, selection)
        if not plan.jobs:
            raise InputError("No jobs match.")
        if confirm:
            confirm(plan)
        self.servers.run(erasing.erase, selection, plan, Erased(who(), reason), self.redactor)
        for label in plan.batches:
            self._seal_erasure(label)
        self._empty_caches()
        return plan

    def _seal_erasure(self, label: str) -> None:
        """Even in a batch that is at work: until then, the old seal's digests could confirm a guess at the text."""
        try:
            self.seal(label)
        except (ReactqError, OSError) as error:
            self._say(f"Warning: the erasure in {label} is left unsealed. {error}")

    def _empty_caches(self) -> None:
        import redis

        try:
            with redis.Redis.from_url(self.servers.redis_url, socket_connect_timeout=5, socket_timeout=30) as store:
                for pattern in REDIS_COPIES:
                    keys = store.scan_iter(pattern, count=1000)
                    while some := list(islice(keys, 1000)):
                        store.delete(*some)
        except (redis.RedisError, OSError):
            raise ReactqError("The text is gone from Postgres, but Redis went away. Erase again.") from None

    def prune(
        self,
        *batches: BatchRef,
        before: datetime | None = None,
        reason: str | None = None,
        confirm: Callable[[Pruning], None] | None = None,
    ) -> Pruning:
        """Drop the named batches, or those idle since `before`, for good. `confirm` is as for `erase`."""
        if bool(batches) == bool(before):
            raise InputError("Name the batches to drop, or give --before, but not both.")
        if before:
            numbers = self.servers.run(pruning.idle_since, self.settings.project, before)
        else:
            numbers = list(map(self._own_number, batches))
        plan = self.servers.run(pruning.plan, numbers)
        if batches and plan.kept:
            label, why = next(iter(plan.kept.items()))
            raise InputError(f"{label} cannot be pruned: {why}.")
        if plan.batches:
            self.public_key()  # without a signature, pruning would look like tampering
            if confirm:
                confirm(plan)
            self._notary.prune(list(map(batch_number, plan.batches)), who(), self.redactor.value(reason))
        return plan
