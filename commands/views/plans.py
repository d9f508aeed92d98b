"""What `erase` and `prune` are about to do, told before they do it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ...operations.phrases import first_few
from .numbers import count

if TYPE_CHECKING:
    from ...models.retention.copies import Erasure
    from ...models.retention.pruning import Pruning


MOST_NAMED_IN_A_PLAN = 12  # About this many ids fit on a line.


def ids(items: Iterable[object]) -> str:
    return first_few(list(items), MOST_NAMED_IN_A_PLAN)


def describe_erasure(plan: "Erasure") -> str:
    lines = [
        f"This erases, in {ids(plan.batches)}:",
        f"  the text and input rows of {count(len(plan.jobs), 'job')}: {ids(plan.jobs)}",
    ]
    if plan.quoting:
        lines.append(f"  the steps that quote them in other jobs: {ids(plan.quoting)}")
    if plan.memories:
        lines.append(f"  {count(plan.memories, 'note')} or rated cases")
    lines.append("  all cached results in Redis")
    if plan.unfinished:
        lines.append(f"It cancels the unfinished ones: {ids(plan.unfinished)}")
    if plan.same_question:
        lines.append(f"These jobs have the same question, and stay unless named: {ids(plan.same_question)}")
    return "\n".join(lines)


def describe_pruning(plan: "Pruning") -> str:
    dropped = f"{count(plan.jobs, 'job')}, {count(plan.steps, 'step')}"
    if plan.memories:
        dropped += f", and {plan.memories:,} of the agents' notes and rated cases"
    lines = [f"This drops {ids(plan.batches)}: {dropped}."]
    if plan.unsealed:
        warning = "`verify --require-seal` will fail for good, unless you `reactq seal` first."
        lines.append(f"Unsealed: {ids(plan.unsealed)}. {warning}")
    return "\n".join(lines)
