"""Compares two runs of the same questions, which are called a and b."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from ...models.records import Job
from ...trail.encoding import encode
from ...trail.lineage import StepDict
from ..trails import Steps, of_kind
from . import intervals
from .metrics import expected_texts
from .scores import JobMetric, points_for

PAGE = 200  # Only this many pairs of jobs are in memory at once.
DIGEST_BYTES = 15  # This rules out a collision among millions of rows, in little memory.
# Thoughts are not compared: two models nearly always word their first one differently, which explains nothing.
_COMPARED_KINDS = ("action", "observation", "correction", "answer", "failure")
_COMPARED_FIELDS = ("kind", "tool", "args", "text")

Pair = tuple[Job, Job]
Scoring = tuple[str, str, JobMetric]  # the expected column, the metric's name and the metric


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


@dataclass(frozen=True)
class Pairing:
    ids: list[tuple[int, int]]  # of a job in a and its partner in b
    only_in_a: int = 0
    only_in_b: int = 0


class _Totals:
    """Sums an amount over each of the two runs. A sum is None once any of its amounts is unknown."""

    def __init__(self) -> None:
        self._a: Any = 0
        self._b: Any = 0

    def add(self, a: int | Decimal | None, b: int | Decimal | None) -> None:
        self._a = None if self._a is None or a is None else self._a + a
        self._b = None if self._b is None or b is None else self._b + b

    def with_change(self) -> dict[str, Any]:
        change = None if self._a is None or self._b is None else self._b - self._a
        return {"a": self._a, "b": self._b, "change": change}


def pair_by_question(jobs_a: Iterable[Job], jobs_b: Iterable[Job]) -> Pairing:
    """Pair equal rows first and equal questions next, since many rows may ask one question of different customers."""
    rows_a, questions_a = _digests(jobs_a)
    rows_b, questions_b = _digests(jobs_b)
    partners: dict[int, int] = {}  # the id in a, by the id in b
    _pair_equal_digests(rows_a, rows_b, partners)
    _pair_equal_digests(questions_a, questions_b, partners)
    ids = [(partners[b], b) for b in rows_b if b in partners]
    return Pairing(ids, only_in_a=len(rows_a) - len(ids), only_in_b=len(rows_b) - len(ids))


def _digests(jobs: Iterable[Job]) -> tuple[dict[int, bytes], dict[int, bytes]]:
    """The digest of each job's whole row, and that of its question. They take far less memory than the jobs."""
    rows: dict[int, bytes] = {}
    questions: dict[int, bytes] = {}
    for job in jobs:
        rows[job.id] = _digest([job.question, sorted(job.fields.items())])
        questions[job.id] = _digest(job.question)
    return rows, questions


def _digest(value: Any) -> bytes:
    return hashlib.blake2b(encode(value), digest_size=DIGEST_BYTES).digest()


def _pair_equal_digests(digests_a: dict[int, bytes], digests_b: dict[int, bytes], partners: dict[int, int]) -> None:
    """Add to `partners`. Among jobs with the same digest, the first in a goes with the first in b, and so on."""
    taken = set(partners.values())
    unpaired: dict[bytes, list[int]] = defaultdict(list)
    for a, digest in reversed(digests_a.items()):  # They are reversed so that `pop` takes the first.
        if a not in taken:
            unpaired[digest].append(a)
    for b, digest in digests_b.items():
        if b not in partners and unpaired.get(digest):
            partners[b] = unpaired[digest].pop()


def compare(
    pairing: Pairing,
    read_jobs: Callable[[list[int]], dict[int, Job]],
    read_steps: Callable[[list[Job]], dict[int, Steps]],
    scoring: Scoring | None,
) -> Diff:
    changed: list[dict[str, Any]] = []
    points: Counter[tuple[float, float]] = Counter()
    tokens = _Totals()
    cost = _Totals()
    for pairs in _pages_of_pairs(pairing, read_jobs):
        differing = [(a, b) for a, b in pairs if (a.status, a.answer) != (b.status, b.answer)]
        steps = read_steps([job for pair in differing for job in pair])
        changed += [_change(a, b, steps) for a, b in differing]
        if scoring:
            points.update(_points(pairs, scoring))
        for a, b in pairs:
            tokens.add(a.tokens, b.tokens)
            cost.add(a.cost, b.cost)
    return Diff(
        compared=len(pairing.ids),
        only_in_a=pairing.only_in_a,
        only_in_b=pairing.only_in_b,
        changed=changed,
        tokens=tokens.with_change(),
        cost=cost.with_change(),
        score=_paired_score(points, scoring) if scoring and points else None,
    )


def _pages_of_pairs(pairing: Pairing, read_jobs: Callable[[list[int]], dict[int, Job]]) -> Iterator[list[Pair]]:
    for start in range(0, len(pairing.ids), PAGE):
        page = pairing.ids[start : start + PAGE]
        jobs = read_jobs([job for pair in page for job in pair])
        yield [(jobs[a], jobs[b]) for a, b in page]


def _change(a: Job, b: Job, steps: dict[int, Steps]) -> dict[str, Any]:
    step_a, step_b = _first_differing_steps(steps[a.id], steps[b.id])
    return {"question": a.question, "a": _side_of_change(a, step_a), "b": _side_of_change(b, step_b)}


def _first_differing_steps(steps_a: Steps, steps_b: Steps) -> tuple[StepDict, StepDict]:
    """A step is empty where its trail has ended, and both are where the trails agree."""
    compared_a = of_kind(steps_a, *_COMPARED_KINDS)
    compared_b = of_kind(steps_b, *_COMPARED_KINDS)
    for a, b in zip_longest(compared_a, compared_b, fillvalue=StepDict()):
        if _compared_fields(a) != _compared_fields(b):
            return a, b
    return {}, {}


def _compared_fields(step: StepDict) -> dict[str, Any]:
    return {name: step[name] for name in _COMPARED_FIELDS if name in step}


def _side_of_change(job: Job, step: StepDict) -> dict[str, Any]:
    shown_step = {"job": step["job"], "seq": step["seq"], **_compared_fields(step)} if step else None
    return {"job": job.id, "status": job.status, "answer": job.answer, "step": shown_step}


def _points(pairs: list[Pair], scoring: Scoring) -> Iterator[tuple[float, float]]:
    """Both jobs of a pair are scored against what a's row expects."""
    column, _, metric = scoring
    for a, b in pairs:
        expected = a.fields.get(column)
        if expected_texts(expected):
            yield points_for(a, expected, metric), points_for(b, expected, metric)


def _paired_score(points: Counter[tuple[float, float]], scoring: Scoring) -> dict[str, Any]:
    _, metric_name, _ = scoring
    mean_a = sum(a * times for (a, _), times in points.items()) / points.total()
    mean_b = sum(b * times for (_, b), times in points.items()) / points.total()
    low, high = intervals.of_change(points)
    return {"metric": metric_name, "a": mean_a, "b": mean_b, "change": mean_b - mean_a, "low": low, "high": high}
