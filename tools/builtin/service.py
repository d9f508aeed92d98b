"""How a built-in tool sends requests to its provider: limited, retried and billed."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from ...upstream.faults import Fault
from ...upstream.rate_headers import stated_rates
from ...upstream.reply import Reply
from ..context import ToolContext

T = TypeVar("T")
KnownGood = Callable[["Service"], Awaitable[object]]


class Service:
    """A tool's provider, for one call of the tool."""

    def __init__(self, context: ToolContext, *, is_probe: bool = False) -> None:
        self._tries = context.tries
        self.gate = self._tries.gate
        self.provider = self.gate.provider
        self.options = context.spec.options
        self._context = context
        self._is_probe = is_probe
        self._known_good: KnownGood | None = None

    def probe_with(self, known_good: KnownGood) -> None:
        """Name a fetch that is known to be good. It tells an outage from a later query that breaks the service."""
        self._known_good = known_good

    def probe_at(self, url: str, read: Callable[[Reply], object] = Reply.json_object) -> None:
        """For the fetches that follow, a GET of this address is known to be good."""
        self.probe_with(lambda probing: probing.fetch("GET", url, read))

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
        """Send a request until it succeeds. `read` raises a Fault for an error that is dressed as a success.

        `amend` corrects the reading of a failure that means something else at this service than at most.
        """
        http = self._context.http

        async def send() -> T:
            try:
                request = http.request(method, url, (headers or {}) | self.provider.headers, **content)
                reply = await http.send(self.provider, request)
            except Fault as fault:
                raise _doubting_the_address(amend(fault) if amend else fault) from None
            self.gate.settle(0, stated_rates(reply.headers))
            return self._read(reply, read)

        if self._is_probe:
            return await self._tries.as_probe(send)
        probe = partial(self._known_good, Service(self._context, is_probe=True)) if self._known_good else None
        return await self._tries.at_provider(send, probe)

    def _read(self, reply: Reply, read: Callable[[Reply], T]) -> T:
        try:
            return read(reply)
        except Fault as fault:
            # A service charges for what it sends as a success, unless that is an error of its own.
            is_paid = self._tries.is_billed and fault.kind == "transient" and fault.status is None
            raise _doubting_the_address(replace(fault, paid=is_paid)) from None


def _doubting_the_address(fault: Fault) -> Fault:
    """A service that has never served a call is not waited for as one that is only down."""
    return replace(fault, maybe_wrong_address=True) if fault.kind == "transient" else fault
