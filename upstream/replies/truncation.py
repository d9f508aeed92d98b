"""Notices a server that dropped part of a request to make it fit, and said nothing. Its count of tokens shows it."""

import json
from collections.abc import Iterator
from typing import Any

from ...agent.dialects import as_chat
from ...agent.dialects.common import as_object
from ..providers.prices import Usage

SMALLEST_WINDOW = 1024
SMALLEST_AT_OLLAMA = 256  # it drops whole messages, so what is left can be far less than its window
WINDOW_TOLERANCE = 0.01
MOST_BYTES_IN_A_TOKEN = 8  # on average over a text; prose has about four
CLEAR_SHORTFALL = 2  # for a count that is no usual size of a window
_TEXT_FIELDS = ("messages", "input", "system", "instructions", "prompt", "content", "text", "output")


def was_truncated(body: bytes, reply: dict[str, Any], usage: Usage, family: str) -> bool:
    if _is_a_usual_window(usage.input):
        return _fewest_tokens(body) > usage.input
    smallest = SMALLEST_AT_OLLAMA if family == "ollama" else SMALLEST_WINDOW
    if usage.input < smallest or len(body) < usage.input * MOST_BYTES_IN_A_TOKEN:
        return False
    # Some servers leave what they had cached out of the count.
    return not _used_a_cache(reply, usage) and _fewest_tokens(body) > usage.input * CLEAR_SHORTFALL


def _is_a_usual_window(tokens: int) -> bool:
    if tokens < SMALLEST_WINDOW * (1 - WINDOW_TOLERANCE):
        return False
    above = 1 << tokens.bit_length()
    return any(abs(tokens - size) <= size * WINDOW_TOLERANCE for size in (above, above // 2))


def _used_a_cache(reply: dict[str, Any], usage: Usage) -> bool:
    counts = as_object(as_chat(reply).get("usage"))
    return bool(usage.cached or usage.cache_written) or any("cache" in name and counts[name] for name in counts)


def _fewest_tokens(body: bytes) -> int:
    """No tokenizer makes one token of several words, and runs of blanks may cost next to nothing."""
    words = [word for text in _texts(json.loads(body)) for word in text.encode(errors="replace").split()]
    return sum(max(len(word) // MOST_BYTES_IN_A_TOKEN, 1) for word in words)


def _texts(value: Any) -> Iterator[str]:
    """What the model must be shown. Its own turns are left out, since templates drop their reasoning."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _texts(each)
    elif isinstance(value, dict) and value.get("role") != "assistant" and value.get("type") != "reasoning":
        for name in _TEXT_FIELDS:
            yield from _texts(value.get(name))
