"""What a provider's finish reason means. Only the endings that are listed as normal give a whole reply."""

import re

_NORMAL = {
    # Some servers never give a reason. `upstream/replies/stated_endings.py` doubts its absence from those that do.
    "",
    # OpenAI
    "stop",
    "tool_calls",
    "function_call",
    # Anthropic and Bedrock, through gateways
    "end_turn",
    "stop_sequence",
    "tool_use",
    # Together, Hugging Face and AI21
    "eos",
    "eos_token",
    "endoftext",
    # Cohere, OpenRouter and Baidu
    "complete",
    "completed",
    "tool_call",
    "normal",
    # Llama Stack
    "end_of_turn",
    "end_of_message",
}
_ANNOUNCE_A_CALL = {"tool_calls", "tool_call", "tool_use", "function_call"}
_AT_LENGTH_LIMIT = {
    "length",
    "max_tokens",
    "max_output_tokens",
    "max_length",
    "model_length",
    "model_context_window_exceeded",
}
_FILTERED = re.compile(
    r"content_filter|refusal|sensitive|safety|recitation|blocklist|blocked|prohibited|spii|guardrail|toxic|moderation"
)
_MALFORMED_CALL = "malformed_function_call"
_SERVER_FAILED = ("insufficient_system_resource", "aborted", "error", "network_error")
_LONGEST_QUOTED_REASON = 60  # An unknown reason may be any JSON, and it is repeated to the model.


def _plain(reason: object) -> str:
    return "" if reason is None else str(reason).strip().lower().replace("-", "_")


def is_normal(reason: object) -> bool:
    return _plain(reason) in _NORMAL


def announces_call(reason: object) -> bool:
    return _plain(reason) in _ANNOUNCE_A_CALL


def is_at_length_limit(reason: object) -> bool:
    return _plain(reason) in _AT_LENGTH_LIMIT


def is_filtered(reason: object) -> bool:
    return bool(_FILTERED.search(_plain(reason)))


def is_server_failure(reason: object) -> bool:
    """Whether the server broke the reply off, so that the same request is worth sending again."""
    return reason in _SERVER_FAILED


def is_known_problem(reason: object) -> bool:
    return is_at_length_limit(reason) or is_filtered(reason) or _MALFORMED_CALL in _plain(reason)


def problem(reason: object) -> str | None:
    """Why a reply that ended so is not whole, in one sentence for the model."""
    if is_normal(reason):
        return None
    if is_at_length_limit(reason):
        return "The reply was cut off at the length limit; send it again, shorter."
    if is_filtered(reason):
        return "The reply was stopped by the provider's content filter; word it differently."
    if _MALFORMED_CALL in _plain(reason):
        return "The tool call could not be read; send it again with valid JSON arguments."
    return f"The reply ended with {str(reason)[:_LONGEST_QUOTED_REASON]!r}, which is not a normal end; send it again."
