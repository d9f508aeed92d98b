"""Lineage: the steps that a job inherits from the jobs that it continues.

A job continues another as its retry, as its fork, or as the next turn of a chat. Its state is folded from the steps
that it inherits, and then from its own. The functions here are given a way to find a trail, so the same rules serve
the database, a bundle and a stream of trails.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from .steps import AFTERTHOUGHTS, Forked, Retried, Step, decode_step

# A step as it is stored, with `payload` and `salt`, or as it is shown, with its payload's fields. Both have `kind`.
StepDict = dict[str, Any]

_LINKING_KINDS = (Retried.kind, Forked.kind)


@dataclass(frozen=True)
class Trail:
    """One job's own steps, and how they follow those of another job."""

    job: int
    continues: int | None
    steps: Sequence[StepDict]
    link: Mapping[str, Any]  # the details of the step that opens a retry or a fork; empty for any other job

    @classmethod
    def of_stored_steps(cls, job: int, continues: int | None, steps: Sequence[StepDict]) -> Self:
        opening = json.loads(steps[0]["payload"]) if _opens_with_link(steps) else {}
        return cls(job, continues, steps, opening.get("details", {}))

    @classmethod
    def of_shown_steps(cls, job: int, continues: int | None, steps: Sequence[StepDict]) -> Self:
        opening = steps[0] if _opens_with_link(steps) else {}
        return cls(job, continues, steps, opening.get("details", {}))


FindTrail = Callable[[int], Trail | None]  # It is given a job's id, and returns None if that trail is not at hand.


class Inheritance(NamedTuple):
    steps: list[StepDict]  # oldest first
    is_complete: bool  # False if a trail that the job needs is not at hand; `steps` then start after that trail


class RecordedJob(NamedTuple):
    """What it takes to replay a job."""

    job: int
    member: str | None  # the member of the batch's team that ran it
    inherited: list[Step]
    own: list[Step] | None  # None if a step that the job's state needs is erased or is not at hand


def _opens_with_link(steps: Sequence[StepDict]) -> bool:
    return bool(steps) and steps[0]["kind"] in _LINKING_KINDS


def _find_continued(trail: Trail, find: FindTrail) -> Trail | None:
    """A job can continue only an older one. To follow any other link, in a damaged record, might never end."""
    if trail.continues is None or trail.continues >= trail.job:
        return None
    return find(trail.continues)


def inheritance(trail: Trail, find: FindTrail) -> Inheritance:
    """The steps that come before a job's own.

    A fork inherits its original's whole trail, because it may reuse an observation from any part of it.
    `steps_in_force` then takes away the steps that the fork went back on.
    """
    parts: list[Sequence[StepDict]] = []
    is_complete = True
    heir = trail
    while heir.continues is not None:
        earlier = _find_continued(heir, find)
        if earlier is None:
            is_complete = heir.link.get("keep") == 0  # A fork that keeps no step can do without its original.
            break
        # An original may run on after it is forked, so the fork's link says how long its trail was then.
        parts.append(earlier.steps[: heir.link.get("length")])
        heir = earlier
    steps = [step for part in reversed(parts) for step in part if step["kind"] not in AFTERTHOUGHTS]
    return Inheritance(steps, is_complete)


def count_inheritable(steps: Iterable[Step]) -> int:
    """How many of these steps would pass to a job that continues them. A fork's `keep` is such a count."""
    return sum(step.kind not in AFTERTHOUGHTS for step in steps)


def steps_in_force(steps: Sequence[Step]) -> list[Step]:
    """A lineage without the steps that a later fork went back on."""
    kept: list[Step] = []
    remaining = len(steps)
    while remaining:
        remaining -= 1
        step = steps[remaining]
        kept.append(step)
        if isinstance(step, Forked):
            remaining = min(step.details["keep"], remaining)
    return kept[::-1]


def steps_to_show(trail: Trail, find: FindTrail) -> list[StepDict]:
    """The steps that a person is shown of one job: its own, after those in force of the jobs that it retries or forks.

    The view is of one question, so it leaves out a chat's earlier turns. It keeps the feedback on an earlier job, and
    the record of its erasure, which the agent never sees and a reader needs.
    """
    parts = [trail.steps]
    heir = trail
    while heir.link:
        kept = heir.link.get("seq")  # A fork keeps this many of its original's own steps, and a retry keeps all.
        earlier = None if kept == 0 else _find_continued(heir, find)
        if earlier is None:
            break
        parts.append(earlier.steps[:kept])
        heir = earlier
    return [step for part in reversed(parts) for step in part]


def decode_steps(stored: Iterable[StepDict]) -> list[Step]:
    return [decode_step(step["kind"], step["payload"]) for step in stored]


def recorded_job(trail: Trail, find: FindTrail, member: str | None) -> RecordedJob:
    """Gather what a replay needs, from trails of stored steps."""
    inherited = inheritance(trail, find)
    has_erased_step = any(step["salt"] is None for step in [*inherited.steps, *trail.steps])
    if has_erased_step or not inherited.is_complete:
        return RecordedJob(trail.job, member, [], None)
    return RecordedJob(trail.job, member, decode_steps(inherited.steps), decode_steps(trail.steps))
