"""Sends requests to one model, and remembers what its replies have shown about it."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypedDict

from ..agent.dialects import DIALECTS
from ..agent.dialects.base import Piece
from ..agent.dialects.reply import ModelReply
from ..agent.dialects.usage import Usage
from ..agent.json_values import Json
from ..agent.snapshot import ModelSpec
from ..errors import ReactqError
from ..local.embedded import start_model
from ..trail.redaction import Redactor
from .faults import Fault
from .http import Http
from .limiter.gate import Gate
from .rate_headers import stated_rates
from .replies.checking import ReplyChecker, with_usage
from .replies.stated_endings import StatedEndings
from .replies.streamed_reply import StreamedReply, ask_for_stream
from .replies.truncation import was_truncated
from .retries.caller import AccountProblem

# These guesses hold until the first reply. English has about four bytes to a token.
FIRST_TOKENS_PER_BYTE = 0.25
FIRST_USUAL_OUTPUT = 200.0
LEAST_WEIGHT = 0.02  # The averages follow about the last fifty replies.
RECENT_REPLIES = 64  # This is enough to tell a rare long reply from the usual one.
ACCOUNT_RECHECK_SECONDS = 60  # A model whose account failed is passed over for a fallback for this long.
MOST_UNFINISHED_TRIES = 3  # A reply that stops short this often will do so every time.


class Completion(TypedDict):
    """The outcome of a successful try. It is a plain dict, because the cache stores it as JSON."""

    reply: Json  # as the provider sent it
    request_id: str | None
    usage: Usage | None


class CapRefusal(NamedTuple):
    """The provider refused a request with this output cap, and took it with less or none."""

    cap: int
    longest_reply: int  # what that shows of the longest reply that the model can write


class ModelEndpoint:
    def __init__(self, model: ModelSpec, gate: Gate, http: Http, redactor: Redactor, home: Path) -> None:
        self.gate = gate
        self.dialect = DIALECTS[model.dialect]
        self._model_name = model.name
        self._http = http
        self._redactor = redactor
        self._home = home
        headers = {"content-type": "application/json"} | gate.provider.model_headers(model.dialect)
        self._request = http.poster(gate.provider.url(self.dialect.path), headers)
        self._endings = StatedEndings(is_expected=self.dialect.always_states_ending)
        self._problem: AccountProblem | None = None
        self._problem_at = 0.0

        # Budgets and the limiter size their reservations by what follows.
        self.samples = 0
        self.recent_usage: deque[Usage] = deque(maxlen=RECENT_REPLIES)
        self.usual_output = FIRST_USUAL_OUTPUT
        self.longest_output = 0
        self.longest_request = 0  # in bytes, among those that it has answered
        self.excess = Usage(0, 0)  # the most that input has gone beyond the request's bytes, and output beyond its cap
        self.cap_refusal: CapRefusal | None = None
        self._tokens_per_byte = FIRST_TOKENS_PER_BYTE

    def expected_tokens(self, body: bytes, output_cap: int | None) -> int:
        """How much of the provider's token quota a request is likely to use."""
        output = self.usual_output
        if output_cap and self.gate.provider.preset.quota_counts_output_cap:
            output = output_cap
        return round(len(body) * self._tokens_per_byte + output)

    async def complete(
        self,
        body: bytes,
        expected_tokens: int,
        output_cap: int | None,
        on_piece: Callable[[Piece], None] | None = None,
        *,
        is_probe: bool = False,
    ) -> Completion:
        """Make one try, which a Caller must have let through. With `on_piece`, the reply is streamed."""
        provider = self.gate.provider
        reply, headers = await self._send(body, on_piece)
        usage = reply.usage()
        if output_cap and provider.preset.quota_counts_output_cap:
            quota_used = self.expected_tokens(body, output_cap)
        elif usage:
            quota_used = usage.input + usage.output
        else:
            quota_used = expected_tokens
        self.gate.settle(quota_used - expected_tokens, stated_rates(headers))

        if usage and was_truncated(body, self.dialect, reply, usage, provider.family):
            read = f"the server read only {usage.input:,} tokens of a request of {len(body):,} bytes"
            raise with_usage(Fault("too_long", f"{read}, and dropped the rest. It is too long for its context"), reply)
        is_streamed = on_piece is not None
        if not is_probe and self._endings.is_unfinished(reply, is_streamed, self.gate.has_other_calls):
            text = "the reply stopped without naming its end"
            raise with_usage(Fault("transient", text, most_tries=MOST_UNFINISHED_TRIES, maybe_paid=True), reply)

        self.longest_request = max(self.longest_request, len(body))
        if usage and not is_probe:
            self._note_usage(usage, len(body), output_cap)
        request_id = headers.get("x-request-id") or headers.get("request-id")
        return {"reply": reply.raw, "request_id": request_id, "usage": usage}

    def note_problem(self, problem: AccountProblem) -> None:
        self._problem = problem
        self._problem_at = time.monotonic()

    def recent_problem(self) -> AccountProblem | None:
        return self._problem if time.monotonic() - self._problem_at < ACCOUNT_RECHECK_SECONDS else None

    def note_cut_off(self, cap: int) -> None:
        """A reply reached this cap. Its whole length is unknown, and is taken to be twice as much."""
        self.longest_output = max(self.longest_output, 2 * cap)

    def note_cap_refusal(self, refusal: CapRefusal) -> None:
        if self.cap_refusal is None or refusal < self.cap_refusal:
            self.cap_refusal = refusal

    async def _send(self, body: bytes, on_piece: Callable[[Piece], None] | None) -> tuple[ModelReply, dict[str, str]]:
        """Returns the checked reply, and its HTTP headers."""
        provider = self.gate.provider
        socket = await self._start_embedded_model() if provider.family == "local" else None
        if on_piece is None:
            response = await self._http.send(provider, self._request(body), socket)
            checker = ReplyChecker(self.dialect, provider.family, self._redactor, body)
            return checker.check(response.json_object()), response.headers
        stream = StreamedReply(self.dialect, on_piece, provider.family, self._redactor, body)
        request = self._request(ask_for_stream(body, self.dialect))
        response = await self._http.send(provider, request, socket, stream.listen)
        return stream.finish(response), response.headers

    def _note_usage(self, usage: Usage, request_bytes: int, cap: int | None) -> None:
        self.samples += 1
        self.recent_usage.append(usage)
        self.longest_output = max(self.longest_output, usage.output)
        weight = max(1 / self.samples, LEAST_WEIGHT)
        self._tokens_per_byte += weight * (usage.input / request_bytes - self._tokens_per_byte)
        self.usual_output += weight * (usage.output - self.usual_output)
        beyond_bytes = usage.input - request_bytes
        beyond_cap = usage.output - cap if cap else 0
        if beyond_bytes > 0 or beyond_cap > 0:
            self.excess = Usage(max(beyond_bytes, self.excess.input), max(beyond_cap, self.excess.output))

    async def _start_embedded_model(self) -> str:
        """Returns the path of its socket."""
        try:
            return str(await asyncio.to_thread(start_model, self._home, self._model_name))
        except ReactqError as error:
            raise Fault("account", str(error)) from None
