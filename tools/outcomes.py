"""The ways in which a tool's call can end, besides with plain text or a service's `Fault`."""

import re
from collections.abc import Iterable
from typing import Any

from ..trail.steps import Caveat


class Weakened(str):
    """A tool's result that is less than what was asked for. Its observation records the caveats."""

    caveats: list[Caveat]


def weakened(text: str, *caveats: Caveat) -> Weakened:
    result = Weakened(text)
    result.caveats = list(caveats)
    return result


def caveats_of(result: str) -> list[Caveat]:
    return result.caveats if isinstance(result, Weakened) else []


class ToolError(Exception):
    """A refusal: the tool has done nothing, and the message is all that the model needs to see."""


class Mishap(ToolError):
    """An error that the model is told of, but that the tool did not raise on purpose. It may have made its request."""

    def __init__(self, message: str, own_words: str = "") -> None:
        """`own_words` are those of the tool's exception, without its type."""
        super().__init__(message)
        self.own_words = own_words

    def is_about(self, arguments: Iterable[Any]) -> bool:
        """Whether it quotes one of them, as when an id is looked up or a date is parsed."""
        values = [str(value).strip() for value in arguments if isinstance(value, str | int | float)]
        return any(self._quotes(value) for value in values if value)

    def _quotes(self, value: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(value)}(?!\w)", self.own_words, re.IGNORECASE))


class OutcomeUnknown(Exception):
    """A call with side effects was started and gave no result. A person decides whether it runs again."""


class TurnedAway(Exception):
    """A service refused a call before it looked at it, so the call did nothing and may be sent again."""


class ToolCrashed(Exception):
    """A user's tool crashed or hung even in a process of its own. The message follows the tool's name."""


def words_of(error: BaseException) -> str | None:
    """An exception's message, or None if its `__str__` is broken."""
    try:
        return str(error)
    except Exception:
        return None


def describe(error: BaseException) -> str:
    """An exception's type and message."""
    words = words_of(error)
    return type(error).__name__ if words is None else f"{type(error).__name__}: {words}"
