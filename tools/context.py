"""What a built-in tool is given besides the model's arguments."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from ..upstream.faults import Fault
from ..upstream.headers import stated_rates
from ..upstream.reply import Reply

if TYPE_CHECKING:  # only workers need these, and they are slow to import
    from ..upstream.caller import Billing, Caller, Effort
    from ..upstream.gate import Gate
    from ..upstream.http import Http

T = TypeVar("T")


@dataclass
class Context:
    options: dict[str, Any]
    gate: "Gate"
    http: "Http"
    caller: "Caller"
    effort: "Effort"
    billing: "Billing | None"

    async def fetch(
        self,
        method: str,
        url: str,
        read: Callable[[Reply], T],
        headers: dict[str, str] | None = None,
        *,
        amend: Callable[[Fault], Fault] | None = None,
        **content: Any,
    ) -> T:
        """Call the tool's service, limited and retried. `read` raises a Fault for an error dressed as a success.

        `amend` corrects the reading of a failure that means something else at this service than at most.
        """

        async def attempt() -> T:
            try:
                request = self.http.request(method, url, headers or {}, **content)
                reply = await self.http.send(self.gate.provider, request)
            except Fault as fault:
                raise (amend(fault) if amend else fault) from None
            self.gate.settle(0, stated_rates(reply.headers))
            return read(reply)

        return await self.caller.call(self.gate, attempt, self.effort, billing=self.billing)
