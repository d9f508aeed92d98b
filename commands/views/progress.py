"""How a batch is doing: live while it runs, and as a summary with an exit code."""

import sys
import time
from typing import TYPE_CHECKING

import click

from ...trail.reasons import Reason
from .. import exit_codes
from . import batch_status, output
from .numbers import amount

if TYPE_CHECKING:
    from ...client import Batch


SECONDS_BEFORE_FIRST_LOG_LINE = 2  # A short run logs no progress at all.
SECONDS_BETWEEN_LOG_LINES = 10  # A long run must not flood a log.
SECONDS_BEFORE_EXPLAINING = 3  # A shorter wait is a normal part of keeping to a rate limit.
BAR_LENGTH = 20
NARROW_BAR_LENGTH = 5  # On a narrow terminal, the pace and the cost matter more than the bar.


class Explanations:
    """Says once what is holding a batch up, if it lasts, and once more if the cause is learnt later."""

    def __init__(self) -> None:
        self._details_said: dict[Reason, str] = {}  # by the gist of each wait
        self._model_calls = 0
        self._last_moved = time.monotonic()

    def __call__(self, batch: "Batch") -> None:
        if batch.model_calls != self._model_calls:
            self._model_calls = batch.model_calls
            self._last_moved = time.monotonic()
            return
        if batch.settled or time.monotonic() - self._last_moved <= SECONDS_BEFORE_EXPLAINING:
            return
        for wait in batch.waits:
            said = self._details_said.get(wait.gist())
            if said is None or (wait.detail and not said):
                self._details_said[wait.gist()] = wait.detail
                output.say(f"Waiting: {wait.in_words()}")


class Progress:
    """Redraws one line on a terminal. Elsewhere, it prints a line now and then."""

    def __init__(self) -> None:
        self._explain = Explanations()
        self._next_line_at = time.monotonic() + SECONDS_BEFORE_FIRST_LOG_LINE

    def __call__(self, batch: "Batch") -> None:
        self._explain(batch)
        if batch.settled:
            return
        if sys.stderr.isatty():
            _draw_bar(batch)
        elif time.monotonic() >= self._next_line_at:
            self._next_line_at = time.monotonic() + SECONDS_BETWEEN_LOG_LINES
            output.say(_progress_line(batch))


def _progress_line(batch: "Batch") -> str:
    cost = amount(batch.cost, batch.currency) if batch.cost else ""
    parts = [f"{batch.finished:,}/{batch.jobs:,}", batch_status.pace(batch), cost, f"({batch_status.counts(batch)})"]
    return "  ".join(part for part in parts if part)


def _draw_bar(batch: "Batch") -> None:
    width = output.terminal_width()
    length = BAR_LENGTH if width >= output.ROOMY_TERMINAL_WIDTH else NARROW_BAR_LENGTH
    done = length * batch.finished // max(batch.jobs, 1)
    bar = click.style("━" * done, fg="green") + click.style("━" * (length - done), dim=True)
    # One cell is for the space after the bar. The last stays empty, since a full line would wrap.
    room = max(width - length - 2, 0)
    output.show_progress(f"{bar} {_progress_line(batch)[:room]}")


def same_command() -> str:
    return "the same command without --fresh" if _is_fresh() else "the same command again"


def _is_fresh() -> bool:
    return bool(click.get_current_context().params.get("fresh"))


def advice(batch: "Batch") -> list[str]:
    """Return what the user can do next about a batch that has stopped."""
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
    if batch.is_out_of_budget:  # The same command again would only pause again.
        lines.append(f"Paused. {batch.paused}")
        lines.append(f"{kept}. The limit covers the whole batch, with what is spent.")
        if _is_fresh():
            lines.append("Leave out --fresh, which would start over.")
    elif batch.paused:
        lines.append(f"Paused. {batch.paused}")
        lines.append(f"{kept}. Once that is seen to, run {same_command()}, or `reactq resume {batch.id}`.")
    elif batch.status == "paused":
        lines.append(f"Some jobs were paused singly. `reactq resume {batch.id}` queues them again.")
    return lines


def exit_code(batch: "Batch") -> int:
    if batch.finished < batch.jobs:
        return exit_codes.NEEDS_A_PERSON
    if batch.counts["answered"] < batch.jobs:
        return exit_codes.FAILED_JOBS
    return exit_codes.OK


def finish(batch: "Batch", as_json: bool) -> None:
    """Print the batch's summary, and exit with its code."""
    facts = [batch_status.counts(batch), batch_status.warned(batch), batch_status.spent(batch)]
    summary = "; ".join(fact for fact in facts if fact)
    output.say("\n".join([f"{batch.id}: {summary}.", *advice(batch)]))
    if as_json:
        output.print_json(batch)
    click.get_current_context().exit(exit_code(batch))
