"""The client's two ways to take something out of the record: erase and prune."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from itertools import islice
from typing import Unpack

from ..audit.proof.notary import BrokenRecord
from ..errors import InputError, ReactqError
from ..models.queue import workers
from ..models.records import batch_number
from ..models.retention import copies, erasing, pruning
from ..models.retention.copies import Erasure
from ..models.retention.pruning import Pruning
from ..operations.refusals import some
from ..operations.submitting import who
from ..trail.steps import Erased
from .base import BatchRef, Filters, Target, ask_leave
from .proving import Proving

# Their keys are digests, so one job's entries cannot be told from another's. Both are only ever a saving.
REDIS_COPIES = ("reactq:cache:*", "reactq:live:*")


class Erasing(Proving):
    def erase(
        self,
        *targets: Target,
        reason: str | None = None,
        confirm: Callable[[Erasure], object] | None = None,
        **filters: Unpack[Filters],
    ) -> Erasure:
        """Remove the jobs' text and every copy of it, for good. `confirm` is shown the plan, and can stop it."""
        selection = self._select_some(targets, **filters)
        self.servers.run(workers.sweep)  # a killed worker's jobs would count as running
        self.servers.check_redis()
        plan = self.servers.run(copies.plan, selection)
        if unmatched := self.servers.run(copies.without_known_rows, selection, plan.jobs):
            self._say(
                f"An earlier reactq did not keep the replaced rows of some jobs ({some(unmatched)}), so --where cannot "
                "tell whose they are. Look at them with `reactq jobs`, and erase any by id."
            )
        if not plan.jobs:
            raise InputError("No jobs match.")
        for batch in map(self.batch, plan.batches):
            if not self._is_own(batch):
                self._say(f"This reaches {batch.id}, which belongs to the project {batch.project}.")
        if confirm:
            ask_leave(confirm, plan)
        for label in plan.batches:
            self._keep_evidence(label)
        self.servers.run(erasing.erase, selection, plan, Erased(who(), reason), self.redactor)
        for label in plan.batches:
            self._seal_erasure(label)
        self._empty_caches()
        return plan

    def _keep_evidence(self, label: str) -> None:
        """Text may be erased from a batch that was tampered with, but that must not make it pass verification."""
        # Whose key sealed it is still plain afterwards.
        with self._notary.verified_view(batch_number(label), trusted=None) as (_, verdict):
            if not any(problem["job"] for problem in verdict.problems):
                return
        self._make_first_key()
        if not self._notary.keys.exists():
            raise BrokenRecord(
                f"{label} fails verification, and erasing could hide that. Nothing was erased. Run this where the "
                "signing key is, which records the failure first."
            )
        self._notary.record_as_broken(batch_number(label))
        self._say(f"Warning: {label} fails verification. Its seal now says so for good.")

    def _seal_erasure(self, label: str) -> None:
        """Even in a batch that is at work: until then, the old seal's digests could confirm a guess at the text."""
        try:
            self._make_first_key()
            self._notary.seal(batch_number(label))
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
        confirm: Callable[[Pruning], object] | None = None,
    ) -> Pruning:
        """Drop the named batches, or those idle since `before`, for good. `confirm` is as for `erase`."""
        if bool(batches) == bool(before):
            raise InputError("Name the batches to drop, or give --before, but not both.")
        if before:
            numbers = self.servers.run(pruning.idle_since, self.settings.project, before)
        else:
            numbers = list(map(self._own_number, batches))
        plan = self.servers.run(pruning.plan, numbers)
        if batches:
            _refuse_kept(plan, InputError)
        if not plan.batches:
            return plan
        self.public_key()  # without a signature, pruning would look like tampering
        verdicts = {label: self._notary.verify(batch_number(label)) for label in plan.batches}
        broken = [batch_number(label) for label, verdict in verdicts.items() if verdict.problems]
        not_verified = plan.kept
        plan = self.servers.run(pruning.plan, list(map(batch_number, verdicts)), broken)
        if batches:
            _refuse_kept(plan, BrokenRecord)
        unsealed = [label for label in plan.batches if verdicts[label].is_unsealed]
        plan = replace(plan, kept=not_verified | plan.kept, unsealed=unsealed)
        if plan.batches:
            if confirm:
                ask_leave(confirm, plan)
            self._notary.prune([verdicts[label] for label in plan.batches], who(), self.redactor.value(reason))
        return plan


def _refuse_kept(plan: Pruning, kind: type[ReactqError]) -> None:
    if plan.kept:
        raise kind(" ".join(f"{label} cannot be pruned: {why}." for label, why in plan.kept.items()))
