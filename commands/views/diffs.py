"""What changed between two batches or jobs."""

import json
from typing import TYPE_CHECKING, Any

import click

from . import output
from .numbers import amount, count, percent, points

if TYPE_CHECKING:
    from ...audit.scoring.diff import Diff


MAX_TEXT_CHARACTERS = 200  # This is enough to tell two answers apart. `show` has the rest.
DETAIL_INDENT = " " * 6


def print_diff(diff: "Diff", a: str, b: str, most_changes: int) -> None:
    """`a` and `b` are the two sides as the user named them."""
    for change in diff.changed[:most_changes]:
        _print_change(change)
    summary = f"{len(diff.changed):,} of {count(diff.compared, 'answer')} changed."
    if diff.only_in_a or diff.only_in_b:
        summary += f" {diff.only_in_a:,} are only in {a}, and {diff.only_in_b:,} only in {b}."
    output.show_paragraph(summary)
    output.show_paragraph(f"Changed in the agent: {'; '.join(diff.agent_changes) or 'nothing'}.")
    if diff.cost["a"] is None and diff.cost["b"] is None:
        costs = "unknown"
    else:
        costs = f"{amount(diff.cost['a'])} to {amount(diff.cost['b'])}"
    output.show_paragraph(f"Tokens {diff.tokens['a']:,} to {diff.tokens['b']:,}; cost {costs}.")
    if score := diff.score:
        change = f"{percent(score['a'])} to {percent(score['b'])}: {points(score['change'])} points"
        interval = f"95% interval {points(score['low'])} to {points(score['high'])}"
        output.show_paragraph(f"{score['metric']} {change}, {interval}.")


def _print_change(change: dict[str, Any]) -> None:
    _show_short("", change["question"], bold=True)
    only_the_answer = _first_differs_at_answer(change["a"]) and _first_differs_at_answer(change["b"])
    for sign, colour, side in (("-", "red", change["a"]), ("+", "green", change["b"])):
        _show_short(f"  {sign} job {side['job']}: ", side["answer"] or side["status"], fg=colour)
        if side["step"] and not only_the_answer:
            _show_short(DETAIL_INDENT, _first_difference(side["step"]), dim=True)
    if only_the_answer:
        _show_short(DETAIL_INDENT, "no action or observation differs", dim=True)


def _first_differs_at_answer(side: dict[str, Any]) -> bool:
    return bool(side["step"]) and side["step"].get("kind") == "answer"


def _first_difference(step: dict[str, Any]) -> str:
    text = step.get("text", "")
    if "args" in step:
        text = f"{step['tool']} {json.dumps(step['args'], ensure_ascii=False)}"
    return f"first differs at step {step['seq']}, {step['kind']}: {text}"


def _show_short(label: str, text: str, **style: Any) -> None:
    short = output.shorten(" ".join(text.split()), MAX_TEXT_CHARACTERS)
    output.show(click.style(output.beside(label, short), **style))
