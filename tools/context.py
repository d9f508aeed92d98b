"""What a built-in tool is given besides the model's arguments."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar

from ..upstream.limiter.headers import stated_rates
from ..upstream.reply import Reply
from ..upstream.retries.faults import Fault

if TYPE_CHECKING:  # only workers need these, and they are slow to import
    from ..upstream.http import Http
    from ..upstream.limiter.gate import Gate
    from ..upstream.retries.caller import Billing, Caller, Effort

T = TypeVar("T")


@dataclass
class Context:
    options: dict[str, Any]
    gate: "Gate"
    http: "Http"
    caller: "Caller"
    effort: "Effort"
    billing: "Billing | None"
    # Set by the tool: one fetch that is known to be good, which tells an outage from a query that breaks the service.
    known_good: Callable[["Context"], Awaitable[object]] | None = None
    is_probe: bool = False

    def probe_at(self, url: str, read: Callable[[Reply], object] = Reply.json_object) -> None:
        """For the fetches that follow, a GET of this address is known to be good."""
        self.known_good = lambda probing: probing.fetch("GET", url, read)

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

        async def send() -> Reply:
            try:
                request = self.http.request(method, url, (headers or {}) | self.gate.provider.headers, **content)
                return await self.http.send(self.gate.provider, request)
            except Fault as fault:
                raise _doubting_the_address(amend(fault) if amend else fault) from None

        async def attempt() -> T:
            reply = await send()
            self.gate.settle(0, stated_rates(reply.headers))
            try:
                return read(reply)
            except Fault as fault:
                # A service charges for what it sends as a success, unless that is an error of its own.
                is_paid = self.billing is not None and fault.kind == "transient" and fault.status is None
                raise _doubting_the_address(replace(fault, paid=is_paid)) from None

        if self.is_probe:
            return await self.caller.send_probe(self.gate, attempt, self.billing)
        known_good = self.known_good
        probe = known_good and (lambda: known_good(replace(self, is_probe=True)))
        return await self.caller.call(self.gate, attempt, self.effort, billing=self.billing, probe=probe)


def _doubting_the_address(fault: Fault) -> Fault:
    """A service that has never served a call is not waited for as one that is only down."""
    return replace(fault, maybe_wrong_address=True) if fault.kind == "transient" else fault
