"""A batch's limits: its queue, its priority, and its budgets of money and of tokens."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from sqlalchemy import Connection

from ..agent.snapshot import Snapshot
from ..errors import InputError
from ..models import batches
from ..models.intake import submitting
from ..models.records import Batch
from ..trail.steps import Resumed
from ..upstream.providers.prices import Prices
from .actor import Actor
from .context import Context

Limits = dict[str, Any]  # It holds those of `queue`, `priority`, `max_cost` and `token_budget` that are set.

# These bounds keep each limit within the type of its column.
COST_BOUND = 10**11
TOKEN_BOUND = 10**18
HIGHEST_PRIORITY = 10**6
_QUEUE_NAME = re.compile(r"\w[\w.-]{0,99}")


def read_limits(options: Mapping[str, Any]) -> Limits:
    """Returns the limits that the options set, and refuses one that is out of range."""
    max_cost = _read_cost(options.get("max_cost"))
    token_budget = options.get("token_budget")
    priority = options.get("priority")
    if not 0 <= (token_budget or 0) < TOKEN_BOUND or abs(priority or 0) > HIGHEST_PRIORITY:
        raise InputError("--token-budget takes a count of 0 or more, and --priority a number up to a million.")
    limits = {"priority": priority, "max_cost": max_cost, "token_budget": token_budget}
    if options.get("queue") is not None:
        limits["queue"] = checked_queue(options["queue"])
    return {name: value for name, value in limits.items() if value is not None}


def checked_queue(name: object) -> str:
    if not isinstance(name, str) or not _QUEUE_NAME.fullmatch(name):
        raise InputError(f"A queue's name is up to 100 letters, digits, dots and dashes, as in gpu, not {name!r:.80}.")
    return name


def _read_cost(given: Decimal | float | str | None) -> Decimal | None:
    if given is None:
        return None
    try:
        cost = Decimal(str(given))
        if 0 <= cost < COST_BOUND:
            return cost
    except ArithmeticError:  # It is not a number, or it is NaN.
        pass
    raise InputError(f"--max-cost takes an amount such as 5 or 0.25, not {given!r}.")


def limits_for_agent(context: Context, agent: Snapshot, options: Mapping[str, Any]) -> Limits:
    """This is `read_limits`, and also refuses a cap on cost that could not be kept."""
    limits = read_limits(options)
    if "max_cost" in limits:
        check_priced(context.prices, agent)
    return limits


def check_priced(prices: Prices, agent: Snapshot, batch: Batch | None = None) -> None:
    """Raises unless a cap on cost could be kept."""
    if lines := prices.lines_to_add(agent):
        raise InputError(
            f"--max-cost needs a price that is unknown. Use --token-budget, or add to reactq.toml:\n\n{lines}"
        )
    # A batch that already has a cap counted such calls at the most that they could cost.
    if batch and batch.cost is None and batch.max_cost is None:
        raise InputError(
            f"{batch.id} has made calls at an unknown price, so its cost cannot be capped. Use --token-budget."
        )


def change_limits(context: Context, actor: Actor, connection: Connection, number: int, limits: Limits) -> None:
    """Limits are sealed, so a change without an act would read as tampering."""
    batch = batches.lock(connection, number)
    changed = {name: value for name, value in limits.items() if value != getattr(batch, name)}
    if changed:
        submitting.change_batch(connection, number, **changed)
        batches.record(connection, number, Resumed(actor.name, details=changed), context.redactor)
