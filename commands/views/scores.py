"""A batch's score, and the answers that missed."""

from typing import TYPE_CHECKING, Any

from . import output, tables
from .numbers import count, percent

if TYPE_CHECKING:
    from ...audit.scoring.scores import Score


MOST_INFLATED_JOBS_NAMED = 10  # These few are enough to look into the cause.
WORKED_ANSWER_MARK = "####"  # In data sets such as GSM8K, the final answer follows this mark.


def print_score(score: "Score", most_misses: int) -> None:
    for name, metric in score.metrics.items():
        interval = f"95% interval {percent(metric['low'])} to {percent(metric['high'])}"
        output.show(f"{name:12} {percent(metric['mean']):>6}   {interval}")
    facts = [f"{score.scored:,} scored", f"{len(score.misses):,} missed"]
    if score.unanswered:
        facts.append(f"{score.unanswered:,} of them for want of an answer")
    if score.skipped:
        facts.append(f"{score.skipped:,} skipped for want of an expected value")
    output.show_paragraph(", ".join(facts))
    if inflated := score.saw_own_answer:
        ids = ", ".join(map(str, inflated[:MOST_INFLATED_JOBS_NAMED]))
        output.show(f"Inflated: {count(len(inflated), 'job')} had their own answer among their examples ({ids}).")
    rows = [_miss_row(miss) for miss in score.misses[:most_misses]]
    if rows:
        output.show("")
        tables.print_table(["JOB", "QUESTION", "EXPECTED", "ANSWER"], rows, empty="")


def _miss_row(miss: dict[str, Any]) -> list[Any]:
    _, _, expected = str(miss["expected"]).rpartition(WORKED_ANSWER_MARK)
    return [miss["job"], miss["question"], expected, miss["answer"] or f"({miss['status']})"]
