"""Scores a batch's answers against a column of its input."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from ...agent.caveats import OWN_ANSWER_SHOWN
from ...errors import InputError
from ...models.records import Job
from . import intervals
from .final_numbers import is_numeric
from .metrics import METRICS, conclusion, exact_match, expected_texts
from .same_value import same_text, same_value

Metric = Callable[[Any, Any], float]
SAME_VALUE = "same_value"
BUILT_IN = (*METRICS, SAME_VALUE)


@dataclass(frozen=True)
class Score:
    metrics: dict[str, dict[str, float]]  # each has mean, low and high; the first decides what is a miss
    scored: int
    unanswered: int  # of those: failed, cancelled or unfinished, and counted as wrong
    skipped: int  # rows with no expected value
    misses: list[dict[str, Any]]
    saw_own_answer: list[int]  # jobs whose examples held a rated answer to their own question


def suitable_metrics(jobs: Iterable[Job], column: str) -> list[str]:
    """GSM8K's or HotpotQA's where they lose nothing, so that scores can be set beside published ones."""
    numbers = words = 0
    is_typed = is_not_a_number = is_flattered = False
    for job in jobs:
        is_typed |= job.value is not None
        is_not_a_number |= type(job.value) not in (type(None), int, float)
        answer = conclusion(job.answer or "")
        for text in expected_texts(job.fields.get(column)):
            numbers += (is_number := is_numeric(text))
            words += not is_number
            is_flattered |= bool(exact_match(answer, text)) and not same_text(answer, text)
    if not words and not is_not_a_number:
        return ["numeric"]
    return [SAME_VALUE] if is_typed or is_flattered or numbers >= words else ["exact_match", "f1"]


def built_in(name: str) -> Callable[[Job, Any], float]:
    if name == SAME_VALUE:
        return lambda job, expected: float(same_value(conclusion(job.answer or ""), job.value, expected))
    return lambda job, expected: max(
        METRICS[name](conclusion(job.answer or ""), text) for text in expected_texts(expected)
    )


def users_own(function: Metric) -> Callable[[Job, Any], float]:
    def apply(job: Job, expected: Any) -> float:
        try:
            points = float(function(job.answer if job.value is None else job.value, expected))
        except Exception as error:
            raise InputError(f"The metric failed on job {job.id}: {type(error).__name__}: {error}") from None
        if not 0 <= points <= 1:
            raise InputError(f"The metric gave {points} for job {job.id}. It must give a truth value, or 0 to 1.")
        return points

    return apply


def score(jobs: Iterable[Job], column: str, metrics: dict[str, Callable[[Job, Any], float]]) -> Score:
    tallies = {name: Counter[float]() for name in metrics}
    scored = unanswered = skipped = 0
    misses: list[dict[str, Any]] = []
    saw_own_answer: list[int] = []
    for job in jobs:
        if not expected_texts(expected := job.fields.get(column)):
            skipped += 1
            continue
        scored += 1
        unanswered += job.status != "answered"
        points = {name: metric(job, expected) if job.status == "answered" else 0.0 for name, metric in metrics.items()}
        for name, tally in tallies.items():
            tally[points[name]] += 1
        if next(iter(points.values())) < 1:
            facts = {"job": job.id, "row": job.row, "status": job.status, "question": job.question}
            misses.append(facts | {"expected": expected, "answer": job.answer} | points)
        if OWN_ANSWER_SHOWN in job.warnings:
            saw_own_answer.append(job.id)
    if not scored:
        raise InputError(f"The column {column!r} is empty in every row.")
    means = {name: _with_interval(tally) for name, tally in tallies.items()}
    return Score(means, scored, unanswered, skipped, misses, saw_own_answer)


def _with_interval(points: Counter[float]) -> dict[str, float]:
    low, high = intervals.of_score(points)
    return {"mean": intervals.mean(points), "low": low, "high": high}
