"""The APIs through which providers serve models. `base.py` says what a dialect must supply.

Chat completions is the common form: a history is written in its messages, and every reply is read into one.
"""

from collections.abc import Sequence

from ...trail.steps import Thought
from ..json_values import Json
from ..snapshot import ModelSpec
from .anthropic import AnthropicMessages
from .base import Dialect, ModelOptions
from .chat_completions import ChatCompletions
from .completions import PlainCompletions
from .reply import ModelReply
from .responses import OpenAIResponses
from .thinking import OPENAI_FAMILIES, needs_responses

# These names are written in settings, and stored in snapshots and thoughts.
DIALECTS: dict[str, Dialect] = {
    "chat": ChatCompletions(),
    "anthropic": AnthropicMessages(),
    "responses": OpenAIResponses(),
    "completions": PlainCompletions(),
}


def default_dialect(model_name: str, options: ModelOptions, usual: str) -> str:
    """The dialect of a model whose provider's settings name none. `usual` is that of the provider's preset."""
    if options.family in OPENAI_FAMILIES and needs_responses(model_name, options.thinking, options.native_tools):
        return "responses"
    return usual


def dialect_of(thought: Thought, models: Sequence[ModelSpec]) -> Dialect:
    """The dialect of a thought's reply. `models` are those of the agent whose trail holds the thought."""
    if thought.dialect:
        return DIALECTS[thought.dialect]
    # Formats 1 and 2 did not record it. A fork may have given the same model another dialect, hence the second test.
    for model in models:
        if str(model) == thought.model and DIALECTS[model.dialect].is_reply(thought.raw):
            return DIALECTS[model.dialect]
    return _dialect_by_shape(thought.raw)


def dialect_of_shown(step: Json) -> Dialect:
    """The dialect of a thought in the form that `show` and exports give, which comes without its agent."""
    if name := step.get("dialect"):
        return DIALECTS[name]
    return _dialect_by_shape(step.get("raw", {}))


def reply_of(thought: Thought, models: Sequence[ModelSpec]) -> ModelReply:
    return dialect_of(thought, models).read(thought.raw)


def _dialect_by_shape(raw: Json) -> Dialect:
    """The last resort for a thought of format 1 or 2. Those formats had only these dialects, tried in this order."""
    for name in ("chat", "completions", "responses", "anthropic"):
        if DIALECTS[name].is_reply(raw):
            return DIALECTS[name]
    return DIALECTS["chat"]  # An erased thought has no reply, and reads as an empty one.
