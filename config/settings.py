"""The tables of `reactq.toml`, with their defaults and bounds. `loading.py` reads them."""

from contextlib import AbstractContextManager
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from ..agent.dialects import DIALECTS
from ..errors import InputError
from .environment import lend_variables, process_environment
from .suggestions import suggest
from .validation import check_json, expand_path, validate

AGENT_PREFIX = "agent:"  # In an agent's tools, this names another agent that it can delegate to.
DEFAULT_LEARNED_CASES = 3  # This is what `learn = true` stands for.

# The bounds are far beyond real use, and within what Postgres, Redis and the clock can hold.
Count = Annotated[int, Field(ge=1, le=10**9)]
Rate = Annotated[float, Field(ge=0.001, le=10**12)]
Seconds = Annotated[float, Field(ge=0, le=10**9)]
Timeout = Annotated[float, Field(gt=0, le=10**6)]
Money = Annotated[Decimal, Field(ge=0, le=10**9)]
UserPath = Annotated[Path, BeforeValidator(expand_path)]
JsonObject = Annotated[dict[str, Any], AfterValidator(check_json)]


class SettingsTable(BaseModel):
    """The base of every table in `reactq.toml`. Errors never quote a value, since it may be a password."""

    model_config = ConfigDict(allow_inf_nan=False, hide_input_in_errors=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        if isinstance(given, dict):
            for key in given:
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


class ProviderSettings(SettingsTable):
    """[providers.NAME]: a model's or a tool's service, and its limits."""

    like: str | None = None  # a preset to start from
    base_url: str | None = None
    dialect: Literal[tuple(DIALECTS)] | None = None  # pyright: ignore[reportInvalidTypeForm]
    api_key_env: str | None = None
    headers: dict[str, str] = Field(default={}, repr=False)  # added to every request
    rpm: Rate | None = None
    tpm: Rate | None = None
    concurrency: Count | None = None
    timeout: Timeout | None = None
    cache_seconds: Seconds | None = None


class ToolSettings(SettingsTable):
    """[tools.NAME]"""

    provider: str | None = None
    timeout: Timeout = 120
    language: str | None = None
    max_results: Annotated[int, Field(ge=1, le=20)] | None = None
    folder: UserPath | None = None  # under [tools.files]: the only one that the file tools can reach
    allow_hosts: list[str] = []  # under [tools.fetch]: private hosts or networks that it may reach
    allow_private: bool = False  # under [tools.fetch]: all of them
    memory_mb: Count | None = None  # under [tools.python]


class McpSettings(SettingsTable):
    """[mcp.NAME]: an MCP server, started by `command` or reached at `url`."""

    command: str | None = None
    args: list[str] = []
    env: list[str] = []  # the names of variables to pass on to it
    url: str | None = None
    api_key_env: str | None = None
    read_only: list[str] = []  # its tools that have no side effects


class PriceSettings(SettingsTable):
    """[prices.NAME]: a model is priced per million tokens, and a tool's service per call."""

    input: Money | None = None
    output: Money | None = None
    cached_input: Money | None = None
    cache_write: Money | None = None
    call: Money | None = None

    @model_validator(mode="after")
    def _refuse_half_a_price(self) -> Self:
        has_one_token_price = (self.input is None) != (self.output is None)
        has_no_price = self.input is None and self.call is None
        if has_one_token_price or has_no_price:
            raise ValueError("give both input and output (per million tokens), or call")
        return self


class ExampleStep(SettingsTable):
    thought: str = ""
    tool: str
    args: JsonObject
    observation: str


class Example(SettingsTable):
    question: str
    steps: list[ExampleStep] = []
    thought: str = ""
    answer: str


def _count_of_cases(given: Any) -> Any:
    return DEFAULT_LEARNED_CASES if given is True else given


class AgentSettings(SettingsTable):
    """[agents.NAME]"""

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
    # The agent is shown this many rated cases as examples.
    learn: Annotated[int, BeforeValidator(_count_of_cases), Field(ge=0, le=20)] = 0
    description: str = ""  # for agents that delegate to this one
    max_depth: Annotated[int, Field(ge=1, le=10)] = 3
    fallback_agent: str | None = None  # the agent to ask when this one fails at a delegated question
    cache_seconds: Seconds = 0
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    seed: Annotated[int, Field(ge=-(2**63), lt=2**63)] | None = None
    max_output_tokens: Count | None = None
    thinking: bool | Literal["low", "medium", "high"] | None = None
    extra_body: JsonObject = {}


class Settings(SettingsTable):
    """The top level of `reactq.toml`."""

    database_url: str | None = Field(None, repr=False)
    redis_url: str | None = Field(None, repr=False)
    result_backend: str | None = Field(None, repr=False)  # Public tasks' results go here, or else to Redis.
    home: UserPath = Field(default_factory=lambda: Path.home() / ".reactq")
    folder: UserPath = Field(default_factory=Path.cwd)  # tool files and model folders are relative to it
    project: str = ""  # whose batches, notes and cached results these are
    model: str | None = None  # replaces every agent's model
    contact: Annotated[str, Field(pattern=r"^[ -~]+$")] | None = None  # an email address or URL, for Wikipedia
    currency: str = "USD"
    lease_seconds: Annotated[float, Field(ge=2, le=86_400)] = 20
    signing_key: UserPath | None = None  # by default, keys/signing.pem under `home`
    trusted_keys: list[str] = []  # other public keys whose seals count, in hex or as files
    providers: dict[str, ProviderSettings] = {}
    tools: dict[str, ToolSettings] = {}
    mcp: dict[str, McpSettings] = {}
    prices: dict[str, PriceSettings] = {}
    agents: dict[str, AgentSettings] = {}
    _dotenv: dict[str, str] = PrivateAttr({})

    @model_validator(mode="after")
    def _resolve_paths(self) -> Self:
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

    def environment_applied(self) -> AbstractContextManager[None]:
        """Lend this project's `.env` to code that reads `os.environ` itself, such as a tool's module."""
        return lend_variables(self._dotenv)

    def agent(self, name: str = "default") -> AgentSettings:
        if name != "default" and name not in self.agents:
            raise InputError(f"There is no [agents.{name}] in the settings. {suggest(name, self.agents)}")
        agent = self.agents.get(name) or AgentSettings()
        if self.model:
            return agent.model_copy(update={"model": self.model})
        return agent

    def with_agent(self, name: str, **changes: Any) -> "Settings":
        """Return a copy in which one agent has other values. None leaves a value as it is."""
        given = {key: value for key, value in changes.items() if value is not None}
        agent = validate(AgentSettings, self.agent(name).model_dump() | given, "the options")
        # The top-level model would override a model in `changes`, so it is moved into each agent.
        others = {other: self.agent(other) for other in self.agents}
        return self.model_copy(update={"agents": others | {name: agent}, "model": None})
