"""Questions that are written as chat messages, as in providers' batch files and fine-tuning sets.

Text that was meant for the model is never dropped: it is asked, or the row is refused.
"""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from ..options import BadRow, Fields

MESSAGES_NAMES = ("messages", "conversations", "conversation")
REQUEST_NAMES = ("body", "params", "request")  # OpenAI's, Anthropic's and Gemini's batch lines
_PROMPT_NAMES = (*MESSAGES_NAMES, "input", "contents", "prompt")
_SYSTEM_NAMES = ("system", "instructions", "systemInstruction", "system_instruction")
_ROLES = {
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("user", "human"), "user"),
    **dict.fromkeys(("assistant", "gpt", "model"), "assistant"),
}
_TEXT_PARTS = (None, "text", "input_text")


class Chat(NamedTuple):
    system: str
    user: str
    has_reply: bool  # it ends with the assistant's, which is an expected answer and so is not sent


def holds_chat(column: str, value: Any) -> bool:
    value = _parsed(column, value)
    if isinstance(value, dict):
        return any(_are_messages(value.get(name)) for name in _PROMPT_NAMES) or (
            column in REQUEST_NAMES and any(isinstance(value.get(name), str) for name in ("input", "prompt"))
        )
    return _are_messages(value)


def read_chat(column: str, fields: Fields) -> Chat:
    """For a column that `holds_chat`."""
    messages = _parsed(column, fields[column])
    beside = {"system": fields.get("system")}
    if isinstance(messages, dict):
        beside = messages
        prompts = [name for name in _PROMPT_NAMES if messages.get(name)]
        if len(prompts) != 1:
            raise BadRow(f"{column!r} must have just one of {', '.join(_PROMPT_NAMES)}.")
        messages = messages[prompts[0]]
    if isinstance(messages, str):
        messages = [{"role": "user", "content": messages}]

    turns = [("system", beside.get(name)) for name in _SYSTEM_NAMES]
    turns += [_turn(column, message) for message in messages]
    has_reply = turns[-1][0] == "assistant"
    if has_reply:
        turns.pop()
    texts: dict[str, list[str]] = {"system": [], "user": []}
    for role, content in turns:
        if role not in texts:
            raise BadRow(
                f"{column!r} is a conversation with earlier replies, and a question is one message. "
                f'To send it all as one, pass --template "{{{column}}}".'
            )
        texts[role] += _texts(column, content)
    if not texts["user"]:
        raise BadRow(f"{column!r} has no message from the user. Add one, or delete the row.")
    return Chat("\n\n".join(texts["system"]), "\n\n".join(texts["user"]), has_reply)


def _parsed(column: str, value: Any) -> Any:
    """In a table, the messages are JSON in a cell."""
    if isinstance(value, str) and column in MESSAGES_NAMES:
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _are_messages(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and ("role" in first or "parts" in first or first.keys() >= {"from", "value"})


def _turn(column: str, message: Any) -> tuple[str, Any]:
    """A message's role, and its content."""
    if not _are_messages([message]):
        raise BadRow(f"{column!r} holds something that is no message with a role and content.")
    role = str(message.get("role") or message.get("from") or "user").lower()
    if role not in _ROLES:
        raise BadRow(f"{column!r} has a {role[:40]!r} message. Only the system's and the user's can be asked.")
    if attached := [name for name in ("images", "audio", "attachments") if message.get(name)]:
        raise _not_text(column, attached[0])
    content = message.get("content") or message.get("parts") or message.get("value")
    if name := message.get("name"):  # OpenAI's evals tell examples from instructions by it
        content = [f"{name}: {text}" for text in _texts(column, content)] if role == "system" else content
    return _ROLES[role], content


def _texts(column: str, content: Any) -> list[str]:
    if content is None:
        return []
    if isinstance(content, str):
        return [content.strip()] if content.strip() else []
    if isinstance(content, list):
        return [text for part in content for text in _texts(column, part)]
    if not isinstance(content, dict):
        raise _not_text(column, type(content).__name__)
    if "parts" in content:
        return _texts(column, content["parts"])
    if content.get("type") not in _TEXT_PARTS or not isinstance(content.get("text"), str):
        raise _not_text(column, str(content.get("type") or next(iter(content), "an empty part")))
    return _texts(column, content["text"])


def _not_text(column: str, kind: str) -> BadRow:
    return BadRow(f"{column!r} holds content of the kind {kind[:40]!r}, and only text can be asked. Take it out.")
