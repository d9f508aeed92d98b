"""Asks the caller before an act that costs money or cannot be undone."""

from collections.abc import Callable
from typing import TypeVar

from ..errors import ReactqError

Plan = TypeVar("Plan")


def require_confirmation(confirm: Callable[[Plan], object], plan: Plan) -> None:
    """The caller's function stops the act by raising, or by returning False."""
    if confirm(plan) is False:
        raise ReactqError("It was not confirmed, so nothing was changed.")
