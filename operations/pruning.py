"""Drops whole batches, and leaves a signed record that they were dropped."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime

from ..audit.proof.notary import BrokenRecord
from ..errors import InputError
from ..models.records import batch_number
from ..models.retention import pruning
from ..models.retention.pruning import Pruning
from .actor import Actor
from .auditing.proving import public_key
from .confirming import require_confirmation
from .context import Context
from .lookup import BatchRef, find_own_batch


def prune(
    context: Context,
    actor: Actor,
    named: Sequence[BatchRef],
    before: datetime | None,
    reason: str | None,
    confirm: Callable[[Pruning], object] | None,
) -> Pruning:
    """A named batch that must be kept is an error. One that `before` finds is only reported."""
    if bool(named) == bool(before):
        raise InputError("Name the batches to drop, or give --before, but not both.")
    if before:
        numbers = context.servers.run(pruning.idle_since, context.settings.project, before)
    else:
        numbers = [find_own_batch(context, batch).number for batch in named]
    first_plan = context.servers.run(pruning.plan, numbers)
    if named and first_plan.kept:
        raise InputError(_why_kept(first_plan))
    if not first_plan.batches:
        return first_plan

    public_key(context)  # This raises if there is no key, since pruning without a signature would look like tampering.
    verdicts = {label: context.notary.verify(batch_number(label)) for label in first_plan.batches}
    verified = [batch_number(label) for label in verdicts]
    broken = [batch_number(label) for label, verdict in verdicts.items() if verdict.problems]
    # A broken batch is kept as evidence, and with it the batches that it depends on, so the plan is made again.
    plan = context.servers.run(pruning.plan, verified, broken)
    if named and plan.kept:
        raise BrokenRecord(_why_kept(plan))
    unsealed = [label for label in plan.batches if verdicts[label].is_unsealed]
    plan = replace(plan, kept=first_plan.kept | plan.kept, unsealed=unsealed)

    if plan.batches:
        if confirm:
            require_confirmation(confirm, plan)
        context.notary.prune([verdicts[label] for label in plan.batches], actor.name, context.redactor.value(reason))
    return plan


def _why_kept(plan: Pruning) -> str:
    return " ".join(f"{label} cannot be pruned: {why}." for label, why in plan.kept.items())
