"""Compares two runs of the same questions."""

import math
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from itertools import zip_longest
from operator import attrgetter
from typing import Any

from ..models.records import Job
from ..trail.encoding import encode
from .scoring import Z, expected_texts

Step = dict[str, Any]
# Thoughts are left out: two models nearly always word their first one differently, which explains nothing.
_DECISIONS = ("action", "observation", "correction", "answer", "failure")


@dataclass(frozen=True)
class Diff:
    compared: int
    only_in_a: int
    only_in_b: int
    changed: list[dict[str, Any]]  # the question, and for each of a and b its job, answer and first differing step
    tokens: dict[str, int]  # a, b and change, over the questions that both have
    cost: dict[str, Decimal | None]
    score: dict[str, Any] | None  # metric, a, b, change, and the change's 95% interval as low and high


def compare(
    jobs_a: list[Job],
    jobs_b: list[Job],
    steps_of: Callable[[Job], list[Step]],
    scoring: tuple[str, str, Callable[[Job, Any], float]] | None,
    *,
    by_question: bool,
) -> Diff:
    """`scoring` is the expected column, the metric's name and the metric. Unless `by_question`, jobs pair in order."""
    pairs = _pair(jobs_a, jobs_b) if by_question else list(zip(jobs_a, jobs_b, strict=True))
    changed = [_change(a, b, steps_of) for a, b in pairs if (a.status, a.answer) != (b.status, b.answer)]
    tokens, cost = (_totals(pairs, name) for name in ("tokens", "cost"))
    only_in_a, only_in_b = len(jobs_a) - len(pairs), len(jobs_b) - len(pairs)
    return Diff(len(pairs), only_in_a, only_in_b, changed, tokens, cost, scoring and _paired_score(pairs, *scoring))


def _pair(jobs_a: list[Job], jobs_b: list[Job]) -> list[tuple[Job, Job]]:
    """Equal rows pair first, since many rows may ask one question, each about its own customer."""
    partners: dict[int, Job] = {}  # by the id of the job in b
    for key in (_question_and_row, attrgetter("question")):
        taken, free = {job.id for job in partners.values()}, defaultdict[object, deque[Job]](deque)
        for a in jobs_a:
            if a.id not in taken:
                free[key(a)].append(a)
        for b in jobs_b:
            if b.id not in partners and (candidates := free.get(key(b))):
                partners[b.id] = candidates.popleft()
    return [(partners[b.id], b) for b in jobs_b if b.id in partners]


def _question_and_row(job: Job) -> bytes:
    return encode([job.question, sorted(job.fields.items())])


def _change(a: Job, b: Job, steps_of: Callable[[Job], list[Step]]) -> dict[str, Any]:
    def gist(step: Step | None) -> Any:
        return step and {key: step[key] for key in ("kind", "tool", "args", "text") if key in step}

    decisions = [[step for step in steps_of(job) if step["kind"] in _DECISIONS] for job in (a, b)]
    first = next((pair for pair in zip_longest(*decisions) if gist(pair[0]) != gist(pair[1])), (None, None))
    sides = [
        {"job": job.id, "status": job.status, "answer": job.answer}
        | {"step": step and {"job": step["job"], "seq": step["seq"], **gist(step)}}
        for job, step in zip((a, b), first, strict=True)
    ]
    return {"question": a.question, "a": sides[0], "b": sides[1]}


def _totals(pairs: list[tuple[Job, Job]], name: str) -> dict[str, Any]:
    sides = [[getattr(pair[side], name) for pair in pairs] for side in (0, 1)]
    a, b = (None if None in side else sum(side) for side in sides)
    return {"a": a, "b": b, "change": None if a is None or b is None else b - a}


def _paired_score(
    pairs: list[tuple[Job, Job]], column: str, name: str, metric: Callable[[Job, Any], float]
) -> dict[str, Any] | None:
    points = [
        [metric(job, a.fields[column]) if job.status == "answered" else 0.0 for job in (a, b)]
        for a, b in pairs
        if expected_texts(a.fields.get(column))
    ]
    if not (count := len(points)):
        return None
    changes = [b - a for a, b in points]
    # Agresti and Min's interval: half an observation in each cell keeps it honest when few answers have changed.
    centre = sum(changes) / (count + 2)
    spread = Z * math.sqrt(((sum(change**2 for change in changes) + 1) / (count + 2) - centre**2) / (count + 2))
    means = {
        "a": sum(a for a, _ in points) / count,
        "b": sum(b for _, b in points) / count,
        "change": sum(changes) / count,
    }
    return {"metric": name, **means, "low": max(centre - spread, -1), "high": min(centre + spread, 1)}
