"""The kinds of step in a trail. A step's fields are its payload; a field at its default is not stored."""

import json
from dataclasses import MISSING, dataclass, field, fields
from decimal import Decimal
from typing import Any, ClassVar, Literal, NamedTuple

FORMAT = 3  # the stored format that this version writes; docs/architecture.md describes it
# The first format whose replies were read by today's rules. A replay excuses differences only in earlier formats.
READING_RULES_SINCE = 2

# What weakened an observation or an answer. `reasons.py` puts each into words.
Caveat = Literal[
    "no_text",
    "damaged",
    "cut",
    "not_text",
    "may_have_acted",
    "warned",
    "corrected",
    "reply_not_text",
    "sources_down",
    "nothing_found",
    "no_exact_match",  # The first line repeats the query, and the others are what came nearest.
]


class Step:
    """A subclass is a kind of step, and its name in lower case is the `kind` that is stored."""

    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.kind = cls.__name__.lower()
        KINDS[cls.kind] = cls

    def payload(self) -> dict[str, Any]:
        defaults = _DEFAULTS[self.kind]
        return {name: value for name, value in vars(self).items() if value != defaults[name]}


KINDS: dict[str, type[Step]] = {}
# These kinds may come days after a job's end, and do not pass to a job that continues it.
AFTERTHOUGHTS = ("feedback", "erased")


@dataclass
class Question(Step):
    """Opens a trail, and binds it to what was asked and of whom."""

    text: str
    date: str
    snapshot: str
    row: str | None = None  # SHA-256 of the input row
    inputs: dict[str, Any] = field(default_factory=dict)  # the row's fields that tools can read
    parent: int | None = None  # the job that delegated it
    depth: int = 0


@dataclass
class Toolset(Step):
    """The tools that the model is shown, where the agent has more."""

    text: str
    tools: list[str]
    listing: str = ""  # the tools as they are listed in the text protocol's prompt


@dataclass
class History(Step):
    """The first turns of a conversation are not sent to the model."""

    text: str
    left_out: int


@dataclass
class Examples(Step):
    """Rated cases that are added to the prompt."""

    text: str
    jobs: list[int]
    has_own_answer: bool = False  # one of them is this very question


@dataclass
class Thought(Step):
    """One model call. Its text is empty where the model acted without saying why."""

    text: str
    model: str  # provider:model, as asked for
    request_hash: str
    raw: dict[str, Any]  # the provider's whole reply
    request_id: str | None = None  # from a header; otherwise it is the reply's own id
    said: str | None = None  # what later requests repeat of this reply, where that is not its content
    output_cap: int | None = None  # the most tokens that a budget allowed the reply
    repaired: bool = False
    cached_at: str | None = None
    format: int = 1  # the stored format by whose rules the reply was read
    dialect: str | None = None  # in which `raw` is written; formats 1 and 2 did not record it


@dataclass
class Action(Step):
    """A call of a tool that the model asked for. `call` is its id, which later steps refer to."""

    tool: str
    args: dict[str, Any]
    call: str


@dataclass
class Correction(Step):
    """Tells the model why a reply, or one call in it, was not used."""

    text: str
    fault: str  # what was wrong with the reply or the call
    tool: str | None = None
    args: dict[str, Any] = field(default_factory=dict)
    call: str | None = None


@dataclass
class Started(Step):
    """A tool with side effects is about to run."""

    tool: str
    call: str
    key: str | None = None  # given to an idempotent tool, the same on every run of the call


@dataclass
class Unfinished(Step):
    """Why a call with side effects gave no result. It may have taken effect all the same."""

    text: str
    call: str


@dataclass
class Delegated(Step):
    """A call was handed to another agent, as the job `child`."""

    call: str
    agent: str
    child: int


@dataclass
class Observation(Step):
    """The result of a call."""

    text: str
    tool: str
    call: str
    failed: bool = False
    cached_at: str | None = None
    reused_from: int | None = None  # in a fork: the job that made this call
    edited: bool = False  # in a fork: a person wrote it, and no tool ran
    refused: bool = False  # a tool with side effects declined on purpose, so its start did nothing
    caveats: list[Caveat] = field(default_factory=list)
    quotes: list[int] = field(default_factory=list)  # the other jobs whose text it holds, which `erase` follows


@dataclass
class Notice(Step):
    """Something that the model is told along with the last message."""

    text: str
    about: str


@dataclass
class Trim(Step):
    """Observations that the provider refused are shortened to `limit` characters from here on, or withheld."""

    text: str
    calls: list[str]
    limit: int


@dataclass
class Answer(Step):
    """Ends a trail."""

    text: str
    value: Any = None  # the typed answer, where the agent has an answer_type
    caveats: list[Caveat] = field(default_factory=list)


@dataclass
class Failure(Step):
    """Ends a trail without an answer."""

    text: str
    cause: str  # the reason's code, which is the same for all jobs that fail the same way
    value: Any = None  # the fields of a typed answer that were found


@dataclass
class Retry(Step):
    """A try of an outside call failed, and the call is sent again."""

    text: str
    service: str
    tries: int
    call: str | None = None  # a call with side effects that was turned away, so that its last start did nothing


class Probe(Retry):
    """A small request that is known to be good, sent to tell an outage from a bad question."""


@dataclass
class Fallback(Step):
    """`model` could not serve this step, so the next one was asked."""

    text: str
    model: str
    discards_reply: bool = False  # the thought before it was a refusal, and is left out of the history


@dataclass
class Waiting(Step):
    """The job needs a person's word on a call."""

    text: str
    tool: str
    call: str
    args: dict[str, Any] = field(default_factory=dict)  # the model's, and those from the row


@dataclass
class Act(Step):
    """What a person, or reactq on their behalf, did to a job or a batch."""

    by: str
    reason: str | None = None
    details: dict[str, Any] = field(default_factory=dict)


class Submitted(Act):
    """A batch was given its rows."""


class Paused(Act):
    """When a worker pauses a batch, `details["why"]` holds the reason's `code`, and the `job` that met it."""


class Resumed(Act):
    """In a batch's chain, `details` holds any new limits."""


class Cancelled(Act): ...


class Retried(Act):
    """In a job's trail: it continues the job in `details`, whose steps come before its own."""


class Forked(Act):
    """In a job's trail: it goes on from the first `keep` steps of the job in `details`, under another agent."""


class Approved(Act):
    """The call in `details` may run, once."""


class Denied(Act):
    """The job goes on without the call in `details`."""


class Feedback(Act):
    """`details` holds a rating of the answer, and perhaps a correction."""


class Erased(Act):
    """The steps that `details` lists have lost their text."""


class Cleared(Act):
    """A conversation starts afresh."""


def _defaults_of(kind: type[Step]) -> dict[str, Any]:
    """Each field's default value, or MISSING where it has none."""
    defaults: dict[str, Any] = {}
    for each in fields(kind):  # pyright: ignore[reportArgumentType]
        defaults[each.name] = each.default if each.default_factory is MISSING else each.default_factory()
    return defaults


_DEFAULTS = {name: _defaults_of(kind) for name, kind in KINDS.items()}


def decode_step(kind: str, payload: str) -> Step:
    return KINDS[kind](**json.loads(payload))


class Meter(NamedTuple):
    """What an outside call took. It holds no one's text, so it has columns of its own, for SQL."""

    name: str | None = None  # the model or the tool
    failed: bool | None = None
    tries: int | None = None
    duration_ms: int | None = None
    wait_ms: int | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: Decimal | None = None  # None with a name means that the price is unknown
