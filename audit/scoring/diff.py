"""Compares two runs of the same questions."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import product, zip_longest
from typing import Any

from ...models.records import Job
from ...trail.encoding import encode
from . import intervals
from .metrics import expected_texts

PAGE = 200  # pairs in memory at once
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
    agent_changes: list[str] = field(default_factory=list)  # from a's agent to b's, in words


Pair = tuple[Job, Job]
Scoring = tuple[str, str, Callable[[Job, Any], float]]  # the expected column, the metric's name and the metric


@dataclass(frozen=True)
class Pairing:
    ids: list[tuple[int, int]]
    only_in_a: int = 0
    only_in_b: int = 0


def pair_by_question(jobs_a: Iterable[Job], jobs_b: Iterable[Job]) -> Pairing:
    """Equal rows pair first, since many rows may ask one question, each about its own customer."""
    side_a, side_b = ({job.id: _digests(job) for job in side} for side in (jobs_a, jobs_b))
    partners: dict[int, int] = {}  # by the id of the job in b
    for which in (0, 1):
        taken, free = set(partners.values()), defaultdict[bytes, list[int]](list)
        for a, digests in reversed(side_a.items()):
            if a not in taken:
                free[digests[which]].append(a)
        for b, digests in side_b.items():
            if b not in partners and (candidates := free.get(digests[which])):
                partners[b] = candidates.pop()
    ids = [(partners[b], b) for b in side_b if b in partners]
    return Pairing(ids, len(side_a) - len(ids), len(side_b) - len(ids))


def _digests(job: Job) -> list[bytes]:
    """Of its whole row, and of its question. They take far less memory than the job."""
    texts = [job.question, sorted(job.fields.items())], job.question
    return [hashlib.blake2b(encode(each), digest_size=15).digest() for each in texts]


def compare(
    pairing: Pairing,
    read_jobs: Callable[[list[int]], dict[int, Job]],
    read_steps: Callable[[list[Job]], dict[int, list[Step]]],
    scoring: Scoring | None,
) -> Diff:
    changed: list[dict[str, Any]] = []
    points: Counter[tuple[float, float]] = Counter()
    sums: dict[str, list[Any]] = {"tokens": [0, 0], "cost": [0, 0]}
    for start in range(0, len(pairing.ids), PAGE):
        ids = pairing.ids[start : start + PAGE]
        jobs = read_jobs([each for pair in ids for each in pair])
        pairs = [(jobs[a], jobs[b]) for a, b in ids]
        differing = [(a, b) for a, b in pairs if (a.status, a.answer) != (b.status, b.answer)]
        steps = read_steps([job for pair in differing for job in pair])
        changed += [_change(a, b, steps) for a, b in differing]
        points.update(_points(pairs, scoring) if scoring else ())
        for name, side in product(sums, (0, 1)):
            amounts = [sums[name][side], *(getattr(pair[side], name) for pair in pairs)]
            sums[name][side] = None if None in amounts else sum(amounts)
    tokens, cost = ({"a": a, "b": b, "change": None if None in (a, b) else b - a} for a, b in sums.values())
    score = _paired_score(points, scoring[1]) if scoring and points else None
    return Diff(len(pairing.ids), pairing.only_in_a, pairing.only_in_b, changed, tokens, cost, score)


def _change(a: Job, b: Job, steps: dict[int, list[Step]]) -> dict[str, Any]:
    def gist(step: Step | None) -> Any:
        return step and {key: step[key] for key in ("kind", "tool", "args", "text") if key in step}

    decisions = [[step for step in steps[job.id] if step["kind"] in _DECISIONS] for job in (a, b)]
    first = next((pair for pair in zip_longest(*decisions) if gist(pair[0]) != gist(pair[1])), (None, None))
    sides = [
        {"job": job.id, "status": job.status, "answer": job.answer}
        | {"step": step and {"job": step["job"], "seq": step["seq"], **gist(step)}}
        for job, step in zip((a, b), first, strict=True)
    ]
    return {"question": a.question, "a": sides[0], "b": sides[1]}


def _points(pairs: list[Pair], scoring: Scoring) -> Iterator[tuple[float, float]]:
    column, _, metric = scoring
    for pair in pairs:
        if expected_texts(expected := pair[0].fields.get(column)):
            a, b = (metric(job, expected) if job.status == "answered" else 0.0 for job in pair)
            yield a, b


def _paired_score(points: Counter[tuple[float, float]], name: str) -> dict[str, Any]:
    a, b = (sum(pair[side] * times for pair, times in points.items()) / points.total() for side in (0, 1))
    low, high = intervals.of_change(points)
    return {"metric": name, "a": a, "b": b, "change": b - a, "low": low, "high": high}
