"""A worker process's connections to the outside, shared by all its jobs."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from redis.asyncio import BlockingConnectionPool, Redis

from ..agent.dialects import DIALECTS
from ..agent.dialects.common import Piece
from ..agent.snapshot import ModelSpec
from ..config.settings import Settings
from ..errors import ReactqError
from ..trail.redaction import Redactor
from .cache import Cache
from .http import Http
from .limiter.gate import Gate
from .limiter.headers import stated_rates
from .providers.prices import Prices, Usage, read_usage
from .providers.provider import find_provider
from .replies.completions import ReplyChecker, with_usage
from .replies.stated_endings import StatedEndings
from .replies.streamed_reply import StreamedReply, ask_for_stream
from .replies.truncation import was_truncated
from .retries.caller import AccountProblem
from .retries.faults import Fault

RECENT_REPLIES = 64


class Outside:
    def __init__(self, settings: Settings, redis_url: str, redactor: Redactor) -> None:
        self.settings = settings
        self.redactor = redactor
        self.http = Http(redactor, settings.contact)
        self.prices = Prices(settings)
        pool = BlockingConnectionPool.from_url(
            redis_url, max_connections=16, socket_timeout=5, socket_connect_timeout=5
        )
        self.redis = Redis.from_pool(pool)
        self.cache = Cache(self.redis, redactor, settings.project)
        self._gates: dict[tuple[str, str], Gate] = {}
        self._endpoints: dict[tuple[str, str, str], ModelEndpoint] = {}

    def gate(self, provider: str, model: str = "", *, needs_url: bool = True) -> Gate:
        if (provider, model) not in self._gates:
            found = find_provider(self.settings, provider, needs_url=needs_url)
            self._gates[provider, model] = Gate(self.redis, found, model)
        return self._gates[provider, model]

    def gates(self) -> Iterable[Gate]:
        return self._gates.values()

    def endpoint(self, model: ModelSpec) -> "ModelEndpoint":
        key = model.provider, model.name, model.dialect
        if key not in self._endpoints:
            self._endpoints[key] = ModelEndpoint(self, self.gate(model.provider, model.name), model)
        return self._endpoints[key]


class CapRefusal(NamedTuple):
    """The provider refused a request with this output cap, and took it with less or none."""

    cap: int
    longest_reply: int  # what that shows of the longest reply that the model can write


class ModelEndpoint:
    """Sends requests to one model, and learns how many tokens they tend to take."""

    def __init__(self, outside: Outside, gate: Gate, model: ModelSpec) -> None:
        self.gate = gate
        self.excess = Usage(0, 0)  # the most that input has gone beyond the request's bytes, and output beyond its cap
        self.problem: tuple[float, AccountProblem] | None = None  # the last one, and when
        self._outside = outside
        self._model = model.name
        self._dialect = DIALECTS[model.dialect]
        headers = {"content-type": "application/json"} | gate.provider.model_headers(model.dialect)
        self._request = outside.http.poster(gate.provider.url(self._dialect.PATH), headers)
        self._endings = StatedEndings(is_expected=model.dialect == "anthropic")
        self._tokens_per_byte = 0.25
        self.usual_output = 200.0
        self.longest_output = 0
        self.recent_usage: deque[Usage] = deque(maxlen=RECENT_REPLIES)
        self.longest_request = 0  # in bytes, of those that it has answered
        self.samples = 0
        self.cap_refusal: CapRefusal | None = None

    def expected_tokens(self, body: bytes, output_cap: int | None) -> int:
        counts_cap = output_cap and self.gate.provider.preset.quota_counts_output_cap
        output = output_cap if output_cap and counts_cap else self.usual_output
        return round(len(body) * self._tokens_per_byte + output)

    async def complete(
        self,
        body: bytes,
        expected_tokens: int,
        output_cap: int | None,
        on_piece: Callable[[Piece], None] | None = None,
        *,
        is_probe: bool = False,
    ) -> dict[str, Any]:
        """One try, to be made through a Caller. Returns the reply, its usage, and the provider's id for the request.

        With `on_piece`, the reply is streamed.
        """
        http, provider, redactor = self._outside.http, self.gate.provider, self._outside.redactor
        socket = await self._start_embedded_model() if provider.family == "local" else None
        if on_piece:
            stream = StreamedReply(self._dialect, on_piece, provider.family, redactor, body)
            request = self._request(ask_for_stream(body, self._dialect))
            response = await http.send(provider, request, socket, stream.listen)
            reply = stream.finish(response)
        else:
            response = await http.send(provider, self._request(body), socket)
            reply = ReplyChecker(provider.family, redactor, body).check(response.json_object())
        usage = read_usage(reply)
        if output_cap and provider.preset.quota_counts_output_cap:
            used = self.expected_tokens(body, output_cap)
        else:
            used = usage.input + usage.output if usage else expected_tokens
        self.gate.settle(used - expected_tokens, stated_rates(response.headers))
        if usage and was_truncated(body, reply, usage, provider.family):
            read = f"the server read only {usage.input:,} tokens of a request of {len(body):,} bytes"
            raise with_usage(Fault("too_long", f"{read}, and dropped the rest. It is too long for its context"), reply)
        if not is_probe and self._endings.is_unfinished(reply, on_piece is not None, self.gate.has_other_calls):
            cut = Fault("transient", "the reply stopped without naming its end", most_tries=3, maybe_paid=True)
            raise with_usage(cut, reply)
        self.longest_request = max(self.longest_request, len(body))
        if usage and not is_probe:
            self._learn(len(body), output_cap, usage)
        request_id = response.headers.get("x-request-id") or response.headers.get("request-id")
        return {"reply": reply, "request_id": request_id, "usage": usage}

    def _learn(self, size: int, cap: int | None, usage: Usage) -> None:
        self.samples += 1
        self.recent_usage.append(usage)
        self.longest_output = max(self.longest_output, usage.output)
        weight = max(1 / self.samples, 0.02)
        self._tokens_per_byte += weight * (usage.input / size - self._tokens_per_byte)
        self.usual_output += weight * (usage.output - self.usual_output)
        if usage.input > size or usage.output > (cap or usage.output):
            beyond_cap = usage.output - (cap or usage.output)
            self.excess = Usage(max(usage.input - size, self.excess.input), max(beyond_cap, self.excess.output))

    async def _start_embedded_model(self) -> str:
        from ..local.embedded import start_model

        try:
            return str(await asyncio.to_thread(start_model, self._outside.settings.home, self._model))
        except ReactqError as error:
            raise Fault("account", str(error)) from None
