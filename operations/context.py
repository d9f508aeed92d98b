"""What every operation needs. It names no user, since the actor is an argument of each act."""

from collections.abc import Callable
from functools import cached_property

from ..audit.proof.notary import Notary
from ..config.settings import AgentSettings, Settings
from ..upstream.providers.prices import Prices
from ..upstream.providers.provider import known_secrets
from ..worker.supervisor import Supervisor
from .servers import Servers


def _say_nothing(message: str) -> None:
    pass


class Context:
    """Making one connects to nothing. The servers are reached when an operation first needs them."""

    def __init__(self, settings: Settings, say: Callable[[str], None] | None = None) -> None:
        """`say` is called with each message for a person, such as which batch is being continued."""
        self.settings = settings
        self.say = say or _say_nothing
        self.redactor = known_secrets(settings)
        self.prices = Prices(settings)
        self.servers = Servers(settings, self.redactor, self.say)
        # These are the workers that this process runs for a single batch, by the batch's number.
        self.own_workers: dict[int, Supervisor] = {}
        # Options can give an agent tools that the settings lack, and workers that start later must load them too.
        self.prepared_agents: dict[str, AgentSettings] = {}

    @cached_property
    def notary(self) -> Notary:
        return Notary(self.settings, self.servers.database_url, self.servers.transaction)

    def close(self) -> None:
        self.servers.close()
