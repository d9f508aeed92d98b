"""The settings, with their defaults and their checks. `config/loading.py` reads them."""

import contextlib
import difflib
import json
import os
import threading
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from ..errors import InputError, UnknownOption

AGENT_PREFIX = "agent:"  # in an agent's tools, names another agent that it can delegate to
MAX_NESTING = 64
_ENVIRONMENT_LOCK = threading.RLock()  # so that no thread reads the variables that another has lent to its tools
T = TypeVar("T", bound=BaseModel)


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest known name, or all of them."""
    known = list(known)
    if nearest := difflib.get_close_matches(name, known, n=1, cutoff=0.5):
        return f"Did you mean {nearest[0]!r}?"
    return f"Known: {', '.join(known) or 'none'}."


def check_keywords(given: Iterable[str], known: Collection[str]) -> None:
    """For `**keywords`, which Python does not check. A filter that was ignored would select everything."""
    for name in given:
        if name not in known:
            raise UnknownOption(f"Unknown option {name!r}. {suggest(name, known)}")


def process_environment() -> dict[str, str]:
    with _ENVIRONMENT_LOCK:
        return dict(os.environ)


def check_json(value: Any, depth: int = 0) -> Any:
    """Raises ValueError unless the value can be stored, and sent to a provider, as JSON."""
    if not isinstance(value, dict | list | tuple):
        try:
            json.dumps(value, allow_nan=False)
        except (TypeError, ValueError):
            raise ValueError(f"JSON cannot hold the {type(value).__name__} {value}. Put it in quotes") from None
    elif depth >= MAX_NESTING:
        raise ValueError(f"it is nested over {MAX_NESTING} levels deep")
    else:
        for item in value.values() if isinstance(value, dict) else value:
            check_json(item, depth + 1)
    return value


def _check_path(given: Any) -> Any:
    if not isinstance(given, str | Path):
        return given
    # An empty path would stand for the whole working directory.
    if not str(given).strip() or "\0" in str(given):
        raise ValueError("a path cannot be empty or hold a NUL")
    try:
        return Path(given).expanduser()
    except RuntimeError:
        raise ValueError(f"{Path(given).parts[0]} is nobody's home folder. Yours is ~/") from None


# The bounds are far beyond real use, and within what Postgres, Redis and the clock can hold.
Count = Annotated[int, Field(ge=1, le=10**9)]
Rate = Annotated[float, Field(ge=0.001, le=10**12)]
Seconds = Annotated[float, Field(ge=0, le=10**9)]
Timeout = Annotated[float, Field(gt=0, le=10**6)]
Money = Annotated[Decimal, Field(ge=0, le=10**9)]
Place = Annotated[Path, BeforeValidator(_check_path)]
JsonObject = Annotated[dict[str, Any], AfterValidator(check_json)]


class Table(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, hide_input_in_errors=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown key {key!r}. {suggest(key, cls.model_fields)}")
        return given

    @field_validator("*", mode="wrap")
    @classmethod
    def _refuse_true_as_one(cls, given: Any, check: ValidatorFunctionWrapHandler) -> Any:
        """`cache_seconds = true` does not mean one second."""
        value = check(given)
        if given is True and value is not True and value == 1:
            raise ValueError("give a number, not true")
        return value


class ProviderSettings(Table):
    like: str | None = None  # a preset to start from
    base_url: str | None = None
    dialect: Literal["chat", "anthropic", "responses", "completions"] | None = None
    api_key_env: str | None = None
    headers: dict[str, str] = Field(default={}, repr=False)  # added to every request
    rpm: Rate | None = None
    tpm: Rate | None = None
    concurrency: Count | None = None
    timeout: Timeout | None = None
    cache_seconds: Seconds | None = None


class ToolSettings(Table):
    provider: str | None = None
    timeout: Timeout = 120
    language: str | None = None
    max_results: Annotated[int, Field(ge=1, le=20)] | None = None
    folder: Place | None = None  # under [tools.files]: the only one that the file tools can reach
    allow_hosts: list[str] = []  # under [tools.fetch]: private hosts or networks that it may reach
    allow_private: bool = False  # under [tools.fetch]: all of them
    memory_mb: Count | None = None  # under [tools.python]


class McpSettings(Table):
    """An MCP server, started by `command` or reached at `url`."""

    command: str | None = None
    args: list[str] = []
    env: list[str] = []  # the names of variables to pass on to it
    url: str | None = None
    api_key_env: str | None = None
    read_only: list[str] = []  # its tools that have no side effects


class PriceSettings(Table):
    """Per million tokens for a model, or per call for a tool's service."""

    input: Money | None = None
    output: Money | None = None
    cached_input: Money | None = None
    cache_write: Money | None = None
    call: Money | None = None

    @model_validator(mode="after")
    def _refuse_half_a_price(self) -> Self:
        if (self.input is None) != (self.output is None) or (self.input is None and self.call is None):
            raise ValueError("give both input and output (per million tokens), or call")
        return self


class ExampleStep(Table):
    thought: str = ""
    tool: str
    args: JsonObject
    observation: str


class Example(Table):
    question: str
    steps: list[ExampleStep] = []
    thought: str = ""
    answer: str


