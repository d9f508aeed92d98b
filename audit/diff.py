"""Compares two runs of the same questions."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from ..models.records import Job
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


def _keyed(jobs: Iterable[Job]) -> Iterator[tuple[tuple[str, int], Job]]:
    occurrences: Counter[str] = Counter()
    for job in jobs:
        occurrences[job.question] += 1
        yield (job.question, occurrences[job.question]), job


def compare(
    jobs_a: Iterable[Job],
    jobs_b: Iterable[Job],
    steps_of: Callable[[Job], list[Step]],
    scoring: tuple[str, str, Callable[[Job, Any], float]] | None,
) -> Diff:
    """`scoring` is the expected column, the metric's name and the metric."""
    unpaired, only_in_b = dict(_keyed(jobs_a)), 0
    pairs: list[tuple[Job, Job]] = []
    for key, job in _keyed(jobs_b):
        if key in unpaired:
            pairs.append((unpaired.pop(key), job))
        else:
            only_in_b += 1
    changed = [_change(a, b, steps_of) for a, b in pairs if (a.status, a.answer) != (b.status, b.answer)]
    tokens, cost = (_totals(pairs, name) for name in ("tokens", "cost"))
    return Diff(len(pairs), len(unpaired), only_in_b, changed, tokens, cost, scoring and _paired_score(pairs, *scoring))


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
