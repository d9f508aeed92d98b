"""Questions that are written as chat messages, as in providers' batch files and fine-tuning sets.

Text that was meant for the model is never dropped: it is asked, or the row is refused.
"""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from ..rows import BadRow, Fields

MESSAGES_NAMES = ("messages", "conversations", "conversation")
REQUEST_NAMES = ("body", "params", "request")  # OpenAI's, Anthropic's and Gemini's batch lines
_PROMPT_NAMES = (*MESSAGES_NAMES, "input", "contents", "prompt")
_SYSTEM_NAMES = ("system", "instructions", "systemInstruction", "system_instruction")
_ROLES = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "gpt": "assistant",
    "model": "assistant",
}
_TEXT_PART_TYPES = (None, "text", "input_text")
_ATTACHMENT_NAMES = ("images", "audio", "attachments")
_QUOTED_CHARACTERS = 40  # An error quotes enough of a role or a type to recognise it.


class ChatPrompt(NamedTuple):
    system: str
    user: str
    has_reply: bool  # The last message was the assistant's. That is an expected answer, so it is not sent.


def holds_chat(column: str, value: Any) -> bool:
    """Whether the value is a list of messages, or a whole request that has a prompt."""
    value = _parse_cell(column, value)
    if not isinstance(value, dict):
        return _are_messages(value)
    if any(_are_messages(value.get(name)) for name in _PROMPT_NAMES):
        return True
    return column in REQUEST_NAMES and any(isinstance(value.get(name), str) for name in ("input", "prompt"))


def read_chat(column: str, fields: Fields) -> ChatPrompt:
    """Read a column for which `holds_chat` is true."""
    messages = _roles_and_contents(column, fields)
    last_role, _ = messages[-1]
    has_reply = last_role == "assistant"
    if has_reply:
        messages.pop()
    texts: dict[str, list[str]] = {"system": [], "user": []}
    for role, content in messages:
        if role not in texts:
            raise BadRow(
                f"{column!r} is a conversation with earlier replies, and a question is one message. "
                f'To send it all as one, pass --template "{{{column}}}".'
            )
        texts[role] += _texts(column, content)
    if not texts["user"]:
        raise BadRow(f"{column!r} has no message from the user. Add one, or delete the row.")
    return ChatPrompt("\n\n".join(texts["system"]), "\n\n".join(texts["user"]), has_reply)


def _roles_and_contents(column: str, fields: Fields) -> list[tuple[str, Any]]:
    """Return every message, starting with any system text that is kept beside the list of messages."""
    value = _parse_cell(column, fields[column])
    if isinstance(value, dict):
        system_contents = [value.get(name) for name in _SYSTEM_NAMES]
        messages = _prompt_of_request(column, value)
    else:
        system_contents = [fields.get("system")]
        messages = value
    if isinstance(messages, str):
        messages = [{"role": "user", "content": messages}]
    system_messages = [("system", content) for content in system_contents]
    return system_messages + [_role_and_content(column, message) for message in messages]


def _prompt_of_request(column: str, request: dict[str, Any]) -> Any:
    prompts = [request[name] for name in _PROMPT_NAMES if request.get(name)]
    if len(prompts) != 1:
        raise BadRow(f"{column!r} must have just one of {', '.join(_PROMPT_NAMES)}.")
    return prompts[0]


def _parse_cell(column: str, value: Any) -> Any:
    """In a table, the messages are JSON in a cell."""
    if isinstance(value, str) and column in MESSAGES_NAMES:
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _are_messages(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and _is_message(value[0])


def _is_message(value: Any) -> bool:
    return isinstance(value, dict) and ("role" in value or "parts" in value or value.keys() >= {"from", "value"})


def _role_and_content(column: str, message: Any) -> tuple[str, Any]:
    if not _is_message(message):
        raise BadRow(f"{column!r} holds something that is no message with a role and content.")
    role = str(message.get("role") or message.get("from") or "user").lower()
    if role not in _ROLES:
        quoted = repr(role[:_QUOTED_CHARACTERS])
        raise BadRow(f"{column!r} has a {quoted} message. Only the system's and the user's can be asked.")
    for name in _ATTACHMENT_NAMES:
        if message.get(name):
            raise _not_text(column, name)
    content = message.get("content") or message.get("parts") or message.get("value")
    if role == "system" and message.get("name"):  # OpenAI's evals tell examples from instructions by the name.
        content = [f"{message['name']}: {text}" for text in _texts(column, content)]
    return _ROLES[role], content


def _texts(column: str, content: Any) -> list[str]:
    """Return the pieces of text in a message's content, and refuse any part that is not text."""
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
    if content.get("type") not in _TEXT_PART_TYPES or not isinstance(content.get("text"), str):
        raise _not_text(column, str(content.get("type") or next(iter(content), "an empty part")))
    return _texts(column, content["text"])


def _not_text(column: str, kind: str) -> BadRow:
    quoted = repr(kind[:_QUOTED_CHARACTERS])
    return BadRow(f"{column!r} holds content of the kind {quoted}, and only text can be asked. Take it out.")
