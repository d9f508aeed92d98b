"""Scores a batch's answers against a column of its input."""

from collections import Counter
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from typing import Any

from ...errors import InputError
from ...models.records import Job
from . import intervals
from .final_numbers import is_numeric
from .metrics import METRICS, conclusion, exact_match, expected_texts
from .same_value import same_text, same_value

Metric = Callable[[Any, Any], float]  # A user's own metric takes the answer and the expected value.
JobMetric = Callable[[Job, Any], float]  # This is any metric as it is applied, to a job and the expected value.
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
    """Choose GSM8K's or HotpotQA's metrics where they lose nothing, so that scores compare with published ones."""
    expected_numbers = 0
    expected_words = 0
    value_types: set[type] = set()  # of the typed answers
    exact_match_is_too_lenient = False  # It would take "-5" for "5", or "C#" for "C".
    for job in jobs:
        if job.value is not None:
            value_types.add(type(job.value))
        answer = _scored_text(job)
        for text in expected_texts(job.fields.get(column)):
            if is_numeric(text):
                expected_numbers += 1
            else:
                expected_words += 1
            if exact_match(answer, text) and not same_text(answer, text):
                exact_match_is_too_lenient = True
    if not expected_words and value_types <= {int, float}:
        return ["numeric"]
    if value_types or exact_match_is_too_lenient or expected_numbers >= expected_words:
        return [SAME_VALUE]
    return ["exact_match", "f1"]


def _scored_text(job: Job) -> str:
    return conclusion(job.answer or "")


def built_in(name: str) -> JobMetric:
    def apply(job: Job, expected: Any) -> float:
        answer = _scored_text(job)
        if name == SAME_VALUE:
            return float(same_value(answer, job.value, expected))
        return max(METRICS[name](answer, text) for text in expected_texts(expected))

    return apply


def users_own(function: Metric) -> JobMetric:
    """Apply a user's function to the answer, or to its value if it is typed, and check what the function returns."""

    def apply(job: Job, expected: Any) -> float:
        try:
            points = float(function(job.answer if job.value is None else job.value, expected))
        except Exception as error:
            raise InputError(f"The metric failed on job {job.id}: {type(error).__name__}: {error}") from None
        if not 0 <= points <= 1:
            raise InputError(f"The metric gave {points} for job {job.id}. It must give a truth value, or 0 to 1.")
        return points

    return apply


def points_for(job: Job, expected: Any, metric: JobMetric) -> float:
    """A job without an answer counts as wrong."""
    return metric(job, expected) if job.status == "answered" else 0.0


def score(
    jobs: Iterable[Job], column: str, metrics: dict[str, JobMetric], shown_own_answer: Container[int] = ()
) -> Score:
    tallies = {name: Counter[float]() for name in metrics}
    scored = 0
    unanswered = 0
    skipped = 0
    misses: list[dict[str, Any]] = []
    saw_own_answer: list[int] = []
    for job in jobs:
        expected = job.fields.get(column)
        if not expected_texts(expected):
            skipped += 1
            continue
        scored += 1
        if job.status != "answered":
            unanswered += 1
        points = {name: points_for(job, expected, metric) for name, metric in metrics.items()}
        for name, tally in tallies.items():
            tally[points[name]] += 1
        first_metric = next(iter(metrics))
        if points[first_metric] < 1:
            misses.append(_miss(job, expected) | points)
        if job.id in shown_own_answer:
            saw_own_answer.append(job.id)
    if not scored:
        raise InputError(f"The column {column!r} is empty in every row.")
    means = {name: _with_interval(tally) for name, tally in tallies.items()}
    return Score(means, scored, unanswered, skipped, misses, saw_own_answer)


def _miss(job: Job, expected: Any) -> dict[str, Any]:
    return {
        "job": job.id,
        "row": job.row,
        "status": job.status,
        "question": job.question,
        "expected": expected,
        "answer": job.answer,
    }


def _with_interval(points: Counter[float]) -> dict[str, float]:
    low, high = intervals.of_score(points)
    return {"mean": intervals.mean(points), "low": low, "high": high}
