"""A batch in words: the phrases that summaries are made of, and the whole of `reactq status`."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import click

from . import output
from .numbers import amount, count, duration

if TYPE_CHECKING:
    from ...client import Batch


LABEL_WIDTH = 13  # The longest label, "Waiting for", has two spaces after it.
MAX_SECONDS_LEFT = 10**9  # A wilder forecast would overflow a date.


def print_status(batch: "Batch", *, own_project: str, left_out_questions: int, is_sealed: bool) -> None:
    """Print a line for each thing that there is to say."""
    submitted_at = f"{batch.created_at.astimezone():%Y-%m-%d %H:%M}"
    lines = {
        "Batch": f"{batch.id} ({batch.name})" if batch.name else batch.id,
        "Status": batch.status,
        "Jobs": f"{batch.jobs:,}: {counts(batch)}",
        "Warnings": warned(batch),
        "Left out": left_out(left_out_questions),
        "Paused": batch.paused,
        "Waiting for": "\n".join(batch.waiting_for),
        "Pace": _pace_and_end(batch),
        "Spent": _recorded(batch),
        "Unrecorded": _unrecorded_and_why(batch),
        "Forecast": _forecast(batch),
        "Budget": _budget(batch),
        "Priority": batch.priority,
        "Seal": _seal(batch, is_sealed),
        "Model": batch.model,
        "Project": batch.project if batch.project != own_project else "",
        "File": batch.source,
        "Submitted": f"{submitted_at} by {batch.submitted_by}, reactq {batch.version}",
    }
    for label, value in lines.items():
        if value:
            output.show_beside(click.style(label.ljust(LABEL_WIDTH), bold=True), str(value))


# Each phrase below is empty if there is nothing to say.


def counts(batch: "Batch") -> str:
    return ", ".join(f"{number:,} {status}" for status, number in sorted(batch.counts.items()) if number)


def spent(batch: "Batch") -> str:
    if more := _unrecorded(batch):
        return f"{_recorded(batch)}; {more} more may have been billed"
    return _recorded(batch)


def warned(batch: "Batch") -> str:
    if not batch.jobs_with_warnings:
        return ""
    return f"{count(batch.jobs_with_warnings, 'row')} with warnings"


def left_out(questions: int) -> str:
    if not questions:
        return ""
    return f"{count(questions, 'earlier question')}, which the last run lacked; any answers come back with their rows"


def pace(batch: "Batch") -> str:
    rate = batch.jobs_per_second
    if not rate or batch.seconds_left is None:
        return ""
    speed = f"{rate:,.1f}/s" if rate >= 1 else f"{rate * 60:.1f}/min"
    return f"{speed}, {duration(max(batch.seconds_left, 1))} left"


def _pace_and_end(batch: "Batch") -> str:
    if not pace(batch):
        return ""
    end = datetime.now() + timedelta(seconds=min(batch.seconds_left or 0, MAX_SECONDS_LEFT))
    return f"{pace(batch)}, ending about {end:%a %H:%M}"


def _recorded(batch: "Batch") -> str:
    return f"{count(batch.tokens, 'token')}, cost {amount(batch.cost, batch.currency)}"


def _unrecorded(batch: "Batch") -> str:
    parts = []
    if batch.unrecorded_tokens:
        parts.append(count(batch.unrecorded_tokens, "token"))
    if batch.unrecorded_cost:
        parts.append(amount(batch.unrecorded_cost, batch.currency))
    if not parts:
        return ""
    qualifier = "up to" if _budget(batch) else "about"
    return f"{qualifier} {' and '.join(parts)}"


def _unrecorded_and_why(batch: "Batch") -> str:
    if not _unrecorded(batch):
        return ""
    text = f"{_unrecorded(batch)}, in calls that may have been billed and gave no usage"
    if _budget(batch):
        text += "; they count against the budget"
    return text


def _forecast(batch: "Batch") -> str:
    if batch.finished >= batch.jobs or not batch.forecast_cost:
        return ""
    return f"{amount(batch.forecast_cost, batch.currency)} in all"


def _budget(batch: "Batch") -> str:
    limits = []
    if batch.max_cost is not None:
        limits.append(amount(batch.max_cost, batch.currency))
    if batch.token_budget is not None:
        limits.append(f"{batch.token_budget:,} tokens")
    return ", ".join(limits)


def _seal(batch: "Batch", is_sealed: bool) -> str:
    if not batch.settled:
        return ""
    return "signed" if is_sealed else "unsealed; `reactq seal` signs it"
