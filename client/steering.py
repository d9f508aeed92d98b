"""The client's acts on batches and jobs. Each is recorded with who, when and why, and returns a count of jobs."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal
from typing import Literal, Unpack

from sqlalchemy import Connection

from ..errors import InputError
from ..models import batches
from ..models.intake import retrying
from ..models.queue import steering, workers
from ..models.records import batch_label, batch_number
from ..models.selection import Selection
from ..operations.estimates import check_priced
from ..operations.submitting import Limits, who
from ..trail.steps import Act, Approved, Cancelled, Denied, Feedback, Paused, Resumed, Retried
from .base import Filters, JobRef, Target
from .proving import Proving


class Steering(Proving):
    def pause(self, *targets: Target, reason: str | None = None, **filters: Unpack[Filters]) -> int:
        """Calls in flight finish, and no more are made."""
        selection, act = self._select_some(targets, **filters), Paused(who(), reason)
        if selection.batch is None or not selection.is_whole_batch:
            return self._steer(selection, act)
        batch = self.batch(batch_label(selection.batch))
        if not batch.settled:
            self.servers.run(batches.pause, batch.number, act, self.redactor)
        return batch.counts["queued"] + batch.counts["running"]

    def resume(
        self,
        *targets: Target,
        reason: str | None = None,
        max_cost: Decimal | float | str | None = None,
        token_budget: int | None = None,
        priority: int | None = None,
        **filters: Unpack[Filters],
    ) -> int:
        """Carry on at the same step. A whole batch can be given new limits, whether or not it is paused."""
        selection = self._select_some(targets, **filters)
        act = Resumed(who(), reason, Limits(priority, max_cost, token_budget).given())
        if selection.batch is None or not selection.is_whole_batch:
            if act.details:
                raise InputError("Budgets and priority belong to a whole batch. Name just the batch.")
            return self._steer(selection, act)
        batch = self.batch(batch_label(selection.batch))
        if max_cost is not None:
            check_priced(self.prices, self._snapshot(batch), batch)

        def resume_whole(connection: Connection) -> None:
            batches.resume(connection, batch.number, act, self.redactor)
            steering.steer(connection, selection, replace(act, details={}), self.redactor)

        self.servers.run(resume_whole)
        if act.details:
            flags = (f"--{name.replace('_', '-')} {value:,}" for name, value in act.details.items())
            self._say(f"{batch.id} now has {' and '.join(flags)}.")
        if batch.is_out_of_budget and not act.details.keys() & {"max_cost", "token_budget"}:
            self._say(f"{batch.id} was out of budget, and will pause again without a higher one.")
        self.wake_workers(batch.number)
        self._seal_if_settled(batch.number)
        return batch.counts["paused"]

    def cancel(self, *targets: Target, reason: str | None = None, **filters: Unpack[Filters]) -> int:
        """A running job stops once its call in flight is recorded."""
        return self._steer(self._select_some(targets, **filters), Cancelled(who(), reason))

    def retry(self, *targets: Target, reason: str | None = None, **filters: Unpack[Filters]) -> int:
        """Give failed jobs new jobs, which continue their trails with a new allowance of steps.

        Cancelled jobs are retried only when they are named by id or by status. Jobs are left alone if another batch
        has had their question's side effects, or still may.
        """
        selection = self._select_some(targets, **filters)
        if not selection.ids and not selection.statuses:
            selection = replace(selection, statuses=["failed"])
        return self._steer(selection, Retried(who(), reason))

    def approve(
        self, *targets: Target, reason: str | None = None, step: int | None = None, **filters: Unpack[Filters]
    ) -> int:
        """Let waiting jobs run the call that they wait on; with `step`, only if they still wait at that step."""
        return self._steer(replace(self._select_some(targets, **filters), length=step), Approved(who(), reason))

    def deny(
        self, *targets: Target, reason: str | None = None, step: int | None = None, **filters: Unpack[Filters]
    ) -> int:
        """Let waiting jobs go on without that call. The model is told the reason."""
        return self._steer(replace(self._select_some(targets, **filters), length=step), Denied(who(), reason))

    def feedback(
        self,
        job: JobRef,
        rating: Literal["good", "bad"] | None = None,
        *,
        correction: str | None = None,
        reason: str | None = None,
    ) -> None:
        """Rate a finished job's answer, or give the right one. Agents that `learn` are shown it as an example."""
        correction = correction and correction.strip()
        if rating not in ("good", "bad", None) or not (rating or correction) or (rating == "good" and correction):
            raise InputError("Rate the answer as good or bad, or give a correction.")
        found = self.job(job)
        act = Feedback(who(), reason, {"rating": rating or "bad", "correction": correction})
        if not self.servers.run(steering.give_feedback, found.id, act, self.redactor):
            raise InputError(f"Job {found.id} is {found.status}. Feedback is for jobs that were answered or failed.")
        self._seal_if_settled(batch_number(found.batch))

    def _steer(self, selection: Selection, act: Act) -> int:
        self.servers.run(workers.sweep)  # a killed worker's jobs would never hear of it
        if isinstance(act, Retried):
            changed = self.servers.run(self._retry, selection, act)
        else:
            changed = self.servers.run(steering.steer, selection, act, self.redactor)
        if not isinstance(act, Paused | Cancelled):
            for number in changed:
                self.wake_workers(number)
        for number in changed:
            self._seal_if_settled(number)
        return changed.total()

    def _retry(self, connection: Connection, selection: Selection, act: Retried) -> Counter[int]:
        found = retrying.would_repeat(connection, selection)
        spared = {job for repeat in found for job in repeat.askers}
        changed = retrying.retry(connection, selection, spared, act, self.redactor)
        if found:
            other = found[0]
            message = (
                f"{len(spared):,} of these jobs cannot be retried, as their side effects could happen twice: "
                f"job {other.askers[0]} asks what job {other.job} of {other.batch} does."
            )
            if not changed:
                raise InputError(message)
            self._say(message)
        return changed
