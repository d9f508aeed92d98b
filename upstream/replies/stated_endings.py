"""Whether a reply that names no ending was cut short. Some servers never name one, so each is judged by its habit."""

from ...agent import chat
from ...agent.dialects import endings
from ...agent.dialects.common import Json


class StatedEndings:
    """A server's streams and its whole replies may differ in this, so they are kept apart."""

    def __init__(self, is_expected: bool) -> None:
        self._is_expected = is_expected
        self._has_stated: set[bool] = set()  # by whether it was streamed
        self._has_left_out: set[bool] = set()

    def is_unfinished(self, reply: Json, is_streamed: bool, has_company: bool) -> bool:
        """`has_company` says that other calls are under way, which will soon show the habit."""
        if reason := chat.finish_reason(reply):
            self._is_expected = True
            if endings.is_normal(reason) and not endings.announces_call(reason):
                self._has_stated.add(is_streamed)
            return False
        if chat.reply_message(reply).get("tool_calls"):  # a call that is cut short does not parse
            return False
        # While there is doubt, it is worth one call to see.
        is_first = is_streamed not in self._has_left_out
        self._has_left_out.add(is_streamed)
        return is_streamed in self._has_stated or (is_first and (self._is_expected or has_company))
