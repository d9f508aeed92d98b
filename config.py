"""Settings: flags, then the environment and `.env`, then `reactq.toml`."""

import difflib
import os
import tomllib
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from dotenv import load_dotenv
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)

from .errors import InputError

ENVIRONMENT_KEYS = ("database_url", "redis_url", "home", "model", "contact", "lease_seconds")
AGENT_PREFIX = "agent:"  # in an agent's tools, names another agent that it can delegate to
Money = Annotated[Decimal, Field(ge=0)]
T = TypeVar("T", bound=BaseModel)


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest known name, or all of them."""
    known = list(known)
    if nearest := difflib.get_close_matches(name, known, n=1, cutoff=0.5):
        return f"Did you mean {nearest[0]!r}?"
    return f"Known: {', '.join(known) or 'none'}."


class Table(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, hide_input_in_errors=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown key {key!r}. {suggest(key, cls.model_fields)}")
        return given


class ProviderSettings(Table):
    like: str | None = None  # a preset to start from
    base_url: str | None = None
    dialect: Literal["chat", "anthropic", "responses", "completions"] | None = None
    api_key_env: str | None = None
    rpm: PositiveFloat | None = None
    tpm: PositiveFloat | None = None
    concurrency: PositiveInt | None = None
    timeout: PositiveFloat | None = None
    cache_seconds: Annotated[float, Field(ge=0)] | None = None


class ToolSettings(Table):
    provider: str | None = None
    timeout: PositiveFloat = 120
    language: str | None = None
    max_results: Annotated[int, Field(ge=1, le=20)] | None = None
    folder: Path | None = None  # under [tools.files]: the only one that the file tools can reach
    allow_hosts: list[str] = []  # under [tools.fetch]: private hosts or networks that it may reach
    allow_private: bool = False  # under [tools.fetch]: all of them
    memory_mb: PositiveInt | None = None  # under [tools.python]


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
    call: Money | None = None

    @model_validator(mode="after")
    def _refuse_half_a_price(self) -> Self:
        if (self.input is None) != (self.output is None) or (self.input is None and self.call is None):
            raise ValueError("give both input and output (per million tokens), or call")
        return self


class ExampleStep(Table):
    thought: str = ""
    tool: str
    args: dict[str, Any]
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
    max_tools: PositiveInt | None = None  # show the model only this many, the most relevant
    answer_type: str | list[str] | dict[str, Any] | None = None
    approval: list[str] = []  # tools that wait for a person before they run
    memory: str | None = None  # the namespace of remember and recall; by default the agent's name
    # How many rated cases to show as examples.
    learn: Annotated[int, BeforeValidator(lambda given: 3 if given is True else given), Field(ge=0, le=20)] = 0
    description: str = ""  # for agents that delegate to this one
    max_depth: Annotated[int, Field(ge=1, le=10)] = 3
    fallback_agent: str | None = None  # is asked in its place when it fails at a delegated question
    cache_seconds: Annotated[float, Field(ge=0)] = 0
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    seed: int | None = None
    max_output_tokens: PositiveInt | None = None
    thinking: bool | Literal["low", "medium", "high"] | None = None
    extra_body: dict[str, Any] = {}


class Settings(Table):
    database_url: str | None = Field(None, repr=False)
    redis_url: str | None = Field(None, repr=False)
    home: Path = Field(default_factory=lambda: Path.home() / ".reactq")
    folder: Path = Field(default_factory=Path.cwd)  # tool files and model folders are relative to it
    model: str | None = None  # replaces every agent's model
    contact: Annotated[str, Field(pattern=r"^[ -~]+$")] | None = None  # an email address or URL, for Wikipedia
    currency: str = "USD"
    lease_seconds: Annotated[float, Field(ge=2)] = 20
    providers: dict[str, ProviderSettings] = {}
    tools: dict[str, ToolSettings] = {}
    mcp: dict[str, McpSettings] = {}
    prices: dict[str, PriceSettings] = {}
    agents: dict[str, AgentSettings] = {}

    @model_validator(mode="after")
    def _anchor_paths(self) -> Self:
        self.home = self.home.expanduser().absolute()
        self.folder = self.folder.absolute()
        return self

    def agent(self, name: str = "default") -> AgentSettings:
        if name != "default" and name not in self.agents:
            raise InputError(f"There is no [agents.{name}] in the settings. {suggest(name, self.agents)}")
        agent = self.agents.get(name) or AgentSettings()
        return agent.model_copy(update={"model": self.model}) if self.model else agent

    def with_agent(self, name: str, **changes: Any) -> "Settings":
        """A copy in which one agent has other values. None leaves a value as it is."""
        values = self.agent(name).model_dump() | {key: value for key, value in changes.items() if value is not None}
        agent = _validate(AgentSettings, values, "the options")
        others = {other: self.agent(other) for other in self.agents}
        return self.model_copy(update={"agents": others | {name: agent}, "model": None})


def load_settings(path: Path | str | None = None) -> Settings:
    """Read the settings. `.env` is loaded into the environment, where tools and proxies look for it too."""
    _load_env_file(Path(".env"))
    named = path or os.environ.get("REACTQ_CONFIG")
    file = Path(named or "reactq.toml").expanduser().absolute()
    _load_env_file(file.with_name(".env"))
    values: dict[str, Any] = {"folder": file.parent}
    if named or file.exists():
        try:
            values |= tomllib.loads(file.read_text("utf-8-sig"))
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot read the settings in {file}: {error}") from None
    return _validate(Settings, values | _from_environment(), file.name)


def _load_env_file(file: Path) -> None:
    try:
        load_dotenv(file, interpolate=False, encoding="utf-8-sig")  # a $ in a password is a $
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {file} as UTF-8 text ({type(error).__name__}).") from None


def _from_environment() -> dict[str, str]:
    keys = {f"REACTQ_{key.upper()}": key for key in ENVIRONMENT_KEYS}
    for variable in os.environ:
        # A misspelt REACTQ_DATABASE_URL would quietly select the private database.
        if variable not in keys and (near := difflib.get_close_matches(variable, keys, n=1, cutoff=0.92)):
            raise InputError(f"Unknown environment variable {variable}. Did you mean {near[0]}?")
    return {key: os.environ[variable] for variable, key in keys.items() if os.environ.get(variable)}


def _validate(table: type[T], values: dict[str, Any], source: str) -> T:
    try:
        return table.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(part) for part in first["loc"] if "[" not in str(part)) or "top level"
        raise InputError(f"Bad setting in {source}, at {place}: {first['msg'].removeprefix('Value error, ')}") from None
