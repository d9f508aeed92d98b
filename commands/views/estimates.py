"""What work may cost, told before any of it is paid for."""

from collections.abc import Callable
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import click

from ...errors import ReactqError
from . import output
from .numbers import amount, count

if TYPE_CHECKING:
    from ...client import Client
    from ...operations.estimates import Estimate


# The user is asked before a run that has this many jobs, or that may cost this much.
LARGE_RUN_JOBS = 1000
LARGE_RUN_COST = 5
MIN_JOBS_TO_PRICE = 100  # Fewer jobs are not worth loading the price list for.


def confirmation(client: "Client", yes: bool) -> Callable[["Estimate"], None]:
    """Return the callback that tells the user of a large run, and on a terminal asks whether to go ahead."""

    def confirm(estimate: "Estimate") -> None:
        if estimate.jobs < MIN_JOBS_TO_PRICE:
            return
        cost = estimate.cost(client.prices)
        if estimate.jobs < LARGE_RUN_JOBS and (cost or 0) < LARGE_RUN_COST:
            return
        rough = _rough_cost(estimate.tokens, cost, client.settings.currency, is_measured=bool(estimate.usual_job))
        output.say(f"{count(estimate.jobs, 'new question')}: {rough}")
        if yes or not output.can_ask():
            return
        if not click.confirm("Go ahead?", err=True):
            raise ReactqError("Nothing was submitted.")

    return confirm


def _rough_cost(tokens: int, cost: Decimal | None, currency: str, is_measured: bool) -> str:
    price = "at an unknown price" if cost is None else f"for about {amount(cost, currency)}"
    basis = "going by the answers so far" if is_measured else "if a question takes a few short steps"
    return f"roughly {tokens:,} tokens, {price}, {basis}."


def dry_run(client: "Client", file: str, as_json: bool, given: dict[str, Any]) -> None:
    preview = client.preview(file, **given)
    if as_json:
        output.print_json(preview)
        return
    for number, question in enumerate(preview.first_questions, 1):
        output.show_beside(f"{number}. ", question)
    output.show("")
    size = f"{count(preview.questions, 'question')} for {preview.model}"
    if not preview.to_answer:
        output.show_paragraph(f"{size}. {preview.batch} has finished them, so there is nothing to pay.")
        return
    if preview.batch:
        size += f", of which {preview.batch} has yet to finish {preview.to_answer:,}"
    rough = _rough_cost(preview.tokens, preview.cost, preview.currency, preview.is_measured)
    output.show_paragraph(f"{size}: {rough}")
    if preview.over_budget:
        output.show_paragraph("That is over the budget, so expect the batch to pause before it ends.")
