"""What work may cost, told before any of it is paid for."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from ...errors import ReactqError
from . import output
from .output import amount, count

if TYPE_CHECKING:
    from ...client import Client
    from ...operations.estimates import Estimate

LARGE_RUN, LARGE_COST = 1000, 5


def confirmation(client: "Client", yes: bool) -> Callable[["Estimate"], None]:
    def confirm(estimate: "Estimate") -> None:
        if estimate.jobs < 100:  # too few to be worth loading the price list for
            return
        cost = estimate.cost(client.prices)
        if estimate.jobs < LARGE_RUN and (cost or 0) < LARGE_COST:
            return
        rough = _rough(estimate.tokens, cost, client.settings.currency, bool(estimate.usual_job))
        output.say(f"{count(estimate.jobs, 'new question')}: {rough}")
        if not yes and sys.stdin.isatty() and sys.stderr.isatty() and not click.confirm("Go ahead?", err=True):
            raise ReactqError("Nothing was submitted.")

    return confirm


def _rough(tokens: int, cost: Any, currency: str, is_measured: bool) -> str:
    price = "at an unknown price" if cost is None else f"for about {amount(cost, currency)}"
    basis = "going by the answers so far" if is_measured else "if a question takes a few short steps"
    return f"roughly {tokens:,} tokens, {price}, {basis}."


def dry_run(client: "Client", file: str, as_json: bool, given: dict[str, Any]) -> None:
    preview = client.preview(file, **given)
    if as_json:
        return output.print_json(preview)
    for number, question in enumerate(preview.first_questions, 1):
        output.show_beside(f"{number}. ", question)
    size = f"{count(preview.questions, 'question')} for {preview.model}"
    output.show("")
    if not preview.to_answer:
        return output.show_beside("", f"{size}. {preview.batch} has finished them, so there is nothing to pay.")
    if preview.batch:
        size += f", of which {preview.batch} has yet to finish {preview.to_answer:,}"
    output.show_beside("", f"{size}: {_rough(preview.tokens, preview.cost, preview.currency, preview.is_measured)}")
    if preview.over_budget:
        output.show_beside("", "That is over the budget, so expect the batch to pause before it ends.")
