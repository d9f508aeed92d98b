"""Judges whether a reply that names no ending was cut short. Some servers never name one, so their habit decides."""

from ...agent.dialects import endings
from ...agent.dialects.reply import ModelReply


class StatedEndings:
    """One server's habit. Its streams and its whole replies may differ in this, so they are kept apart."""

    def __init__(self, is_expected: bool) -> None:
        self._is_expected = is_expected
        # Both sets hold True for streams, and False for whole replies.
        self._has_stated: set[bool] = set()
        self._has_left_out: set[bool] = set()

    def is_unfinished(self, reply: ModelReply, is_streamed: bool, has_other_calls: bool) -> bool:
        """Other calls that are under way will soon show the habit, which makes a second try more telling."""
        if reason := reply.finish_reason:
            self._is_expected = True
            if endings.is_normal(reason) and not endings.announces_call(reason):
                self._has_stated.add(is_streamed)
            return False
        if reply.message.get("tool_calls"):  # A call that is cut short does not parse, and is caught that way.
            return False
        if is_streamed in self._has_stated:
            return True
        # While the habit is in doubt, it is worth one more call to find out.
        is_first = is_streamed not in self._has_left_out
        self._has_left_out.add(is_streamed)
        return is_first and (self._is_expected or has_other_calls)