class AgentSettings(Table):
    model: str | None = None
    fallback: list[str] | str = []
    protocol: Literal["native", "text"] | None = None
    tools: list[str] = ["calculator"]
    instructions: str = ""
    examples: list[Example | str] = []
    prompt: str | None = None
    wording: dict[str, str] = {}
    max_steps: Annotated[int, Field(ge=1, le=1000)] = 10
    max_corrections: Annotated[int, Field(ge=0)] = 3
    max_observation_chars: Annotated[int, Field(ge=100)] = 8000
    max_history_tokens: Annotated[int, Field(ge=0)] = 16_000
    max_tools: Count | None = None  # show the model only this many, the most relevant
    answer_type: str | list[str] | JsonObject | None = None
    approval: list[str] = []  # tools that wait for a person before they run
    memory: str | None = None  # the namespace of remember and recall; by default the agent's name
    # How many rated cases to show as examples.
    learn: Annotated[int, BeforeValidator(lambda given: 3 if given is True else given), Field(ge=0, le=20)] = 0
    description: str = ""  # for agents that delegate to this one
    max_depth: Annotated[int, Field(ge=1, le=10)] = 3
    fallback_agent: str | None = None  # is asked in its place when it fails at a delegated question
    cache_seconds: Seconds = 0
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    seed: Annotated[int, Field(ge=-(2**63), lt=2**63)] | None = None
    max_output_tokens: Count | None = None
    thinking: bool | Literal["low", "medium", "high"] | None = None
    extra_body: JsonObject = {}


class Settings(Table):
    database_url: str | None = Field(None, repr=False)
    redis_url: str | None = Field(None, repr=False)
    home: Place = Field(default_factory=lambda: Path.home() / ".reactq")
    folder: Place = Field(default_factory=Path.cwd)  # tool files and model folders are relative to it
    project: str = ""  # whose batches, notes and cached results these are
    model: str | None = None  # replaces every agent's model
    contact: Annotated[str, Field(pattern=r"^[ -~]+$")] | None = None  # an email address or URL, for Wikipedia
    currency: str = "USD"
    lease_seconds: Annotated[float, Field(ge=2, le=86_400)] = 20
    signing_key: Place | None = None  # by default, keys/signing.pem under `home`
    trusted_keys: list[str] = []  # other public keys whose seals count, in hex or as files
    providers: dict[str, ProviderSettings] = {}
    tools: dict[str, ToolSettings] = {}
    mcp: dict[str, McpSettings] = {}
    prices: dict[str, PriceSettings] = {}
    agents: dict[str, AgentSettings] = {}
    _dotenv: dict[str, str] = PrivateAttr({})

    @model_validator(mode="after")
    def _anchor_paths(self) -> Self:
        self.folder = self.folder.absolute()
        self.home = self.folder / self.home
        if "project" not in self.model_fields_set and not self.database_url:
            self.project = str(self.folder.resolve())
        return self

    def with_dotenv(self, variables: dict[str, str]) -> Self:
        copy = self.model_copy()
        copy._dotenv = variables
        return copy

    @property
    def environment(self) -> dict[str, str]:
        """The process's variables, over those of this project's `.env`. Keys are read from here alone."""
        return self._dotenv | process_environment()

    @contextlib.contextmanager
    def environment_applied(self) -> Iterator[None]:
        """For code that reads `os.environ` itself, such as a tool's module. Nothing stays for the next project."""
        with _ENVIRONMENT_LOCK:
            before = dict(os.environ)
            os.environ.update(self._dotenv | before)
            try:
                yield
            finally:
                # That code may have set variables too, as a tool that calls load_dotenv does.
                for name in os.environ.keys() - before.keys():
                    del os.environ[name]
                os.environ.update(before)

    def agent(self, name: str = "default") -> AgentSettings:
        if name != "default" and name not in self.agents:
            raise InputError(f"There is no [agents.{name}] in the settings. {suggest(name, self.agents)}")
        agent = self.agents.get(name) or AgentSettings()
        return agent.model_copy(update={"model": self.model}) if self.model else agent

    def with_agent(self, name: str, **changes: Any) -> "Settings":
        """A copy in which one agent has other values. None leaves a value as it is."""
        values = self.agent(name).model_dump() | {key: value for key, value in changes.items() if value is not None}
        agent = validate(AgentSettings, values, "the options")
        others = {other: self.agent(other) for other in self.agents}
        return self.model_copy(update={"agents": others | {name: agent}, "model": None})


def validate(table: type[T], values: dict[str, Any], source: str) -> T:
    try:
        return table.model_validate(values)
    except ValidationError as error:
        faults = [(_place(each["loc"]), each) for each in error.errors()]
    place = faults[0][0]
    # A setting that takes several types has a fault for each. One that got past the type tells most.
    same = [fault for where, fault in faults if where == place]
    telling = [fault for fault in same if not fault["type"].endswith("_type")] or same
    problem = "; or: ".join(fault["msg"].removeprefix("Value error, ") for fault in telling)
    raise InputError(f"Bad setting in {source}, at {place}: {problem}")


def _place(location: tuple[int | str, ...]) -> str:
    """Pydantic's path to a value, without the names of the types that it tried."""
    parts = [part for part in map(str, location) if "[" not in part and part not in ("str", "bool", "Example")]
    return ".".join(parts) or "top level"
