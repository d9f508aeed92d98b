"""How a batch is doing: live while it runs, and as a summary with an exit code."""

import shutil
import sys
import time
from typing import TYPE_CHECKING

import click

from . import output
from .output import amount, count, duration

if TYPE_CHECKING:
    from ...client import Batch

FAILED_JOBS, NEEDS_A_PERSON = 3, 4
SECONDS_BETWEEN_LOG_LINES = 10
SECONDS_BEFORE_EXPLAINING = 3


def counts(batch: "Batch") -> str:
    return ", ".join(f"{number:,} {status}" for status, number in sorted(batch.counts.items()) if number)


def recorded(batch: "Batch") -> str:
    return f"{count(batch.tokens, 'token')}, cost {amount(batch.cost, batch.currency)}"


def unrecorded(batch: "Batch") -> str:
    parts = [count(batch.unrecorded_tokens, "token")] if batch.unrecorded_tokens else []
    if batch.unrecorded_cost:
        parts.append(amount(batch.unrecorded_cost, batch.currency))
    has_budget = batch.max_cost is not None or batch.token_budget is not None
    return f"{'up to' if has_budget else 'about'} {' and '.join(parts)}" if parts else ""


def spent(batch: "Batch") -> str:
    more = unrecorded(batch)
    return f"{recorded(batch)}; {more} more may have been billed" if more else recorded(batch)


def warned(batch: "Batch") -> str:
    return f"{count(batch.jobs_with_warnings, 'row')} with warnings" if batch.jobs_with_warnings else ""


def left_out(questions: int) -> str:
    back = "which the last run lacked; any answers come back with their rows"
    return f"{count(questions, 'earlier question')}, {back}" if questions else ""


def pace(batch: "Batch") -> str:
    rate = batch.jobs_per_second
    if not rate or batch.seconds_left is None:
        return ""
    speed = f"{rate:,.1f}/s" if rate >= 1 else f"{rate * 60:.1f}/min"
    return f"{speed}, {duration(max(batch.seconds_left, 1))} left"


class Explanations:
    """Says once what is holding a batch up, if it lasts, and once more if the cause is learnt later."""

    def __init__(self) -> None:
        self._causes_said: dict[str, str] = {}
        self._last_moved, self._calls = time.monotonic(), 0

    def __call__(self, batch: "Batch") -> None:
        if batch.model_calls != self._calls:
            self._last_moved, self._calls = time.monotonic(), batch.model_calls
        elif not batch.settled and time.monotonic() - self._last_moved > SECONDS_BEFORE_EXPLAINING:
            for wait in batch.waiting_for:
                gist, _, cause = wait.partition(" (")
                if gist not in self._causes_said or (cause and not self._causes_said[gist]):
                    self._causes_said[gist] = cause
                    output.say(f"Waiting: {wait}")


class Progress(Explanations):
    """One line that is redrawn on a terminal. Elsewhere, a line now and then."""

    def __init__(self) -> None:
        super().__init__()
        self._next_line_at = time.monotonic() + 2

    def __call__(self, batch: "Batch") -> None:
        super().__call__(batch)
        if batch.settled:
            return
        cost = amount(batch.cost, batch.currency) if batch.cost else ""
        line = "  ".join(filter(None, [f"{batch.finished:,}/{batch.jobs:,}", pace(batch), cost, f"({counts(batch)})"]))
        if sys.stderr.isatty():
            columns = shutil.get_terminal_size().columns
            length = 20 if columns >= 80 else 5  # the pace and the cost matter more than the bar
            done = length * batch.finished // max(batch.jobs, 1)
            bar = click.style("━" * done, fg="green") + click.style("━" * (length - done), dim=True)
            click.echo(f"\r{bar} {line[: max(columns - length - 2, 0)]}\x1b[K", err=True, nl=False)
            output.progress_is_showing = True
        elif time.monotonic() >= self._next_line_at:
            self._next_line_at = time.monotonic() + SECONDS_BETWEEN_LOG_LINES
            output.say(line)


def same_command() -> str:
    return "the same command without --fresh" if _is_fresh() else "the same command again"


def _is_fresh() -> bool:
    return bool(click.get_current_context().params.get("fresh"))


def advice(batch: "Batch") -> list[str]:
    lines: list[str] = []
    if batch.jobs_with_warnings:
        lines.append("The column agent_warnings says what weakened each of those answers.")
    if batch.counts["failed"]:
        lines.append(f"`reactq jobs {batch.id} --status failed` says why, and `reactq retry {batch.id}` tries again.")
    if batch.counts["waiting"]:
        lines.append(f"`reactq jobs {batch.id} --status waiting` says what needs your `approve` or `deny`.")
    if batch.counts["cancelled"]:
        lines.append(f"`reactq retry {batch.id} --status cancelled` queues the cancelled jobs again.")
    kept = "The other jobs are kept" if batch.counts["failed"] else "Nothing is lost"
    if batch.is_out_of_budget:  # the same command again would only pause again
        lines.append(f"Paused. {batch.paused}")
        lines.append(f"{kept}. The limit covers the whole batch, with what is spent.")
        lines += ["Leave out --fresh, which would start over."] if _is_fresh() else []
    elif batch.paused:
        lines.append(f"Paused. {batch.paused}")
        lines.append(f"{kept}. Once that is seen to, run {same_command()}, or `reactq resume {batch.id}`.")
    elif batch.status == "paused":
        lines.append(f"Some jobs were paused singly. `reactq resume {batch.id}` queues them again.")
    return lines


def exit_code(batch: "Batch") -> int:
    if batch.finished < batch.jobs:
        return NEEDS_A_PERSON
    return FAILED_JOBS if batch.counts["answered"] < batch.jobs else 0


def finish(batch: "Batch", as_json: bool) -> None:
    facts = "; ".join(filter(None, [counts(batch), warned(batch), spent(batch)]))
    output.say("\n".join([f"{batch.id}: {facts}.", *advice(batch)]))
    if as_json:
        output.print_json(batch)
    click.get_current_context().exit(exit_code(batch))
