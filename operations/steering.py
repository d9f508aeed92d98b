"""The acts that steer batches and jobs. Each is recorded with who, when and why, and returns a count of jobs."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from sqlalchemy import Connection

from ..errors import Conflict, InputError
from ..models import batches
from ..models.intake import retrying
from ..models.queue import steering
from ..models.records import Batch, batch_number
from ..models.selection import Selection
from ..trail.steps import Act, Approved, Cancelled, Denied, Feedback, Paused, Resumed, Retried
from .actor import Actor
from .context import Context
from .limits import check_priced, read_limits
from .lookup import JobRef, find_job, read_batch, snapshot_of
from .phrases import flag_of
from .sealing import seal_if_settled
from .selecting import Filters, Targets, select_jobs
from .workers import release_jobs_of_dead_workers, wake_workers


def pause(context: Context, actor: Actor, targets: Targets, filters: Filters, reason: str | None) -> int:
    selection = select_jobs(context, targets, filters, for_act=True)
    act = Paused(actor.name, reason)
    if not selection.is_whole_batches:
        return _steer_jobs(context, selection, act)
    paused = 0
    for batch in _selected_batches(context, selection):
        if not batch.settled:
            context.servers.run(batches.pause, batch.number, act, context.redactor)
        paused += batch.counts["queued"] + batch.counts["running"]
    return paused


def resume(
    context: Context, actor: Actor, targets: Targets, filters: Filters, reason: str | None, limits: Mapping[str, Any]
) -> int:
    """Each whole batch gets the `limits` that are not None, whether or not it is paused."""
    selection = select_jobs(context, targets, filters, for_act=True)
    act = Resumed(actor.name, reason, read_limits(limits))
    if not selection.is_whole_batches:
        if act.details:
            raise InputError("Budgets, the priority and the queue belong to a whole batch. Name just the batch.")
        return _steer_jobs(context, selection, act)
    selected = _selected_batches(context, selection)
    if "max_cost" in act.details:
        for batch in selected:  # All are checked first, so that a refusal changes none of them.
            check_priced(context.prices, snapshot_of(context, batch), batch)
    for batch in selected:
        _resume_batch(context, batch, act)
    return sum(batch.counts["paused"] for batch in selected)


def _resume_batch(context: Context, batch: Batch, act: Resumed) -> None:
    def resume_batch_and_jobs(connection: Connection) -> None:
        batches.resume(connection, batch.number, act, context.redactor)
        steering.steer(connection, Selection(batches=[batch.number]), replace(act, details={}), context.redactor)

    context.servers.run(resume_batch_and_jobs)
    limits = act.details
    if limits:
        flags = [_as_flag(name, value) for name, value in limits.items()]
        context.say(f"{batch.id} now has {' and '.join(flags)}.")
    if batch.is_out_of_budget and "max_cost" not in limits and "token_budget" not in limits:
        context.say(f"{batch.id} was out of budget, and will pause again without a higher one.")
    wake_workers(context, batch.number)
    seal_if_settled(context, batch.number)


def _as_flag(name: str, value: Any) -> str:
    shown = value if isinstance(value, str) else f"{value:,}"
    return f"{flag_of(name)} {shown}"


def cancel(context: Context, actor: Actor, targets: Targets, filters: Filters, reason: str | None) -> int:
    selection = select_jobs(context, targets, filters, for_act=True)
    return _steer_jobs(context, selection, Cancelled(actor.name, reason))


def approve(
    context: Context, actor: Actor, targets: Targets, filters: Filters, reason: str | None, step: int | None
) -> int:
    selection = select_jobs(context, targets, filters, for_act=True)
    return _steer_jobs(context, replace(selection, length=step), Approved(actor.name, reason))


def deny(
    context: Context, actor: Actor, targets: Targets, filters: Filters, reason: str | None, step: int | None
) -> int:
    selection = select_jobs(context, targets, filters, for_act=True)
    return _steer_jobs(context, replace(selection, length=step), Denied(actor.name, reason))


def retry(context: Context, actor: Actor, targets: Targets, filters: Filters, reason: str | None) -> int:
    selection = select_jobs(context, targets, filters, for_act=True)
    if not selection.ids and not selection.statuses:  # Someone chose to cancel a job, so it is retried only if named.
        selection = replace(selection, statuses=["failed"])
    act = Retried(actor.name, reason)
    release_jobs_of_dead_workers(context)
    changed = context.servers.run(_retry_without_repeats, context, selection, act)
    _wake_and_seal(context, changed, act)
    return changed.total()


def _retry_without_repeats(
    connection: Connection, context: Context, selection: Selection, act: Retried
) -> Counter[int]:
    repeats = retrying.would_repeat(connection, selection)
    spared = {job for repeat in repeats for job in repeat.newcomers}
    changed = retrying.retry(connection, selection, spared, act, context.redactor)
    if repeats:
        example = repeats[0]
        message = (
            f"{len(spared):,} of these jobs cannot be retried, as their side effects could happen twice: "
            f"job {example.newcomers[0]} asks what job {example.job} of {example.batch} does."
        )
        if not changed:
            raise Conflict(message)
        context.say(message)
    return changed


def give_feedback(
    context: Context,
    actor: Actor,
    job: JobRef,
    rating: Literal["good", "bad"] | None,
    correction: str | None,
    reason: str | None,
) -> None:
    if correction:
        correction = correction.strip()
    # A correction says that the answer was bad, so it cannot go with a good rating.
    allowed_ratings = ("bad", None) if correction else ("good", "bad")
    if rating not in allowed_ratings:
        raise InputError("Rate the answer as good or bad, or give a correction.")
    found = find_job(context, job)
    act = Feedback(actor.name, reason, {"rating": rating or "bad", "correction": correction})
    if not context.servers.run(steering.give_feedback, found.id, act, context.redactor):
        raise Conflict(f"Job {found.id} is {found.status}. Feedback is for jobs that were answered or failed.")
    seal_if_settled(context, batch_number(found.batch))


def _selected_batches(context: Context, selection: Selection) -> list[Batch]:
    return [read_batch(context, number) for number in context.servers.run(selection.batch_numbers)]


def _steer_jobs(context: Context, selection: Selection, act: Act) -> int:
    release_jobs_of_dead_workers(context)
    changed = context.servers.run(steering.steer, selection, act, context.redactor)
    _wake_and_seal(context, changed, act)
    return changed.total()


def _wake_and_seal(context: Context, changed: Counter[int], act: Act) -> None:
    """`changed` counts the jobs that the act reached, by batch."""
    if not isinstance(act, Paused | Cancelled):
        for number in changed:
            wake_workers(context, number)
    for number in changed:
        seal_if_settled(context, number)
