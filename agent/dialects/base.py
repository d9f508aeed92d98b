"""What a dialect supplies. To add one, subclass `Dialect` in a new module, and list it in `DIALECTS`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

from ...errors import InputError
from ...trail.steps import Thought
from ..json_values import Json
from ..snapshot import ModelSpec, ToolSpec
from .reply import ModelReply
from .thinking import ALWAYS_REASONS, Thinking

# A piece of a streamed reply is its kind and its text. A piece of the kind "call" has no text.
Piece = tuple[Literal["reasoning", "content", "call"], str]


@dataclass(frozen=True)
class ModelOptions:
    """What an agent's settings ask of a model, before a dialect has spelled it."""

    family: str  # the name of the provider's preset, or ""
    native_tools: bool
    temperature: float | None
    seed: int | None
    thinking: Thinking | None
    max_output_tokens: int | None
    extra_body: Json


@dataclass(slots=True)
class ModelInput:
    """All that a model is shown in one request."""

    messages: list[Json]  # in the form of chat completions; the first is the system prompt
    tools: list[ToolSpec] = field(default_factory=list)  # for native calls
    may_call: bool = True
    # The thoughts behind the messages that this provider wrote in this dialect, by position in `messages`.
    own_replies: dict[int, Thought] = field(default_factory=dict)


class StreamAssembler(ABC):
    """Joins the events of one stream into the reply that would have come unstreamed."""

    def __init__(self) -> None:
        self.reply: Json = {}
        self.ended = False  # whether the provider has said that the reply is whole

    @abstractmethod
    def add(self, event: Json) -> list[Piece]:
        """Take in an event, and return what it adds for someone who is watching."""


class Dialect(ABC):
    """One API for calling models. It is pure: `upstream/` sends what it writes, and hands it what comes back."""

    path: ClassVar[str]  # follows the provider's base URL
    text_fields: ClassVar[tuple[str, ...]]  # the fields of a request, at any depth, that hold the model's input
    stream_fields: ClassVar[Json] = {"stream": True}  # are added to a request to have its reply streamed
    stream_ends_with_done: ClassVar[bool] = False  # If so, the usage may follow the reply's end, until `[DONE]`.
    always_states_ending: ClassVar[bool] = False  # If so, a reply without a finish reason is doubted from the start.
    has_native_tools: ClassVar[bool] = True
    needs_plain_argument_names: ClassVar[bool] = False  # See `agent/argument_names.py`.
    models_query: ClassVar[Json] = {}  # makes `GET /models` list every model
    telemetry_operation: ClassVar[str] = "chat"  # is OpenTelemetry's `gen_ai.operation.name`

    @abstractmethod
    def with_parameters(self, model: ModelSpec, options: ModelOptions) -> ModelSpec:
        """The model, with the options as this dialect spells them. A parameter that is None is not sent.

        An agent may fall back across providers, so an option that the dialect would refuse is left out.
        """

    @abstractmethod
    def request(self, shown: ModelInput, model: ModelSpec, output_cap: int | None) -> Json:
        """The body of a request. Trails hold its hash, so the same arguments must always give the same body."""

    @abstractmethod
    def is_reply(self, raw: Json) -> bool:
        """Whether a body has the outline of this dialect's replies."""

    @abstractmethod
    def read(self, raw: Json) -> ModelReply:
        """The reply's message, ending and counts of tokens. It must not raise, whatever the provider sent."""

    @abstractmethod
    def new_stream(self) -> StreamAssembler: ...

    def headers(self, api_key: str, authorization: dict[str, str]) -> dict[str, str]:
        """The headers of every request. `authorization` is the provider's usual way to send the key."""
        return authorization

    def needs_stream(self, model: ModelSpec, family: str) -> bool:
        """Whether the model refuses a request whose reply is not streamed."""
        return False

    def reasoning_beyond_cap(self, model: ModelSpec, family: str) -> int:
        """The most tokens that a reply can take besides those under its output cap."""
        return 0

    def configure(self, model: ModelSpec, options: ModelOptions) -> ModelSpec:
        """The model as a snapshot stores it. The user's `extra_body` overrides what the dialect chose."""
        if options.thinking is False and ALWAYS_REASONS.match(model.name):
            raise InputError(f'{model.name} cannot stop thinking. Set thinking = "low", or leave it out.')
        if options.native_tools and not self.has_native_tools:
            raise InputError(f'{model} takes plain completions, which have no tool calls. Set protocol = "text".')
        model = self.with_parameters(model, options)
        parameters = dict(model.parameters)
        parameters.setdefault(model.output_cap_field, options.max_output_tokens)
        given = {name: value for name, value in parameters.items() if value is not None}
        return replace(model, parameters=given | options.extra_body)
