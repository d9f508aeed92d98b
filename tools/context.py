"""What a tool is given for one call, besides its arguments."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..agent.snapshot import ToolSpec
from ..config.settings import Settings, ToolSettings

if TYPE_CHECKING:  # These import aiohttp and redis, which are slow to load and which only workers need.
    from ..upstream.http import Http
    from ..upstream.retries.caller import Caller
    from .tries import Tries


@dataclass(kw_only=True)
class ToolContext:
    # The call.
    spec: ToolSpec
    written_arguments: dict[str, Any]  # as the model wrote them
    row: dict[str, Any]  # the row's fields that the tool reads
    job_id: int
    timeout: float
    idempotency_key: str | None = None
    is_suspect: bool = False  # It was due or under way when a worker died, and may be what killed it.

    # Where the tool came from, so that another process can load the very same code.
    reference: str
    imports_digest: str | None = None

    # The way out.
    caller: "Caller"
    http: "Http"
    tries: "Tries"

    # The worker.
    settings: Settings
    transaction: Callable[..., Awaitable[Any]]  # runs a function of `models/` in a transaction

    # A tool that gives the text of other jobs adds their ids here, so that erasing them reaches its result.
    quoted_jobs: list[int] = field(default_factory=list)

    def table(self, name: str) -> ToolSettings:
        """This worker's [tools.NAME] table."""
        return self.settings.tools.get(name) or ToolSettings()

    async def record_start(self) -> None:
        """A tool awaits this just before any side effect, so that a crash never repeats one without a person's word."""
        await self.tries.record_start(self.idempotency_key)
