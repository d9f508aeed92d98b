"""Notices a server that dropped part of a request to make it fit, and said nothing. Its count of tokens shows it."""

import json
from collections.abc import Iterator
from typing import Any

from ...agent.dialects.base import Dialect
from ...agent.dialects.reply import ModelReply
from ...agent.dialects.usage import Usage

SMALLEST_WINDOW = 1024  # No server's context is smaller, so a lower count has some other cause.
SMALLEST_AT_OLLAMA = 256  # Ollama drops whole messages, so what is left can be far less than its window.
WINDOW_TOLERANCE = 0.01  # A server keeps a few tokens of its window for itself.
MOST_BYTES_IN_A_TOKEN = 8  # This is an average over a text. Prose has about four.
CLEAR_SHORTFALL = 2  # A count that is no usual size of a window must fall short by this factor.


def was_truncated(body: bytes, dialect: Dialect, reply: ModelReply, usage: Usage, family: str) -> bool:
    if _is_a_usual_window(usage.input):
        return _fewest_tokens(body, dialect) > usage.input
    smallest = SMALLEST_AT_OLLAMA if family == "ollama" else SMALLEST_WINDOW
    if usage.input < smallest or len(body) < usage.input * MOST_BYTES_IN_A_TOKEN:
        return False
    # Some servers leave what they had cached out of the count.
    return not _used_a_cache(reply, usage) and _fewest_tokens(body, dialect) > usage.input * CLEAR_SHORTFALL


def _is_a_usual_window(tokens: int) -> bool:
    """Whether the count is close to a power of two."""
    if tokens < SMALLEST_WINDOW * (1 - WINDOW_TOLERANCE):
        return False
    power_above = 1 << tokens.bit_length()
    return any(abs(tokens - size) <= size * WINDOW_TOLERANCE for size in (power_above, power_above // 2))


def _used_a_cache(reply: ModelReply, usage: Usage) -> bool:
    if usage.cached or usage.cache_written:
        return True
    return any("cache" in name and count for name, count in reply.token_counts.items())


def _fewest_tokens(body: bytes, dialect: Dialect) -> int:
    """No tokenizer makes one token of several words, and runs of blanks may cost next to nothing."""
    texts = _texts(json.loads(body), dialect.text_fields)
    words = [word for text in texts for word in text.encode(errors="replace").split()]
    return sum(max(len(word) // MOST_BYTES_IN_A_TOKEN, 1) for word in words)


def _texts(value: Any, fields: tuple[str, ...]) -> Iterator[str]:
    """The texts that the model must be shown. Its own messages are left out, since templates drop their reasoning."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _texts(each, fields)
    elif isinstance(value, dict) and value.get("role") != "assistant" and value.get("type") != "reasoning":
        for name in fields:
            yield from _texts(value.get(name), fields)
